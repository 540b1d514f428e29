/** Draws Mermaid diagrams. The library is large, so only a page that shows a diagram fetches it. */

import { assetUrl } from "../runtime/assets";
import { element } from "./element";
import { loadPart } from "./parts";

/** The global that Mermaid's script defines. */
declare const mermaid: {
  initialize(settings: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
};

let library: Promise<unknown> | undefined;
let count = 0;

function loadLibrary(): Promise<unknown> {
  library ??= loadPart(
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(element("script", { src: assetUrl("mermaid.js") }), { onload, onerror }));
    }),
  );
  return library;
}

function settings(): object {
  const style = getComputedStyle(document.documentElement);
  const value = (name: string) => style.getPropertyValue(`--${name}`).trim();
  const isDark = document.documentElement.dataset.theme === "dark";
  return {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: isDark ? "dark" : "default",
    look: "classic",
    fontFamily: value("font-ui"),
    themeVariables: { mainBkg: value("blue-soft"), nodeBorder: value("blue"), edgeLabelBackground: value("surface") },
  };
}

/** A custom element, so that a diagram in a review card or a term's pop-up is drawn when it arrives. */
class Diagram extends HTMLElement {
  private readonly picture = element("div", { class: "drawing", tabindex: "0" });
  private readonly redraw = () => void this.draw();

  connectedCallback(): void {
    window.addEventListener("themechange", this.redraw);
    this.redraw();
  }

  disconnectedCallback(): void {
    window.removeEventListener("themechange", this.redraw);
  }

  private async draw(): Promise<void> {
    await loadLibrary();
    mermaid.initialize(settings());
    try {
      const { svg } = await mermaid.render(`mermaid_${count++}`, this.querySelector("pre")?.textContent ?? "");
      this.picture.innerHTML = svg;
      this.picture.style.setProperty("--width", `${this.picture.querySelector("svg")?.viewBox.baseVal.width}px`);
      this.dataset.state = "drawn";
    } catch (error) {
      // The source stays on show, with Mermaid's account of what is wrong with it.
      this.picture.replaceChildren(element("pre", { class: "block-error" }, String(error)));
      this.dataset.state = "error";
    }
    this.append(this.picture);
  }
}

export function startDiagrams(): void {
  customElements.define("mermaid-diagram", Diagram);
}
