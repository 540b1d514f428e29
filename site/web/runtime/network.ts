/** Fetching that always ends, and that fails with the true cause in plain words. */

import { _ } from "../page/words";

/** How long the network may stay silent before it counts as dead. A slow one gets as long as it needs. */
export const SILENCE_MS = 20_000;

// Kept from the start, because the worker that runs learners' code removes it from its globals.
const { fetch } = globalThis;

const CAUSES = {
  unreachable: _("the connection failed. Check it and try again."),
  stalled: _("the network has stopped answering. Check your connection and try again."),
  replaced: _("the network sent a web page in its place. If this network has a sign-in page, sign in and try again."),
  damaged: _("it arrived damaged. Check your connection and try again."),
};

/** Its message is for the reader. */
export class DownloadError extends Error {
  /** A number is the status with which the server refused. */
  constructor(
    name: string,
    readonly reason: keyof typeof CAUSES | number,
  ) {
    if (reason === 404) super(_("The site no longer has {name}. It may have been updated: reload the page.", { name }));
    // 511 is "Network Authentication Required".
    else if (reason === 511) super(_("Could not download {name}: {cause}", { name, cause: CAUSES.replaced }));
    else if (typeof reason === "number")
      super(_("Could not download {name}: the server answered {status}. Try again.", { name, status: reason }));
    else super(_("Could not download {name}: {cause}", { name, cause: CAUSES[reason] }));
  }
}

/** Whether this is a web page, such as the sign-in page that a hotel's network sends in answer to everything. */
export function isWebPage(bytes: Uint8Array): boolean {
  return /^\s*<(!doctype html|html|head|body|meta|script|!--)/i.test(new TextDecoder().decode(bytes.subarray(0, 200)));
}

export function isGzipped(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** The content of a `.gz` file. Some hosts send one with `Content-Encoding`, and then it arrives unpacked already. */
export async function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  if (!isGzipped(bytes)) return bytes;
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** Downloads that share a line can starve one another, so a sign of life from any of them keeps all waiting. */
let lastHeard = 0;

/** Settles as `work` does, unless the network first stays silent for `SILENCE_MS` and then for `extraMs`. */
export function unlessStalled<Result>(name: string, work: Promise<Result>, extraMs = 0): Promise<Result> {
  const began = performance.now();
  return new Promise((resolve, reject) => {
    let timer: ReturnType<typeof setTimeout>;
    const check = () => {
      const left = Math.max(began, lastHeard) + SILENCE_MS + extraMs - performance.now();
      if (left > 0) timer = setTimeout(check, left);
      else reject(new DownloadError(name, "stalled"));
    };
    check();
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export interface DownloadOptions {
  cache?: RequestCache;
  /** Called when the headers are here, before the body is read. */
  onResponse?: (response: Response) => void;
  /** Called with the number of bytes so far. */
  onProgress?: (bytes: number) => void;
}

/** The whole of a file. `name` is what a failure calls it. Rejects with `DownloadError`. */
export async function download(name: string, address: string, options: DownloadOptions = {}) {
  const request = new AbortController();
  const patiently = async <Result>(work: Promise<Result>): Promise<Result> => {
    const result = await unlessStalled(name, work).catch((error) => {
      request.abort();
      throw error instanceof DownloadError ? error : new DownloadError(name, "unreachable");
    });
    lastHeard = performance.now();
    return result;
  };
  const response = await patiently(fetch(address, { cache: options.cache, signal: request.signal }));
  if (!response.ok) throw new DownloadError(name, response.status);
  options.onResponse?.(response);
  const reader = response.body?.getReader();
  const pieces: Uint8Array[] = [];
  let size = 0;
  while (reader) {
    const { value } = await patiently(reader.read());
    if (!value) break;
    pieces.push(value);
    size += value.length;
    options.onProgress?.(size);
  }
  const bytes = new Uint8Array(size);
  size = 0;
  for (const piece of pieces) {
    bytes.set(piece, size);
    size += piece.length;
  }
  if (isWebPage(bytes) && !/(\/|\.html?|\.svg|\.xml)$/i.test(address)) throw new DownloadError(name, "replaced");
  return { bytes, headers: response.headers };
}

/** The browser may have cached wrong bytes, and would offer them for ever. So they earn one more try, past its cache. */
export async function pastTheCache<Result>(attempt: (cache?: RequestCache) => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof DownloadError && ["replaced", "damaged"].includes(`${error.reason}`)) return attempt("reload");
    throw error;
  }
}

/** Replaces the browser's copy of a script, which may be a sign-in page that it cached in the script's place. */
export async function refresh(address: string): Promise<void> {
  await download(address, address, { cache: "reload" }).catch(() => {});
}

/** The text of a JSON file, once it is known to be whole. */
export function downloadJson(name: string, address: string, firstCache?: RequestCache): Promise<string> {
  return pastTheCache(async (cache = firstCache) => {
    const text = new TextDecoder().decode((await download(name, address, { cache })).bytes);
    try {
      JSON.parse(text);
    } catch {
      throw new DownloadError(name, "damaged");
    }
    return text;
  });
}
