/** The playground's code as a file on the reader's disk. */

import { _ } from "../page/words";
import type { Language } from "../progress/work";
import { make } from "./elements";
import { type Code, LONGEST_CODE, Unusable } from "./share";

const FILE_NAMES: Record<Language, string> = { csharp: "Playground.cs", python: "playground.py" };

/** Visual Studio saves UTF-8 with a byte order mark, UTF-16, or the Windows code page. */
function decode(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export async function readCode(file: File): Promise<Code> {
  const ending = /\.(cs|py)(\.txt)?$/i.exec(file.name)?.[1]?.toLowerCase();
  if (!ending)
    throw new Unusable(_("{file} is not a code file. Choose one that ends in .cs or .py.", { file: file.name }));
  if (file.size > LONGEST_CODE)
    throw new Unusable(_("{file} is larger than the limit of 200 KB.", { file: file.name }));
  const code = decode(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n");
  if (code.includes("\0"))
    throw new Unusable(_("{file} is not text. Save it as UTF-8, and open it again.", { file: file.name }));
  return { code, language: ending === "cs" ? "csharp" : "python" };
}

export function saveCode({ code, language }: Code): void {
  saveFile(FILE_NAMES[language], new Blob([code], { type: "text/plain" }));
}

export function saveFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
