/** Everything that a lab shows besides its picture and controls: state, readouts, sentence, progress and failure. */

import { _ } from "../page/words";
import { part, setText } from "./dom";
import type { Failure, Frame, Reading } from "./protocol";

/** Figures that change on every frame cannot be read, so their text waits this long. `data-value` never waits. */
const READING_MS = 200;
/** A screen reader hears the sentence once the reader has stopped changing things for this long. */
const SETTLING_MS = 700;

export class Panel {
  readonly #root: HTMLElement;
  readonly #parts = new Map<string, HTMLElement>();
  #lastReading = 0;
  #lateReading = 0;
  #announcement = 0;

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  showState(state: "loading" | "live" | "error"): void {
    if (this.#root.dataset.state === state) return;
    const failure = this.#part(".lab-failure");
    if (failure.contains(document.activeElement)) this.#keepFocus();
    this.#root.dataset.state = state;
    failure.hidden = state !== "error";
    setText(this.#part(".lab-status"), { loading: _("Starting…"), live: _("Live"), error: _("Stopped") }[state]);
  }

  showLoading(fraction: number): void {
    if (this.#root.dataset.state !== "loading") return;
    this.#part(".lab-head").style.setProperty("--loaded", String(fraction));
    setText(
      this.#part(".lab-status"),
      fraction < 1 ? _("Loading Python, {percent}%", { percent: Math.round(fraction * 100) }) : _("Starting…"),
    );
  }

  showPaused(paused: boolean): void {
    const button = this.#root.querySelector("button[name=pause]");
    if (button) setText(button, paused ? _("Play") : _("Pause"));
    button?.classList.toggle("primary", paused);
  }

  showFailure({ message, place, source, details }: Failure): void {
    this.showState("error");
    this.#part(".lab-task").hidden = true;
    setText(
      this.#part(".lab-failure > p"),
      place ? _("This lab failed in {place}. {message}", { place, message }) : message,
    );
    this.#line(".lab-failure > pre", source ?? "");
    setText(this.#part(".lab-failure details pre"), details ?? "");
    this.#part(".lab-failure details").hidden = !details;
  }

  showFallbacks(lines: string[]): void {
    this.#line(".lab-fallback", lines.join(" "));
  }

  /** `prompted` frames follow from something that the reader did, and only they are announced. */
  show(frame: Frame, { moving, prompted }: { moving: boolean; prompted: boolean }): void {
    const outputs = this.#outputs(frame.readouts);
    frame.readouts.forEach(({ value }, index) => {
      const output = outputs[index];
      if (output && output.dataset.value !== String(value ?? "")) output.dataset.value = String(value ?? "");
    });
    this.#line(".lab-notice", frame.notice);
    this.#showTask(frame.progress);

    const { readouts, sentence } = frame;
    const write = () => {
      this.#lastReading = performance.now();
      outputs.forEach((output, index) => {
        setText(output, readouts[index]?.text ?? "");
        output.parentElement?.style.setProperty("--letters", String(readouts[index]?.letters));
      });
      setText(this.#part(".lab-sentence"), sentence);
    };
    clearTimeout(this.#lateReading);
    if (!moving || prompted || performance.now() - this.#lastReading > READING_MS) write();
    else this.#lateReading = window.setTimeout(write, READING_MS);

    if (!prompted) return;
    clearTimeout(this.#announcement);
    this.#announcement = window.setTimeout(() => {
      const words = [".lab-notice", ".lab-sentence"].map((selector) => this.#part(selector).textContent);
      setText(this.#part(".lab-announcer"), words.join(" ").trim());
    }, SETTLING_MS);
  }

  #outputs(readings: Reading[]): HTMLOutputElement[] {
    const list = this.#part(".lab-readouts");
    const outputs = [...list.querySelectorAll("output")];
    if (outputs.length === readings.length && outputs.every(({ name }, index) => name === readings[index]?.name)) {
      return outputs;
    }
    const make = (tag: string, properties: object) => Object.assign(document.createElement(tag), properties);
    list.replaceChildren();
    for (const { name, label, unit } of readings) {
      const output = make("output", { name, ariaLive: "off" });
      const entry = list.appendChild(document.createElement("label"));
      entry.append(make("span", { textContent: label }), output, make("small", { textContent: unit }));
    }
    return [...list.querySelectorAll("output")];
  }

  #showTask(progress: Frame["progress"]): void {
    const task = this.#part(".lab-task");
    if (!progress && task.contains(document.activeElement)) this.#keepFocus();
    if (task.hidden !== !progress) task.hidden = !progress;
    if (!progress) return;
    (this.#part(".lab-task progress") as HTMLProgressElement).value = progress[0];
    setText(this.#part(".lab-task span"), progress[1]);
  }

  /** For when the focused button is about to be hidden. */
  #keepFocus(): void {
    this.#root.tabIndex = -1;
    this.#root.focus({ preventScroll: true });
  }

  #line(selector: string, text: string): void {
    const line = this.#part(selector);
    setText(line, text);
    if (line.hidden !== !text) line.hidden = !text;
  }

  #part(selector: string): HTMLElement {
    const found = this.#parts.get(selector) ?? part(this.#root, selector);
    this.#parts.set(selector, found);
    return found;
  }
}
