/** Shows one card, takes its answer and its grade, and saves the review. */

import { _, ngettext } from "../page/words";
import { type Card, DAY, MINUTE } from "../progress/cards";
import { create, part } from "../progress/elements";
import type { Grade } from "../progress/records";
import { optionsOf, placeOf } from "../quiz/controls";
import { keyOf, Question } from "../quiz/question";
import { forecast, saveReview } from "./scheduler";

const GRADE_NAMES = { 1: _("Again"), 2: _("Hard"), 3: _("Good"), 4: _("Easy") };

/** A time to come, in its largest sensible unit: "in 3 days". */
export function describeWait(milliseconds: number): string {
  const minutes = Math.max(1, Math.round(milliseconds / MINUTE));
  const days = Math.round(milliseconds / DAY);
  if (minutes < 60) return ngettext("in {count} minute", "in {count} minutes", minutes);
  if (minutes < 23.5 * 60) return ngettext("in {count} hour", "in {count} hours", Math.round(minutes / 60));
  return days < 60
    ? ngettext("in {count} day", "in {count} days", days)
    : ngettext("in {count} month", "in {count} months", Math.round(days / 30.4));
}

/** Deals the options in a random order that differs from the author's, which for an ordering is the answer. */
function reshuffle(form: HTMLFormElement): void {
  const texts = keyOf(form).options;
  if (texts.length === 0) return;
  const dealt = optionsOf(form)
    .map((option) => ({ option, rank: Math.random() }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ option }) => option);
  // With two choices, never showing the author's order would be as easy to learn as always showing it.
  const mayRepeat = form.dataset.kind !== "order" && dealt.length === 2;
  if (!mayRepeat && dealt.every((option, index) => texts[placeOf(option)] === texts[index])) {
    dealt.push(...dealt.splice(0, 1));
  }
  part(form, ".quiz-options").append(...dealt);
}

/** Resolves once the learner has graded the card and wants the next. */
export function reviewCard(root: HTMLElement, card: Card, html: string, takeFocus: boolean): Promise<void> {
  let resolve: () => void;
  const promise = new Promise<void>((done) => (resolve = done));
  const holder = part(root, "[data-review-card]");
  const grades = part(root, "[data-review-grades]");
  const source = part(root, "[data-review-source]");
  holder.innerHTML = html;
  holder.dataset.reviewCard = card.id;
  grades.hidden = source.hidden = true;
  grades.replaceChildren();

  function offer(choices: Grade[], usual: Grade, reviewFor = forecast(card)): void {
    const buttons = choices.map((grade) => {
      const review = reviewFor(grade);
      const onclick = () => {
        saveReview(card, review);
        resolve();
      };
      return create(
        "button",
        { type: "button", name: "grade", value: String(grade), className: grade === usual ? "primary" : "", onclick },
        create("span", {}, create("kbd", {}, String(grade)), ` ${choices.length > 1 ? GRADE_NAMES[grade] : "Next"}`),
        create("small", {}, ` ${_("back {when}", { when: describeWait(review.due - review.at) })}`),
      );
    });
    grades.replaceChildren(...buttons);
    Object.assign(part(source, "a"), { href: card.topic.url, textContent: card.topic.title });
    grades.hidden = source.hidden = false;
    grades.scrollIntoView({ block: "nearest" });
  }

  const form = holder.querySelector("form");
  if (form) {
    reshuffle(form);
    new Question(form, `review/${form.dataset.quiz}`, (_, right) => {
      const reviewFor = forecast(card);
      // Saved at once, so that leaving now loses nothing; a grade chosen afterwards replaces it.
      saveReview(card, reviewFor(right ? 3 : 1));
      offer(right ? [2, 3, 4] : [1], right ? 3 : 1, reviewFor);
    }).ask();
  } else {
    const reveal = part(holder, "[name=reveal]");
    reveal.addEventListener("click", () => {
      const definition = part(holder, ".term-card-definition");
      definition.hidden = false;
      definition.focus();
      reveal.hidden = true;
      offer([1, 2, 3, 4], 3);
    });
  }
  if (takeFocus) {
    (holder.querySelector<HTMLElement>(".quiz-typed input") ?? holder).focus({ preventScroll: true });
    // After a long card, the start of this one may be above the window or under the header.
    const headerBottom = document.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
    if (root.getBoundingClientRect().top < Math.max(0, headerBottom)) root.scrollIntoView();
  }
  return promise;
}

/** Digits choose an option or a grade, and Enter does the usual next thing. They act only within the review. */
export function handleKey(root: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input[type=text]")) return;
  const grades = part(root, "[data-review-grades]");
  let control: HTMLElement | null | undefined;
  if (/^[1-9]$/.test(event.key)) {
    control = grades.hidden
      ? root.querySelectorAll<HTMLElement>("input[name=answer]")[Number(event.key) - 1]
      : grades.querySelector<HTMLElement>(`[value="${event.key}"]`);
  } else if (event.key === "Enter" && !target.matches("a, button, summary")) {
    control = (grades.hidden ? part(root, "[data-review-card]") : grades).querySelector<HTMLElement>(".primary");
  }
  if (!control) return;
  event.preventDefault();
  // A held key would race through cards.
  if (event.repeat) return;
  control.focus();
  control.click();
}
