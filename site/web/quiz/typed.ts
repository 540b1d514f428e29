/** Questions whose answer is a typed number or text. */

import { _ } from "../page/words";
import { part } from "../progress/elements";
import { type Controls, inputOf, isCorrect, mark, optionsOf } from "./controls";
import { matchingOption, readings } from "./matching";

export function typedControls(form: HTMLFormElement): Controls {
  const input = inputOf(form);
  const options = optionsOf(form);
  const numeric = form.dataset.kind === "number";
  const tolerance = numeric ? Number(form.dataset.tolerance ?? 0) : undefined;
  const candidates = options.map((item) => ({ item, value: item.dataset.value ?? "", correct: isCorrect(item) }));
  const match = () => matchingOption(candidates, input.value, tolerance);
  return {
    read: () => input.value,
    write(given) {
      input.value = typeof given === "string" ? given : "";
    },
    judge() {
      if (input.value.trim() === "")
        return { handBack: numeric ? _("Type a number first.") : _("Type an answer first.") };
      if (numeric && readings(input.value).length === 0) {
        return {
          handBack: _("That is not a number. Type digits with no unit, such as 1,250 or 0.75, and check again."),
        };
      }
      return match()?.correct === true;
    },
    explain(right) {
      const accepted = options.filter(isCorrect);
      const matched = match();
      const answer = matched?.correct ? matched.item : accepted[0];
      // Other spellings of the answer are worth showing only when they come with a reason.
      for (const option of accepted) if (option.querySelector(".quiz-reason")) mark(option, "missed", _("Also right"));
      if (answer) mark(answer, right ? "chosen" : "missed", _("The right answer"));
      if (right || !answer) return "";
      if (matched && !matched.correct) mark(matched.item, "mistaken", _("Your answer, which is wrong"));
      return _("The answer is {answer}.", { answer: part(answer, ".quiz-text").textContent.trim().replace(/\.$/, "") });
    },
  };
}
