/** What an exercise and the playground share: a draft, its runs, their report and the inspector. */

import { NO_ROOM } from "../progress/history-list";
import { Draft } from "./draft";
import { find } from "./elements";
import { Inspector } from "./inspector";
import { type Outcome, readOutcome } from "./protocol";
import { Report } from "./report";
import { Ended, Sandbox } from "./sandbox";

export class Workbench {
  readonly draft: Draft;
  readonly report: Report;
  readonly inspector: Inspector;
  /** The latest run's worker. It lives on while it has a world to show. */
  sandbox: Sandbox | undefined;
  /** Hears that Reset or the history has put other code in the editor. */
  onReplaced: () => void = () => {};
  readonly #root: HTMLElement;
  #runs = 0;

  constructor(root: HTMLElement, id: string) {
    this.#root = root;
    this.report = new Report(root);
    this.inspector = new Inspector(find(root, ".inspector"));
    this.draft = new Draft(root, id);
    this.draft.onLoadFailure = () => this.report.say("The editor could not load. Check your connection, then reload.");
    root.addEventListener("focusin", () => Sandbox.warm(), { once: true });
    this.on("stop", () => this.sandbox?.end("Stopped. Your code is as you left it."));
    const replaced = (done: boolean, words: string) => {
      this.clear();
      this.report.say(done ? words : NO_ROOM);
      this.onReplaced();
    };
    this.on("reset", () =>
      replaced(this.draft.reset(), "Back to the starting code. Any code of yours is listed below."),
    );
    this.draft.onRestore = (done) => replaced(done, "Restored. Any code that it replaced is listed below.");
    for (const button of root.querySelectorAll<HTMLButtonElement>("[data-needs-script]")) button.disabled = false;
  }

  button(name: string): HTMLButtonElement {
    return find(this.#root, `button[name=${name}]`);
  }

  on(name: string, action: () => unknown): void {
    this.button(name).addEventListener("click", action);
  }

  /** Ends the latest run and removes every trace of it. */
  clear(): void {
    this.sandbox?.end();
    this.sandbox = undefined;
    this.setBusy(false);
    this.report.clear();
    this.inspector.hide();
    this.draft.markFault();
    delete this.#root.dataset.result;
  }

  setBusy(busy: boolean): void {
    const stop = this.button("stop");
    if (!busy && document.activeElement === stop) this.button("run").focus();
    stop.disabled = !busy;
  }

  /** Runs the draft in a fresh worker. Gives nothing if a later run or a reset has taken over. */
  async run(check?: string): Promise<Outcome | undefined> {
    const ticket = ++this.#runs;
    const source = this.draft.code;
    // An impatient second click must not send Python back to the start of its loading.
    const sandbox = this.sandbox?.starting ? this.sandbox : Sandbox.take();
    if (sandbox === this.sandbox) this.sandbox = undefined;
    this.clear();
    this.sandbox = sandbox;
    this.setBusy(true);
    this.report.say("Starting Python…", 0);
    sandbox.onLoading = (fraction) => this.report.say("Starting Python…", fraction);
    sandbox.onOutput = (text) => this.report.print(text);
    const outcome = await this.attempt(sandbox, async () => {
      await sandbox.ready;
      if (ticket !== this.#runs) return undefined;
      this.report.say(check === undefined ? "Running…" : "Checking…");
      const reply = await sandbox.ask({ kind: "run", source, check });
      if (reply.hasWorld !== true) sandbox.end();
      return readOutcome(reply.outcome);
    });
    if (!outcome || ticket !== this.#runs) return undefined;
    this.setBusy(false);
    if (sandbox.alive) void this.inspector.show(sandbox);
    if (this.draft.code !== source) outcome.line = 0;
    return outcome;
  }

  /** Does `work`, turning the end of its worker into an outcome. Gives nothing if another run has taken over. */
  async attempt(sandbox: Sandbox, work: () => Promise<Outcome | undefined>): Promise<Outcome | undefined> {
    const outcome = await work().catch((error: unknown): Outcome => {
      if (error instanceof Ended) return { status: "stopped", message: error.message };
      throw error;
    });
    return this.sandbox === sandbox ? outcome : undefined;
  }

  conclude(outcome: Outcome): void {
    this.report.show(outcome);
    this.draft.markFault(outcome.line);
    this.#root.dataset.result = outcome.status;
  }
}
