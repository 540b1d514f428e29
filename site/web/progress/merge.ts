/** Merges an imported file with what is stored, and says what that changed. */

import { _, fill } from "../page/words";
import { isSameQuestion } from "./keys";
import type { Outline } from "./outline";
import type { Key, Kind, Stored } from "./records";
import { progress } from "./store";
import { type Entry, readEntries } from "./transfer";
import { isWorkKind, type Merged, mergeWork, type Work } from "./work";

const CHANGES = {
  answer: _("Answers added or updated: {count}."),
  pending: _("Unchecked answers added or updated: {count}."),
  reviews: _("Cards with further reviews: {count}."),
  added: _("Code or results added: {names}."),
  passed: _("Passed in the file, so its code is now in the editor, with yours listed under it: {names}."),
  replaced: _("The file’s later code is now in the editor, with yours listed under it: {names}."),
  listed: _("Your code and result stay, and the file’s other code is listed under the editor: {names}."),
  "no-room": _("Left as they were, because there was no room to keep both versions: {names}."),
} satisfies Partial<Record<Kind | Merged, string>>;

/** Of two answers to one question the first attempt stands, and one to today's question beats one to an older. */
function isBetterAnswer(theirs: Stored<"answer">, ours: Stored<"answer">, key: Key | undefined): boolean {
  const [theirsStands, oursStands] = [theirs, ours].map((answer) => key && isSameQuestion(answer.key, key));
  if (theirsStands !== oursStands) return theirsStands === true;
  return oursStands || isSameQuestion(theirs.key, ours.key) ? theirs.at < ours.at : theirs.at > ours.at;
}

/** The record to store in place of ours, or undefined to keep ours. Editors are merged by `mergeWork`. */
function merge({ kind, id, record }: Entry, keys: Map<string, Key>): Stored<Kind> | undefined {
  if (kind === "reviews") {
    const ours = progress.get(kind, id);
    const byTime = new Map([...record.log, ...(ours?.log ?? [])].map((review) => [review.at, review]));
    if (byTime.size === ours?.log.length) return undefined;
    return { at: Math.max(record.at, ours?.at ?? 0), log: [...byTime.values()].sort((a, b) => a.at - b.at) };
  }
  if (kind === "answer") {
    const ours = progress.get(kind, id);
    return !ours || isBetterAnswer(record, ours, keys.get(id)) ? record : undefined;
  }
  const ours = progress.get(kind, id);
  return !ours || (kind === "pending" && record.at > ours.at) ? record : undefined;
}

/** Merges a file into the store, and gives a sentence for each kind of change. Throws a `Refusal` before any. */
export async function importProgress(file: File, outline: Outline): Promise<string[]> {
  const keys = new Map(outline.flatMap((page) => page.questions.map(({ id, key }) => [id, key])));
  const editors = new Map<string, Work>();
  const changed: [Kind | Merged, string][] = [];
  for (const entry of await readEntries(file)) {
    const { kind, id } = entry;
    if (isWorkKind(kind)) {
      editors.set(id, { ...editors.get(id), [kind]: entry.record });
      continue;
    }
    const record = merge(entry, keys);
    if (!record) continue;
    progress.set(kind, id, record, record.at);
    changed.push([kind, id]);
  }
  for (const [id, work] of editors) changed.push([mergeWork(id, work), id]);

  return Object.entries(CHANGES).flatMap(([change, sentence]) => {
    const ids = changed.filter(([each]) => each === change).map(([, id]) => id);
    return ids.length > 0 ? fill(sentence, { count: ids.length, names: ids.join(", ") }) : [];
  });
}
