/** Indexes the course and lists what matches the search field. */

import MiniSearch, { type SearchOptions, type SearchResult } from "minisearch";
import { pageUrl } from "../page/config";
import { element } from "../page/element";
import { _, ngettext } from "../page/words";
import { downloadJson } from "../runtime/network";

interface Entry {
  address: string;
  place: string;
  title: string;
  text: string;
  /** A glossary term's other spellings. */
  also?: string[];
}

type Match = Pick<SearchResult, "id" | "terms">;

const MOST_RESULTS = 20;
const EXCERPT_LENGTH = 150;

function words(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}#]+/gu) ?? [];
}

function fold(word: string): string {
  return word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The API's types repeat the lessons' words, and teach less about them. */
function weight({ place, address }: Entry): number {
  return place === _("Glossary") ? 1.5 : address.startsWith("api/") ? 0.3 : 1;
}

async function buildIndex(entries: Entry[]): Promise<MiniSearch> {
  const index = new MiniSearch({
    fields: ["title", "text"],
    tokenize: words,
    // `EntityCommandBuffer` is also found by "command buffer".
    processTerm: (word) => [...new Set([word, ...word.split(/(?<=\p{Ll})(?=\p{Lu})/u)])].map(fold),
    searchOptions: {
      processTerm: fold,
      combineWith: "AND",
      prefix: true,
      boost: { title: 4 },
      boostDocument: (id) => weight(entries[id] as Entry),
    },
  });
  await index.addAllAsync(
    entries.map((entry, id) => ({ ...entry, id })),
    { chunkSize: 200 },
  );
  return index;
}

/** Near misses are offered only when nothing matches as typed. */
function find(index: MiniSearch, query: string): SearchResult[] {
  const attempts: SearchOptions[] = [{}, { fuzzy: 0.25 }, { fuzzy: 0.25, combineWith: "OR" }];
  for (const options of attempts) {
    const found = index.search(query, options);
    if (found.length > 0) return found;
  }
  return [];
}

/** A name without its case, spaces or plural, so that "Entities" and "entity" are one. */
function bare(name: string): string {
  return fold(words(name).join("")).replace(/ies$/, "y").replace(/s$/, "");
}

/**
 * Puts first what is called exactly what was typed: a term, a term's other spelling, then a heading. By score alone
 * "Entity command buffer" would beat "Entity", since it matches in more places.
 */
function namesakesFirst(found: Match[], entries: Entry[], query: string): Match[] {
  const wanted = bare(query);
  const typed = words(query).map(fold);
  const tests = [
    // A line that is pasted from Unity's Console has its error's code somewhere in it.
    ({ address }: Entry) => typed.includes(/^errors\/#([a-z]+\d+)$/.exec(address)?.[1] ?? ""),
    ({ title, place }: Entry) => place === _("Glossary") && bare(title) === wanted,
    ({ also = [] }: Entry) => also.some((name) => bare(name) === wanted),
    ({ title }: Entry) => bare(title) === wanted,
  ];
  const namesakes = wanted ? tests.flatMap((test) => entries.flatMap((entry, id) => (test(entry) ? id : []))) : [];
  const terms = new Map(found.map((match) => [match.id, match.terms]));
  // A plural finds its term this way even where the index does not.
  return [...new Set([...namesakes, ...terms.keys()])].map((id) => ({ id, terms: terms.get(id) ?? [wanted] }));
}

function marked(text: string, pattern: RegExp): (Node | string)[] {
  return text.split(pattern).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}

/** The text around the first match; or its opening, when the title has matched. */
function excerpt({ title, text }: Entry, pattern: RegExp): string {
  const match = pattern.test(title) ? 0 : text.search(pattern);
  const start = match > 50 ? text.lastIndexOf(" ", match - 35) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

function resultItem(entry: Entry, terms: string[]): HTMLElement {
  // Terms hold only letters, digits and "#", so none needs escaping.
  const pattern = new RegExp(`(${terms.toSorted((a, b) => b.length - a.length).join("|")})`, "i");
  const link = element(
    "a",
    { href: pageUrl(entry.address) },
    element("strong", {}, ...marked(entry.title, pattern)),
    " ",
    element("small", {}, entry.place),
    " ",
    element("span", {}, ...marked(excerpt(entry, pattern), pattern)),
  );
  return element("li", {}, link);
}

export async function showResults(
  dialog: HTMLDialogElement,
  input: HTMLInputElement,
  status: HTMLElement,
): Promise<void> {
  status.textContent = _("Loading…");
  const entries: Entry[] = JSON.parse(await downloadJson(_("the index"), pageUrl("search.json"), "no-cache"));
  const index = await buildIndex(entries);
  const list = dialog.appendChild(element("ul"));

  const update = () => {
    const query = input.value.trim();
    const found = namesakesFirst(find(index, query.slice(0, 200)), entries, query);
    list.replaceChildren(
      ...found.slice(0, MOST_RESULTS).map(({ id, terms }) => resultItem(entries[id] as Entry, terms)),
    );
    list.scrollTop = 0;
    if (!query) status.textContent = _("Type a word or a Unity name. Arrow keys choose, Enter opens.");
    else if (found.length === 0) status.textContent = _("Nothing matches “{query}”.", { query });
    else if (found.length > MOST_RESULTS)
      status.textContent = _("The best {shown} of {total} results", { shown: MOST_RESULTS, total: found.length });
    else status.textContent = ngettext("{count} result", "{count} results", found.length);
  };
  input.addEventListener("input", update);
  update();

  // A result on this very page loads nothing new, so nothing else would close the dialog.
  list.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => {
    const stops: HTMLElement[] = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
    } else if (event.key === "Enter" && event.target === input && !event.isComposing) {
      event.preventDefault();
      stops[1]?.click();
    } else if (/^(\S|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      input.focus();
    }
  });
}
