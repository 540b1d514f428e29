/** Shows what `labkit.rendering.render` produced: markup, and a canvas for each crowd or scene. */

import { _ } from "../page/words";
import { CrowdPainter } from "./crowd";
import { morph } from "./morph";
import type { Drawing } from "./protocol";
import { ScenePainter } from "./scene/painter";

export type { Drawing };

export class PictureView {
  readonly #element: HTMLElement;
  readonly #painters = new Map<HTMLElement, CrowdPainter | ScenePainter>();
  #last: Drawing | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    const repaint = () => this.#last?.layers.length && this.show(this.#last);
    addEventListener("themechange", repaint);
    new ResizeObserver(repaint).observe(element);
  }

  /** A line for each thing that is drawn in a lesser way than it could be. */
  get shortfalls(): string[] {
    const flat = [...this.#painters.values()].some((painter) => painter instanceof ScenePainter && painter.flat);
    return flat ? [_("WebGL2 is not available here, so the scene is drawn more simply.")] : [];
  }

  /** A `moving` frame is one of a stream, so its shapes jump to their places instead of gliding. */
  show(drawing: Drawing, { moving = false } = {}): void {
    // Read before the markup changes, so that no layout is forced.
    const shown = this.#element.firstElementChild ?? this.#element;
    const pixels = drawing.layers.length ? shown.clientWidth * Math.min(devicePixelRatio, 2) : 0;
    this.#element.classList.toggle("picture-moving", moving);
    if (drawing.html !== this.#last?.html) morph(this.#element, drawing.html);
    this.#last = drawing;

    const hosts = [...this.#element.querySelectorAll<HTMLElement>(".picture-layer")];
    for (const [host, painter] of this.#painters) {
      if (hosts.includes(host)) continue;
      if (painter instanceof ScenePainter) painter.dispose();
      this.#painters.delete(host);
    }
    drawing.layers.forEach((layer, index) => {
      const host = hosts[index];
      if (!host) return;
      const scale = pixels / Number(host.parentElement?.style.getPropertyValue("--width")) || 1;
      const painter =
        this.#painters.get(host) ?? (layer.kind === "scene" ? new ScenePainter(host) : new CrowdPainter(host));
      this.#painters.set(host, painter);
      if (painter instanceof CrowdPainter && layer.kind === "crowd") painter.paint(layer, drawing.buffers, scale);
      if (painter instanceof ScenePainter && layer.kind === "scene")
        painter.show(layer, drawing.buffers, scale, moving);
    });
  }
}
