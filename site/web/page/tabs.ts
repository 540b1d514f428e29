/** Turns stacked code blocks into tabs. The styles have already hidden all but the first, so nothing moves. */

import { element } from "./element";
import { _ } from "./words";

/** Makes a row of tabs answer to clicks and arrow keys. The function returned marks a tab without calling `choose`. */
export function tabList(tabs: HTMLElement[], choose: (index: number) => void): (index: number) => void {
  const mark = (chosen: number) => {
    for (const [index, tab] of tabs.entries()) {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
    }
  };
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => {
      mark(index);
      choose(index);
    });
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      const next = tabs[(step + tabs.length) % tabs.length];
      next?.click();
      next?.focus();
    });
  }
  return mark;
}

export function startTabs(): void {
  for (const [number, group] of document.querySelectorAll(".tabs").entries()) {
    const panels = [...group.querySelectorAll<HTMLElement>(":scope > .tab")];
    const tabs = panels.map((panel, index) => {
      // The colon keeps these apart from every heading's anchor.
      const id = `tab:${number}-${index}`;
      panel.id = `${id}-panel`;
      panel.role = "tabpanel";
      panel.setAttribute("aria-labelledby", id);
      return element(
        "button",
        { type: "button", role: "tab", id, "aria-controls": panel.id },
        panel.dataset.label ?? "",
      );
    });
    const show = (chosen: number) => {
      for (const [index, panel] of panels.entries()) panel.classList.toggle("inactive", index !== chosen);
    };
    tabList(tabs, show)(0);
    show(0);
    group.prepend(element("div", { role: "tablist", "aria-label": _("Versions of this example") }, ...tabs));
  }
}
