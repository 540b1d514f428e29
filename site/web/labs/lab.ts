/** One live lab. It has at most one request in flight, and sends at most one for each frame of the display. */

import { _ } from "../page/words";
import { Address, type AddressConfig } from "./address";
import type { Connection, Outcome } from "./connection";
import { Controls } from "./controls";
import { part, prefersStillness } from "./dom";
import { EventQueue } from "./events";
import { reportHeights } from "./heights";
import { listenForKeys, listenToPicture } from "./input";
import { Panel } from "./panel";
import { PictureView } from "./picture";
import type { Failure, Frame, LabEvent, Request, Value } from "./protocol";
import { Room } from "./room";
import { browserShortfalls } from "./support";

interface Config extends AddressConfig {
  source: string;
  animated: boolean;
  paused: boolean;
  uses_threads: boolean;
  keys: string[];
  /** Where this lab's rooms are, if the server has any. */
  rooms: string | null;
}

/** A second crash this soon after the first is shown, not retried. */
const CRASH_GAP_MS = 20_000;

/** The width to lay out for. The container queries in labs.css choose among the first frames in the same way. */
function layoutWidth(stage: HTMLElement): number {
  const rems = stage.getBoundingClientRect().width / parseFloat(getComputedStyle(document.documentElement).fontSize);
  return rems < 28.75 ? 340 : rems < 45 ? 580 : 860;
}

function smooth(average: number | null, sample: number): number {
  // Weighted by time, so that slow frames settle as soon as fast ones do.
  return average === null ? sample : average + (sample - average) * Math.min(Math.max(sample, average) / 120, 0.7);
}

export class LiveLab {
  readonly #root: HTMLElement;
  readonly #id: number;
  readonly #connection: Connection;
  readonly #config: Config;
  readonly #stage: HTMLElement;
  readonly #queue = new EventQueue();
  readonly #controls: Controls;
  readonly #panel: Panel;
  readonly #address: Address;
  readonly #room: Room | undefined;
  readonly #screen = document.createElement("div");
  readonly #picture = new PictureView(this.#screen);

  /** What to open the lab with: the page's settings at first, then the last values that gave a frame. */
  #settings: Record<string, Value>;
  #isOpen = false;
  #inFlight = false;
  #mayAsk = true;
  #visible = false;
  #paused: boolean;
  #working = false;
  #width = 0;
  #drawnWidth = 0;
  #lastStep: number | null = null;
  #lastCrash = Number.NEGATIVE_INFINITY;
  #frameMs: number | null = null;
  #workMs: number | null = null;

