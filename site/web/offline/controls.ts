/** The footer's "Save for offline", which also keeps a saved copy up to date. */

import { page } from "../page/config";
import { _ } from "../page/words";
import { unlessStalled } from "../runtime/network";
import { removeSaved, savedRelease } from "./saved";
import { hasServiceWorkers, installWorker } from "./worker-control";

const SAVED = _("Saved: the whole course works offline.");

function explain(error: unknown): string {
  if (error instanceof DOMException && error.name === "QuotaExceededError") return _("This device is short of space.");
  if (error instanceof DOMException) return _("This browser is blocking storage.");
  return error instanceof Error && !(error instanceof TypeError) ? error.message : _("The connection failed.");
}

/** Two tabs take turns, or one could clear away the cache that the other is filling. */
function inTurn(work: () => Promise<void>): Promise<void> {
  return navigator.locks.request(`chunkwise offline ${page.base}`, work);
}

export async function startOffline(root: HTMLElement): Promise<void> {
  const status = root.querySelector("[role=status]") as HTMLElement;
  const save = root.querySelector("[name=save-offline]") as HTMLButtonElement;
  const remove = root.querySelector("[name=remove-offline]") as HTMLButtonElement;
  const show = (state: "none" | "saving" | "saved", message: string) => {
    const focused = root.contains(document.activeElement);
    root.dataset.offline = state;
    status.textContent = message;
    save.hidden = state === "saved";
    remove.hidden = state !== "saved";
    if (focused) (state === "saved" ? remove : save).focus({ preventScroll: true });
  };
  const download = async (onProgress: (share: number) => void) => {
    const [part] = await unlessStalled(_("the course"), Promise.all([import("./download"), installWorker()]));
    await part.saveRelease(onProgress);
  };

  save.addEventListener("click", async () => {
    if (!hasServiceWorkers()) return show("none", _("Saving needs HTTPS, and a browser that allows service workers."));
    if (root.dataset.offline === "saving") return;
    show("saving", _("Saving…"));
    // In steps of ten, so that a screen reader is not flooded.
    const report = (share: number) => {
      const message = _("Saving… {percent}%", { percent: Math.floor(share * 10) * 10 });
      if (status.textContent !== message) status.textContent = message;
    };
    try {
      await inTurn(() => download(report));
      show("saved", SAVED);
    } catch (error) {
      show("none", _("Not saved. {cause} Saving again carries on from here.", { cause: explain(error) }));
    }
  });
  remove.addEventListener("click", async () => {
    await inTurn(() => removeSaved(page.base));
    show("none", _("The saved copy is removed. Your progress is kept."));
  });

  if (!hasServiceWorkers() || !(await savedRelease(page.base).catch(() => undefined))) return;
  show("saved", SAVED);
  if (!navigator.onLine) return;
  // If the update fails, the earlier copy is still whole, and the next page tries again.
  await inTurn(async () => {
    if (await savedRelease(page.base)) await download(() => {});
  }).catch(() => {});
}
