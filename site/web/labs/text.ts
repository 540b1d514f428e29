/** A lab's text area. What the reader types is saved with their progress, apart for each example. */

import { page } from "../page/config";
import { listHistory } from "../progress/history-list";
import { progress } from "../progress/store";
import { keepVersion, resetWork, saveDraft } from "../progress/work";
import type { Field } from "./controls";
import { part } from "./dom";
import type { Value } from "./protocol";

/** Release 1 kept one text for each control, outside the progress store. This moves it in. */
function adoptOldText(key: string, id: string): void {
  if (progress.troubles().includes("blocked")) return;
  const name = `chunkwise-lab-text/1/${page.courseId}/${key}`;
  const code = localStorage.getItem(name);
  if (code === null) return;
  const saved = progress.get("draft", id)
    ? keepVersion(id, { code, at: Date.now(), reason: "replaced" })
    : progress.set("draft", id, { code });
  if (saved) localStorage.removeItem(name);
}

/** Text that `settings` gives is shown in place of a saved draft. */
export function textArea(root: HTMLElement, change: (value: Value) => void, settings: Record<string, Value>): Field {
  const input = part<HTMLTextAreaElement>(root, "textarea");
  const lab = root.closest<HTMLElement>("[data-lab]") as HTMLElement;
  const key = `${lab.dataset.lab}/${input.name}`;
  const examples = new Map<string, string>(Object.entries(JSON.parse(root.dataset.examples ?? "{}")));
  const menu = root.dataset.menu ? part<HTMLSelectElement>(lab, `select[name="${root.dataset.menu}"]`) : undefined;
  const editorOf = (example = "") => ({
    example,
    id: example ? `lab/${key}/${example}` : `lab/${key}`,
    starter: examples.get(example) ?? input.defaultValue,
  });
  const asked = String(settings[menu?.name ?? ""]);
  let editor = editorOf(examples.has(asked) ? asked : menu?.value);
  const saved = () => progress.get("draft", editor.id)?.code ?? editor.starter;

  adoptOldText(key, editor.id);
  const typedEarly = input.value !== input.defaultValue;
  const preset = input.name in settings;
  if (!typedEarly && !preset) input.value = saved();
  /** The saved text that the reader is known to have seen here. */
  let seen = typedEarly || preset ? String(settings[input.name] ?? editor.starter) : input.value;
  /** The last text that the lab took. */
  let accepted: Value = editor.starter;

  function showSaved(): void {
    input.value = seen = saved();
    change(input.value);
  }

  function saveTyped(): void {
    // The saved text may be another tab's, or hidden by a link's, and typing here must not erase it.
    if (saved() !== seen && saved() !== input.value) resetWork(editor.id, editor.starter, "replaced");
    seen = input.value;
    saveDraft(editor.id, { code: input.value });
  }

  const drawHistory = listHistory(part(root, "[data-history]"), () => editor, showSaved);

  function open(example: string): void {
    if (example === editor.example) return;
    editor = editorOf(example);
    accepted = editor.starter;
    drawHistory();
    showSaved();
  }

  if (typedEarly) saveTyped();
  input.addEventListener("input", () => {
    saveTyped();
    change(input.value);
  });
  part(root, "button").addEventListener("click", () => resetWork(editor.id, editor.starter) && showSaved());
  // On the lab, not the menu, so that the lab hears of the new example before it gets that example's saved text.
  lab.addEventListener("change", ({ target }) => menu && target === menu && open(menu.value));
  return {
    inputs: [input],
    edited: () => (input.value === (preset ? input.defaultValue : editor.starter) ? undefined : input.value),
    show(value) {
      // The lab, or the address, may have moved the menu.
      if (menu && menu.value !== editor.example && value === examples.get(menu.value)) return open(menu.value);
      // Text that the lab refused stays, to be shortened. Only text that the lab has itself replaced is shown.
      if (value !== accepted && value !== input.value) input.value = String(value);
      accepted = value;
    },
  };
}
