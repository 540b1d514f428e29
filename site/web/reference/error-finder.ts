/**
 * Finds the entries for text that is pasted from Unity's Console. An entry is a heading. It is found by the code that
 * is its anchor, or by a message that is quoted right under it, where "…" stands for a name.
 */

import { element } from "../page/element";
import { _, ngettext } from "../page/words";

const LONGEST_TEXT = 20_000;
const CODE = /\b[a-z]{2,4}\d{3,4}\b/gi;
/** Unity's wording changes a little between versions, so this share of a message is enough. */
const ENOUGH = 0.6;

interface Entry {
  heading: HTMLElement;
  /** Each quoted message, as its pairs of neighbouring words. */
  messages: string[][];
  /** The words of the heading and of the quotations. */
  words: string[];
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function pairsOf(text: string): string[] {
  return wordsOf(text).flatMap((word, at, all) => (at > 0 ? `${all[at - 1]} ${word}` : []));
}

function readEntry(heading: HTMLElement): Entry {
  const quoted: string[] = [];
  for (let next = heading.nextElementSibling; next?.matches("blockquote"); next = next.nextElementSibling)
    quoted.push(next.textContent);
  const messages = quoted.map((message) => message.split("…").flatMap(pairsOf));
  return { heading, messages, words: wordsOf([heading.textContent, ...quoted].join(" ")) };
}

function find(entries: Entry[], text: string): Entry[] {
  const typed = wordsOf(text);
  const coded = entries.filter(({ heading }) => /\d/.test(heading.id) && typed.includes(heading.id));
  const pairs = new Set(pairsOf(text));
  const share = (message: string[]) => message.filter((pair) => pairs.has(pair)).length / (message.length || 1);
  const score = ({ messages }: Entry) => Math.max(0, ...messages.map(share));
  const quoted = entries.filter((entry) => score(entry) >= ENOUGH).sort((a, b) => score(b) - score(a));
  if (coded.length + quoted.length > 0) return [...new Set([...coded, ...quoted])];
  // Someone who types a few words, or pastes a part of a line, gets the entries that have them all.
  const hasAll = ({ words }: Entry) => typed.every((start) => words.some((word) => word.startsWith(start)));
  return typed.length > 0 ? entries.filter(hasAll) : [];
}

export function startErrorFinder(root: HTMLElement): void {
  const input = root.querySelector("textarea") as HTMLTextAreaElement;
  const status = root.querySelector("[role=status]") as HTMLElement;
  const list = root.querySelector("ul") as HTMLElement;
  const entries = [...document.querySelectorAll<HTMLElement>("article :is(h2, h3)[id]")].map(readEntry);

  function update(): void {
    const text = input.value.slice(0, LONGEST_TEXT).trim();
    const found = find(entries, text);
    const link = ({ heading }: Entry) => element("a", { href: `#${heading.id}` }, heading.textContent);
    list.replaceChildren(...found.map((entry) => element("li", {}, link(entry))));
    const code = text.match(CODE)?.[0];
    if (!text) status.textContent = "";
    else if (found.length > 0) status.textContent = ngettext("{count} result", "{count} results", found.length);
    else if (code) status.textContent = _("This page has no entry for {code}.", { code });
    else status.textContent = _("No entry matches. Try two or three words of the message.");
  }

  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  update();
}
