/** The shapes of everything a learner stores, and how a record of unknown origin is checked. See docs/progress-format.md. */

export const FORMAT_VERSION = 2;

/** What makes an answer right. Option texts appear as short hashes. */
export interface Key {
  type: "choice" | "order" | "number" | "text";
  rev: number;
  /** Every option in the author's order; empty for a typed answer. */
  options: string[];
  /** The places in `options` of the right ones. */
  right: number[];
  /** The accepted values of a typed answer, normalised and sorted. */
  accepted: string[];
}

/** What was typed, or the places in `Key.options` of what was chosen (for an ordering, top to bottom). */
export type Given = string | number[];

/** FSRS grades: again, hard, good, easy. */
export type Grade = 1 | 2 | 3 | 4;

export interface Review {
  at: number;
  grade: Grade;
  due: number;
}

const REASONS = ["passed", "reset", "replaced", "displaced", "imported"] as const;

/** Code that is no longer in its editor, with when and why it was kept. */
export interface Version {
  code: string;
  at: number;
  reason: (typeof REASONS)[number];
}

export interface Records {
  /** The first attempt at a question. */
  answer: { key: Key; given: Given; right: boolean };
  /** An answer chosen or typed but not yet checked. */
  pending: { key: Key; given: Given };
  /** The code in an editor. `start` is the code that it began as, where the course does not have that. */
  draft: { code: string; start?: string };
  /** An exercise's verdict, and the code that was checked. Version 1 did not save the code. */
  result: { result: "passed" | "failed" | "stopped"; code?: string };
  /** An editor's earlier code, newest first. */
  history: { versions: Version[] };
  /** Every review of one card, oldest first. */
  reviews: { log: Review[] };
  /** Something that the learner has told the site, such as their name. */
  setting: { value: string };
}

export type Kind = keyof Records;

/** A record with the time it was written, in milliseconds since 1970. */
export type Stored<K extends Kind> = Records[K] & { at: number };

type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const LAST_DATE = Date.UTC(9999, 0);
const isText = (value: unknown) => typeof value === "string";
const isTextOrAbsent = (value: unknown) => value === undefined || isText(value);
const isTime = (value: unknown) => typeof value === "number" && value >= 0 && value <= LAST_DATE;
const isListOf = (value: unknown, test: (item: unknown) => boolean) => Array.isArray(value) && value.every(test);
const isOneOf = (value: unknown, ...allowed: unknown[]) => allowed.includes(value);

function isReview(value: unknown): value is Review {
  return isObject(value) && isTime(value.at) && isTime(value.due) && isOneOf(value.grade, 1, 2, 3, 4);
}

function isVersion(value: unknown): boolean {
  return isObject(value) && isText(value.code) && isTime(value.at) && isOneOf(value.reason, ...REASONS);
}

function isLog(log: unknown): boolean {
  return Array.isArray(log) && log.every(isReview) && log.every(({ at }, index) => at > (log[index - 1]?.at ?? -1));
}

function isAttempt({ key, given }: Fields): boolean {
  if (!isObject(key) || !Array.isArray(key.options)) return false;
  const count = key.options.length;
  const isPlace = (place: unknown) => Number.isInteger(place) && Number(place) >= 0 && Number(place) < count;
  const arePlaces = (places: unknown) =>
    Array.isArray(places) && places.every(isPlace) && new Set(places).size === places.length;
  return (
    Number.isInteger(key.rev) &&
    key.options.every(isText) &&
    arePlaces(key.right) &&
    isListOf(key.accepted, isText) &&
    (isOneOf(key.type, "number", "text") ? isText(given) : isOneOf(key.type, "choice", "order") && arePlaces(given))
  );
}

const CHECKS: Record<Kind, (record: Fields) => boolean> = {
  answer: (record) => isAttempt(record) && typeof record.right === "boolean",
  pending: isAttempt,
  draft: (record) => isText(record.code) && isTextOrAbsent(record.start),
  result: (record) => isOneOf(record.result, "passed", "failed", "stopped") && isTextOrAbsent(record.code),
  history: (record) => isListOf(record.versions, isVersion),
  reviews: (record) => isLog(record.log),
  setting: (record) => isText(record.value),
};

export const KINDS = Object.keys(CHECKS) as Kind[];

export const isKind = (name: string): name is Kind => Object.hasOwn(CHECKS, name);

/** Entry N - 1 turns a record of version N into one of version N + 1. Add one whenever FORMAT_VERSION rises. */
const MIGRATIONS: ((kind: Kind, record: Fields) => Fields)[] = [
  // Version 2 only added kinds and optional fields. `work.ts` finds the code of a version 1 result.
  (_kind, record) => record,
];

/** Brings a record written in `version` up to date, or says why it cannot be used. */
export function upgrade<K extends Kind>(kind: K, value: unknown, version: unknown): Stored<K> | "newer" | "damaged" {
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) return "damaged";
  if (version > FORMAT_VERSION) return "newer";
  if (!isObject(value)) return "damaged";
  const record = MIGRATIONS.slice(version - 1).reduce((older, migrate) => migrate(kind, older), value);
  return isTime(record.at) && CHECKS[kind](record) ? (record as unknown as Stored<K>) : "damaged";
}
