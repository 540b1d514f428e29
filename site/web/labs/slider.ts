/**
 * A slider with a box to type in.
 *
 * The native input always holds the real value, for scripts and assistive technology. Its thumb is drawn by CSS and
 * moved from here, because a native thumb has no logarithmic scale and does not land on round numbers.
 */

import type { Field } from "./controls";
import { clamp, part } from "./dom";
import type { Value } from "./protocol";

const THUMB_RADIUS = 9;
/** A finger has to go this far sideways, and less far up or down, before it drags. */
const TOUCH_SLOP = 4;
/** On a slider of bytes, a power of two catches a finger or a mouse that comes within this many pixels. */
const PULL = { touch: 8, other: 3 };
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

export function slider(root: HTMLElement, change: (value: Value) => void): Field {
  const range = part<HTMLInputElement>(root, "[type=range]");
  const box = part<HTMLInputElement>(root, "[type=number]");
  const track = part(root, ".lab-track");
  const [minimum, maximum, step] = [Number(range.min), Number(range.max), Number(root.dataset.step)];
  const log = "log" in root.dataset;
  const scale = log ? Math.log : Number;
  let typing = false;
  /** The value under the pointer, during a drag. */
  let dragged: string | undefined;

  /** The distance between round numbers near a value. */
  function grain(value: number): number {
    const least = log ? 10 ** Math.floor(Math.log10(value) - 1) : (maximum - minimum) / 256;
    if (least <= step) return step;
    const decade = 10 ** Math.floor(Math.log10(least));
    const round = decade * ([1, 2, 5].find((factor) => factor * decade >= least * 0.999) ?? 10);
    // A step of 4 or 16 means bytes, where the round numbers are powers of two.
    return step && round % step ? step * 2 ** Math.round(Math.log2(round / step)) : round;
  }

  function positionOf(value: number): number {
    return (scale(value) - scale(minimum)) / (scale(maximum) - scale(minimum));
  }

  function paint(value: number): void {
    track.style.setProperty("--position", positionOf(value).toFixed(4));
    if (!typing && box.value !== String(value)) box.value = String(value);
  }

  function moveTo(rough: number, size: number): void {
    const rounded = Number((Math.round(rough / size) * size).toPrecision(12));
    const value = clamp(rough <= minimum || rough >= maximum ? rough : rounded, minimum, maximum);
    if (value === range.valueAsNumber) return;
    range.value = String(value);
    range.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function drag({ clientX, pointerType }: PointerEvent): void {
    const { left, width } = track.getBoundingClientRect();
    const length = width - 2 * THUMB_RADIUS;
    const position = (clientX - left - THUMB_RADIUS) / length;
    const value = log ? minimum * (maximum / minimum) ** position : minimum + (maximum - minimum) * position;
    const power = 2 ** Math.round(Math.log2(value));
    const near = Math.abs(positionOf(power) - position) * length <= (pointerType === "touch" ? PULL.touch : PULL.other);
    if ("bytes" in root.dataset && near && power % step === 0) moveTo(power, power);
    else moveTo(value, grain(value));
    dragged = range.value;
  }

  // The window follows the drag, so it goes on even if pointer capture is lost.
  let following = new AbortController();
  range.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    range.focus({ preventScroll: true });
    range.setPointerCapture(down.pointerId);
    following.abort();
    following = new AbortController();
    const { signal } = following;
    // A finger may only be passing through on its way down the page.
    let sliding = down.pointerType !== "touch";
    const follow = (event: PointerEvent) => {
      if (event.pointerId !== down.pointerId) return;
      sliding ||= Math.abs(event.clientX - down.clientX) > Math.max(TOUCH_SLOP, Math.abs(event.clientY - down.clientY));
      if (event.type === "pointerup" || (event.type === "pointermove" && event.buttons && sliding)) drag(event);
      if (event.type === "pointermove") return;
      following.abort();
      setTimeout(() => {
        if (following.signal === signal) dragged = undefined;
      });
    };
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const)
      addEventListener(type, follow, { signal });
    dragged = range.value;
    if (sliding) drag(down);
  });
  range.addEventListener("mousedown", (event) => event.preventDefault());
  range.addEventListener("keydown", (event) => {
    const steps = KEY_STEPS[event.key];
    if (!steps || event.altKey || event.metaKey) return;
    event.preventDefault();
    const size = grain(range.valueAsNumber * (steps < 0 ? 0.999 : 1.001));
    moveTo(range.valueAsNumber + steps * size, size);
  });
  for (const type of ["input", "change"]) {
    range.addEventListener(type, (event) => {
      // Some browsers move their own hidden thumb as well, on a linear scale.
      if (event.isTrusted && dragged !== undefined) range.value = dragged;
      typing = false;
      paint(range.valueAsNumber);
      change(range.valueAsNumber);
    });
  }

  // Half-typed numbers are out of range all the time, so only a finished one is clamped or refused.
  box.addEventListener("input", () => {
    typing = true;
    if (box.value && box.validity.valid && (!step || box.valueAsNumber % step === 0)) change(box.valueAsNumber);
  });
  box.addEventListener("change", () => {
    typing = false;
    change(box.value);
  });
  box.addEventListener("blur", () => {
    if (typing) box.dispatchEvent(new Event("change"));
  });

  return {
    inputs: [range, box],
    edited: () => (range.valueAsNumber === Number(range.defaultValue) ? undefined : range.valueAsNumber),
    show(value) {
      if (range.valueAsNumber !== value) range.value = String(value);
      paint(Number(value));
    },
  };
}
