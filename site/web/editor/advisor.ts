/** Asks the C# compiler about code that is being typed. It has a worker of its own, so typing and Run never wait for it. */

import { type Fields, type Question, readFields, readList, readNumber, readText } from "./protocol";
import { Ended, Sandbox } from "./sandbox";

const LONGEST_SOURCE = 200_000;
const MOST_MARKS = 100;
const MOST_NAMES = 5_000;

let worker: Sandbox | undefined;
let queue: Promise<unknown> = Promise.resolve();
const latest = new Map<Question["kind"], Question>();

/** Gives no items if a later question of the same kind has come meanwhile, or if the worker has ended. */
function ask(question: Question, most: number): Promise<Fields[]> {
  latest.set(question.kind, question);
  const answer = queue.then(async () => {
    if (!worker?.alive) worker = new Sandbox("csharp");
    try {
      await worker.ready;
      if (latest.get(question.kind) !== question || question.source.length > LONGEST_SOURCE) return [];
      return readList((await worker.ask(question)).items, most, readFields);
    } catch (error) {
      if (error instanceof Ended) return [];
      throw error;
    }
  });
  queue = answer.catch(() => {});
  return answer;
}

const stretch = (item: Fields) => ({ from: readNumber(item.start), to: readNumber(item.end) });
const card = (item: Fields) => ({ signature: readText(item.signature), summary: readText(item.summary) });

export async function marksIn(source: string) {
  return (await ask({ kind: "marks", source }, MOST_MARKS)).map((item) => ({
    ...stretch(item),
    severity: item.severity === "error" ? ("error" as const) : ("warning" as const),
    code: readText(item.code),
    message: readText(item.message),
    using: readText(item.using),
  }));
}

export async function namesAt(source: string, offset: number) {
  return (await ask({ kind: "complete", source, offset }, MOST_NAMES)).map((item) => ({
    ...card(item),
    label: readText(item.label),
    kind: readText(item.kind),
    using: readText(item.using),
  }));
}

export async function meaningAt(source: string, offset: number) {
  const [item] = await ask({ kind: "hover", source, offset }, 1);
  return item && { ...stretch(item), ...card(item) };
}

/** The source as the files that Unity needs, with one for each MonoBehaviour. */
export async function scriptFiles(source: string) {
  return (await ask({ kind: "scripts", source }, MOST_NAMES)).map((item) => ({
    name: readText(item.name),
    text: readText(item.text, 2 * LONGEST_SOURCE),
  }));
}
