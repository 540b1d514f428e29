/** Single and multiple choice. */

import { _, ngettext } from "../page/words";
import { type Controls, inputOf, isCorrect, mark, optionsOf, placeOf } from "./controls";

export function choiceControls(form: HTMLFormElement): Controls {
  const options = optionsOf(form);
  const single = form.dataset.kind === "single";
  const isChosen = (option: HTMLElement) => inputOf(option).checked;
  return {
    read: () =>
      options
        .filter(isChosen)
        .map(placeOf)
        .sort((one, other) => one - other),
    write(given) {
      for (const option of options) inputOf(option).checked = Array.isArray(given) && given.includes(placeOf(option));
    },
    judge() {
      if (!options.some(isChosen))
        return { handBack: single ? _("Choose an answer first.") : _("Choose at least one answer first.") };
      return options.every((option) => isChosen(option) === isCorrect(option));
    },
    explain(right) {
      for (const option of options) {
        if (isChosen(option) && isCorrect(option)) mark(option, "chosen", _("Chosen, and right"));
        else if (isChosen(option)) mark(option, "mistaken", _("Chosen, but wrong"));
        else if (isCorrect(option)) mark(option, "missed", _("Right, but missed"));
        else mark(option, "avoided", _("Not this one"));
      }
      if (right) return "";
      if (single) return _("The right answer is marked above.");
      const count = (outcome: string) => options.filter((option) => option.dataset.outcome === outcome).length;
      const [mistaken, missed] = [count("mistaken"), count("missed")];
      const wrong = ngettext("{count} wrong option", "{count} wrong options", mistaken);
      const overlooked = ngettext("{count} right option", "{count} right options", missed);
      if (mistaken > 0 && missed > 0) return _("You chose {wrong} and missed {overlooked}.", { wrong, overlooked });
      if (mistaken > 0) return _("You chose {wrong}.", { wrong });
      return missed > 0 ? _("You missed {overlooked}.", { overlooked }) : "";
    },
  };
}
