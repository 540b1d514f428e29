/** What the page and the lab worker say to each other. `labkit/worker.py` is the other end. */

export type Value = string | number | boolean;
export type Numbers = Float32Array | Uint8Array;

export type LabEvent =
  | { set: Record<string, Value> }
  | { press: string }
  | { click: string }
  | { point: "down" | "move" | "up"; area: string; x: number; y: number }
  | { hold: string[] }
  | { pause: boolean }
  | { command: "next_frame" | "cancel" };

/** What a lab in a room is told with each request. Packets are in base 64. */
export interface RoomNews {
  code: string;
  players: number | null;
  name: string;
  host: boolean;
  /** Counts the sockets that have been opened, and is 0 while there is none. */
  line: number;
  overview: unknown;
  packets: string[];
}

export interface Request {
  id: number;
  /** Starts the lab afresh. `source` is the address of its files. */
  open?: { source: string; settings: Record<string, Value> };
  events: LabEvent[];
  width: number;
  /** Seconds to advance by, or 0 to draw only. */
  dt: number;
  frame_ms: number | null;
  work_ms: number | null;
  room?: RoomNews;
}

/** Stands for one of the frame's buffers. */
export interface BufferIndex {
  buffer: number;
}

/** A palette of CSS colours, and each instance's index into it. */
export interface Colouring {
  palette: string[];
  shades: BufferIndex | null;
}

export interface CrowdLayer extends Colouring {
  kind: "crowd";
  width: number;
  height: number;
  positions: BufferIndex;
  camera: [scaleX: number, scaleY: number, offsetX: number, offsetY: number];
  size: number;
  /** The dots fly in from `origins`, once for each `number`. */
  flight?: { origins: BufferIndex; number: number };
}

export interface Bodies extends Colouring {
  shape: "dart" | "cube";
  positions: BufferIndex;
  /** A dart's direction, or a cube's quaternion. */
  orientations: BufferIndex;
  size: number;
}

export interface SceneLayer {
  kind: "scene";
  width: number;
  height: number;
  centre: [number, number, number];
  radius: number;
  yaw: number;
  pitch: number;
  globe: boolean;
  bodies: Bodies[];
  lines: { ends: BufferIndex; colour: string; opacity: number; on_top: boolean }[];
}

export type Layer = CrowdLayer | SceneLayer;

export interface Drawing {
  html: string;
  layers: Layer[];
  buffers: Numbers[];
}

export interface Reading {
  name: string;
  label: string;
  unit: string;
  value: string | number | null;
  text: string;
  /** How many letters have to fit on one line. */
  letters: number;
}

export interface Frame extends Drawing {
  values: Record<string, Value>;
  disabled: string[];
  readouts: Reading[];
  sentence: string;
  notice: string;
  paused: boolean;
  progress: [fraction: number, words: string] | null;
  work_ms: number;
  /** For the room's server, in base 64. */
  packets?: string[];
}

export interface Failure {
  message: string;
  /** The lab's own file and line, that line's text, and the traceback. */
  place?: string;
  source?: string;
  details?: string;
}

export type Answer = { frame: Frame } | { failure: Failure };

/** Requests are answered one by one, in order. */
export type WorkerMessage =
  | Answer
  | { loading: number }
  | { downloading: boolean }
  | { ready: true }
  | { unstarted: string }
  | { crashed: string };
