/** What the page asks of a learner's worker. The learner's code can forge any reply, so each is rebuilt from checked parts. */

import type { Language } from "../progress/work";

/** Which part of which world the inspector shows, and how wide its pictures are. */
export interface Focus {
  world: number;
  archetype: number;
  chunk: number;
  width: number;
}

export interface Run {
  source: string;
  language: Language;
  /** The Python check. An answer is judged if this is given, even if it is empty. */
  check?: string;
  /** The C# check. */
  tests?: string;
  /** How long a C# program without a `Main` is played. */
  frames?: number;
}

/** What an editor asks the C# compiler. Offsets count as JavaScript's strings do. */
export type Question =
  { kind: "marks" | "scripts"; source: string } | { kind: "complete" | "hover"; source: string; offset: number };

/** C# like that which a spare worker will be given. Compiling it loads the parts of the library that it names. */
export interface Sample {
  source: string;
  tests: string;
}

export type Request =
  | { kind: "load_csharp" }
  | ({ kind: "rehearse" } & Sample)
  | Question
  | ({ kind: "run" } & Run)
  | { kind: "step"; dt: number; width: number; trace: boolean; keys: string[] }
  | { kind: "view"; width: number }
  | ({ kind: "inspect" } & Focus);

export type Result = "passed" | "failed" | "stopped";

export interface Outcome {
  status: Result;
  message: string;
  expected?: string;
  actual?: string;
  traceback?: string;
  line?: number;
  tips?: string[];
  /** The C# compiler's errors and warnings. */
  remarks?: { code: string; message: string; line: number; isError: boolean }[];
}

export type Fields = Record<string, unknown>;

export function readFields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

export function readText(value: unknown, longest = 5_000): string {
  return typeof value === "string" ? value.slice(0, longest) : "";
}

export function readNumber(value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) ? value : 0;
}

export function readList<T>(value: unknown, most: number, read: (item: unknown) => T): T[] {
  return Array.isArray(value) ? value.slice(0, most).map((item) => read(item)) : [];
}

export function readOutcome(value: unknown): Outcome {
  const fields = readFields(value);
  return {
    status: fields.status === "passed" || fields.status === "stopped" ? fields.status : "failed",
    message: readText(fields.message),
    expected: readText(fields.expected),
    actual: readText(fields.actual),
    traceback: readText(fields.traceback),
    line: Math.trunc(readNumber(fields.line)),
    tips: readList(fields.tips, 5, readText),
    remarks: readList(fields.remarks, 20, readFields).map(({ code, message, line, severity }) => ({
      code: readText(code),
      message: readText(message),
      line: readNumber(line),
      isError: severity === "error",
    })),
  };
}
