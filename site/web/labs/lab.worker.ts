/** Runs all the labs of a page in one Python. */

import type { PyBuffer, PyProxy } from "pyodide/ffi";
import { _ } from "../page/words";
import { bootPython } from "../runtime/boot";
import { downloadJson } from "../runtime/network";
import type { Answer, Numbers, Request, WorkerMessage } from "./protocol";

declare const self: DedicatedWorkerGlobalScope;

function send(message: WorkerMessage, transfer: Transferable[] = []): void {
  self.postMessage(message, transfer);
}

/** Labs handle text that readers paste. Progress is in localStorage, which no worker has; this hides the other stores. */
function hideStorage(): void {
  for (const [owner, names] of [
    [self, ["indexedDB", "caches", "BroadcastChannel"]],
    [self.navigator, ["storage", "storageBuckets", "serviceWorker"]],
  ] as const) {
    for (let level: object | null = owner; level; level = Object.getPrototypeOf(level)) {
      for (const name of names) Reflect.deleteProperty(level, name);
    }
  }
}

async function start(): Promise<PyProxy> {
  const python = await bootPython({
    onProgress: ({ loaded, total }) => send({ loading: loaded / total }),
    onWaiting: (downloading) => send({ downloading }),
  });
  hideStorage();
  const host = python.pyimport("labkit.worker").Host("/course");
  // The host collects garbage after each change. That is quick once the libraries' own objects are exempt.
  python.runPython("import gc; gc.freeze()");
  return host;
}

const installed = new Set<string>();

function copyOut(array: PyBuffer): Numbers {
  const view = array.getBuffer();
  try {
    return view.data.slice() as Numbers;
  } finally {
    view.release();
    array.destroy();
  }
}

async function answer(host: PyProxy, request: Request): Promise<void> {
  const address = request.open?.source;
  if (address && !installed.has(address)) {
    let bundle: string;
    send({ downloading: true });
    try {
      bundle = await downloadJson(_("this lab"), address);
    } catch (error) {
      return send({ failure: { message: words(error) } });
    }
    send({ downloading: false });
    host.install(address, bundle);
    installed.add(address);
  }
  const result = host.answer(JSON.stringify(request));
  const arrays = result.get(1);
  const reply: Answer = JSON.parse(result.get(0));
  const buffers = Array.from({ length: arrays.length }, (_, index) => copyOut(arrays.get(index)));
  arrays.destroy();
  result.destroy();
  if ("frame" in reply) reply.frame.buffers = buffers;
  send(
    reply,
    buffers.map((numbers) => numbers.buffer),
  );
}

const words = (error: unknown) => (error instanceof Error ? error.message : String(error));

let turn: Promise<PyProxy | undefined> = start().then(
  (host) => {
    send({ ready: true });
    return host;
  },
  (error) => void send({ unstarted: words(error) }),
);

self.onmessage = ({ data }: MessageEvent<Request>) => {
  turn = turn.then(async (host) => {
    try {
      if (host) await answer(host, data);
      return host;
    } catch (error) {
      // A lab's own exceptions come back as failures, so this one means that Python itself is broken.
      return void send({ crashed: words(error) });
    }
  });
};
