/** Plays, pauses and steps the world that the playground's code made, and draws it. */

import { _, formatNumber } from "../page/words";
import { find } from "./elements";
import { Keys } from "./keys";
import { WorkerPicture } from "./pictures";
import { type Fields, type Request, readNumber, readOutcome } from "./protocol";
import type { Workbench } from "./workbench";

const STEP_SECONDS = 1 / 60;
const LONGEST_STEP_SECONDS = 1 / 15;
/** While playing, the trace and the inspector change slowly enough to be read. */
const DETAIL_MILLISECONDS = 500;

export class Player {
  readonly #root: HTMLElement;
  readonly #bench: Workbench;
  readonly #view: WorkerPicture;
  readonly #trace: WorkerPicture;
  readonly #stage: HTMLElement;
  readonly #keys: Keys;
  readonly #toggle: HTMLButtonElement;
  /** Identifies the running loop, so that a quick pause and play cannot leave two. */
  #loop: object | undefined;

  constructor(root: HTMLElement, bench: Workbench) {
    this.#root = root;
    this.#bench = bench;
    this.#view = new WorkerPicture(find(root, ".playground-view"), () => this.#showing && this.draw());
    this.#trace = new WorkerPicture(find(root, ".playground-trace"));
    this.#stage = find(root, ".playground-stage");
    this.#keys = new Keys(this.#stage);
    this.#toggle = bench.button("play");
  }

  get playing(): boolean {
    return this.#loop !== undefined;
  }

  get #showing(): boolean {
    return this.#root.dataset.frame !== undefined && this.#root.dataset.result === "passed";
  }

  /** Empties the stage. */
  clear(): void {
    this.#setLoop(undefined);
    delete this.#root.dataset.frame;
    this.#setSteered(false);
    find(this.#root, "output[name=frame]").textContent = "0";
  }

  /** Draws the world as it stands. Says whether the code can go on. */
  async draw(): Promise<boolean> {
    return this.#ask({ kind: "view", width: this.#view.width });
  }

  async play(): Promise<void> {
    const loop = {};
    this.#setLoop(loop);
    if (this.#stage.hasAttribute("data-steered")) this.#stage.focus();
    let before = await new Promise(requestAnimationFrame);
    let detailed = Number.NEGATIVE_INFINITY;
    while (this.#loop === loop) {
      const now = await new Promise(requestAnimationFrame);
      if (this.#loop !== loop) return;
      const detail = now - detailed > DETAIL_MILLISECONDS;
      await this.#advance(Math.min((now - before) / 1000, LONGEST_STEP_SECONDS), detail);
      before = now;
      if (detail) detailed = performance.now();
    }
  }

  async pause(): Promise<void> {
    this.#setLoop(undefined);
    await this.#bench.inspector.refresh();
  }

  async step(): Promise<void> {
    this.#setLoop(undefined);
    await this.#advance(STEP_SECONDS, true);
  }

  /** Only a program that reads keys takes them from the page. */
  #setSteered(steered: boolean): void {
    if (!this.#stage.toggleAttribute("data-steered", steered)) this.#stage.removeAttribute("tabindex");
    else this.#stage.tabIndex = 0;
  }

  #setLoop(loop: object | undefined): void {
    this.#loop = loop;
    this.#toggle.name = loop ? "pause" : "play";
    this.#toggle.textContent = loop ? _("Pause") : _("Play");
  }

  async #advance(dt: number, detail: boolean): Promise<void> {
    const going = await this.#ask({
      kind: "step",
      dt,
      width: this.#view.width,
      trace: detail,
      keys: this.#keys.take(),
    });
    if (going && detail) await this.#bench.inspector.refresh();
  }

  async #ask(request: Request): Promise<boolean> {
    const { sandbox } = this.#bench;
    if (!sandbox) return false;
    let reply: Fields = {};
    const outcome = await this.#bench.attempt(sandbox, async () => {
      reply = await sandbox.ask(request);
      return readOutcome(reply.outcome);
    });
    if (!outcome) return false;
    if (outcome.status !== "passed") {
      this.#setLoop(undefined);
      this.#bench.setBusy(false);
      this.#bench.conclude(outcome);
      void this.#bench.inspector.refresh();
      return false;
    }
    const frame = readNumber(reply.frame);
    this.#root.dataset.frame = String(frame);
    find(this.#root, "output[name=frame]").textContent = formatNumber(frame);
    this.#setSteered(reply.steered === true);
    this.#view.show(reply.view);
    if (reply.trace) this.#trace.show(reply.trace);
    return true;
  }
}
