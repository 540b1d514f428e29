/** CodeMirror, set up for C# or Python. It is large, so the rest of the editor imports this module lazily. */

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Language } from "../progress/work";
import { engineCompletion } from "./completion";
import { csharpSupport } from "./csharp";

export interface EditorOptions {
  code: string;
  language: Language;
  label: string;
  /** The ID of the text that explains the keys. */
  help: string;
  /** The exercise or the playground, whose data has the engine's names and the errors that the course explains. */
  root: HTMLElement;
  onEdit(code: string): void;
  onSubmit(): void;
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.atom, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: [tags.className, tags.typeName], color: "var(--code-type)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--code-comment)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.meta], color: "var(--code-function)" },
]);

/** Marks a change that the page made, which is no reason to save a draft. */
const byPage = Annotation.define<boolean>();
const setFault = StateEffect.define<DecorationSet>();

const faultyLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.docChanged ? Decoration.none : (change.effects.find((effect) => effect.is(setFault))?.value ?? marks),
  provide: (field) => EditorView.decorations.from(field),
});

/** Tab moves on after Escape, and for someone who is only tabbing through the page. Any other key ends that. */
const LEAVING_MILLISECONDS = 600_000;
const tabLeaves = Prec.highest(
  EditorView.domEventObservers({
    keyup(event, view) {
      if (event.key === "Escape") view.setTabFocusMode(LEAVING_MILLISECONDS);
    },
    focus(event, view) {
      if (event.relatedTarget && !view.dom.matches(":active")) view.setTabFocusMode(LEAVING_MILLISECONDS);
    },
    click: (_event, view) => view.setTabFocusMode(false),
  }),
);

/** A region that scrolls has to be able to take the focus. A press on this one still leaves the focus in the code. */
const focusableCompletions = EditorView.updateListener.of(({ view }) => {
  const list = view.dom.querySelector<HTMLElement>(".cm-tooltip-autocomplete > ul:not([tabindex])");
  list?.setAttribute("tabindex", "0");
  list?.addEventListener("mousedown", (event) => event.preventDefault());
});

function extensions(options: EditorOptions): Extension {
  const submit = () => {
    options.onSubmit();
    return true;
  };
  return [
    lineNumbers(),
    history(),
    options.language === "csharp"
      ? csharpSupport(options.root)
      : [python(), pythonLanguage.data.of({ autocomplete: engineCompletion(options.root.dataset.names ?? "") })],
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ icons: false }),
    focusableCompletions,
    syntaxHighlighting(colours),
    faultyLine,
    tabLeaves,
    keymap.of([
      { key: "Mod-Enter", run: submit },
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of({ "aria-label": options.label, "aria-describedby": options.help, tabindex: "0" }),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((each) => each.docChanged && !each.annotation(byPage)))
        options.onEdit(state.doc.toString());
    }),
  ];
}

export class CodeEditor {
  readonly #view: EditorView;

  /** Takes the place of `standIn`, which has the same size. */
  constructor(standIn: HTMLElement, options: EditorOptions) {
    const focused = document.activeElement === standIn;
    this.#view = new EditorView({ doc: options.code, extensions: extensions(options) });
    standIn.replaceWith(this.#view.dom);
    if (focused) this.#view.focus();
  }

  /** Changes the text in one step that Undo takes back. */
  replace(code: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: code };
    this.#view.dispatch({ changes, annotations: [byPage.of(true), isolateHistory.of("full")] });
  }

  /** Shows another piece of code altogether, with a history of its own. */
  open(options: EditorOptions): void {
    this.#view.setState(EditorState.create({ doc: options.code, extensions: extensions(options) }));
  }

  focus(): void {
    this.#view.focus();
  }

  /** Highlights a line until the next edit; 0 highlights none. */
  markFault(line: number): void {
    const { doc } = this.#view.state;
    const marks =
      line >= 1 && line <= doc.lines ? [Decoration.line({ class: "cm-fault" }).range(doc.line(line).from)] : [];
    this.#view.dispatch({ effects: setFault.of(Decoration.set(marks)) });
  }
}
