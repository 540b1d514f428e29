/** Keeps a lab's settings in the browser's history, and in every link that leads to the lab. */

import { copyOnClick } from "../page/copy";
import { _ } from "../page/words";
import { part, setText } from "./dom";
import type { Value } from "./protocol";

export type Settings = Record<string, Value>;

export interface AddressConfig {
  /** The lab's own page. */
  address: string;
  /** Whether that is this page, or its embed. */
  standalone: boolean;
  /** What the lesson sets. */
  settings: Record<string, string>;
  /** Each control's value when nothing sets it. Text areas are left out. */
  defaults: Settings;
}

/** Servers and chat programs cut longer addresses, so a link leaves out text that would pass this. */
const LONGEST_LINK = 4_000;
/** Safari throws after 100 changes to the history in 30 seconds, so only a short burst is written at once. */
const BURST = 15;
const WRITE_GAP_MS = 500;
const TRACKING = /^(utm_.*|.*clid|ref|embed|theme)$/;

let allowance = BURST;
let lastWrite = 0;

function mayWrite(): boolean {
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - lastWrite) / WRITE_GAP_MS);
  lastWrite = now;
  if (allowance < 1) return false;
  allowance -= 1;
  return true;
}

export class Address {
  /** What to open the lab with. */
  readonly opening: Settings;
  /** The code of the room that the address asks to join. It is no control, so it is kept apart from the settings. */
  readonly openingRoom: string | undefined;
  readonly #root: HTMLElement;
  readonly #config: AddressConfig;
  /** A lesson has several labs and one address, so each lab's settings go under this name in `history.state`. */
  readonly #slot: string;
  /** The settings that differ from the lab's defaults, as a query. */
  #query: string | undefined;
  #room: string | undefined;
  #retry = 0;

  /** `typed` gives the text areas that the reader has edited. */
  constructor(root: HTMLElement, config: AddressConfig, typed: () => Settings) {
    this.#root = root;
    this.#config = config;
    this.#slot = `lab/${root.dataset.lab}/${[...document.querySelectorAll("[data-lab]")].indexOf(root)}`;
    const given = config.standalone ? location.search : history.state?.[this.#slot];
    const parameters = [...new URLSearchParams(given ?? config.settings)].filter(([name]) => !TRACKING.test(name));
    this.opening = Object.fromEntries(parameters);
    if (root.querySelector(".lab-room")) {
      this.openingRoom = this.#room = String(this.opening.room ?? "") || undefined;
      delete this.opening.room;
    }
    // A jump to a heading makes a new entry in the history, which starts with no state.
    addEventListener("hashchange", () => this.#write());
    copyOnClick(part(root, "[name=copy-link]"), () => {
      const link = new URL(this.#link(""));
      for (const [name, text] of Object.entries(typed())) link.searchParams.set(name, String(text));
      if (link.href.length <= LONGEST_LINK) return { text: link.href };
      return { text: this.#link(""), done: _("Copied, without your long text") };
    });
  }

  /** The link that joins a room, with none of this reader's settings. */
  invitation(code: string): string {
    return `${this.#config.address}?room=${code}`;
  }

  /** From the next `follow` on, the address leads into this room, or into none. */
  enter(code: string | undefined): void {
    this.#room = code;
  }

  follow(values: Settings): void {
    const { defaults } = this.#config;
    // Typed text is saved with the reader's progress. Text that the lab was opened with stays until it is edited.
    const kept = Object.entries(values).filter(([name, value]) =>
      name in defaults ? String(value) !== String(defaults[name]) : value === this.opening[name],
    );
    if (this.#room) kept.unshift(["room", this.#room]);
    const query = String(new URLSearchParams(kept.map(([name, value]) => [name, String(value)])));
    if (query === this.#query) return;
    const first = this.#query === undefined;
    this.#query = query;
    this.#root.querySelector(".lab-alone")?.setAttribute("href", this.#link(""));
    const snippet = document.querySelector("[data-embed-address]");
    if (snippet) setText(snippet, this.#link("embed/").replaceAll("&", "&amp;"));
    if (!first) this.#write();
  }

  #link(page: string): string {
    return `${location.origin}${this.#config.address}${page}${this.#query ? `?${this.#query}` : ""}`;
  }

  #write(): void {
    clearTimeout(this.#retry);
    if (!mayWrite()) {
      this.#retry = window.setTimeout(() => this.#write(), WRITE_GAP_MS);
    } else if (this.#config.standalone) {
      const address = new URL(location.href);
      const others = [...address.searchParams].filter(([name]) => TRACKING.test(name));
      address.search = String(new URLSearchParams([...new URLSearchParams(this.#query), ...others]));
      history.replaceState(history.state, "", address);
    } else {
      history.replaceState({ ...history.state, [this.#slot]: this.#query }, "");
    }
  }
}
