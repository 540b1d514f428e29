/** Links with `download`. Browsers send those past the service worker, so the saved course could not answer them. */

import { element } from "../page/element";
import { showTrouble } from "../page/trouble";
import { download, pastTheCache } from "../runtime/network";

const KEEP_MS = 60_000;

async function save(link: HTMLAnchorElement): Promise<void> {
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  try {
    const { bytes, headers } = await pastTheCache((cache) => download(link.download, link.href, { cache }));
    const href = URL.createObjectURL(new Blob([bytes], { type: headers.get("Content-Type") ?? "" }));
    element("a", { href, download: link.download }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  } catch (error) {
    showTrouble((error as Error).message, () => save(link));
  } finally {
    link.removeAttribute("aria-busy");
  }
}

export function startDownloadLinks(): void {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>("a[download]") : null;
    if (!link?.href.startsWith(`${location.origin}/`)) return;
    event.preventDefault();
    void save(link);
  });
}
