/** Says why something could not be downloaded, with a button to try again. One message shows at a time. */

import { element } from "./element";
import { _ } from "./words";

export function showTrouble(message: string, retry: () => void): void {
  document.querySelector("[data-trouble]")?.remove();
  const again = element("button", { type: "button" }, _("Retry"));
  const dismiss = element("button", { type: "button", class: "quiet" }, _("Dismiss"));
  const notice = element("div", { class: "trouble", role: "alert", "data-trouble": "" });
  notice.append(element("p", {}, message), again, dismiss);
  for (const button of [again, dismiss]) button.addEventListener("click", () => notice.remove());
  again.addEventListener("click", retry);
  document.body.append(notice);
}
