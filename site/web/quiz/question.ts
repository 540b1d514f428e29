/** One question on the page, in a lesson or in review. Its owner decides what a checked answer means. */

import { _ } from "../page/words";
import { create, part } from "../progress/elements";
import { carryOver } from "../progress/keys";
import type { Given, Key } from "../progress/records";
import { progress } from "../progress/store";
import { choiceControls } from "./choice";
import { type Controls, inputOf, optionsOf } from "./controls";
import { orderControls } from "./order";
import { typedControls } from "./typed";

const CONTROLS = { choice: choiceControls, order: orderControls, number: typedControls, text: typedControls };

export const keyOf = (form: HTMLElement): Key => JSON.parse(form.dataset.key ?? "");

export class Question {
  readonly key: Key;
  readonly #form: HTMLFormElement;
  readonly #controls: Controls;
  readonly #verdict: HTMLElement;
  readonly #pendingId: string;

  /** What is entered but not yet checked is saved under `pendingId`. */
  constructor(form: HTMLFormElement, pendingId: string, onChecked: (given: Given, right: boolean) => void) {
    this.key = keyOf(form);
    this.#form = form;
    this.#pendingId = pendingId;
    this.#verdict = part(form, ".quiz-verdict");
    this.#controls = CONTROLS[this.key.type](form, this.key);
    form.addEventListener("input", () => {
      this.#clearVerdict();
      this.#savePending();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // A lab inside the question may have buttons of its own.
      if (!form.dataset.result && !event.submitter?.closest("[data-lab]")) this.#check(onChecked);
    });
    // The learner may have begun to answer while this script was loading.
    if (this.key.type !== "order" && this.#controls.read().length > 0) this.#savePending();
  }

  /** Opens the question, with whatever was entered and not yet checked. */
  ask(): void {
    const pending = progress.get("pending", this.#pendingId);
    this.#show(pending && carryOver(pending, this.key));
  }

  /** Closes the question, and shows the verdict and the reasons. */
  settle(given: Given, right: boolean): void {
    this.#show(given, right ? "right" : "wrong");
    const detail = this.#controls.explain(right);
    this.#verdict.replaceChildren(create("strong", {}, right ? _("Right.") : _("Not quite.")), detail && ` ${detail}`);
  }

  #check(onChecked: (given: Given, right: boolean) => void): void {
    // Only now, or a page of restored answers would be read out as it loads.
    this.#verdict.ariaLive = "polite";
    const judgement = this.#controls.judge();
    if (typeof judgement !== "boolean") {
      this.#verdict.textContent = judgement.handBack;
      if (typeof this.#controls.read() === "string") inputOf(this.#form).ariaInvalid = "true";
      inputOf(this.#form).focus();
      return;
    }
    const given = this.#controls.read();
    this.settle(given, judgement);
    this.#verdict.focus();
    onChecked(given, judgement);
    progress.remove("pending", this.#pendingId);
  }

  #show(given: Given | undefined, result?: "right" | "wrong"): void {
    if (result) this.#form.dataset.result = result;
    else delete this.#form.dataset.result;
    for (const option of optionsOf(this.#form)) delete option.dataset.outcome;
    const controls = "[name=answer], [name=check], [name=up], [name=down]";
    for (const control of this.#form.querySelectorAll<HTMLInputElement>(controls)) control.disabled = Boolean(result);
    this.#controls.write(given);
    this.#clearVerdict();
  }

  #clearVerdict(): void {
    this.#verdict.replaceChildren();
    inputOf(this.#form).ariaInvalid = null;
  }

  #savePending(): void {
    progress.set("pending", this.#pendingId, { key: this.key, given: this.#controls.read() });
  }
}
