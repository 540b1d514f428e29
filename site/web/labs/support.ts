/** What this browser lacks, in words for the reader. */

import { _ } from "../page/words";

// The smallest module with a SIMD instruction: one function that returns i8x16.splat(0).
const SIMD_PROBE = "0061736d010000000105016000017b030201000a080106004100fd0f0b";

let hasSimd: boolean | undefined;

export function browserShortfalls(usesThreads: boolean): string[] {
  hasSimd ??= WebAssembly.validate(Uint8Array.from(SIMD_PROBE.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16)));
  const lines = [];
  if (!hasSimd) lines.push(_("This browser has no WebAssembly SIMD, so compiled jobs handle one value at a time."));
  if (usesThreads && typeof SharedArrayBuffer === "undefined") {
    lines.push(_("This page has no shared memory, so parallel jobs run on one thread."));
  }
  return lines;
}
