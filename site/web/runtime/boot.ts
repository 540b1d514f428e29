/** Starts Python in a worker, with NumPy, minidots and labkit ready to import. */

import type { PyodideAPI } from "pyodide";
import { _ } from "../page/words";
import { Downloads, type Progress } from "./downloads";
import { type Config, EMPTY_ZIP, type Parts, startInterpreter } from "./interpreter";
import { PACKS_AT_START } from "./packs";
import { offerThreads } from "./threads";

export type { Progress };
export type Python = PyodideAPI;

export interface BootOptions {
  onProgress?: (progress: Progress) => void;
  /** Called before and after an `import` blocks to download a pack, so that a time limit can leave that out. */
  onWaiting?: (waiting: boolean) => void;
  /** Called with each line that Python prints. The default is the console. */
  stdout?: (line: string) => void;
  stderr?: (line: string) => void;
}

/** Filled in by the build: the modules of each pack that is not loaded at start-up. */
declare const BUILT_ON_DEMAND: Record<string, string[]>;

const INTERPRETER = "pyodide.wasm";
/** Never requested: `supplying` answers for everything under it. */
const SUPPLIED = "/supplied-by-boot/";

/** Rejects with a message that can be shown to a learner. To try again, start a new worker. */
export async function bootPython(options: BootOptions = {}): Promise<Python> {
  const { onProgress = () => {}, onWaiting = () => {}, stdout, stderr } = options;
  if (typeof WebAssembly !== "object") {
    throw new Error(_("This browser has WebAssembly turned off, and Python needs it to run here."));
  }
  onProgress({ loaded: 0, total: 1 }); // The first message tells `startWorker` that the worker's script has arrived.
  const downloads = await Downloads.start([INTERPRETER, ...PACKS_AT_START], onProgress);
  const scripts = Promise.all([
    downloads.script<Pick<Parts, "loadPyodide">>("pyodide-loader.js"),
    downloads.script<{ default: Config["createPyodideModule"] }>("pyodide-core.js"),
  ]);
  const compiled = downloads.module(INTERPRETER);
  const started = startInterpreter({
    async loadPyodide(config) {
      const [loader, core] = await scripts;
      return supplying(compiled, () => loader.loadPyodide({ ...config, createPyodideModule: core.default }));
    },
    config: { indexURL: SUPPLIED, stdLibURL: `${SUPPLIED}empty.zip`, stdout, stderr },
    readPack: (pack) => downloads.bytes(pack),
    readPackNow(pack) {
      onWaiting(true);
      try {
        return downloads.bytesNow(pack);
      } finally {
        onWaiting(false);
      }
    },
    onDemand: BUILT_ON_DEMAND,
  });
  const [python] = await Promise.all([started, compiled]);
  offerThreads(python);
  return python;
}

/**
 * Hands Pyodide's loader the interpreter that is already being compiled.
 *
 * The loader has no option for that. It asks for a fixed file name, reports no progress, and waits for ever if the
 * download or the instantiation fails. So the two functions that it would use are replaced while it runs.
 */
async function supplying(compiled: Promise<WebAssembly.Module>, load: () => Promise<Python>): Promise<Python> {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (address, options) =>
        String(address).includes(SUPPLIED) ? new Response(EMPTY_ZIP) : fetch(address, options);
      WebAssembly.instantiateStreaming = (_, imports) =>
        new Promise((instantiated) => {
          compiled
            .then(async (module) => instantiated({ module, instance: await WebAssembly.instantiate(module, imports) }))
            .catch(reject);
        });
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
