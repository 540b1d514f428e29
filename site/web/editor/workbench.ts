/** What an exercise and the playground share: a draft, and its runs. */

import { _ } from "../page/words";
import { NO_ROOM } from "../progress/history-list";
import { Draft } from "./draft";
import type { Outcome, Run, Sample } from "./protocol";
import { Runner } from "./runner";
import { Sandbox } from "./sandbox";

export class Workbench extends Runner {
  readonly draft: Draft;
  /** Hears that Reset or the history has put other code in the editor. */
  onReplaced: () => void = () => {};

  constructor(root: HTMLElement, id: string, starter: string, sample?: Sample) {
    super(root);
    this.draft = new Draft(root, id, starter);
    root.addEventListener("focusin", () => Sandbox.warm(this.draft.language, sample));
    const replaced = (done: boolean, words: string) => {
      this.clear();
      this.report.say(done ? words : NO_ROOM);
      this.onReplaced();
    };
    this.on("reset", () =>
      replaced(this.draft.reset(), _("Back to the starting code. Any code of yours is listed below.")),
    );
    this.draft.onRestore = (done) => replaced(done, _("Restored. Any code that it replaced is listed below."));
  }

  override clear(): void {
    super.clear();
    this.draft.markFault();
  }

  async runDraft(options: Omit<Run, "source" | "language"> = {}): Promise<Outcome | undefined> {
    const { code, language } = this.draft;
    const outcome = await this.run({ ...options, source: code, language });
    if (outcome && this.draft.code !== code) outcome.line = 0;
    return outcome;
  }

  override conclude(outcome: Outcome): void {
    super.conclude(outcome);
    this.draft.markFault(outcome.line);
  }
}
