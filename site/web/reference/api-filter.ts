/** Narrows the API's index to the types and members that match what is typed. */

import { element } from "../page/element";
import { _, ngettext } from "../page/words";

function readType(item: HTMLElement) {
  const link = item.querySelector("a") as HTMLAnchorElement;
  const list = item.querySelector("small") as HTMLElement;
  return { item, link, list, name: link.textContent.toLowerCase(), members: list.textContent.split(" ") };
}

export function startApiFilter(root: HTMLElement): void {
  const input = root.querySelector("input") as HTMLInputElement;
  const status = root.querySelector("[role=status]") as HTMLElement;
  const sections = [...document.querySelectorAll<HTMLElement>(".api-index")];
  const types = [...document.querySelectorAll<HTMLElement>(".api-index li")].map(readType);

  function search(words: string[]): number {
    for (const { item, link, list, name, members } of types) {
      const wanted = words.filter((word) => !name.includes(word));
      const matching = members.filter((member) => wanted.every((word) => member.toLowerCase().includes(word)));
      item.hidden = wanted.length > 0 && matching.length === 0;
      if (item.hidden) continue;
      const linked = (member: string) => [element("a", { href: `${link.href}.${member}` }, member), " "];
      list.replaceChildren(...(wanted.length > 0 ? matching.flatMap(linked) : [members.join(" ")]));
    }
    return types.filter(({ item }) => !item.hidden).length;
  }

  function update(): void {
    const query = input.value.trim();
    // A name is often pasted with its type arguments and its brackets.
    const words =
      query
        .replace(/<[^>]*>|\(.*/g, " ")
        .toLowerCase()
        .match(/[\p{L}\p{N}_]+/gu) ?? [];
    // The first of several words may be a variable, as in `state.EntityManager`.
    const count = search(words) || (words.length > 1 ? search(words.slice(-1)) : 0);
    for (const section of sections) section.hidden = !section.querySelector("li:not([hidden])");
    if (!query) status.textContent = "";
    else if (count === 0) status.textContent = _("Nothing matches “{query}”.", { query });
    else status.textContent = ngettext("{count} result", "{count} results", count);
  }

  input.addEventListener("input", update);
  if (input.value) update();
}
