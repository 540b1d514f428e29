/**
 * Fetches the runtime's files. Where the host compresses them, they are asked for as they are, which gets Brotli.
 * Elsewhere their gzipped copies are fetched and unpacked here.
 */

import { gunzipSync } from "fflate";
import { _ } from "../page/words";
import { assetSize, assetUrl } from "./assets";
import {
  DownloadError,
  download,
  gunzip,
  isGzipped,
  isWebPage,
  pastTheCache,
  SILENCE_MS,
  unlessStalled,
} from "./network";

export interface Progress {
  /** Bytes received so far, counted as they will be once unpacked. */
  loaded: number;
  total: number;
}

// Kept from the start, because the worker that runs learners' code removes it from its globals.
const { XMLHttpRequest } = globalThis;

/** Scripts and blocking downloads report no progress, so they get the time that they would take at this rate. */
const SLOWEST_BYTES_PER_MS = 20;
/** About how much smaller gzip makes the runtime's files. It is used only for the progress bar and for time limits. */
const GZIP_RATIO = 2.7;

const slowestMs = (name: string) => assetSize(name) / GZIP_RATIO / SLOWEST_BYTES_PER_MS;

export class Downloads {
  readonly #loaded = new Map<string, number>();
  readonly #total: number;
  readonly #onProgress: (progress: Progress) => void;
  #reported = 0;

  /** `names` are the files that the progress counts. */
  static async start(names: string[], onProgress: (progress: Progress) => void): Promise<Downloads> {
    const { headers } = await pastTheCache((cache) => download("Python", assetUrl("probe.zip"), { cache }));
    return new Downloads(names, onProgress, headers.has("Content-Encoding") ? "" : ".gz");
  }

  private constructor(
    names: string[],
    onProgress: (progress: Progress) => void,
    private readonly suffix: "" | ".gz",
  ) {
    this.#total = names.reduce((sum, name) => sum + assetSize(name), 0);
    this.#onProgress = onProgress;
  }

  bytes(name: string, onResponse?: (response: Response) => void): Promise<Uint8Array<ArrayBuffer>> {
    return pastTheCache(async (cache) => {
      const onProgress = (bytes: number) => this.#advance(name, this.suffix ? bytes * GZIP_RATIO : bytes);
      const sent = await download(name, assetUrl(name) + this.suffix, { cache, onResponse, onProgress });
      const bytes = await gunzip(sent.bytes).catch(() => sent.bytes);
      if (bytes.length !== assetSize(name)) throw new DownloadError(name, "damaged");
      this.#advance(name, bytes.length);
      return bytes;
    });
  }

  async script<Module>(name: string): Promise<Module> {
    // The site's policy lets no script be made from bytes, so only the service worker can unpack one. Without it,
    // the host ignores the query and sends the script as it is.
    const address = assetUrl(name) + (this.suffix && "?gzipped");
    try {
      return await unlessStalled(name, import(address), slowestMs(name));
    } catch (error) {
      if (error instanceof DownloadError) throw error;
      // A failed import does not say why, so this asks again. That also replaces a wrong copy in the browser's cache.
      await download(name, address, { cache: "reload" });
      throw new DownloadError(name, "unreachable");
    }
  }

  async module(name: string): Promise<WebAssembly.Module> {
    let streamed: Promise<WebAssembly.Module | undefined> | undefined;
    const bytes = await this.bytes(name, (response) => {
      // Given the response itself, browsers compile while it arrives, and cache the machine code.
      if (!this.suffix) streamed = WebAssembly.compileStreaming(response.clone()).catch(() => undefined);
    });
    try {
      return (await streamed) ?? (await WebAssembly.compile(bytes));
    } catch (error) {
      throw new Error(
        _("This browser cannot run Python's WebAssembly. Try a newer one. ({error})", { error: String(error) }),
      );
    }
  }

  /** Blocks until the file is here, as Python's `import` cannot wait for a promise. Only workers may do this. */
  bytesNow(name: string): Uint8Array {
    const attempt = (pastCache: boolean) => {
      const request = new XMLHttpRequest();
      request.open("GET", assetUrl(name) + this.suffix, false);
      request.responseType = "arraybuffer";
      request.timeout = SILENCE_MS + slowestMs(name);
      if (pastCache) request.setRequestHeader("Cache-Control", "no-cache");
      try {
        request.send();
      } catch (error) {
        const timedOut = error instanceof DOMException && error.name === "TimeoutError";
        throw new DownloadError(name, timedOut ? "stalled" : "unreachable");
      }
      if (request.status !== 200) throw new DownloadError(name, request.status || "unreachable");
      return unpackNow(new Uint8Array(request.response));
    };
    let bytes = attempt(false);
    if (bytes.length !== assetSize(name)) bytes = attempt(true);
    if (bytes.length !== assetSize(name)) throw new DownloadError(name, isWebPage(bytes) ? "replaced" : "damaged");
    return bytes;
  }

  #advance(name: string, bytes: number): void {
    this.#loaded.set(name, Math.min(bytes, assetSize(name)));
    const loaded = [...this.#loaded.values()].reduce((sum, each) => sum + each);
    if (loaded - this.#reported < this.#total / 50 && loaded < this.#total) return;
    this.#reported = loaded;
    this.#onProgress({ loaded, total: this.#total });
  }
}

function unpackNow(bytes: Uint8Array): Uint8Array {
  try {
    return isGzipped(bytes) ? gunzipSync(bytes) : bytes;
  } catch {
    return bytes; // Its size then shows that it is damaged.
  }
}
