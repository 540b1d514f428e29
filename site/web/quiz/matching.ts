/**
 * Which option a typed answer is. Differences that leave the meaning alone are forgiven here, on both sides, so that
 * stored keys never change. `chunkwise/homework/typed.py` has the same rules, and one table of cases tests both.
 */

/** A separator counts only between groups of three digits, so that `1,5` is never taken for fifteen. */
const NUMBER = /^[+-]?(?:(?:[1-9]\d{0,2}(?:[, _'’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/;
const PADDED_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d\d0$/;

const FORGIVEN: [RegExp, string][] = [
  // Normalising turns the accent ´ into a space and U+0301.
  [/[‘’‚‛ʼ′]| \u0301/g, "'"],
  [/[“”„‟«»]/g, '"'],
  [/[‐‑–—−]/g, "-"],
  [/^`(.+)`$/, "$1"],
  [/ ?([()[\]<>,;]) ?/g, "$1"],
  [/([^.;])(?:;+|\.)$/, "$1"],
  [/^\.(?=[a-z_])/, ""],
  [/(.)\(\)$/, "$1"],
];

export interface Candidate {
  value: string;
  correct: boolean;
}

/** The same steps as the course's loader applies to the key. */
const normalise = (text: string) => text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

/** The text with nothing forgiven, and then with one more thing at each step. */
function spellings(text: string): string[] {
  let spelling = normalise(text);
  return [spelling, ...FORGIVEN.map(([pattern, replacement]) => (spelling = spelling.replace(pattern, replacement)))];
}

/** The number with a decimal point, then with a decimal comma. `1,000` is a thousand, and never a padded 1. */
export function readings(typed: string): number[] {
  // NFKC would turn 2¹⁴ into 214.
  if (/\p{No}/u.test(typed)) return [];
  const plain = normalise(typed).replaceAll("−", "-");
  const swapped = plain.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
  return (PADDED_THOUSANDS.test(plain) ? [plain] : [plain, swapped])
    .filter((text) => NUMBER.test(text))
    .map((text) => Number(text.replace(/[, _'’]/g, "")))
    .filter(Number.isFinite);
}

function isNear(value: number, target: number, tolerance: number): boolean {
  const rounding = 2 * Number.EPSILON * Math.max(Math.abs(value), Math.abs(target));
  return Math.abs(value - target) <= tolerance + rounding;
}

/**
 * The option that matches with the least forgiven. A foreseen mistake wins a tie, since its author set it apart.
 * Only a number has a `tolerance`.
 */
export function matchingOption<T extends Candidate>(options: T[], typed: string, tolerance?: number): T | undefined {
  const mistakesFirst = options.toSorted((one, other) => Number(one.correct) - Number(other.correct));
  const tests: ((key: string) => boolean)[] =
    tolerance === undefined
      ? spellings(typed).map((spelling, step) => (key) => spellings(key)[step] === spelling)
      : readings(typed).map((number) => (key) => isNear(number, Number(key), tolerance));
  return tests.flatMap((test) => mistakesFirst.filter(({ value }) => test(value)))[0];
}
