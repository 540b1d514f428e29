/** Which language an editor shows. The reader's choice is remembered for the whole course. */

import { progress } from "../progress/store";
import { editorId, type Language, readWork } from "../progress/work";

export const LANGUAGE_NAMES: Record<Language, string> = { csharp: "C#", python: "Python" };
const SETTING = "language";

export const languageOf = (id: string): Language => (id.endsWith("@csharp") ? "csharp" : "python");

/** The reader's choice. Without one it is C#, unless all their work in this editor is in Python. */
export function preferredLanguage(name: string): Language {
  const chosen = progress.get("setting", SETTING)?.value;
  if (chosen === "csharp" || chosen === "python") return chosen;
  const hasWork = (language: Language) => Object.values(readWork(editorId(name, language))).some(Boolean);
  return hasWork("python") && !hasWork("csharp") ? "python" : "csharp";
}

export function rememberLanguage(language: Language): void {
  progress.set("setting", SETTING, { value: language });
}

/** Saves what is chosen in `select`, and calls `follow` after a choice in any editor of this page. */
export function offerLanguages(select: HTMLSelectElement, follow: (language: Language) => void): void {
  select.addEventListener("change", () => {
    rememberLanguage(select.value as Language);
    document.dispatchEvent(new CustomEvent(SETTING, { detail: select.value }));
  });
  document.addEventListener(SETTING, (event) => follow((event as CustomEvent<Language>).detail));
}

/** Shows the parts of the markup that are for this language, and hides those for the other. */
export function showLanguage(root: HTMLElement, language: Language): void {
  for (const part of root.querySelectorAll<HTMLElement>("[data-for]")) part.hidden = part.dataset.for !== language;
  const select = root.querySelector<HTMLSelectElement>("select[name=language]");
  if (select) select.value = language;
}
