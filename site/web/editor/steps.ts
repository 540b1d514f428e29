/** An exercise that comes `after=` others starts from the code with which the learner passed them. */

import { progress } from "../progress/store";
import { editorId, readWork } from "../progress/work";
import type { Draft } from "./draft";

interface Steps {
  /** What this exercise adds. */
  starter: string;
  /** What each earlier step's model solution adds, from the first. A file of the lesson's has no ID. */
  before: { id: string; code: string }[];
}

const USING = /using (?:static )?[\w.]+(?: = [^;\n]+)?;/g;
const USING_LINES = new RegExp(String.raw`^[ \t]*(?:${USING.source}[ \t]*)+\n?`, "gm");

const withoutUsings = (code: string) => code.replace(USING_LINES, "").trim();

/** One program, with all the `using` lines at its top, since C# allows them nowhere else. */
function joined(parts: string[]): string {
  const usings = new Set(parts.flatMap((part) => part.match(USING_LINES)?.join("").match(USING) ?? []));
  const sorted = [...usings].map((line) => line.slice(0, -1)).sort();
  return [sorted.map((line) => `${line};`).join("\n"), ...parts.map(withoutUsings)].filter(Boolean).join("\n\n");
}

function passedCode(name: string): string | undefined {
  const { result } = readWork(editorId(name, "csharp"));
  return result?.result === "passed" ? result.code : undefined;
}

/** Keeps the editor's starting code up to date, and says where it came from. An edited draft is never changed. */
export function followSteps(root: HTMLElement, draft: Draft, modelStarter: string): void {
  const { starter, before }: Steps = JSON.parse(root.dataset.steps ?? "");
  let current = modelStarter;

  function update(): void {
    // A pass holds all the steps up to it. Model solutions fill in for those that were skipped since.
    const passes = before.map(({ id }) => passedCode(id));
    const latest = passes.findLastIndex((code) => code !== undefined);
    const own = passes[latest];
    const skipped = before.slice(latest + 1).toReversed();
    const wanted = own === undefined ? modelStarter : joined([starter, ...skipped.map(({ code }) => code), own]);
    if (wanted !== current) draft.open(draft.id, wanted);
    current = wanted;
    const isCarried = own !== undefined && draft.code.includes(withoutUsings(own));
    const origin = skipped.some(({ id }) => id) ? "model" : isCarried ? "own" : "other";
    for (const note of root.querySelectorAll<HTMLElement>("[data-origin]"))
      note.hidden = note.dataset.origin !== origin;
  }

  update();
  progress.subscribe(({ kind, id }) => {
    if (kind === undefined || kind === "result" || id === draft.id) update();
  });
}
