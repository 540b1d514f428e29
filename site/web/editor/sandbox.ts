/**
 * A worker for one run. Starting Python takes seconds, so the page keeps spares that have run nothing yet:
 * every run gets a clean interpreter, and usually without waiting for it.
 */

import { _, fill } from "../page/words";
import type { Language } from "../progress/work";
import { startWorker } from "../runtime/assets";
import { type Fields, type Request, readFields, readNumber, readText, type Sample } from "./protocol";

const TIME_LIMIT_SECONDS = 10;
const LONGEST_REPLY = 20_000_000;
const LONGEST_OUTPUT = 101_000;
const TOO_SLOW = _("Stopped: your code ran for more than {seconds} seconds. Is there a loop that never ends?", {
  seconds: TIME_LIMIT_SECONDS,
});
const CRASHED = _(
  "Stopped: {runtime} crashed, most likely from very deep recursion or too much memory. You can run again.",
);
const RUNTIMES: Record<Language, string> = { csharp: _("The C# runtime"), python: "Python" };
export const STARTING: Record<Language, string> = {
  csharp: _("Starting the C# compiler…"),
  python: _("Starting Python…"),
};

/** The worker is gone; the message tells the learner why. */
export class Ended extends Error {}

/** Two make Run followed at once by Check instant, where the device is known to have the gigabytes for it. */
const SPARES = "deviceMemory" in navigator && Number(navigator.deviceMemory) >= 4 ? 2 : 1;
let spares: Sandbox[] = [];
let wanted: Language = "csharp";
let sample: Sample | undefined;

export class Sandbox {
  onOutput: (text: string) => void = () => {};
  onLoading: (fraction: number) => void = () => {};
  readonly ready: Promise<unknown>;
  readonly #worker = startWorker("learner.worker.js");
  readonly #language: Language;
  #rehearsed: Sample | undefined;
  #started = false;
  #ended: Ended | undefined;
  #waiting: { resolve: (reply: Fields) => void; reject: (reason: Ended) => void } | undefined;
  #queue: Promise<unknown>;
  #outputRoom = 0;
  #watchdog = 0;
  #runningSince = 0;
  #timeLeftMs = 0;

  /** Starts the missing spares one after another, so that the first is ready as soon as it can be. */
  static warm(language: Language, like = sample): void {
    wanted = language;
    sample = like;
    Sandbox.#dropUnfit();
    for (const spare of spares) spare.#rehearse();
    if (spares.length >= SPARES || spares.some((spare) => spare.starting)) return;
    const spare = new Sandbox(language);
    spares.push(spare);
    spare.ready.then(
      () => Sandbox.warm(wanted),
      () => {},
    );
  }

  /** A worker that has run nothing. The caller must end it. */
  static take(language: Language): Sandbox {
    wanted = language;
    Sandbox.#dropUnfit();
    return spares.shift() ?? new Sandbox(language);
  }

  static #dropUnfit(): void {
    for (const spare of spares) if (spare.#language !== wanted) spare.end();
    spares = spares.filter((spare) => spare.alive);
  }

  constructor(language: Language) {
    this.#language = language;
    this.ready = this.#nextReply();
    this.#queue = this.ready.catch(() => {});
    this.#worker.addEventListener("message", ({ data }) => this.#receive(readFields(data)));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#crash("");
    });
  }

  get alive(): boolean {
    return !this.#ended;
  }

  /** Whether it is still loading, and so has run nothing. */
  get starting(): boolean {
    return this.alive && !this.#started;
  }

  /** Sends a request once those before it are answered. Rejects with `Ended`. */
  ask(request: Request): Promise<Fields> {
    const reply = this.#queue.then(async () => {
      if (this.#ended) throw this.#ended;
      this.#timeLeftMs = TIME_LIMIT_SECONDS * 1000;
      this.#runClock();
      this.#outputRoom = LONGEST_OUTPUT;
      this.#worker.postMessage(request);
      return this.#nextReply().finally(() => this.#stopClock());
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Terminates the worker, which is the only thing that also stops compiled code. */
  end(reason = _("Stopped.")): void {
    this.#ended ??= new Ended(reason);
    this.#worker.terminate();
    this.#waiting?.reject(this.#ended);
  }

  #rehearse(): void {
    if (!sample || sample === this.#rehearsed || this.#language !== "csharp" || this.starting) return;
    this.#rehearsed = sample;
    this.ask({ kind: "rehearse", ...sample }).catch(() => {});
  }

  #runClock(): void {
    this.#runningSince = performance.now();
    this.#watchdog ||= window.setTimeout(() => this.end(TOO_SLOW), this.#timeLeftMs);
  }

  #stopClock(): void {
    if (this.#watchdog) this.#timeLeftMs -= performance.now() - this.#runningSince;
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #nextReply(): Promise<Fields> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  #crash(cause: string): void {
    const unreachable = _("Check your connection, sign in if the network asks you to, then run again.");
    const runtime = RUNTIMES[this.#language];
    // The C# compiler is written in Python, which is nothing that its reader has to know.
    const why = this.#language === "csharp" ? cause.replaceAll("Python", _("the runtime")) : cause;
    this.end(
      this.#started
        ? fill(CRASHED, { runtime })
        : _("{runtime} could not start. {cause}", { runtime, cause: why || unreachable }),
    );
  }

  #receive(message: Fields): void {
    if (this.#ended) return;
    if (message.kind === "crashed") {
      this.#crash(readText(message.text));
    } else if (message.kind === "loading" && !this.#started) {
      this.onLoading(readNumber(message.loaded) / (readNumber(message.total) || 1));
    } else if (message.kind === "ready" && !this.#started && this.#language === "csharp") {
      this.#worker.postMessage({ kind: "load_csharp" } satisfies Request);
    } else if ((message.kind === "ready" || message.kind === "reply") && !this.#started) {
      this.#started = true;
      this.#waiting?.resolve({});
    } else if (message.kind === "downloading" && this.#started) {
      this.#stopClock(); // An import is waiting for the network, which is not the learner's time.
    } else if (message.kind === "downloaded" && this.#started) {
      this.#runClock();
    } else if (message.kind === "output") {
      const text = readText(message.text, this.#outputRoom);
      this.#outputRoom -= text.length;
      if (text) this.onOutput(text);
    } else if (message.kind === "reply") {
      try {
        this.#waiting?.resolve(readFields(JSON.parse(readText(message.json, LONGEST_REPLY))));
      } catch {
        this.#crash("");
      }
    }
  }
}
