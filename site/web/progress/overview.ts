/** Draws the progress page's totals, lessons and weakest topics. */

import { _, ngettext } from "../page/words";
import { collectCards, dueCards } from "./cards";
import { create, part } from "./elements";
import { type Outline, type OutlinePage, standing, type Topic } from "./outline";

const TOPICS_SHOWN = 5;
/** Only a question's latest attempts count, so a topic leaves the list once it has been learned. */
const RECENT_ATTEMPTS = 3;

function drawTotals(root: HTMLElement, outline: Outline): void {
  const lessons = outline.filter((page) => page.lesson !== null).map((page) => ({ page, ...standing(page) }));
  const sum = (count: (lesson: (typeof lessons)[number]) => number) =>
    lessons.reduce((total, lesson) => total + count(lesson), 0);
  const show = (name: string, count: number, outOf?: number) =>
    part(root, `[data-total=${name}]`).replaceChildren(
      String(count),
      outOf ? create("small", {}, ` ${_("of {total}", { total: outOf })}`) : "",
    );
  const finished = sum((lesson) => Number(lesson.finishedAt !== undefined));
  const finishable = sum((lesson) => Number(lesson.answers.length > 0));
  const right = sum((lesson) => lesson.right);
  const answered = sum((lesson) => lesson.answered);
  const passed = sum((lesson) => lesson.passed);
  const exercises = sum((lesson) => lesson.page.exercises.length);
  const due = dueCards(outline).length;
  show("lessons", finished, finishable);
  show("right", right, answered);
  show("exercises", passed, exercises);
  show("due", due);
  part(root, "[data-review-link]").hidden = due === 0;
}

function drawLesson(row: HTMLElement, page: OutlinePage): void {
  const { answers, answered, right, passed, started, finishedAt } = standing(page);
  const finished = finishedAt !== undefined;
  row.dataset.progress = finished ? "finished" : started ? "started" : "new";
  const marks = answers.map((answer) => create("i", { className: answer ? (answer.right ? "right" : "wrong") : "" }));
  part(row, "[data-marks]").replaceChildren(...marks);
  const words = [
    finished && _("Finished"),
    answers.length === 0 && _("No questions"),
    answers.length > 0 &&
      !finished &&
      ngettext("{answered} of {count} question answered", "{answered} of {count} questions answered", answers.length, {
        answered,
      }),
    answered > 0 && _("{right} of {answered} right", { right, answered }),
    page.exercises.length > 0 &&
      ngettext("{passed} of {count} exercise passed", "{passed} of {count} exercises passed", page.exercises.length, {
        passed,
      }),
  ];
  part(row, "[data-words]").textContent = words.filter(Boolean).join(" · ");
  part(row, "button").hidden = !started;
}

function drawTopics(root: HTMLElement, outline: Outline): void {
  const topics = new Map<string, Topic & { attempts: number; misses: number }>();
  for (const card of collectCards(outline)) {
    if (!card.id.startsWith("quiz/")) continue;
    const topic = topics.get(card.topic.url) ?? { ...card.topic, attempts: 0, misses: 0 };
    const recent = card.history.slice(-RECENT_ATTEMPTS);
    topic.attempts += recent.length;
    topic.misses += recent.filter(({ grade }) => grade === 1).length;
    topics.set(topic.url, topic);
  }
  const items = [...topics.values()]
    .filter(({ misses }) => misses > 0)
    .sort((one, other) => other.misses / other.attempts - one.misses / one.attempts || other.misses - one.misses)
    .slice(0, TOPICS_SHOWN)
    .map(({ title, page, url, attempts, misses }) => {
      const words =
        (title === page ? "" : `${page} · `) +
        ngettext("Missed {misses} of {count} recent attempt", "Missed {misses} of {count} recent attempts", attempts, {
          misses,
        });
      return create("li", {}, create("a", { href: url }, title), create("span", { className: "muted" }, words));
    });
  part(root, "[data-topics]").replaceChildren(...items);
  part(root, "[data-topics]").hidden = items.length === 0;
  part(root, "[data-no-topics]").hidden = items.length > 0;
}

export function drawOverview(root: HTMLElement, outline: Outline): void {
  drawTotals(root, outline);
  drawTopics(root, outline);
  for (const page of outline) {
    const row = root.querySelector<HTMLElement>(`[data-lesson-row="${CSS.escape(page.lesson ?? "")}"]`);
    if (row) drawLesson(row, page);
  }
}
