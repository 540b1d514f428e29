/** Installs and removes the service worker. */

import { page, pageUrl } from "../page/config";
import { _ } from "../page/words";

const PATIENCE_MS = 3000;

export function hasServiceWorkers(): boolean {
  try {
    return navigator.serviceWorker !== undefined;
  } catch {
    return false; // A sandboxed frame.
  }
}

/** Resolves once this course's worker is active. `ready` will not do: it may be a course higher up the path. */
export async function installWorker(): Promise<void> {
  const registration = await navigator.serviceWorker.register(pageUrl("service-worker.js"));
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error(_("The service worker did not start."));
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

export async function removeWorker(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration(page.base);
  if (registration?.scope === location.origin + page.base) await registration.unregister();
}

/**
 * Threads need COOP and COEP. Where the host sent neither, the worker adds them from the next load on, so a page
 * that runs Python reloads once, unless the reader has begun to use it. Resolves when Python may start.
 */
export async function isolate(runsPython: boolean): Promise<void> {
  if (crossOriginIsolated || page.watch || window.top !== window || !hasServiceWorkers()) return;
  let touched = false;
  for (const type of ["pointerdown", "keydown", "input", "wheel"]) {
    window.addEventListener(type, () => (touched = true), { once: true, passive: true });
  }
  const pause = () => new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  const installed = installWorker().then(
    () => true,
    () => false,
  );
  if (!runsPython || history.state?.reloadedToIsolate) return;
  if ((await Promise.race([installed, pause()])) && !touched) {
    history.replaceState({ ...history.state, reloadedToIsolate: true }, "");
    location.reload();
    await pause();
  }
}
