/** Tells the learner when their work is not being saved, or when saved data could not be used. */

import { pageUrl } from "../page/config";
import { _ } from "../page/words";
import { create } from "./elements";
import { progress, type Trouble } from "./store";
import { exportProgress } from "./transfer";

const WORDS: Record<Trouble, string> = {
  blocked: _(
    "Your progress is not being saved, because this browser blocks storage. It lasts until you leave this page.",
  ),
  full: _(
    "Your progress is not being saved, because this browser’s storage is full. New work lasts until you leave this page.",
  ),
  newer: _(
    "Some of your progress was saved by a newer version of this site, and is left untouched. Changes to it are not being saved: reload to get that version.",
  ),
  damaged: _("Some saved progress was damaged, and has been set aside. The rest is unharmed."),
};

const region = create("div", { className: "storage-notices", role: "alert" });
const notices = new Map<Trouble, HTMLElement>();

function createNotice(trouble: Trouble): HTMLElement {
  // Work held in memory does not reach the progress page, so it has to be exported from here.
  const remedy =
    trouble === "damaged"
      ? create("a", { className: "button", href: pageUrl("progress/#set-aside") }, _("See what was set aside"))
      : create("button", { type: "button", onclick: exportProgress }, _("Export my progress"));
  const dismiss = create("button", { type: "button", className: "quiet" }, _("Dismiss"));
  const notice = create("div", { className: "storage-notice" }, create("p", {}, WORDS[trouble]), remedy, dismiss);
  notice.dataset.storageNotice = trouble;
  dismiss.addEventListener("click", () => notice.remove());
  return notice;
}

/** Shows one notice for each trouble. A dismissed one returns only if its trouble ends and starts again. */
export function showNotices(): void {
  const troubles = progress.troubles();
  if (!region.isConnected) (document.querySelector("main") ?? document.body).prepend(region);
  for (const [trouble, notice] of notices) {
    if (troubles.includes(trouble)) continue;
    notice.remove();
    notices.delete(trouble);
  }
  for (const trouble of troubles) {
    if (!notices.has(trouble)) notices.set(trouble, region.appendChild(createNotice(trouble)));
  }
}
