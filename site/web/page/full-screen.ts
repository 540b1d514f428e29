/**
 * Gives a lab or a question the whole screen, for a projector.
 *
 * The class `full-screen` does the layout and fills the window. That alone serves where the browser has no full screen
 * to give, as on an iPhone or in a frame without permission.
 */

let scrolled = 0;

function shown(): HTMLElement | null {
  return document.querySelector(".full-screen");
}

function enter(subject: HTMLElement): void {
  scrolled = scrollY;
  subject.classList.add("full-screen");
  if (document.fullscreenEnabled) subject.requestFullscreen().catch(() => {});
}

function leave(): void {
  // The browser's own exit comes back here, once the window has its old size and can be scrolled to the old place.
  if (document.fullscreenElement) return void document.exitFullscreen();
  const subject = shown();
  if (!subject) return;
  subject.classList.remove("full-screen");
  scrollTo({ top: scrolled, behavior: "instant" });
  subject.querySelector<HTMLElement>("[name=full-screen]")?.focus({ preventScroll: true });
}

export function startFullScreen(): void {
  document.addEventListener("click", ({ target }) => {
    const subject = (target as Element).closest("[name=full-screen]")?.closest<HTMLElement>("[data-lab], [data-quiz]");
    if (subject && shown()) leave();
    else if (subject) enter(subject);
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && shown() && leave());
}
