/** The keys that are held over the playground's picture, or on the pad beneath it, for C#'s `Input` to read. */

export class Keys {
  readonly #held = new Set<string>();
  /** A key that goes down and up between two frames still counts for one. */
  readonly #tapped = new Set<string>();

  constructor(stage: HTMLElement) {
    const press = (code: string) => {
      this.#held.add(code);
      this.#tapped.add(code);
    };
    const codeOf = ({ target, code }: KeyboardEvent) =>
      (["Enter", "Space"].includes(code) && (target as HTMLElement).dataset.hold) || code;
    stage.addEventListener("keydown", (event) => {
      if (!stage.hasAttribute("data-steered") || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === "Tab" || /^F\d/.test(event.code)) return;
      event.preventDefault();
      press(codeOf(event));
    });
    stage.addEventListener("keyup", (event) => this.#held.delete(codeOf(event)));
    stage.addEventListener("focusout", () => this.#held.clear());
    for (const button of stage.querySelectorAll<HTMLElement>("[data-hold]")) {
      const code = button.dataset.hold ?? "";
      button.addEventListener("pointerdown", (event) => {
        event.preventDefault(); // Moving the focus would let go of the other keys.
        button.setPointerCapture(event.pointerId);
        press(code);
      });
      button.addEventListener("lostpointercapture", () => this.#held.delete(code));
      button.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  /** The keys of the next frame, by their `KeyboardEvent.code`. */
  take(): string[] {
    const keys = [...new Set([...this.#held, ...this.#tapped])];
    this.#tapped.clear();
    return keys;
  }
}
