/** The parts of the site's script that only some pages download. */

import { refresh, unlessStalled } from "../runtime/network";
import { showTrouble } from "./trouble";

const NOT_LOADED =
  "Part of this page could not be downloaded. Check your connection, sign in if the network asks you to, and try again.";

/** A browser remembers a failed import until the page is loaded again. */
async function retry(): Promise<void> {
  const addresses = performance.getEntriesByType("resource").map(({ name }) => name);
  await Promise.all(addresses.filter((address) => /\/part-\w+\.js$/.test(address)).map(refresh));
  location.reload();
}

/** Downloads a part and starts it, if the page has its markup. */
export function startWhere<Part>(selector: string, load: () => Promise<Part>, start: (part: Part) => unknown): void {
  if (!document.querySelector(selector)) return;
  const loading = load();
  unlessStalled(selector, loading).catch(() => showTrouble(NOT_LOADED, retry));
  loading.then(start, () => {});
}
