/** Input that waits for the next request. A newer value replaces an older one, so a drag never builds a backlog. */

import type { LabEvent, Value } from "./protocol";

export class EventQueue {
  #events: LabEvent[] = [];

  get empty(): boolean {
    return this.#events.length === 0;
  }

  add(event: LabEvent): void {
    const last = this.#events.at(-1);
    if (last && "set" in last && "set" in event) {
      // The lab applies changes in order, so a value that is set again moves to the end.
      for (const name of Object.keys(event.set)) delete last.set[name];
      Object.assign(last.set, event.set);
    } else if (last && "point" in last && "point" in event && last.point === "move" && event.point === "move") {
      Object.assign(last, event);
    } else {
      this.#events.push(event);
    }
  }

  /** The values that the reader has set and the lab has not yet heard of. */
  get changes(): Record<string, Value> {
    return Object.assign({}, ...this.#events.map((event) => ("set" in event ? event.set : {})));
  }

  get pause(): boolean | undefined {
    return this.#events.findLast((event) => "pause" in event)?.pause;
  }

  take(): LabEvent[] {
    return this.#events.splice(0);
  }
}
