/** Progress as a file: the export, the hand-in, and reading either back. See docs/progress-format.md. */

import { _, fill } from "../page/words";
import { create } from "./elements";
import { FORMAT_VERSION, isKind, isObject, KINDS, type Kind, type Stored, upgrade } from "./records";
import { progress } from "./store";
import { isWorkKind } from "./work";

const FORMAT = "chunkwise-progress";
const HAND_IN = { format: "chunkwise-hand-in", version: 1 };
const LARGEST_FILE = 20_000_000;

export type Entry = { [K in Kind]: { kind: K; id: string; record: Stored<K> } }[Kind];

const REFUSALS = {
  large: _("{file} was not imported: it is too large. The limit for a progress file is 20 MB."),
  unreadable: _(
    "{file} was not imported: it is damaged, or is not a progress file: it cannot be read as JSON. Export it again.",
  ),
  foreign: _(
    "{file} was not imported: it is not a Chunkwise progress file. Choose a file that was exported from this page.",
  ),
  newer: _("{file} was not imported: it comes from a newer version of this site. Reload and try again."),
  course: _("{file} was not imported: it belongs to another course, “{name}”, and this is “{course}”."),
  damaged: _("{file} was not imported: it is damaged: “{name}” cannot be read. Export it again."),
};

/** A file that cannot be imported. The message names it, the cause and the fix. */
export class Refusal extends Error {
  constructor(cause: keyof typeof REFUSALS, file: File, name = "") {
    super(fill(REFUSALS[cause], { file: file.name, name: name.slice(0, 80), course: progress.course }));
  }
}

/** Offers `content` as a JSON file, and returns the file's name. */
export function download(subject: string, content: unknown): string {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const name = `${progress.course}-${subject}-${today}.json`;
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

function exported(kinds: Kind[], isWanted: (kind: Kind, id: string) => boolean = () => true): object {
  const wanted = (kind: Kind) => Object.fromEntries([...progress.all(kind)].filter(([id]) => isWanted(kind, id)));
  const records = Object.fromEntries(kinds.map((kind) => [kind, wanted(kind)]));
  return { format: FORMAT, version: FORMAT_VERSION, course: progress.course, records };
}

export function exportProgress(): void {
  download("progress", exported(KINDS));
}

/** Downloads first attempts and exercises under the learner's name. The rest is private, and stays out. */
export function handIn(learner: string): string {
  const isHomework = (kind: Kind, id: string) => !isWorkKind(kind) || !/^(playground([.@]|$)|lab\/)/.test(id);
  const homework = exported(["answer", "draft", "result"], isHomework);
  const inFileName = learner.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "";
  const subject = `hand-in-${[...inFileName].slice(0, 40).join("")}`;
  return download(subject, { ...HAND_IN, learner, at: Date.now(), progress: homework });
}

async function readJson(file: File): Promise<unknown> {
  if (file.size > LARGEST_FILE) throw new Refusal("large", file);
  try {
    // Unlike `file.text()`, a reader follows the byte order mark of UTF-16, which Windows editors write.
    const text = await new Promise<string>((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result as string);
      reader.onerror = reject;
      reader.readAsText(file);
    });
    return JSON.parse(text);
  } catch {
    throw new Refusal("unreadable", file);
  }
}

/** Every record of an export or a hand-in, brought up to date. Throws a `Refusal` unless the whole file is sound. */
export async function readEntries(file: File): Promise<Entry[]> {
  let content = await readJson(file);
  if (isObject(content) && content.format === HAND_IN.format) {
    if (Number(content.version) > HAND_IN.version) throw new Refusal("newer", file);
    content = content.progress;
  }
  if (!isObject(content) || content.format !== FORMAT) throw new Refusal("foreign", file);
  const { version, course, records } = content;
  if (typeof version === "number" && version > FORMAT_VERSION) throw new Refusal("newer", file);
  if (!Number.isInteger(version) || Number(version) < 1) throw new Refusal("damaged", file, "version");
  if (typeof course !== "string") throw new Refusal("damaged", file, "course");
  if (course !== progress.course) throw new Refusal("course", file, course);
  if (!isObject(records)) throw new Refusal("damaged", file, "records");
  return Object.entries(records).flatMap(([kind, byId]) => {
    if (!isKind(kind) || !isObject(byId)) throw new Refusal("damaged", file, kind);
    return Object.entries(byId).map(([id, value]) => {
      const record = upgrade(kind, value, version);
      if (typeof record === "string") throw new Refusal("damaged", file, `${kind}/${id}`);
      return { kind, id, record } as Entry;
    });
  });
}
