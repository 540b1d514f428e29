/** Hosting and joining, for a lab that people play together. It carries packets between the lab's Python and a `Line`. */

import { _ } from "../page/words";
import type { Address } from "./address";
import { part, setText } from "./dom";
import { Invitation } from "./invitation";
import { Line, type Tidings } from "./line";
import type { RoomNews } from "./protocol";

/** A hidden tab draws no frames, so nothing takes its packets. Only the newest are of any use. */
const MOST_WAITING = 64;

const NO_ROOMS = _(
  "This site has no rooms. To play together, run the course with: chunkwise serve --host 0.0.0.0 --rooms 2",
);
const ONLY_HERE = _("Only this computer can join. For other devices, restart the server with --host 0.0.0.0.");
const STOPPED = _("The server has stopped, and the room has closed with it.");
const RETRYING = _("Disconnected: the server has stopped, or the network is down. Trying again…");
const UNREACHABLE = _(
  "The server's rooms cannot be reached. It may have stopped, or a proxy may not be passing WebSockets on.",
);

export class Room {
  readonly #root: HTMLElement;
  readonly #path: string | null;
  readonly #address: Address;
  readonly #onNews: () => void;
  readonly #panel: HTMLElement;
  readonly #name: HTMLInputElement;
  readonly #invitation: Invitation;

  /** The room to be in, once the lab is live. Without a code it is a new one. */
  #wish: { code?: string } | undefined;
  #line: Line | undefined;
  #lines = 0;
  #news: Omit<RoomNews, "name"> | undefined;
  /** Whether the room was entered or left since the last `takeNews`. */
  hasNews = false;

  /** `path` is null where the server has no rooms. */
  constructor(root: HTMLElement, path: string | null, address: Address, onNews: () => void) {
    this.#root = root;
    this.#path = path;
    this.#address = address;
    this.#onNews = onNews;
    this.#panel = part(root, ".lab-room");
    this.#name = part(root, "[name=player-name]");
    this.#invitation = new Invitation(this.#panel);
    part(root, "[name=host]").addEventListener("click", () => this.#ask({}));
    part(root, "[name=leave-room]").addEventListener("click", () => this.#leave(""));
    // An open socket would keep a player in the room while the page lies in the back-forward cache.
    addEventListener("pagehide", () => this.hangUp());
    if (address.openingRoom) this.#ask({ code: address.openingRoom });
  }

  get isEntered(): boolean {
    return this.#news !== undefined;
  }

  takeNews(): RoomNews | undefined {
    this.hasNews = false;
    return this.#news && { ...this.#news, name: this.#name.value, packets: this.#news.packets.splice(0) };
  }

  /** Called with each frame, and the news that it was made from. The first frame opens the line. */
  send(news: RoomNews | undefined, packets: string[]): void {
    if (this.#wish && this.#path && !this.#line) this.#dial(this.#path, this.#wish.code);
    if (!news?.line || news.line !== this.#news?.line) return;
    for (const packet of packets) this.#line?.send(Uint8Array.from(atob(packet), (letter) => letter.charCodeAt(0)));
  }

  /** Closes the line until the lab's next frame. */
  hangUp(): void {
    this.#line?.close();
    this.#line = undefined;
    this.#fallSilent();
  }

  #ask(wish: { code?: string }): void {
    if (this.#wish) return;
    if (this.#path) this.#wish = wish;
    else this.#address.enter(undefined);
    this.#say(this.#path ? "" : NO_ROOMS);
    if (this.#root.dataset.state === "live") this.#changed();
  }

  #dial(path: string, code: string | undefined): void {
    this.#line = new Line(path, code, {
      onTidings: (tidings) => this.#hear(tidings),
      onPacket: (packet) => {
        const packets = this.#news?.packets ?? [];
        if (packets.push(btoa(String.fromCharCode(...packet))) > MOST_WAITING) packets.shift();
      },
      onBroken: (serverStopped) => {
        if (serverStopped) return this.#leave(STOPPED);
        this.#fallSilent();
        this.#say(RETRYING);
      },
      onGivenUp: () => this.#leave(UNREACHABLE),
    });
  }

  #hear({ refused, code, host = false, origins, players, overview }: Tidings): void {
    if (refused) {
      this.#leave(refused);
    } else if (code) {
      this.#wish = { code };
      this.#news = { code, host, players: players ?? null, line: ++this.#lines, overview: null, packets: [] };
      this.#invitation.show(origins?.length ? origins : [location.origin], this.#address.invitation(code));
      this.#say(host && origins?.length === 0 ? ONLY_HERE : "");
      this.#changed();
    } else if (this.#news) {
      this.#news.players = players ?? this.#news.players;
      this.#news.overview = overview ?? this.#news.overview;
    }
  }

  #fallSilent(): void {
    if (this.#news) this.#news = { ...this.#news, line: 0, players: null, overview: null, packets: [] };
  }

  #leave(why: string): void {
    this.hangUp();
    this.#wish = this.#news = undefined;
    part<HTMLDialogElement>(this.#panel, "dialog").close();
    this.#say(why);
    this.#changed();
  }

  #changed(): void {
    const focused = document.activeElement;
    this.#address.enter(this.#wish?.code);
    this.#root.toggleAttribute("data-in-room", this.isEntered);
    this.#panel.hidden = !this.isEntered;
    // The button that was just pressed may be hidden now, and a newcomer wants the keys to work at once.
    const isHidden = this.#root.contains(focused) && focused?.getClientRects().length === 0;
    if (isHidden || (this.isEntered && focused === document.body)) {
      part(this.#root, ".lab-stage").focus({ preventScroll: true });
    }
    this.hasNews = true;
    this.#onNews();
  }

  #say(words: string): void {
    setText(part(this.#root, ".lab-room-notice"), words);
  }
}
