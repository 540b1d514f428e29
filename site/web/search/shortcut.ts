/** Opens search from its buttons, "/" or Ctrl+K. The library and the text load only then. */

import { page } from "../page/config";
import { element } from "../page/element";
import { _ } from "../page/words";

function isTyping(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement)) return false;
  const fields = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";
  return target.isContentEditable || target.matches(fields);
}

/** The last part of a mistyped address says best what was wanted. */
function wordsInAddress(): string {
  const last = location.pathname.slice(page.base.length).split("/").findLast(Boolean) ?? "";
  return last.replace(/\.\w+$|%\w\w|[^a-z]+/gi, " ").trim();
}

/** On a small screen the header scrolls away, and a copy of its search button then floats in a corner. */
function addFloatingButton(): void {
  const header = document.querySelector(".site-header");
  const icon = header?.querySelector("[data-open-search] svg");
  if (!header || !icon) return;
  const attributes = { type: "button", class: "floating-search", "aria-label": _("Search"), hidden: "" };
  const button = header.appendChild(element("button", attributes, icon.cloneNode(true)));
  button.dataset.openSearch = "";
  new IntersectionObserver((seen) => (button.hidden = seen.at(-1)?.isIntersecting ?? true)).observe(header);
}

export function startSearch(): void {
  addFloatingButton();
  // The field exists from the start, so that what is typed straight after "/" is not lost.
  const input = element("input", {
    type: "search",
    placeholder: _("Search lessons, terms and labs"),
    "aria-label": _("Search lessons, terms and labs"),
    autocomplete: "off",
    spellcheck: "false",
  });
  const close = element("button", { type: "button", class: "quiet" }, _("Close"));
  const status = element("p", { role: "status" });
  const dialog = element(
    "dialog",
    { class: "search", "aria-label": _("Search") },
    element("div", {}, input, close),
    status,
  );
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  input.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());

  let loaded = false;
  const open = (query?: string) => {
    if (!dialog.isConnected) document.body.append(dialog);
    dialog.showModal();
    if (query !== undefined) input.value = query;
    input.select();
    input.dispatchEvent(new Event("input"));
    if (loaded) return;
    loaded = true;
    import("./results")
      .then(({ showResults }) => showResults(dialog, input, status))
      .catch(() => {
        loaded = false;
        status.textContent = _("Search could not be loaded. Check your connection, then open it again.");
      });
  };

  for (const button of document.querySelectorAll<HTMLElement>("[data-open-search]")) {
    button.addEventListener("click", () =>
      open(button.dataset.openSearch === "address" ? wordsInAddress() : undefined),
    );
  }
  document.addEventListener("keydown", (event) => {
    const wanted = event.key === (event.ctrlKey || event.metaKey ? "k" : "/");
    if (!wanted || event.defaultPrevented || isTyping(event.target) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    open();
  });
}
