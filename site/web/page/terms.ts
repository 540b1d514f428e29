/** Shows a glossary term's definition on hover, focus or tap. */

import { element } from "./element";
import { _ } from "./words";

const MARGIN = 8;
/** Long enough for the pointer to cross from the word to its definition. */
const LINGER_MS = 200;

const tooltip = element("div", { id: "term:definition", class: "term-popup", role: "tooltip" });
const popup = element("aside", { "aria-label": _("Definition"), hidden: "" }, tooltip);
let shown: HTMLAnchorElement | null = null;
let closing = 0;

function termAt(target: EventTarget | null): HTMLAnchorElement | null {
  return target instanceof Element && !popup.contains(target) ? target.closest("a[data-term]") : null;
}

function show(link: HTMLAnchorElement): void {
  clearTimeout(closing);
  if (link === shown) return;
  hide();
  const template = document.querySelector<HTMLTemplateElement>(
    `template[data-definition-of="${CSS.escape(link.dataset.term ?? "")}"]`,
  );
  const definition = template?.content.cloneNode(true) ?? link.dataset.definition;
  if (!definition) return;
  tooltip.replaceChildren(
    element("strong", {}, template?.dataset.name ?? link.textContent),
    element("div", {}, definition),
    element("a", { href: link.href }, _("Open in the glossary")),
  );
  // The term itself leads to the glossary, so the keyboard has no need to enter.
  for (const inner of popup.querySelectorAll("a")) {
    inner.tabIndex = -1;
    inner.removeAttribute("data-term");
  }
  // Nothing outside a question that has the whole screen can be seen.
  const holder = link.closest(".full-screen") ?? document.body;
  if (popup.parentNode !== holder) holder.append(popup);
  popup.hidden = false;
  link.setAttribute("aria-describedby", tooltip.id);
  shown = link;
  place();
}

/** Below the word if there is room, else above, and always on the screen. */
function place(): void {
  if (!shown) return;
  const word = shown.getBoundingClientRect();
  const { width, height } = tooltip.getBoundingClientRect();
  const left = Math.max(MARGIN, Math.min(word.left - 16, document.documentElement.clientWidth - width - MARGIN));
  const above = word.bottom + height + 2 * MARGIN > innerHeight && word.top > innerHeight - word.bottom;
  const [x, y] = shown.closest(".full-screen") ? [0, 0] : [scrollX, scrollY];
  tooltip.style.left = `${left + x}px`;
  tooltip.style.top = `${y + (above ? word.top - height - MARGIN : word.bottom + MARGIN)}px`;
}

function hide(): void {
  clearTimeout(closing);
  shown?.removeAttribute("aria-describedby");
  shown = null;
  popup.hidden = true;
}

export function startTerms(): void {
  document.body.append(popup);
  let firstTap = false;
  let pressingPopup = false;

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    const link = termAt(target);
    clearTimeout(closing);
    if (link) show(link);
    else if (shown && shown !== document.activeElement && !popup.contains(target as Node)) {
      closing = window.setTimeout(hide, LINGER_MS);
    }
  });
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    const link = termAt(target);
    firstTap = pointerType === "touch" && link !== null && link !== shown;
    pressingPopup = popup.contains(target as Node);
    if (!link && !pressingPopup) hide();
  });
  document.addEventListener("click", (event) => {
    const link = termAt(event.target);
    if (!link || !firstTap) return;
    firstTap = false;
    show(link);
    if (shown === link) event.preventDefault();
  });
  document.addEventListener("focusin", ({ target }) => {
    const link = termAt(target);
    if (link) show(link);
  });
  document.addEventListener("focusout", ({ target }) => target === shown && !pressingPopup && hide());
  document.addEventListener("keydown", ({ key }) => {
    pressingPopup = false;
    if (key === "Escape") hide();
  });
  window.addEventListener("resize", place);
}
