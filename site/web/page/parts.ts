/** The parts of the site's script that only some pages download. */

import { refresh, unlessStalled } from "../runtime/network";
import { showTrouble } from "./trouble";
import { _ } from "./words";

const NOT_LOADED = _(
  "Part of this page could not be downloaded. Check your connection, sign in if the network asks you to, and try again.",
);

/** A browser remembers a failed import until the page is loaded again. */
async function retry(): Promise<void> {
  const addresses = performance.getEntriesByType("resource").map(({ name }) => name);
  await Promise.all(addresses.filter((address) => /\/part-\w+\.js$/.test(address)).map(refresh));
  location.reload();
}

/** What an `import()` gives. If it fails or stalls, the reader is told, and this never settles. */
export function loadPart<Part>(loading: Promise<Part>): Promise<Part> {
  unlessStalled(_("a script"), loading).catch(() => showTrouble(NOT_LOADED, retry));
  return new Promise((resolve) => loading.then(resolve, () => {}));
}

/** Downloads a part and starts it, if the page has its markup. */
export function startWhere<Part>(selector: string, load: () => Promise<Part>, start: (part: Part) => unknown): void {
  if (document.querySelector(selector)) void loadPart(load()).then(start);
}
