/** Addresses of built files. All of them sit beside the running script, so they are right under any base path. */

import { withWords } from "../page/words";
import { refresh, SILENCE_MS } from "./network";

/** Filled in by the build: each logical name's hashed file and size in bytes. */
declare const BUILT_ASSETS: Record<string, [file: string, size: number]>;

function entry(name: string): [file: string, size: number] {
  const found = BUILT_ASSETS[name];
  if (!found) throw new Error(`No asset is called ${name}.`);
  return found;
}

export function assetUrl(name: string): string {
  return new URL(entry(name)[0], import.meta.url).href;
}

export function assetSize(name: string): number {
  return entry(name)[1];
}

/**
 * Starts the worker built from `NAME.worker.ts`, given `NAME.worker.js`. It must post a message as soon as it runs:
 * one that stays silent gets an `error` event, since a browser would wait for its script for ever.
 */
export function startWorker(name: string): Worker {
  const worker = new Worker(assetUrl(name), { type: "module", name: withWords(name) });
  const timer = setTimeout(() => worker.dispatchEvent(new ErrorEvent("error")), SILENCE_MS);
  let started = false;
  worker.addEventListener(
    "message",
    () => {
      started = true;
      clearTimeout(timer);
    },
    { once: true },
  );
  worker.addEventListener("error", () => {
    clearTimeout(timer);
    if (!started) void refresh(assetUrl(name));
  });
  return worker;
}
