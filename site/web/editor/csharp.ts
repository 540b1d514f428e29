/** CodeMirror's support for C#: colours, and the compiler's underlines, completion and hover. */

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { StreamLanguage, syntaxTree } from "@codemirror/language";
import { csharp } from "@codemirror/legacy-modes/mode/clike";
import { type Diagnostic, forEachDiagnostic, linter, lintKeymap } from "@codemirror/lint";
import type { ChangeSpec, EditorState, Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { _ } from "../page/words";
import { marksIn, meaningAt, namesAt } from "./advisor";
import { make, withCode } from "./elements";
import { errorWithCode } from "./error-codes";

const PAUSE_MILLISECONDS = 400;
const TYPE_NAME = /^(?:[A-Z]\w*[a-z]\w*|RefR[OW]|(?:float|u?int|bool|double)[234](?:x[234])?|quaternion)$/;
const KEYWORDS =
  `abstract bool break byte case catch class const continue default double else enum false finally float for
  foreach if in int interface long namespace new null out override partial private protected public readonly ref return static
  string struct switch this throw true try typeof uint using var void while`.split(/\s+/);

/** The mode knows only keywords. Convention tells types and calls apart, as it does in a lesson's code. */
const language = StreamLanguage.define({
  ...csharp,
  // The mode's own completion would offer keywords after a dot.
  languageData: { ...csharp.languageData, autocomplete: complete },
  token(stream, state) {
    const style = csharp.token(stream, state);
    if (style !== "variable" && style !== "def") return style;
    if (/^using [\w.]+;/.test(stream.string)) return null;
    const isMember = stream.string[stream.start - 1] === ".";
    if (isMember) return stream.match(/^[(<]/, false) ? "meta" : null;
    return TYPE_NAME.test(stream.current()) && !stream.match(/^\s*[=;]/, false) ? "type" : null;
  },
});

/** Puts a `using` line among those at the top, in alphabetical order. */
function addUsing(state: EditorState, name: string): ChangeSpec {
  const usings = [...state.doc.toString().matchAll(/^using ([\w.]+);.*/gm)];
  if (usings.some(([, used]) => used === name)) return [];
  const later = usings.find(([, used = ""]) => used > name);
  const last = usings.at(-1);
  if (later || !last) return { from: later?.index ?? 0, insert: `using ${name};\n${later ? "" : "\n"}` };
  return { from: last.index + last[0].length, insert: `\nusing ${name};` };
}

type Underline = Diagnostic & { using?: string };

function addMissingUsings(view: EditorView): boolean {
  const names = new Set<string>();
  forEachDiagnostic(view.state, ({ using }: Underline) => using && names.add(using));
  for (const name of names) view.dispatch({ changes: addUsing(view.state, name), userEvent: "input" });
  return true;
}

function underlines(root: HTMLElement): Extension {
  // The compiler is large, so it is not fetched for an editor that is only looked at.
  let touched = false;
  const find = async ({ state }: EditorView): Promise<Underline[]> =>
    (touched ? await marksIn(state.doc.toString()) : []).map(({ code, message, ...mark }) => ({
      ...mark,
      message: `${code} ${message}`,
      renderMessage: () => make("span", "", ...errorWithCode(root, code, message)),
      actions: mark.using
        ? [
            {
              name: _("Add using {name}", { name: mark.using }),
              apply: (view) => view.dispatch({ changes: addUsing(view.state, mark.using) }),
            },
          ]
        : [],
    }));
  return linter(find, {
    delay: PAUSE_MILLISECONDS,
    needsRefresh({ view }) {
      if (touched || !view.hasFocus) return false;
      touched = true;
      return true;
    },
  });
}

function describe({ signature, summary }: { signature: string; summary: string }): HTMLElement {
  return make("div", "editor-card", make("code", "", signature), make("p", "", ...withCode(summary)));
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos } = context;
  const from = context.matchBefore(/\w*/)?.from ?? pos;
  const afterDot = state.sliceDoc(from - 1, from) === ".";
  if (/string|comment|number/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  if (from === pos && !afterDot && !context.explicit) return null;
  const options = (await namesAt(state.doc.toString(), pos)).map((name): Completion => {
    const plain = { label: name.label, type: name.kind, info: () => describe(name) };
    if (!name.using) return { ...plain, boost: name.kind === "variable" ? 2 : 0 };
    const apply = (view: EditorView, completion: Completion, start: number, end: number) => {
      const typed = insertCompletionText(view.state, name.label, start, end);
      view.dispatch(
        { ...typed, annotations: pickedCompletion.of(completion) },
        { changes: addUsing(view.state, name.using) },
      );
    };
    return { ...plain, detail: `using ${name.using}`, boost: -2, apply };
  });
  const keywords = afterDot ? [] : KEYWORDS.map((label) => ({ label, type: "keyword", boost: 1 }));
  return { from, options: [...options, ...keywords], validFor: /^\w*$/ };
}

const hover = hoverTooltip(
  async ({ state }, offset) => {
    const meaning = await meaningAt(state.doc.toString(), offset);
    return meaning ? { pos: meaning.from, end: meaning.to, create: () => ({ dom: describe(meaning) }) } : null;
  },
  { hideOnChange: true },
);

/** What the pointer would show at the cursor, for a keyboard or a finger. */
function explainCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const side = /\w/.test(view.state.sliceDoc(head, head + 1)) ? 1 : -1;
  activateHover(view, head, side, { until: (change) => change.docChanged || change.newSelection.main.head !== head });
  return true;
}

export function csharpSupport(root: HTMLElement): Extension {
  return [
    language,
    underlines(root),
    hover,
    keymap.of([
      { key: "Alt-Enter", run: addMissingUsings },
      { key: "Mod-.", run: addMissingUsings },
      { key: "Mod-i", run: explainCursor },
      ...lintKeymap,
    ]),
    EditorView.domEventObservers({
      click(event, view) {
        if (event.pointerType === "touch" && (event.target as Element).closest(".cm-lintRange")) {
          setTimeout(() => explainCursor(view), PAUSE_MILLISECONDS);
        }
      },
    }),
  ];
}
