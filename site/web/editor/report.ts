/** The panel under an editor: what the code printed, and how its run ended. */

import { _ } from "../page/words";
import { find, make, withCode } from "./elements";
import { errorWithCode } from "./error-codes";
import type { Outcome } from "./protocol";

/** One run's allowance. The playground prints for frame after frame, so there the oldest text scrolls away. */
const LONGEST_PRINT = 101_000;

export class Report {
  readonly #root: HTMLElement;
  readonly #printed: HTMLElement;
  readonly #verdict: HTMLElement;
  #text = "";
  #pending = 0;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.#printed = find(root, ".editor-printed");
    this.#verdict = find(root, ".editor-verdict");
  }

  clear(): void {
    this.#text = "";
    this.#flush();
    this.#verdict.replaceChildren();
  }

  print(text: string): void {
    this.#text = (this.#text + text).slice(-LONGEST_PRINT);
    this.#pending ||= window.setTimeout(() => this.#flush(), 100);
  }

  /** A line that is neither good nor bad news. */
  say(text: string, fraction?: number): void {
    const shown = this.#verdict.querySelector("progress");
    if (shown && fraction !== undefined) {
      shown.value = fraction;
      return;
    }
    const bar =
      fraction === undefined ? [] : [Object.assign(make("progress", ""), { value: fraction, ariaLabel: text })];
    this.#verdict.replaceChildren(make("p", "editor-headline", text, ...bar));
  }

  show(outcome: Outcome, tone: string = outcome.status): void {
    this.#flush();
    const parts: HTMLElement[] = [make("p", `editor-headline ${tone}`, make("span", "", ...withCode(outcome.message)))];
    if (outcome.expected || outcome.actual) {
      const row = (name: string, value = "") => [make("dt", "", name), make("dd", "", value)];
      parts.push(
        make("dl", "editor-values", ...row(_("Expected"), outcome.expected), ...row(_("Got"), outcome.actual)),
      );
    }
    if (outcome.traceback) parts.push(make("pre", "editor-traceback", outcome.traceback));
    const remarks = (outcome.remarks ?? []).map(({ code, message, line, isError }) => {
      const place = `${line ? `Line ${line}: ` : ""}${isError ? "" : "warning "}`;
      return make("li", "", place, ...errorWithCode(this.#root, code, message));
    });
    if (remarks.length) parts.push(make("ul", "editor-remarks", ...remarks));
    for (const tip of outcome.tips ?? []) {
      parts.push(make("p", "editor-tip", make("strong", "", `${_("From C#:")} `), ...withCode(tip)));
    }
    this.#verdict.replaceChildren(...parts);
  }

  #flush(): void {
    clearTimeout(this.#pending);
    this.#pending = 0;
    this.#printed.hidden = !this.#text;
    if (this.#printed.textContent === this.#text) return;
    this.#printed.textContent = this.#text;
    this.#printed.scrollTop = this.#printed.scrollHeight;
  }
}
