/** The code in one editor: shown at once as plain text, later in CodeMirror, saved on every edit, with its history. */

import { loadPart } from "../page/parts";
import { _ } from "../page/words";
import { listHistory } from "../progress/history-list";
import { progress } from "../progress/store";
import { type Language, resetWork, saveDraft } from "../progress/work";
import type { CodeEditor, EditorOptions } from "./code-editor";
import { find } from "./elements";
import { LANGUAGE_NAMES, languageOf, showLanguage } from "./language";

/** By then the text, and with luck the labs, have had the network to themselves. */
const LOAD_ANYWAY_MILLISECONDS = 4_000;

export class Draft {
  onSubmit: () => void = () => {};
  /** Hears whether a click in the history could restore its version. */
  onRestore: (done: boolean) => void = () => {};
  readonly #root: HTMLElement;
  readonly #standIn: HTMLElement;
  readonly #drawHistory: () => void;
  #id: string;
  #starter: string;
  #savesStarter = false;
  #code: string;
  #editor: CodeEditor | undefined;

  constructor(root: HTMLElement, id: string, starter: string) {
    this.#root = root;
    this.#standIn = find(root, ".editor-stand-in");
    this.#id = id;
    this.#starter = starter;
    this.#code = this.#standIn.textContent.replace(/\n$/, "");
    this.#showLanguage();
    this.#restore();
    // Another tab's edits, an import and a reset all arrive this way.
    progress.subscribe((change) => {
      if (change.kind === undefined || (change.kind === "draft" && change.id === this.#id)) this.#restore();
    });
    const current = () => ({ id: this.#id, starter: this.#starter });
    this.#drawHistory = listHistory(find(root, "[data-history]"), current, (done) => {
      this.onRestore(done);
      // The button that had the focus has left the list.
      if (done) (this.#editor ?? this.#standIn).focus();
    });

    const load = () => void this.#load();
    new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && load(), {
      rootMargin: "800px",
    }).observe(root);
    root.addEventListener("focusin", load);
    for (const sign of ["scroll", "keydown"]) window.addEventListener(sign, load, { once: true, passive: true });
    setTimeout(load, LOAD_ANYWAY_MILLISECONDS);
  }

  get code(): string {
    return this.#code;
  }

  /** The ID under which the code is saved. */
  get id(): string {
    return this.#id;
  }

  get language(): Language {
    return languageOf(this.#id);
  }

  /** Switches to the draft saved as `id`, which begins as `starter`. A starter that the course lacks is saved too. */
  open(id: string, starter: string, { savesStarter = false } = {}): void {
    this.#id = id;
    this.#starter = starter;
    this.#savesStarter = savesStarter;
    this.#showLanguage();
    this.#restore();
    this.#drawHistory();
    this.#editor?.open(this.#options());
  }

  /** Puts other code in the editor and the present code in the history, and says whether there was room for that. */
  replace(code: string): boolean {
    if (!resetWork(this.#id, this.#starter, "replaced")) return false;
    saveDraft(this.#id, { code });
    return true;
  }

  /** Moves the code to the history, and says whether there was room for it. */
  reset(): boolean {
    if (this.#savesStarter && progress.get("draft", this.#id)) this.#save();
    return resetWork(this.#id, this.#starter);
  }

  markFault(line = 0): void {
    this.#editor?.markFault(line);
  }

  #showLanguage(): void {
    showLanguage(this.#root, this.language);
    this.#standIn.ariaLabel = _("{language} code: {name}", {
      language: LANGUAGE_NAMES[this.language],
      name: this.#standIn.dataset.name ?? "",
    });
  }

  #save(): void {
    saveDraft(this.#id, { code: this.#code, ...(this.#savesStarter && { start: this.#starter }) });
  }

  #restore(): void {
    const code = progress.get("draft", this.#id)?.code ?? this.#starter;
    if (code === this.#code) return;
    this.#code = code;
    if (this.#editor) this.#editor.replace(code);
    else this.#standIn.textContent = `${code}\n`;
  }

  async #load(): Promise<void> {
    const { CodeEditor } = await loadPart(import("./code-editor"));
    // Each editor is built in a task of its own, so that a slow phone stays responsive.
    await new Promise((resolve) => setTimeout(resolve));
    this.#editor ??= new CodeEditor(this.#standIn, this.#options());
  }

  #options(): EditorOptions {
    return {
      code: this.#code,
      language: this.language,
      label: this.#standIn.ariaLabel ?? "",
      help: find(this.#root, ".editor-keys").id,
      root: this.#root,
      onSubmit: () => this.onSubmit(),
      onEdit: (code) => {
        this.#code = code;
        this.#save();
      },
    };
  }
}
