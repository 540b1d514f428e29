/** Runs code in a fresh worker, and shows what came of it: its output, its verdict and its worlds. */

import { _ } from "../page/words";
import { find } from "./elements";
import { Inspector } from "./inspector";
import { type Outcome, type Run, readOutcome } from "./protocol";
import { Report } from "./report";
import { Ended, Sandbox, STARTING } from "./sandbox";

export class Runner {
  readonly report: Report;
  readonly inspector: Inspector;
  /** The latest run's worker. It lives on while it has a world to show. */
  sandbox: Sandbox | undefined;
  protected readonly root: HTMLElement;
  #runs = 0;

  constructor(root: HTMLElement) {
    this.root = root;
    this.report = new Report(root);
    this.inspector = new Inspector(find(root, ".inspector"));
    this.on("stop", () => this.sandbox?.end(_("Stopped. Your code is as you left it.")));
    for (const button of root.querySelectorAll<HTMLButtonElement>("[data-needs-script]")) button.disabled = false;
  }

  button(name: string): HTMLButtonElement {
    return find(this.root, `button[name=${name}]`);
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
    delete this.root.dataset.result;
  }

  setBusy(busy: boolean): void {
    const stop = this.button("stop");
    if (!busy && document.activeElement === stop) this.button("run").focus();
    stop.disabled = !busy;
  }

  /** Gives nothing if a later run or a reset has taken over. */
  async run(run: Run): Promise<Outcome | undefined> {
    const ticket = ++this.#runs;
    // An impatient second click must not send the worker back to the start of its loading.
    const sandbox = this.sandbox?.starting ? this.sandbox : Sandbox.take(run.language);
    if (sandbox === this.sandbox) this.sandbox = undefined;
    this.clear();
    this.sandbox = sandbox;
    this.setBusy(true);
    this.report.say(STARTING[run.language], 0);
    sandbox.onLoading = (fraction) => this.report.say(STARTING[run.language], fraction);
    sandbox.onOutput = (text) => this.report.print(text);
    const outcome = await this.attempt(sandbox, async () => {
      await sandbox.ready;
      if (ticket !== this.#runs) return undefined;
      this.report.say(run.check === undefined ? _("Running…") : _("Checking…"));
      // A worker that starts now would take the processor from this run.
      const reply = await sandbox.ask({ kind: "run", ...run }).finally(() => Sandbox.warm(run.language));
      if (reply.hasWorld !== true) sandbox.end();
      return readOutcome(reply.outcome);
    });
    if (!outcome || ticket !== this.#runs) return undefined;
    this.setBusy(false);
    if (sandbox.alive) void this.inspector.show(sandbox);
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
    this.root.dataset.result = outcome.status;
  }
}
