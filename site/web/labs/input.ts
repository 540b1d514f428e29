/** Pointer and key input on a lab's picture. */

import { part } from "./dom";
import type { LabEvent } from "./protocol";

type Send = (event: LabEvent) => void;

/** By position on the keyboard, so that WASD is a cluster on every layout. */
const NAMED_KEYS: Record<string, string> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  Space: "space",
};

function clickable(target: EventTarget | null): string | undefined {
  return (target as Element).closest<SVGElement>("[role=button][data-key]")?.dataset.key;
}

/** Clicks on keyed shapes, and drags in named areas. */
export function listenToPicture(stage: HTMLElement, send: Send): void {
  const areas = () => [...stage.querySelectorAll<SVGRectElement>("[data-area]")];
  let dragged: { name: string | undefined; pointer: number } | undefined;

  function areaAt({ clientX, clientY, target }: Touch | PointerEvent): SVGRectElement | undefined {
    if (clickable(target) !== undefined) return undefined;
    return areas().findLast((area) => {
      const { left, right, top, bottom } = area.getBoundingClientRect();
      return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom && right > left;
    });
  }

  function report(point: "down" | "move" | "up", event: PointerEvent): void {
    const area = areas().find(({ dataset }) => dataset.area === dragged?.name);
    if (!area || event.pointerId !== dragged?.pointer) return;
    const { left, top, width } = area.getBoundingClientRect();
    const scale = area.width.baseVal.value / width;
    send({ point, area: dragged.name ?? "", x: (event.clientX - left) * scale, y: (event.clientY - top) * scale });
    if (point === "up") dragged = undefined;
  }

  stage.addEventListener("pointerdown", (event) => {
    const area = event.isPrimary && event.button === 0 ? areaAt(event) : undefined;
    if (!area) return;
    dragged = { name: area.dataset.area, pointer: event.pointerId };
    stage.setPointerCapture(event.pointerId);
    report("down", event);
  });
  stage.addEventListener("pointermove", (event) => dragged && report("move", event));
  stage.addEventListener("pointerup", (event) => report("up", event));
  stage.addEventListener("pointercancel", (event) => report("up", event));
  // CSS touch-action has no effect inside an SVG, and the rest of the picture has to scroll the page.
  stage.addEventListener(
    "touchstart",
    (event) => {
      const touch = event.touches[0];
      if (touch && event.cancelable && areaAt(touch)) event.preventDefault();
    },
    { passive: false },
  );

  function choose(event: Event): void {
    const key = clickable(event.target);
    if (key === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    send({ click: key });
  }
  stage.addEventListener("click", choose);
  stage.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && choose(event));
}

/** Whether the focused element has its own use for this key. */
function claims(target: Element, code: string): boolean {
  if (target.matches("textarea, select, [type=number], [type=text], dialog *, .picture-html *")) return true;
  if (target.matches("[type=range], [role=tab]")) return code.startsWith("Arrow");
  return code === "Space" && target.matches("button:not([data-hold]), input, summary");
}

/**
 * A control that was clicked or dragged would keep the keys, so that an arrow moved a slider instead of the player.
 * This hands them back to the picture. Whoever works the controls by keyboard keeps their place.
 */
function returnKeysToPicture(root: HTMLElement): void {
  let byPointer = false;
  const handBack = () => setTimeout(() => part(root, ".lab-stage").focus({ preventScroll: true }));
  root.addEventListener("pointerdown", () => (byPointer = true));
  root.addEventListener("keydown", ({ key, target }) => {
    if (byPointer && key === "Enter" && (target as Element).matches("[type=number], [type=text]")) handBack();
    if (key === "Tab") byPointer = false;
  });
  root.addEventListener("click", ({ target, detail }) => {
    if (detail && (target as Element).closest("button, .lab-checkbox, [type=range]")) handBack();
  });
  root.addEventListener("change", ({ target }) => byPointer && target instanceof HTMLSelectElement && handBack());
}

/** Held keys, from the keyboard while focus is in the lab, and from the on-screen pad. */
export function listenForKeys(root: HTMLElement, keys: string[], send: Send): void {
  if (keys.length === 0) return;
  returnKeysToPicture(root);
  const pad = [...root.querySelectorAll<HTMLElement>("[data-hold]")];
  /** Each key or finger that is down, and the lab's key that it holds. */
  const holders = new Map<string | number, string>();

  function publish(): void {
    const hold = [...new Set(holders.values())];
    for (const button of pad) button.classList.toggle("primary", hold.includes(button.dataset.hold ?? ""));
    send({ hold });
  }
  function press(holder: string | number, key: string): void {
    if (holders.has(holder)) return;
    holders.set(holder, key);
    publish();
  }
  function release(holder: string | number): void {
    if (holders.delete(holder)) publish();
  }

  root.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || claims(target, event.code)) return;
    const own = event.code === "Enter" || event.code === "Space" ? target.dataset.hold : undefined;
    const key = [own, event.key.toLowerCase(), NAMED_KEYS[event.code]].find((name) => name && keys.includes(name));
    if (!key) return;
    event.preventDefault();
    press(event.code, key);
  });
  root.addEventListener("keyup", (event) => release(event.code));
  root.addEventListener("focusout", () => {
    for (const holder of holders.keys()) if (typeof holder === "string") release(holder);
  });
  for (const button of pad) {
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      press(event.pointerId, button.dataset.hold ?? "");
    });
    button.addEventListener("lostpointercapture", (event) => release(event.pointerId));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
