/** Tells a lab's heights to those who cannot measure them: the styles, the embed snippet and an embedding page. */

import { page } from "../page/config";
import { part, setText } from "./dom";

export function reportHeights(root: HTMLElement): void {
  const view = part(root, ".lab-view");
  new ResizeObserver(() => root.style.setProperty("--view-height", `${view.offsetHeight}px`)).observe(view);

  const snippet = document.querySelector("[data-embed-height]");
  new ResizeObserver(() => {
    if (root.matches(".full-screen")) return;
    const height = Math.ceil(root.getBoundingClientRect().height);
    if (snippet) setText(snippet, String(height));
    // The message is the one that learning platforms such as Canvas act on, and the snippet's script does the same.
    if (page.embedded) parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(root);
}
