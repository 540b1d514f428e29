/** A C# error as the reader sees it, under the editor or in a tooltip. */

import { pageUrl } from "../page/config";
import { make } from "./elements";

/** The code is a link if the course's page of errors has an entry for it, as the editor's `root` lists. */
export function errorWithCode(root: HTMLElement, code: string, message: string): (Node | string)[] {
  const anchor = code.toLowerCase();
  const label = root.dataset.explained?.split(" ").includes(anchor)
    ? Object.assign(make("a", "error-code", code), { href: pageUrl(`errors/#${anchor}`), target: "_blank" })
    : make("span", "error-code", code);
  return [label, ` ${message}`];
}
