/** Connects a lab's native controls to its Python, in both directions. */

import { tabList } from "../page/tabs";
import { part } from "./dom";
import type { LabEvent, Value } from "./protocol";
import { slider } from "./slider";
import { textArea } from "./text";

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;
type Change = (value: Value) => void;

export interface Field {
  inputs: Input[];
  /** What the reader made of the control before this script ran, if anything. */
  edited(): Value | undefined;
  show(value: Value): void;
}

function checkbox(root: HTMLElement, change: Change): Field {
  const input = part<HTMLInputElement>(root, "input");
  input.addEventListener("change", () => change(input.checked));
  return {
    inputs: [input],
    edited: () => (input.checked === input.defaultChecked ? undefined : input.checked),
    show(value) {
      input.checked = Boolean(value);
    },
  };
}

function tabs(root: HTMLElement, change: Change): Field {
  const inputs = [...root.querySelectorAll("button")];
  const mark = tabList(inputs, (index) => change(inputs[index]?.value ?? ""));
  let shown: Value | undefined;
  const show = (value: Value) => {
    if (value !== shown) mark(inputs.findIndex((tab) => tab.value === value));
    shown = value;
  };
  root.addEventListener("click", () => (shown = undefined));
  show(part<HTMLButtonElement>(root, "[aria-selected=true]").value);
  return { inputs, edited: () => undefined, show };
}

function select(root: HTMLElement, change: Change): Field {
  const input = part<HTMLSelectElement>(root, "select");
  input.addEventListener("change", () => change(input.value));
  let shown: Value | undefined;
  return {
    inputs: [input],
    edited: () => (input.selectedOptions[0]?.defaultSelected ? undefined : input.value),
    show(value) {
      // In Firefox an open list changes `value` as the pointer passes over it, and must not be reset meanwhile.
      if (input.value !== value && (value !== shown || !input.matches(":is(:open)"))) input.value = String(value);
      shown = value;
    },
  };
}

export class Controls {
  readonly #fields = new Map<string, Field>();
  readonly #buttons: HTMLButtonElement[];

  /** Text given in `settings` wins over a saved draft. */
  constructor(root: HTMLElement, settings: Record<string, Value>, send: (event: LabEvent) => void) {
    for (const element of root.querySelectorAll<HTMLElement>("[data-control]")) {
      const { name } = part<Input>(element, "input, select, textarea, [role=tab]");
      const change = (value: Value) => send({ set: { [name]: value } });
      const make = { slider, checkbox, select, tabs }[element.dataset.control ?? ""];
      const field = make ? make(element, change) : textArea(element, change, settings);
      this.#fields.set(name, field);
      const edited = field.edited();
      if (edited !== undefined) change(edited);
    }
    this.#buttons = [...root.querySelectorAll<HTMLButtonElement>("[data-press]")];
    for (const button of this.#buttons) button.addEventListener("click", () => send({ press: button.name }));
  }

  /** The text areas that the reader has edited. */
  get typed(): Record<string, Value> {
    const areas = [...this.#fields].filter(([, { inputs }]) => inputs[0] instanceof HTMLTextAreaElement);
    return Object.fromEntries(areas.map(([name, field]) => [name, field.edited() ?? ""]).filter(([, text]) => text));
  }

  /** A control with a `pending` change keeps what the reader gave it, as the frame is older than that. */
  show(values: Record<string, Value>, disabled: string[], pending: Record<string, Value>): void {
    const enable = (input: Input, name: string) => input.toggleAttribute("disabled", disabled.includes(name));
    for (const [name, field] of this.#fields) {
      const value = values[name];
      if (value !== undefined && !(name in pending)) field.show(value);
      for (const input of field.inputs) enable(input, name);
    }
    for (const button of this.#buttons) enable(button, button.name);
  }
}
