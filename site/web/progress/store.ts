/**
 * The learner's saved work. It lives in localStorage because no worker, and so no learner code, can reach that.
 * Each record has a key of its own, so two tabs never write over each other's records.
 */

import { page } from "../page/config";
import { FORMAT_VERSION, isKind, isObject, KINDS, type Kind, type Records, type Stored, upgrade } from "./records";
import { Shelf } from "./shelf";

/** One record changed; without `kind` and `id`, any may have. */
export interface Change {
  kind?: Kind;
  id?: string;
  /** True when another tab made the change. */
  elsewhere: boolean;
}

export type Trouble = "blocked" | "full" | "newer" | "damaged";

const ASIDE = "aside/";

function parse<K extends Kind>(kind: K, text: string): Stored<K> | "newer" | "damaged" {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "damaged";
  }
  if (!isObject(value)) return "damaged";
  const { version, ...record } = value;
  return upgrade(kind, record, version);
}

class Store {
  readonly course: string;
  readonly #shelf: Shelf;
  readonly #listeners = new Set<(change: Change) => void>();
  /** Stored texts that must stay as they are, each with the record that stands in for it until the page closes. */
  readonly #untouchable = new Map<string, { text: string; cause: Trouble; standIn?: string }>();
  readonly #found = new Set<Trouble>();

  constructor(course: string) {
    this.course = course;
    this.#shelf = new Shelf(course);
    this.#shelf.watch((name = "") => {
      const [kind = "", ...id] = name.split("/");
      this.#tell(isKind(kind) ? { kind, id: id.join("/"), elsewhere: true } : { elsewhere: true });
    });
    // A page restored by the Back button heard nothing while it was away.
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.#tell({ elsewhere: true }));
    for (const kind of KINDS) this.all(kind);
  }

  get<K extends Kind>(kind: K, id: string): Stored<K> | undefined {
    const name = `${kind}/${id}`;
    const text = this.#shelf.read(name);
    const untouchable = this.#untouchable.get(name);
    if (untouchable && untouchable.text === text) {
      return untouchable.standIn ? (JSON.parse(untouchable.standIn) as Stored<K>) : undefined;
    }
    this.#untouchable.delete(name);
    if (text === undefined) return undefined;
    const record = parse(kind, text);
    if (typeof record !== "string") return record;
    this.#found.add(record);
    if (record === "damaged" && this.#setAside(name, text)) this.#shelf.remove(name);
    else this.#untouchable.set(name, { text, cause: record });
    return undefined;
  }

  /** Every record of a kind by ID, those of questions that have left the course included. */
  all<K extends Kind>(kind: K): Map<string, Stored<K>> {
    const records = new Map<string, Stored<K>>();
    for (const name of this.#shelf.names()) {
      if (!name.startsWith(`${kind}/`)) continue;
      const id = name.slice(kind.length + 1);
      const record = this.get(kind, id);
      if (record) records.set(id, record);
    }
    return records;
  }

  /** Saves at once, and never throws. Gives false if the record will last only until the page closes. */
  set<K extends Kind>(kind: K, id: string, fields: Records[K], at = Date.now()): boolean {
    const untouchable = this.#guard(kind, id);
    if (untouchable) untouchable.standIn = JSON.stringify({ ...fields, at });
    const saved =
      !untouchable && this.#shelf.write(`${kind}/${id}`, JSON.stringify({ ...fields, at, version: FORMAT_VERSION }));
    this.#tell({ kind, id, elsewhere: false });
    return saved;
  }

  remove(kind: Kind, id: string): void {
    const untouchable = this.#guard(kind, id);
    if (untouchable) delete untouchable.standIn;
    else this.#shelf.remove(`${kind}/${id}`);
    this.#tell({ kind, id, elsewhere: false });
  }

  /** Hears of every change, in this tab or another. Returns the function that stops listening. */
  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Like `subscribe`, but hears once of a burst of changes, such as an import. */
  subscribeToBatches(listener: () => void): void {
    let waiting = false;
    this.subscribe(() => {
      if (waiting) return;
      waiting = true;
      setTimeout(() => {
        waiting = false;
        listener();
      });
    });
  }

  /** What the learner should be told about their storage. */
  troubles(): Trouble[] {
    return this.#shelf.failure ? [this.#shelf.failure, ...this.#found] : [...this.#found];
  }

  /** Every text set aside, by name, with any that had to be left where it was. */
  aside(): Map<string, string> {
    const names = this.#shelf.names().filter((name) => name.startsWith(ASIDE) || this.#untouchable.has(name));
    return new Map(names.map((name) => [name, this.#shelf.read(name) ?? ""]));
  }

  /** Removes one of the texts that `aside` lists, once it is safe elsewhere. */
  forgetAside(name: string): void {
    this.#shelf.remove(name);
    this.#tell({ elsewhere: false });
  }

  discardAside(): void {
    for (const name of this.#shelf.names()) if (name.startsWith(ASIDE)) this.#shelf.remove(name);
    for (const [name, { cause }] of this.#untouchable) {
      if (cause !== "damaged") continue;
      this.#shelf.remove(name);
      this.#untouchable.delete(name);
    }
    this.#found.delete("damaged");
    this.#tell({ elsewhere: false });
  }

  /** Keeps the text of a damaged record, and says whether there was room. */
  #setAside(name: string, text: string): boolean {
    let at = Date.now();
    while (this.#shelf.read(`${ASIDE}damaged/${at}/${name}`) !== undefined) at += 1;
    return this.#shelf.tryWrite(`${ASIDE}damaged/${at}/${name}`, text);
  }

  /** Looks at what a write is about to replace, so that damaged or newer data is never overwritten. */
  #guard(kind: Kind, id: string): { standIn?: string } | undefined {
    this.get(kind, id);
    return this.#untouchable.get(`${kind}/${id}`);
  }

  #tell(change: Change): void {
    for (const listener of [...this.#listeners]) listener(change);
  }
}

export const progress = new Store(page.courseId);
