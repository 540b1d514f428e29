/** Ordering questions. A step moves by dragging, by its arrow buttons, by the arrow keys, or by typing its place. */

import { _ } from "../page/words";
import { create, part } from "../progress/elements";
import type { Key } from "../progress/records";
import { type Controls, inputOf, mark, optionsOf, placeOf } from "./controls";

/** Calls `move` with the index that the pointer has dragged the step to. */
function followDrag(step: HTMLElement, form: HTMLElement, start: PointerEvent, move: (index: number) => void): void {
  const dragging = new AbortController();
  const { signal } = dragging;
  const grabbedAt = start.clientY - step.getBoundingClientRect().top;
  const follow = ({ clientY }: PointerEvent) => {
    step.style.translate = "";
    const others = optionsOf(form).filter((other) => other !== step);
    const boxes = others.map((other) => other.getBoundingClientRect());
    move(boxes.filter((box) => box.top + box.height / 2 < clientY).length);
    step.style.translate = `0 ${clientY - grabbedAt - step.getBoundingClientRect().top}px`;
  };
  const drop = () => {
    dragging.abort();
    step.style.translate = "";
    step.classList.remove("dragged");
  };
  step.setPointerCapture(start.pointerId);
  step.classList.add("dragged");
  step.addEventListener("pointermove", follow, { signal });
  step.addEventListener("lostpointercapture", drop, { signal });
  step.addEventListener("pointerup", drop, { signal });
}

export function orderControls(form: HTMLFormElement, key: Key): Controls {
  const list = part(form, ".quiz-options");
  const shuffled = optionsOf(form);
  const announcer = form.appendChild(create("p", { className: "visually-hidden", ariaLive: "polite" }));
  /** Places that were typed. Typing another step's place does not push these along. */
  const pinned = new Map<number, HTMLElement>();
  const isInPlace = (step: HTMLElement, index: number) => key.options[placeOf(step)] === key.options[index];

  /** Moves the other steps around `still`, which would lose the focus and the pointer if it left the document. */
  function arrange(steps: HTMLElement[], still?: HTMLElement): void {
    if (still) {
      still.before(...steps.slice(0, steps.indexOf(still)));
      still.after(...steps.slice(steps.indexOf(still) + 1));
    } else if (optionsOf(form).some((step, index) => step !== steps[index])) list.append(...steps);
    for (const [index, step] of steps.entries()) {
      inputOf(step).value = String(index + 1);
      part(step, "[name=up]").ariaDisabled = String(index === 0);
      part(step, "[name=down]").ariaDisabled = String(index === steps.length - 1);
    }
  }

  function move(step: HTMLElement, wanted: number, typed = false): void {
    const before = optionsOf(form);
    const index = Math.max(0, Math.min(before.length - 1, wanted));
    for (const [place, other] of pinned) if (!typed || other === step) pinned.delete(place);
    pinned.set(index, step);
    const loose = before.filter((other) => ![...pinned.values()].includes(other));
    const after = before.flatMap((_, place) => pinned.get(place) ?? loose.shift() ?? []);
    if (!typed) pinned.clear();
    if (before[index] === step) {
      inputOf(step).value = String(index + 1);
      return;
    }
    arrange(after, step);
    announcer.textContent = _("{step}: now {number} of {total}.", {
      step: part(step, ".quiz-text").textContent,
      number: index + 1,
      total: after.length,
    });
    form.dispatchEvent(new Event("input"));
  }

  for (const step of shuffled) {
    const input = inputOf(step);
    const index = () => optionsOf(form).indexOf(step);
    const moveToTyped = () => move(step, /^\s*\d+\s*$/.test(input.value) ? Number(input.value) - 1 : index(), true);
    const confirmPlace = () => {
      moveToTyped();
      input.select();
      part(form, ".quiz-verdict").textContent = _("Press Check when every step is in its place.");
    };
    part(step, "[name=up]").addEventListener("click", () => move(step, index() - 1));
    part(step, "[name=down]").addEventListener("click", () => move(step, index() + 1));
    input.addEventListener("focus", () => input.select());
    // A place counts as soon as no further digit could change it.
    input.addEventListener("input", (event) => {
      event.stopPropagation();
      if (Number(input.value) * 10 <= shuffled.length || Number.isNaN(Number(input.value))) return;
      moveToTyped();
      input.select();
    });
    input.addEventListener("change", moveToTyped);
    step.addEventListener("keydown", (event) => {
      if (form.dataset.result) return;
      if (event.key === "ArrowUp") move(step, index() - 1);
      else if (event.key === "ArrowDown") move(step, index() + 1);
      // Enter ends the typing of one place. Left alone it would submit the form, and the first attempt is final.
      else if (event.key === "Enter" && event.target === input) confirmPlace();
      else return;
      event.preventDefault();
    });
    step.addEventListener("pointerdown", (event) => {
      const target = event.target as Element;
      // A finger drags by the grip alone, so that the rest of the step still scrolls the page.
      const grabs = event.pointerType === "mouse" ? !target.closest("input, button, a") : target.closest(".quiz-grip");
      if (grabs && event.button === 0 && !form.dataset.result) followDrag(step, form, event, (to) => move(step, to));
    });
  }
  arrange(shuffled);

  return {
    read: () => optionsOf(form).map(placeOf),
    write(given) {
      const rank = (step: HTMLElement) => (Array.isArray(given) ? given.indexOf(placeOf(step)) : 0);
      pinned.clear();
      form.querySelector(".quiz-solution")?.remove();
      arrange([...shuffled].sort((one, other) => rank(one) - rank(other)));
    },
    judge: () => optionsOf(form).every(isInPlace),
    explain(right) {
      const steps = optionsOf(form);
      for (const [index, step] of steps.entries()) {
        if (isInPlace(step, index)) mark(step, "chosen", _("In the right place"));
        else mark(step, "mistaken", _("Belongs in place {number}", { number: placeOf(step) + 1 }));
      }
      if (right) return "";
      const solution = [...steps]
        .sort((one, other) => placeOf(one) - placeOf(other))
        .map((step) => create("li", { innerHTML: part(step, ".quiz-text").innerHTML }));
      const heading = create("p", { className: "eyebrow" }, _("The right order"));
      part(form, ".quiz-reveal").after(
        create("div", { className: "quiz-solution" }, heading, create("ol", {}, ...solution)),
      );
      return _("You placed {right} of {total} steps correctly.", {
        right: steps.filter(isInPlace).length,
        total: steps.length,
      });
    },
  };
}
