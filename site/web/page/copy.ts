/** Buttons that copy: one on each block of code, and any other that asks. */

import { element } from "./element";
import { _ } from "./words";

export function addCopyButtons(): void {
  for (const block of document.querySelectorAll("figure.code")) {
    const code = block.querySelector("pre");
    if (!code) continue;
    const label = element("span", { "aria-live": "polite" }, _("Copy"));
    const button = element("button", { type: "button", class: "copy quiet" }, label);
    copyOnClick(button, () => ({ text: code.textContent }));
    // A button inside a quiz option's label would become part of that option's name.
    if (!block.closest("label")) block.append(button);
  }
}

/** `content` gives the text, and may give other words than "Copied" for the button to say. */
export function copyOnClick(button: HTMLElement, content: () => { text: string; done?: string }): void {
  const label = button.querySelector("span") ?? button;
  const usual = label.textContent;
  let reset = 0;
  button.addEventListener("click", async () => {
    const { text, done = _("Copied") } = content();
    label.textContent = (await copy(text, button)) ? done : _("Could not copy");
    button.classList.add("answering");
    clearTimeout(reset);
    reset = window.setTimeout(() => {
      label.textContent = usual;
      button.classList.remove("answering");
    }, 2000);
  });
}

async function copy(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no clipboard API over plain HTTP, as on a classroom's network.
    const holder = element("textarea", { class: "visually-hidden", readonly: "" }, text);
    button.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    button.focus();
    return copied;
  }
}
