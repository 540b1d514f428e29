/**
 * Where a saved course lives, for the page and the service worker alike. Each release has a cache of its own, and
 * one small record names the release in use. Writing that record is the only step that changes what readers get.
 */

export interface SavedFile {
  address: string;
  sha256: string;
  /** For a `.gz` file, the hash of its content, which is what arrives if the host sends it with `Content-Encoding`. */
  unpacked?: string;
  size: number;
}

export interface Release {
  version: 1;
  release: string;
  files: SavedFile[];
}

/** Caches belong to the whole origin, which other courses may share. */
export function cacheName(base: string, release = ""): string {
  return `chunkwise 1 ${base} ${release}`;
}

/** One spelling for a path, whichever of its characters a link escaped. */
export function cacheKey(path: string): string {
  return path.replace(/[^/]+/g, (segment) => encodeURIComponent(decodeURIComponent(segment)));
}

function recordAddress(base: string): string {
  return `${base}saved-release`;
}

export async function savedRelease(base: string): Promise<string | undefined> {
  return (await caches.match(recordAddress(base), { cacheName: cacheName(base) }))?.text();
}

export async function commitRelease(base: string, release: string): Promise<void> {
  await (await caches.open(cacheName(base))).put(recordAddress(base), new Response(release));
  await removeSaved(base, [cacheName(base), cacheName(base, release)]);
}

export async function removeSaved(base: string, except: string[] = []): Promise<void> {
  for (const name of (await caches.keys()).sort()) {
    if (name.startsWith(cacheName(base)) && !except.includes(name)) await caches.delete(name);
  }
}
