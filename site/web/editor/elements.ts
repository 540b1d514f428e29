/** Finding and making elements. Text is only ever added as text. */

export function find<T extends HTMLElement = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The editor's markup has no ${selector}.`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Messages mark code with backticks. */
export function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? make("code", "", piece) : piece));
}
