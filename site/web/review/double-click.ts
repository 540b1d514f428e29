/** A click that checks, reveals or grades puts something new under the pointer. A double click must not act on that. */

const ADVANCES = "[name=check], [name=reveal], [name=grade], [name=ahead]";
/** Not every phone counts a double tap as a double click, so there it is told by its time and place. */
const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };

export function ignoreSecondClicks(root: HTMLElement): void {
  let advance: MouseEvent | undefined;
  let touched = false;

  function isSecond(event: MouseEvent): boolean {
    // A click made by a key has no count.
    if (!advance || event.detail === 0) return false;
    const soon = event.timeStamp - advance.timeStamp < DOUBLE_TAP.milliseconds;
    const near = Math.hypot(event.clientX - advance.clientX, event.clientY - advance.clientY) < DOUBLE_TAP.pixels;
    return event.detail > 1 || (touched && soon && near);
  }

  function filter(event: MouseEvent): void {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const target = event.target as Element;
      advance = event.detail > 0 && root.contains(target) && target.closest(ADVANCES) ? event : undefined;
    }
  }

  // On the document, since a shorter card leaves the pointer over the links below the review.
  document.addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType === "touch"), true);
  document.addEventListener("mousedown", filter, true);
  document.addEventListener("click", filter, true);
}
