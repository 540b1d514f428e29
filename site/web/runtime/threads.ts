/** Gives the engine its helper threads, as the Python module `_minidots_threads`. They start when first wanted. */

import type { PyodideAPI } from "pyodide";
import { _ } from "../page/words";
import { assetUrl } from "./assets";
import {
  CONTROL_LENGTH,
  FAILED,
  FINISHED,
  now,
  READY,
  ROUND,
  runBatches,
  type Shared,
  UNCLAIMED,
  WORK,
  type Work,
} from "./batches";

const MOST_THREADS = 8;
const PAGE = 65_536;
/** A shared memory reserves its limit at once, and phones refuse a large one. These are 1 GiB, 256 MiB and 64 MiB. */
const PAGE_LIMITS = [16_384, 4096, 1024];
const REFUSED = _("This browser refused to give the threads enough shared memory.");

// Kept now, because the worker that runs a learner's code removes the global.
const HelperWorker = globalThis.Worker;

function whyUnavailable(threads: number): string {
  if (!globalThis.crossOriginIsolated || typeof SharedArrayBuffer !== "function") {
    return _("This page has no shared memory, because it is not cross-origin isolated.");
  }
  if (!HelperWorker) return _("This browser cannot start one worker from another.");
  return threads < 2 ? _("This device has one core.") : "";
}

function reserveMemory(): WebAssembly.Memory | undefined {
  for (const maximum of PAGE_LIMITS) {
    try {
      return new WebAssembly.Memory({ initial: 1, maximum, shared: true });
    } catch {
      // Ask for less.
    }
  }
  return undefined;
}

/** Whether the memory now holds at least `size` bytes. */
function makeRoom(memory: WebAssembly.Memory, size: number): boolean {
  try {
    if (size > memory.buffer.byteLength) memory.grow(Math.ceil((size - memory.buffer.byteLength) / PAGE));
    return true;
  } catch {
    return false;
  }
}

function startHelpers(threads: number): Shared | undefined {
  const memory = reserveMemory();
  if (!memory) return undefined;
  const shared: Shared = {
    memory,
    control: new Int32Array(new SharedArrayBuffer(4 * CONTROL_LENGTH)),
    times: new Float64Array(new SharedArrayBuffer(16 * threads)),
  };
  for (let thread = 1; thread < threads; thread++) {
    new HelperWorker(assetUrl("helper.worker.js"), { type: "module" }).postMessage({ shared, thread });
  }
  return shared;
}

/** Each row of `copies` is an address in Python's memory, one in the shared memory, a length, and whether to copy back. */
function runShared(shared: Shared, heap: ArrayBuffer, copies: Uint32Array, work: Work): number[][] {
  const { memory, control, times } = shared;
  const began = now();
  const ours = new Uint8Array(heap);
  const theirs = new Uint8Array(memory.buffer);
  const eachCopy = (copy: (from: number, to: number, length: number, back: number) => void) => {
    for (let row = 0; row < copies.length; row += 4) {
      copy(copies[row] ?? 0, copies[row + 1] ?? 0, copies[row + 2] ?? 0, copies[row + 3] ?? 0);
    }
  };
  eachCopy((from, to, length) => theirs.set(ours.subarray(from, from + length), to));

  const batches = Math.ceil(work[5] / work[6]);
  times.fill(0);
  control.set(work, WORK);
  Atomics.store(control, FINISHED, 0);
  Atomics.store(control, FAILED, 0);
  Atomics.store(control, UNCLAIMED, batches);
  Atomics.add(control, ROUND, 1);
  Atomics.notify(control, ROUND);
  runBatches(shared, 0);
  for (let done = Atomics.load(control, FINISHED); done < batches; done = Atomics.load(control, FINISHED)) {
    Atomics.wait(control, FINISHED, done);
  }
  if (Atomics.load(control, FAILED)) return [];

  eachCopy((from, to, length, back) => back && ours.set(theirs.subarray(to, to + length), from));
  return Array.from({ length: times.length / 2 }, (_, thread) =>
    [...times.subarray(2 * thread, 2 * thread + 2)].map((time) => time && time - began),
  );
}

export function offerThreads(python: PyodideAPI): void {
  const threads = Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS);
  const { memory } = (python as unknown as { _module: { memory: WebAssembly.Memory } })._module;
  let shared: Shared | undefined;
  let unavailable = whyUnavailable(threads);
  python.registerJsModule("_minidots_threads", {
    threads,
    /** Why jobs stay on one thread, or nothing. */
    get unavailable(): string {
      return unavailable;
    },
    /** Whether any helper is ready. A worker starts only once its parent has returned to its event loop. */
    start(): boolean {
      shared ??= startHelpers(threads);
      if (!shared) unavailable = REFUSED;
      return shared !== undefined && Atomics.load(shared.control, READY) > 0;
    },
    /** Each thread's start and end in milliseconds, or nothing if the job has to run again on one thread. */
    run(copies: number, count: number, size: number, ...work: Work): number[][] {
      if (shared && makeRoom(shared.memory, size)) {
        return runShared(shared, memory.buffer, new Uint32Array(memory.buffer, copies, 4 * count), work);
      }
      unavailable = REFUSED;
      return [];
    },
  });
}
