/** Saves one release of the course, whole or not at all. */

import { page, pageUrl } from "../page/config";
import { _ } from "../page/words";
import { DownloadError, download, downloadJson } from "../runtime/network";
import { cacheKey, cacheName, commitRelease, type Release, type SavedFile, savedRelease } from "./saved";

const AT_ONCE = 6;

async function matches(bytes: BufferSource, file: SavedFile): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hash === file.sha256 || hash === file.unpacked;
}

/** From an earlier release or an interrupted download if the bytes are the same, else from the network. */
async function obtain(file: SavedFile): Promise<Response> {
  const address = pageUrl(file.address);
  const earlier = await caches.match(cacheKey(address));
  if (earlier && (await matches(await earlier.clone().arrayBuffer(), file))) return earlier;
  for (const cache of ["default", "reload"] as const) {
    try {
      const { bytes, headers } = await download(address, address, { cache });
      // A fresh response: a page may not be answered with one that was redirected.
      if (await matches(bytes, file)) {
        return new Response(bytes, { headers: { "Content-Type": headers.get("Content-Type") ?? "" } });
      }
    } catch (error) {
      if (cache === "reload" || (error instanceof DownloadError && error.reason === "stalled")) throw error;
    }
  }
  throw new Error(_("{address} is missing or has just changed.", { address }));
}

/** Brings the saved copy up to the site's release. Until that succeeds, the earlier copy stays in use. */
export async function saveRelease(onProgress: (share: number) => void): Promise<void> {
  const list = await downloadJson(_("the list of files"), pageUrl("offline.json"), "no-cache");
  const { version, release, files }: Release = JSON.parse(list);
  if (version !== 1) throw new Error(_("The site has been updated since this page was opened."));
  if (release === (await savedRelease(page.base))) return;

  const cache = await caches.open(cacheName(page.base, release));
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const work = async () => {
    for (let file = files.pop(); file; file = files.pop()) {
      await cache.put(cacheKey(pageUrl(file.address)), await obtain(file));
      done += file.size;
      onProgress(done / total);
    }
  };
  for (const result of await Promise.allSettled(Array.from({ length: AT_ONCE }, work))) {
    if (result.status === "rejected") throw result.reason;
  }
  await commitRelease(page.base, release);
}
