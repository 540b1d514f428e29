/**
 * Adds the headers that a plain static host leaves out, and answers from the saved course when the network fails,
 * stays silent, or answers with a sign-in page.
 * It knows no release, so an old worker is as good as a new one, and a server that is up always has the last word.
 */

import { _ } from "../page/words";
import { download, gunzip } from "../runtime/network";
import { cacheKey, cacheName, savedRelease } from "./saved";

declare const self: ServiceWorkerGlobalScope;
/** Defined by a line that the site puts before this script. */
declare const SITE_HEADERS: Record<string, string>;
declare const LANGUAGE: string;

const base = new URL(self.registration.scope).pathname;

/** How long a reader waits for the network before a saved page is shown instead. */
const PATIENCE_MS = 3000;

async function isOurPage(response: Response): Promise<boolean> {
  return (await response.clone().text()).includes(`data-base="${base}"`);
}

function isHtml(response: Response): boolean {
  return response.headers.get("Content-Type")?.includes("html") ?? false;
}

async function savedCopy(path: string): Promise<Response | undefined> {
  try {
    const release = await savedRelease(base);
    return release ? await caches.match(cacheKey(path), { cacheName: cacheName(base, release) }) : undefined;
  } catch {
    return undefined; // Storage is blocked.
  }
}

/** The network's answer if it comes whole, soon, and from the site itself; otherwise the saved one. */
async function freshOrSaved(request: Request, saved: Response): Promise<Response> {
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), PATIENCE_MS);
  try {
    const response = await fetch(request, { cache: "no-store", signal: attempt.signal });
    await response.clone().arrayBuffer();
    if (response.status >= 500) return saved;
    if (!response.ok || !isHtml(response) || (await isOurPage(response))) return response;
    // Only an author's own HTML file is a page without the site's mark. Any other is the network's sign-in page.
    return isHtml(saved) && !(await isOurPage(saved)) ? response : saved;
  } catch {
    return saved;
  } finally {
    clearTimeout(timer);
  }
}

/** A script made from its gzipped copy, for a host that compresses nothing. */
async function unpackedScript(request: Request, path: string): Promise<Response> {
  try {
    const { bytes } = await download(path, `${path}.gz`, { cache: request.cache });
    return new Response(await gunzip(bytes), { headers: { "Content-Type": "text/javascript" } });
  } catch {
    return fetch(request);
  }
}

/** A player asks for a recording in ranges, and cannot seek in one that is sent whole. */
async function partOf(saved: Response, first: number, wanted: number): Promise<Response> {
  const whole = await saved.blob();
  const last = Math.min(wanted, whole.size - 1);
  if (first > last) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${whole.size}` } });
  const headers = { "Content-Type": whole.type, "Content-Range": `bytes ${first}-${last}/${whole.size}` };
  return new Response(whole.slice(first, last + 1), { status: 206, headers });
}

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  const hashed = /^(assets|content)\//.test(path.slice(base.length));
  const saved = (await savedCopy(path)) ?? (await savedCopy(`${path}/`));
  // A reload that is no navigation comes from saving a newer release, for which the saved copy is of no use.
  const isUpdate = request.cache === "reload" && request.mode !== "navigate" && !hashed;
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range") ?? "");
  if (saved && range) return partOf(saved, Number(range[1]), range[2] ? Number(range[2]) : Infinity);
  if (saved && !isUpdate) return hashed ? saved : freshOrSaved(request, saved);
  if (hashed && request.url.endsWith(".js?gzipped")) return unpackedScript(request, path);
  try {
    // The browser's own cache could hold a page of any release, and would offer it even with the network gone.
    // Nothing is left there either, where it would outlast this worker.
    return await (hashed ? fetch(request) : fetch(request, { cache: "no-store" }));
  } catch (error) {
    if (saved) return saved;
    if (request.mode !== "navigate") throw error;
    const [title, advice] = [_("No connection"), _("Try the home page")];
    const cause = _("The site cannot be reached, and this page is not saved.");
    return new Response(
      `<!doctype html><html lang="${LANGUAGE}"><meta name="viewport" content="width=device-width"><title>${title}</title>
      <main style="font: 1.1rem/1.6 system-ui; max-width: 34rem; margin: 20vh auto; padding: 1rem"><h1>${title}</h1>
      <p>${cause} <a href="${base}">${advice}</a>.</p></main>`,
      { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } },
    );
  }
}

function withHeaders(response: Response): Response {
  const missing = Object.entries(SITE_HEADERS).filter(([name]) => !response.headers.has(name));
  // Status 0 is a redirect, which the browser follows itself.
  if (response.status === 0 || missing.length === 0) return response;
  const headers = new Headers([...response.headers, ...missing]);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** A course at the root of a host also gets its neighbours' pages, which its headers could break. */
async function answerPage(request: Request): Promise<Response> {
  const response = await answer(request);
  return isHtml(response) && (await isOurPage(response)) ? withHeaders(response) : response;
}

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  event.respondWith(request.mode === "navigate" ? answerPage(request) : answer(request).then(withHeaders));
});
