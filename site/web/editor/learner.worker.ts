/** The disposable worker that runs one piece of a learner's code, and then answers questions about its worlds. */

import { bootPython } from "../runtime/boot";
import { limitMemory, lockDown } from "./lockdown";
import type { Request } from "./protocol";

declare const self: DedicatedWorkerGlobalScope;

const post = self.postMessage.bind(self);

async function start(): Promise<void> {
  const python = await bootPython({
    onProgress: ({ loaded, total }) => post({ kind: "loading", loaded, total }),
    onWaiting: (waiting) => post({ kind: waiting ? "downloading" : "downloaded" }),
  });
  const session = python.pyimport("labkit.exercise._session").Session((text: string) => post({ kind: "output", text }));
  self.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    try {
      post({ kind: "reply", json: session.answer(JSON.stringify(data)) });
    } catch {
      post({ kind: "crashed" });
    }
  });
  limitMemory();
  lockDown();
  post({ kind: "ready" });
}

start().catch((error: unknown) => post({ kind: "crashed", text: error instanceof Error ? error.message : "" }));