  constructor(root: HTMLElement, id: number, connection: Connection) {
    this.#root = root;
    this.#id = id;
    this.#connection = connection;
    this.#config = JSON.parse(root.dataset.config ?? "");
    this.#stage = part(root, ".lab-stage");
    this.#address = new Address(root, this.#config, () => this.#controls.typed);
    this.#settings = { ...this.#address.opening };
    this.#address.follow(this.#settings);
    this.#paused = this.#config.paused || (this.#config.animated && prefersStillness());
    this.#panel = new Panel(root);
    this.#panel.showPaused(this.#paused);
    const send = (event: LabEvent) => this.#send(event);
    this.#controls = new Controls(root, this.#settings, send);
    if (root.querySelector(".lab-room")) {
      this.#room = new Room(root, this.#config.rooms, this.#address, () => {
        this.#drawnWidth = 0; // Even a paused lab has to hear of it.
        this.#pump();
      });
    }
    reportHeights(root);
    listenToPicture(this.#stage, send);
    listenForKeys(root, this.#config.keys, send);
    root.addEventListener("click", ({ target }) => this.#command((target as Element).closest("button")?.name));
    new IntersectionObserver((entries) => {
      this.#visible = entries.at(-1)?.isIntersecting ?? false;
      this.#pump();
    }).observe(root);
    new ResizeObserver(() => this.#measure()).observe(this.#stage);
    document.addEventListener("visibilitychange", () => {
      this.#lastStep = null;
    });
    connection.onLoading.add((fraction) => this.#panel.showLoading(fraction));
    connection.onLost.add(() => {
      this.#isOpen = false;
      if (this.#state === "live" && !this.#inFlight) this.start();
    });
  }

  start(): void {
    this.#isOpen = false;
    this.#lastStep = null;
    this.#panel.showState("loading");
    this.#measure();
  }

  get #state(): string | undefined {
    return this.#root.dataset.state;
  }

  #measure(): void {
    this.#width = layoutWidth(this.#stage);
    this.#pump();
  }

  #send(event: LabEvent): void {
    if (this.#state === "error") {
      // The change may be the cure, so it has to be in place before `setup` runs.
      if ("set" in event) Object.assign(this.#settings, event.set);
      if ("set" in event || "press" in event) this.start();
    } else if (this.#state === "live" || !("point" in event || "hold" in event)) {
      this.#queue.add(event);
      if ("set" in event && !this.#isOpen) this.#address.follow({ ...this.#settings, ...this.#queue.changes });
      this.#pump();
    }
  }

  #command(name: string | undefined): void {
    if (name === "retry") this.start();
    if (name === "cancel" || name === "next_frame") this.#send({ command: name });
    if (name === "pause" || name === "next_frame") {
      this.#paused = name === "next_frame" || !this.#paused;
      this.#panel.showPaused(this.#paused);
      this.#send({ pause: this.#paused });
    }
  }

  #pump(): void {
    if (this.#inFlight || !this.#mayAsk || this.#state === "static" || this.#state === "error") return;
    // A room's server does not pause, and gives up on a player who falls silent.
    const wanted = (this.#visible && !this.#paused) || this.#room?.isEntered === true;
    const running = this.#isOpen && this.#config.animated && wanted && !this.#working;
    if (!running) this.#lastStep = null;
    const current = this.#isOpen && this.#queue.empty && this.#width === this.#drawnWidth;
    if (current && !running && !this.#working) return;
    this.#inFlight = true;
    this.#mayAsk = false;
    requestAnimationFrame(() => {
      this.#mayAsk = true;
      this.#pump();
    });
    const request = this.#request(running);
    void this.#connection.ask(request).then((outcome) => this.#receive(request, outcome));
  }

  #request(running: boolean): Request {
    const request: Request = {
      id: this.#id,
      events: this.#isOpen ? this.#queue.take() : [{ pause: this.#paused }],
      width: this.#width,
      dt: 0,
      frame_ms: this.#frameMs,
      work_ms: this.#workMs,
    };
    if (!this.#isOpen) {
      request.open = { source: this.#config.source, settings: this.#settings };
      this.#room?.hangUp(); // The server would take a new Python's first packets for stale ones.
    }
    const room = this.#room?.takeNews();
    if (room) request.room = room;
    if (running) {
      const now = performance.now();
      const elapsed = this.#lastStep === null ? null : Math.max(now - this.#lastStep, 1);
      if (elapsed) this.#frameMs = smooth(this.#frameMs, elapsed);
      request.dt = (elapsed ?? 1000 / 60) / 1000;
      this.#lastStep = now;
    }
    return request;
  }

  #receive(request: Request, outcome: Outcome): void {
    this.#inFlight = false;
    if ("frame" in outcome) {
      this.#show(request, outcome.frame);
    } else if ("failure" in outcome) {
      this.#fail(outcome.failure);
    } else if ("unstarted" in outcome) {
      this.#fail({ message: outcome.unstarted });
      // One lab's retry serves them all.
      const resume = () => {
        this.#connection.onReady.delete(resume);
        if (this.#state === "error") this.start();
      };
      this.#connection.onReady.add(resume);
    } else if (performance.now() - this.#lastCrash < CRASH_GAP_MS) {
      this.#fail({ message: _("Python crashed twice in a row, perhaps for lack of memory."), details: outcome.lost });
    } else {
      this.#lastCrash = performance.now();
      for (const event of request.events) if ("set" in event) Object.assign(this.#settings, event.set);
      this.start();
    }
  }

  #fail(failure: Failure): void {
    Object.assign(this.#settings, this.#queue.changes);
    this.#queue.take();
    this.#isOpen = this.#working = false;
    this.#panel.showFailure(failure);
    this.#room?.hangUp();
  }

  #show(request: Request, frame: Frame): void {
    const began = performance.now();
    this.#isOpen = true;
    this.#settings = { ...frame.values };
    this.#room?.send(request.room, frame.packets ?? []);
    this.#drawnWidth = this.#room?.hasNews ? 0 : request.width;
    this.#paused = this.#queue.pause ?? frame.paused;
    const finished = this.#working && !frame.progress;
    this.#working = frame.progress !== null;
    this.#controls.show(frame.values, frame.disabled, this.#queue.changes);
    this.#address.follow({ ...frame.values, ...this.#queue.changes });
    // Python works on the next frame while this one is painted.
    this.#pump();

    if (!this.#screen.isConnected) this.#stage.replaceChildren(this.#screen);
    const dragging = request.events.some((event) => "point" in event);
    this.#picture.show(frame, { moving: request.dt > 0 || dragging });
    this.#panel.showState("live");
    this.#panel.showPaused(this.#paused);
    this.#panel.showFallbacks([...browserShortfalls(this.#config.uses_threads), ...this.#picture.shortfalls]);
    this.#panel.show(frame, {
      moving: request.dt > 0,
      prompted: !request.open && (finished || request.events.some((event) => !("hold" in event))),
    });
    if (request.dt) this.#workMs = smooth(this.#workMs, frame.work_ms + performance.now() - began);
  }
}
