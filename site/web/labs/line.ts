/** The WebSocket to one room, opened again whenever it breaks. `chunkwise/rooms/player.py` is the other end. */

/** The server's text messages. Each holds only what is new. */
export interface Tidings {
  /** Comes first on each socket, with `host` and `origins`. */
  code?: string;
  host?: boolean;
  /** Where other devices can reach the server, or null if this page's own origin will do. */
  origins?: string[] | null;
  players?: number;
  overview?: unknown;
  /** Why there is no place for this player. Nothing follows it. */
  refused?: string;
}

export interface Listener {
  onTidings(tidings: Tidings): void;
  onPacket(packet: Uint8Array): void;
  /** The socket has broken, and another is on its way. */
  onBroken(serverStopped: boolean): void;
  onGivenUp(): void;
}

/** The server speaks twice a second. A network that has gone raises no event, so silence has to stand for one. */
const BEAT_MS = 500;
const SILENT_BEATS = 6;
const OPENING_BEATS = 20;
const RETRY_MS = 1000;
/** As long as the server keeps an empty room. */
const PATIENCE_MS = 60_000;
const SERVICE_RESTART = 1012;

/** Tells the server that this is the same player, also after a reload. `randomUUID` would need a secure context. */
function ticket(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const made = history.state?.ticket ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  history.replaceState({ ...history.state, ticket: made }, "");
  return made;
}

export class Line {
  readonly #address: URL;
  readonly #listener: Listener;
  #socket: WebSocket | undefined;
  #beat = 0;
  #retry = 0;
  #brokeAt: number | undefined;

  /** Without a `code` it hosts a new room. */
  constructor(path: string, code: string | undefined, listener: Listener) {
    this.#address = new URL(location.origin.replace(/^http/, "ws") + path);
    this.#address.searchParams.set("ticket", ticket());
    if (code) this.#address.searchParams.set("room", code.slice(0, 100));
    this.#listener = listener;
    this.#open();
  }

  send(packet: Uint8Array<ArrayBuffer>): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(packet);
  }

  close(): void {
    clearInterval(this.#beat);
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #open(): void {
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    // Beats are counted, not timed, so that a page which was itself held up does not blame the server.
    let beatsLeft = OPENING_BEATS;
    this.#beat = window.setInterval(() => --beatsLeft < 0 && this.#break(false), BEAT_MS);
    socket.onclose = ({ code }) => this.#break(code === SERVICE_RESTART);
    socket.onmessage = ({ data }) => {
      beatsLeft = SILENT_BEATS;
      this.#brokeAt = undefined;
      if (typeof data !== "string") return this.#listener.onPacket(new Uint8Array(data));
      const tidings: Tidings = JSON.parse(data);
      if (tidings.code) this.#address.searchParams.set("room", tidings.code);
      this.#listener.onTidings(tidings);
    };
  }

  #break(serverStopped: boolean): void {
    this.close();
    this.#brokeAt ??= performance.now();
    // Rooms live in the server's memory, so after a stop there is none to go back to.
    const isHopeless = !this.#address.searchParams.has("room") || performance.now() - this.#brokeAt > PATIENCE_MS;
    if (!serverStopped && isHopeless) this.#listener.onGivenUp();
    else this.#listener.onBroken(serverStopped);
    if (!serverStopped && !isHopeless) this.#retry = window.setTimeout(() => this.#open(), RETRY_MS);
  }
}
