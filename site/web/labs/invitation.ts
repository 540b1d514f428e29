/** A room's link and its QR code: small beside the controls, and large in a dialog for the back of the class. */

import { copyOnClick } from "../page/copy";
import { part } from "./dom";

export class Invitation {
  readonly #panel: HTMLElement;
  readonly #origins: HTMLSelectElement;
  #path = "";

  constructor(panel: HTMLElement) {
    this.#panel = panel;
    this.#origins = part(panel, "select");
    this.#origins.addEventListener("change", () => void this.#draw());
    part(panel, "[name=enlarge-code]").addEventListener("click", () => {
      part<HTMLDialogElement>(panel, "dialog").showModal();
    });
    copyOnClick(part(panel, "[name=copy-invitation]"), () => ({ text: this.#link }));
  }

  show(origins: string[], path: string): void {
    if (path === this.#path) return;
    this.#path = path;
    this.#origins.replaceChildren(...origins.map((origin) => new Option(origin, origin)));
    part(this.#panel, "dialog label").hidden = origins.length < 2;
    void this.#draw();
  }

  get #link(): string {
    return this.#origins.value + this.#path;
  }

  async #draw(): Promise<void> {
    for (const link of this.#panel.querySelectorAll("a")) link.href = link.textContent = this.#link;
    const { renderSVG } = await import("uqr");
    // The markup has only the code's squares in it, and none of the link's text.
    for (const place of this.#panel.querySelectorAll(".lab-qr")) place.innerHTML = renderSVG(this.#link, { border: 3 });
  }
}
