/** The list of earlier code under an editor, from which one click brings a version back. */

import { _, fill } from "../page/words";
import { create, dateAndTime } from "./elements";
import type { Version } from "./records";
import { progress } from "./store";
import { readWork, restoreVersion, versionsOf } from "./work";

export const NO_ROOM = _("This browser’s storage has no room to keep your present code, so it stays in the editor.");

const REASONS: Record<Version["reason"], string> = {
  passed: _("✓ Passed on {time}"),
  reset: _("Yours before the reset on {time}"),
  replaced: _("Yours until it was replaced on {time}"),
  displaced: _("Yours before the import on {time}"),
  imported: _("From the file imported on {time}"),
};

/** The first line that `other` lacks, which tells versions apart better than their shared opening does. */
export function tellingLine(code: string, other = ""): string {
  const shared = new Set(other.split("\n").map((line) => line.trim()));
  const lines = code.split("\n").flatMap((line) => line.trim() || []);
  return (lines.find((line) => !shared.has(line)) ?? lines[0] ?? "").slice(0, 120);
}

interface Editor {
  id: string;
  starter: string;
}

/**
 * Keeps `root` listing the history of whichever editor is `current`, and returns the function that redraws it.
 * `onRestore` hears whether a click could restore its version.
 */
export function listHistory(root: HTMLElement, current: () => Editor, onRestore: (done: boolean) => void): () => void {
  let drawn = "";

  function item(version: Version, { id, starter }: Editor): HTMLElement {
    const words = fill(REASONS[version.reason], { time: dateAndTime(version.at) });
    const onclick = () => onRestore(restoreVersion(id, starter, version));
    const button = create(
      "button",
      { type: "button", name: "restore", className: version.reason, onclick },
      create("span", {}, words),
      create("code", {}, tellingLine(version.code, starter)),
      create("b", {}, _("Restore")),
    );
    return create("li", {}, button);
  }

  function draw(): void {
    const editor = current();
    const work = readWork(editor.id);
    const present = work.draft?.code ?? editor.starter;
    const versions = versionsOf(work).filter(({ code }) => code !== present);
    // Most keystrokes change nothing here.
    const state = JSON.stringify([editor.id, versions.map(({ at, reason }) => [at, reason])]);
    if (state === drawn) return;
    drawn = state;
    root.hidden = versions.length === 0;
    const list = create("ul", {}, ...versions.map((version) => item(version, editor)));
    root.replaceChildren(...(root.hidden ? [] : [create("p", { className: "eyebrow" }, _("Earlier code")), list]));
  }

  progress.subscribe(({ id }) => (id === undefined || id === current().id) && draw());
  draw();
  return draw;
}
