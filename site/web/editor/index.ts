/** Brings a page's exercises and programs, or its playground, to life. CodeMirror and Python load later, when wanted. */

import { loadPart } from "../page/parts";
import { adoptCodeSetAside } from "../progress/work";
import { startExercise } from "./exercise";
import { startProgram } from "./program";

export async function startEditors(): Promise<void> {
  adoptCodeSetAside(); // It counts as work in Python when an editor chooses its language.
  for (const root of document.querySelectorAll<HTMLElement>("[data-program]")) startProgram(root);
  for (const root of document.querySelectorAll<HTMLElement>("[data-exercise]")) {
    if (root.classList.contains("playground")) (await loadPart(import("./playground"))).startPlayground(root);
    else startExercise(root, root.dataset.exercise ?? "");
  }
}
