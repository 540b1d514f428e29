/**
 * Asks the browser to keep this site's storage for good, and warns when it will not. Safari, for one, may clear the
 * storage of a site that has not been used for a week.
 */

import { _ } from "../page/words";
import { create } from "./elements";
import { progress } from "./store";
import { exportProgress } from "./transfer";

const WARNING = _(
  "This browser has not agreed to keep your progress for good. It may clear it when space runs short, and Safari may do so after a week away. Export it as a backup.",
);

/** Asks, and on a refusal adds the warning after `place`. It sits in the page's flow, since most browsers refuse. */
export async function askToKeepStorage(place: Element, dismissible: boolean): Promise<void> {
  if (dismissible && progress.get("setting", "storage-warning")) return;
  // `navigator.storage` is missing on plain HTTP, where storage is never persistent.
  if (await navigator.storage?.persist?.().catch(() => false)) return;
  const backUp = create("button", { type: "button", onclick: exportProgress }, _("Export a backup"));
  const warning = create("div", { className: "storage-warning", role: "note" }, create("p", {}, WARNING), backUp);
  warning.dataset.storageWarning = "";
  if (dismissible) {
    const onclick = () => {
      warning.remove();
      progress.set("setting", "storage-warning", { value: "dismissed" });
    };
    warning.append(create("button", { type: "button", className: "quiet", onclick }, _("Do not remind me")));
  }
  place.after(warning);
}
