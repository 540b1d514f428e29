/** What every page shows of the learner's progress: the due count, marks in lesson lists, and where to continue. */

import { _ } from "../page/words";
import { dueCards, MINUTE } from "./cards";
import { create } from "./elements";
import { loadOutline, type Outline, standing, whereToContinue } from "./outline";
import { progress } from "./store";
import { adoptCodeSetAside } from "./work";

function showDueCount(outline: Outline): void {
  const due = dueCards(outline).length;
  for (const badge of document.querySelectorAll<HTMLElement>("[data-due-count]")) {
    badge.dataset.dueCount = String(due);
    badge.replaceChildren(String(due), create("span", { className: "visually-hidden" }, ` ${_("due")}`));
    badge.hidden = due === 0;
  }
}

function markLessons(outline: Outline): void {
  const standings = new Map(outline.map((page) => [page.lesson, standing(page)]));
  for (const item of document.querySelectorAll<HTMLElement>("[data-lesson-item]")) {
    const lesson = standings.get(item.dataset.lessonItem ?? "");
    item.querySelector("[data-progress-words]")?.remove();
    delete item.dataset.progress;
    if (!lesson?.started) continue;
    item.dataset.progress = lesson.finishedAt === undefined ? "started" : "finished";
    const words = create("span", { className: "visually-hidden" }, ` (${item.dataset.progress})`);
    words.dataset.progressWords = "";
    (item.querySelector("a") ?? item).append(words);
  }
}

function pointOnwards(outline: Outline): void {
  const next = whereToContinue(outline);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-continue]")) {
    link.href = next?.url ?? outline[0]?.url ?? link.href;
    link.textContent = next?.label ?? _("Read the course again");
  }
}

/** Once there is work to lose. The warning follows a page's last task, and stays on the progress page. */
async function secureStorage(): Promise<void> {
  const own = document.querySelector<HTMLElement>("[data-persistence]");
  const tasks = [...document.querySelectorAll("[data-quiz], [data-exercise], [data-review]")];
  const place = own ?? tasks.at(-1)?.closest("article.prose > *");
  if (!place || progress.troubles().includes("blocked")) return;
  await (await import("./persistence")).askToKeepStorage(place, !own);
}

let noticed = false;
let marked = false;

async function refresh(): Promise<void> {
  noticed ||= progress.troubles().length > 0;
  if (noticed) (await import("./notice")).showNotices();
  // A first-time reader has nothing to mark, and is spared the outline's download.
  if (!marked) {
    marked = (["answer", "draft", "result", "history", "reviews"] as const).some((kind) => progress.all(kind).size > 0);
    if (!marked) return;
    // Without a connection the next page asks instead.
    secureStorage().catch(() => {});
  }
  // Without a connection the marks wait for the next refresh; the lesson itself is unaffected.
  const outline = await loadOutline().catch(() => undefined);
  if (!outline) return;
  showDueCount(outline);
  markLessons(outline);
  pointOnwards(outline);
}

export async function startProgress(): Promise<void> {
  adoptCodeSetAside();
  progress.subscribeToBatches(refresh);
  setInterval(refresh, MINUTE);
  document.addEventListener("visibilitychange", refresh);
  const root = document.querySelector<HTMLElement>("[data-progress-page]");
  await Promise.all([refresh(), root && import("./page").then(({ startProgressPage }) => startProgressPage(root))]);
}
