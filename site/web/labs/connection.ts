/** The page's one lab worker: started on the first request, and replaced if it crashes or hangs. */

import { _ } from "../page/words";
import { startWorker } from "../runtime/assets";
import type { Answer, Request, WorkerMessage } from "./protocol";

const PATIENCE_SECONDS = 30;

/** `lost` means that the worker died through no known fault of this request, so it is worth opening the lab again. */
export type Outcome = Answer | { lost: string } | { unstarted: string };

export class Connection {
  /** Called with the fraction of the runtime that has been downloaded. */
  readonly onLoading = new Set<(fraction: number) => void>();
  readonly onReady = new Set<() => void>();
  /** Called when a running worker has gone, and every lab's state with it. */
  readonly onLost = new Set<() => void>();

  #worker: Worker | undefined;
  #ready = false;
  #waiting: ((outcome: Outcome) => void)[] = [];
  #watchdog = 0;

  ask(request: Request): Promise<Outcome> {
    return new Promise((resolve) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage(request);
      if (this.#waiting.push(resolve) === 1) this.#watch();
    });
  }

  #start(): Worker {
    const worker = startWorker("lab.worker.js");
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (this.#ready) this.#receive({ crashed: event.message });
      else
        this.#receive({
          unstarted: _(
            "Could not download the labs' worker. Check your connection, sign in if the network asks you to, and try again.",
          ),
        });
    };
    return worker;
  }

  #receive(message: WorkerMessage): void {
    if ("downloading" in message) {
      // A download has a time limit of its own, and is no sign of an endless loop.
      clearTimeout(this.#watchdog);
      if (message.downloading) return;
    } else if ("loading" in message) {
      for (const listener of this.onLoading) listener(message.loading);
    } else if ("ready" in message) {
      this.#ready = true;
      for (const listener of this.onReady) listener();
    } else if ("unstarted" in message) {
      this.#end(message);
    } else if ("crashed" in message) {
      this.#end({ lost: message.crashed });
    } else {
      this.#waiting.shift()?.(message);
    }
    this.#watch();
  }

  /** A worker that the browser has killed sends no event, and nor does one in an endless loop. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (!this.#ready || this.#waiting.length === 0) return;
    this.#watchdog = window.setTimeout(() => {
      const message = _("This lab gave no answer for {seconds} seconds, so it was stopped.", {
        seconds: PATIENCE_SECONDS,
      });
      this.#waiting.shift()?.({ failure: { message } });
      this.#end({ lost: _("Another lab on this page stopped answering.") });
    }, PATIENCE_SECONDS * 1000);
  }

  #end(outcome: Outcome): void {
    const wasReady = this.#ready;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#ready = false;
    for (const resolve of this.#waiting.splice(0)) resolve(outcome);
    if (wasReady) for (const listener of this.onLost) listener();
  }
}
