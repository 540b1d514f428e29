/**
 * Code in a link's fragment: `#csharp=1.DATA`, or `#code=1.DATA` for Python. The number is the format's version.
 * In version 1, DATA is the code's UTF-8, compressed with raw DEFLATE, in URL-safe Base64 without padding.
 */

import { _ } from "../page/words";
import { LANGUAGES, type Language } from "../progress/work";

const PREFIXES: Record<Language, string> = { csharp: "#csharp=", python: "#code=" };
const VERSION = 1;
export const LONGEST_CODE = 200_000;
const DAMAGED = _("This link's code is damaged or cut short. Ask for the link again.");
const TOO_LONG = _("A link can carry at most 200 KB of code.");

export interface Code {
  code: string;
  language: Language;
}

/** The message says what is wrong with a link or a file. */
export class Unusable extends Error {}

export function carriesCode(fragment: string): boolean {
  return LANGUAGES.some((language) => fragment.startsWith(PREFIXES[language]));
}

export async function toFragment({ code, language }: Code): Promise<string> {
  const plain = new Blob([code]);
  if (plain.size > LONGEST_CODE) throw new Unusable(TOO_LONG);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${PREFIXES[language]}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(fragment: string): Promise<Code> {
  const language = fragment.startsWith(PREFIXES.csharp) ? "csharp" : "python";
  const [, version, data = ""] = /^(\d+)\.(.*)$/.exec(fragment.slice(PREFIXES[language].length)) ?? [];
  if (Number(version) > VERSION) throw new Unusable(_("This link was made by a newer version of the playground."));
  if (Number(version) !== VERSION) throw new Unusable(DAMAGED);
  try {
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
    const pieces: BlobPart[] = [];
    let size = 0;
    // Read piece by piece, since a short link can unpack to gigabytes.
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      size += piece.value.length;
      if (size > LONGEST_CODE) throw new Unusable(TOO_LONG);
      pieces.push(piece.value);
    }
    return { code: await new Blob(pieces).text(), language };
  } catch (error) {
    throw error instanceof Unusable ? error : new Unusable(DAMAGED);
  }
}

/** A short name for a piece of code, under which the reader's edits to it are saved. */
export function fingerprint(code: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < code.length; index += 1) hash = Math.imul(hash ^ code.charCodeAt(index), 0x01000193);
  return `${(hash >>> 0).toString(36)}-${code.length}`;
}
