/**
 * What is saved for one editor: its code, its verdict and a short history. Whatever takes code out of an editor
 * (Reset, an import, restoring another version) goes through here and puts that code in the history first.
 */

import type { Kind, Records, Stored, Version } from "./records";
import { progress } from "./store";

export const LANGUAGES = ["python", "csharp"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The ID under which an editor's records are saved. Each language has its own, and Python's is the bare name. */
export const editorId = (name: string, language: Language) => (language === "python" ? name : `${name}@${language}`);

export const editorIds = (name: string) => LANGUAGES.map((language) => editorId(name, language));

/** History comes first, so that code is safe there before its draft is overwritten. */
export const WORK_KINDS = ["history", "result", "draft"] as const;

export type Work = { [K in (typeof WORK_KINDS)[number]]?: Stored<K> | undefined };

export const isWorkKind = (kind: Kind) => WORK_KINDS.some((each) => each === kind);

/** Passes and displaced code are counted apart, so that neither can push the other out. */
const MOST_VERSIONS = { passed: 5, displaced: 20 };

const isPass = (version: Version) => version.reason === "passed";
const hasPassed = (work: Work) => work.result?.result === "passed";

/** Version 1 saved no code with a result. The draft is that code unless it was edited after the check. */
function withCheckedCode(work: Work): Work {
  const { draft, result } = work;
  if (!result || result.code !== undefined || !draft || draft.at > result.at) return work;
  return { ...work, result: { ...result, code: draft.code } };
}

const readStored = (id: string): Work => Object.fromEntries(WORK_KINDS.map((kind) => [kind, progress.get(kind, id)]));

export const readWork = (id: string): Work => withCheckedCode(readStored(id));

/** Whether an exercise is passed, in any language. */
export const isPassed = (name: string) => editorIds(name).some((id) => progress.get("result", id)?.result === "passed");

/** The newest few, each code once. Code that has passed stays marked as a pass. */
function shortlist(versions: Version[]): Version[] {
  const byCode = new Map<string, Version>();
  for (const version of versions.toSorted((one, other) => other.at - one.at)) {
    const newer = byCode.get(version.code);
    if (!newer || (isPass(version) && !isPass(newer))) byCode.set(version.code, version);
  }
  const all = [...byCode.values()];
  const passes = all.filter(isPass).slice(0, MOST_VERSIONS.passed);
  const displaced = all.filter((version) => !isPass(version)).slice(0, MOST_VERSIONS.displaced);
  return [...passes, ...displaced].sort((one, other) => other.at - one.at);
}

/** All the code that can be restored, newest first: the history, and the code of a standing pass. */
export function versionsOf({ history, result }: Work): Version[] {
  const versions = history?.versions ?? [];
  if (result?.result !== "passed" || result.code === undefined) return versions;
  return shortlist([...versions, { code: result.code, at: result.at, reason: "passed" }]);
}

/** Saves what has changed. Gives false, with the draft and the result untouched, if the history could not be saved. */
function save(id: string, { draft, result }: Work, versions: Version[]): boolean {
  // The result holds the code of a standing pass, so the history need not repeat it.
  const kept = shortlist(versions).filter(({ code }) => result?.result !== "passed" || code !== result.code);
  const history = kept[0] && { versions: kept, at: kept[0].at };
  const [before, after] = [readStored(id), { history, result, draft }];
  for (const kind of WORK_KINDS) {
    const record = after[kind];
    // A history that was refused before is still only in memory, so it is tried again.
    const retry = kind === "history" && progress.troubles().includes("full");
    if (!retry && JSON.stringify(record) === JSON.stringify(before[kind])) continue;
    if (!record) progress.remove(kind, id);
    else if (!progress.set(kind, id, record, record.at) && kind === "history") {
      // Blocked storage holds nothing that a reload could lose, so there the page carries on in memory.
      if (!progress.troubles().includes("blocked")) return false;
    }
  }
  return true;
}

/** Saves an edit, which displaces nothing. */
export function saveDraft(id: string, draft: Records["draft"]): void {
  const result = progress.get("result", id);
  // This is the last moment at which the code of a version 1 result is known.
  const completed = result && result.code === undefined && readWork(id).result;
  if (completed && completed.code !== undefined) progress.set("result", id, completed, completed.at);
  progress.set("draft", id, draft);
}

/** Saves how a check of `code` ended. Only a finished check of other code changes a verdict that stands. */
export function saveCheck(id: string, code: string, outcome: Records["result"]["result"]): void {
  const work = readWork(id);
  if (work.result && (outcome === "stopped" || (hasPassed(work) && work.result.code === code))) return;
  save(id, { ...work, result: { result: outcome, code, at: Date.now() } }, versionsOf(work));
}

/** The history with the editor's present code added, unless that is only the starting code. */
function withDraftKept(work: Work, starter: string, reason: Version["reason"]): Version[] {
  const code = work.draft?.code ?? starter;
  const displaced = code === starter || code.trim() === "" ? [] : [{ code, at: Date.now(), reason }];
  return [...displaced, ...versionsOf(work)];
}

/** Goes back to the starting code. A pass stands. Gives false if there was no room to keep the present code. */
export function resetWork(id: string, starter: string, reason: Version["reason"] = "reset"): boolean {
  const work = readWork(id);
  // A shared link's starting code is saved nowhere but in its draft.
  const draft = work.draft?.start === undefined ? undefined : { code: starter, start: starter, at: Date.now() };
  return save(id, { draft, result: hasPassed(work) ? work.result : undefined }, withDraftKept(work, starter, reason));
}

/** Swaps a version with the present code. Code that passed brings its pass back. Gives false as `resetWork` does. */
export function restoreVersion(id: string, starter: string, version: Version): boolean {
  const work = readWork(id);
  const { code } = version;
  const at = Date.now();
  const result = isPass(version) ? { result: "passed" as const, code, at: version.at } : work.result;
  // The version stays in the history too, since the next keystroke will change the draft.
  return save(id, { draft: { ...work.draft, code, at }, result }, withDraftKept(work, starter, "replaced"));
}

/** Adds code to an editor's history, and says whether there was room. */
export function keepVersion(id: string, version: Version): boolean {
  const work = readWork(id);
  return save(id, work, [version, ...versionsOf(work)]);
}

/** What an import did to one editor. */
export type Merged = "unchanged" | "added" | "passed" | "replaced" | "listed" | "no-room";

/**
 * Merges an imported editor with ours. One side leads, with its code and its result together: the side that has
 * passed, or else the one worked on last. The other side's code goes to the history.
 */
export function mergeWork(id: string, imported: Work): Merged {
  const [ours, theirs] = [readWork(id), withCheckedCode(imported)];
  const workedAt = ({ draft, result }: Work) => Math.max(draft?.at ?? -1, result?.at ?? -1);
  const theyLead = hasPassed(ours) === hasPassed(theirs) ? workedAt(theirs) > workedAt(ours) : hasPassed(theirs);
  const [leader, other] = theyLead ? [theirs, ours] : [ours, theirs];
  const merged = { draft: leader.draft ?? other.draft, result: leader.result ?? other.result };

  const known = versionsOf(ours);
  const offered = versionsOf(theirs).filter((version) => isPass(version) || !known.some(sameCodeAs(version)));
  const versions = [...known, ...offered];
  const displaced = other.draft && other.draft.code !== merged.draft?.code ? other.draft : undefined;
  if (displaced && (theyLead || !versions.some(sameCodeAs(displaced)))) {
    versions.push({ code: displaced.code, at: Date.now(), reason: theyLead ? "displaced" : "imported" });
  }
  if (!save(id, merged, versions)) return "no-room";

  if (displaced && theyLead) return hasPassed(merged) && !hasPassed(ours) ? "passed" : "replaced";
  if (merged.draft?.code !== ours.draft?.code || merged.result?.result !== ours.result?.result) return "added";
  return versionsOf(readWork(id)).every((version) => known.some(sameCodeAs(version))) ? "unchanged" : "listed";
}

function sameCodeAs({ code }: { code: string }): (version: Version) => boolean {
  return (version) => version.code === code;
}

/** Version 1 set code aside when an import displaced it. This moves such code to the history of its editor. */
export function adoptCodeSetAside(): void {
  for (const [name, code] of progress.aside()) {
    const [, at, id] = /^aside\/replaced\/(\d{1,14})\/draft\/(.+)$/.exec(name) ?? [];
    if (!id || progress.troubles().includes("blocked")) continue;
    if (keepVersion(id, { code, at: Number(at), reason: "displaced" })) progress.forgetAside(name);
  }
}
