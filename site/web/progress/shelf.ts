/** One course's corner of localStorage. Whatever the browser refuses to keep is held in memory instead. */

export class Shelf {
  /** Why the browser is not keeping everything, if it is not. */
  failure: "blocked" | "full" | undefined;
  readonly #prefix: string;
  readonly #storage: Storage | undefined;
  /** Writes that the browser refused, tried again at each later write. */
  readonly #refused = new Map<string, string>();

  constructor(course: string) {
    this.#prefix = `chunkwise/${encodeURIComponent(course)}/`;
    try {
      this.#storage = window.localStorage;
      this.#storage.setItem("chunkwise-probe", "1");
      this.#storage.removeItem("chunkwise-probe");
    } catch (error) {
      this.#fail(error);
    }
  }

  names(): string[] {
    const kept = this.#attempt((storage) => Object.keys(storage)) ?? [];
    const ours = kept.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
    return [...new Set([...ours, ...this.#refused.keys()])].sort();
  }

  read(name: string): string | undefined {
    return this.#refused.get(name) ?? this.#attempt((storage) => storage.getItem(this.#prefix + name)) ?? undefined;
  }

  /** Says whether the browser kept the text. If not, it is held in memory. */
  write(name: string, text: string): boolean {
    this.#refused.delete(name);
    if (!this.tryWrite(name, text)) {
      this.#refused.set(name, text);
      return false;
    }
    for (const [earlier, earlierText] of this.#refused) {
      if (this.tryWrite(earlier, earlierText)) this.#refused.delete(earlier);
    }
    if (this.#refused.size === 0) this.failure = undefined;
    return true;
  }

  /** Writes to the browser's storage only, and says whether that worked. */
  tryWrite(name: string, text: string): boolean {
    const written = this.#attempt((storage) => {
      storage.setItem(this.#prefix + name, text);
      return true;
    });
    return written ?? false;
  }

  remove(name: string): void {
    this.#refused.delete(name);
    this.#attempt((storage) => storage.removeItem(this.#prefix + name));
  }

  /** Calls `listener` with each name that another tab changes, or with none when it clears the storage. */
  watch(listener: (name?: string) => void): void {
    window.addEventListener("storage", ({ key, storageArea }) => {
      if (storageArea !== this.#storage) return;
      if (key === null) listener();
      else if (key.startsWith(this.#prefix)) {
        const name = key.slice(this.#prefix.length);
        // Retrying our older, refused write would overwrite the other tab's.
        this.#refused.delete(name);
        listener(name);
      }
    });
  }

  #attempt<T>(action: (storage: Storage) => T): T | undefined {
    if (!this.#storage) return undefined;
    try {
      return action(this.#storage);
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  #fail(error: unknown): void {
    this.failure = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}
