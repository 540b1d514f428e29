/** The interface's words, in the course's language. `site/chunkwise/language` has the catalogues. */

interface Catalogue {
  /** By English message; one with a plural has a list of forms. */
  messages: Record<string, string | string[]>;
  /** The form for each count below 200. */
  plurals: number[];
}

type Values = Record<string, string | number>;

// A script sets WORDS before this one runs, unless the course is in English. A worker finds them in its name.
const { WORDS, name = "", document } = globalThis as { WORDS?: Catalogue; name?: string; document?: Document };
const catalogue: Catalogue | undefined =
  WORDS ?? (!document && name.includes("{") ? JSON.parse(name.slice(name.indexOf("{"))) : undefined);

/** A worker's name is all that it can be given before its modules run, so the catalogue travels there. */
export function withWords(workerName: string): string {
  return catalogue ? `${workerName} ${JSON.stringify(catalogue)}` : workerName;
}

/** Puts values in place of `{name}`, in a sentence that is translated already. */
export function fill(sentence: string, values: Values): string {
  return sentence.replace(/\{(\w+)\}/g, (whole, key: string) => String(values[key] ?? whole));
}

/** `message` has to be a plain string, so that it can be found for the catalogues. */
export function _(message: string, values: Values = {}): string {
  const translated = catalogue?.messages[message];
  return fill(typeof translated === "string" ? translated : message, values);
}

/** The form for `count`, which the message may show as `{count}`. */
export function ngettext(one: string, many: string, count: number, values: Values = {}): string {
  const forms = catalogue?.messages[one];
  const form = catalogue?.plurals[count < 200 ? count : 100 + (count % 100)] ?? 0;
  const sentence = (Array.isArray(forms) && forms[form]) || (count === 1 ? one : many);
  return fill(sentence, { count: formatNumber(count), ...values });
}

export function formatNumber(value: number): string {
  return value.toLocaleString(document?.documentElement.lang || "en");
}
