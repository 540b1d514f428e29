/** The course as `render/practice.py` describes it, and how far the learner has come through it. */

import { pageUrl } from "../page/config";
import { _ } from "../page/words";
import { downloadJson } from "../runtime/network";
import { standingAnswer } from "./keys";
import type { Key } from "./records";
import { progress } from "./store";
import { editorIds, isPassed } from "./work";

export interface Topic {
  title: string;
  page: string;
  url: string;
}

/** A lesson, or another page that has questions. */
export interface OutlinePage {
  lesson: string | null;
  title: string;
  url: string;
  questions: { id: string; key: Key; topic: Topic }[];
  exercises: string[];
  terms: string[];
}

export type Outline = OutlinePage[];

export async function fetchJson<T>(path: string): Promise<T> {
  return JSON.parse(await downloadJson(path, pageUrl(path), "no-cache"));
}

let outline: Promise<Outline> | undefined;

/** Fetches the outline once, or again after a failure. */
export function loadOutline(): Promise<Outline> {
  outline ??= fetchJson<Outline>("progress/outline.json").catch((error) => {
    outline = undefined;
    throw error;
  });
  return outline;
}

export function standing(page: OutlinePage) {
  const answers = page.questions.map(({ id, key }) => standingAnswer(id, key));
  const given = answers.filter((answer) => answer !== undefined);
  const work = page.exercises
    .flatMap(editorIds)
    .flatMap((id) => progress.get("result", id) ?? progress.get("draft", id) ?? progress.get("history", id) ?? []);
  return {
    /** One for each question, undefined where it is unanswered. */
    answers,
    answered: given.length,
    right: given.filter((answer) => answer.right).length,
    passed: page.exercises.filter(isPassed).length,
    started: given.length + work.length > 0,
    finishedAt:
      given.length > 0 && given.length === answers.length ? Math.max(...given.map(({ at }) => at)) : undefined,
    activeAt: Math.max(0, ...[...given, ...work].map(({ at }) => at)),
  };
}

/** The lesson last worked on if it is unfinished, else the next one that is. Undefined once all are finished. */
export function whereToContinue(outline: Outline): { label: string; url: string } | undefined {
  const lessons = outline.filter((page) => page.lesson !== null).map((page) => ({ page, ...standing(page) }));
  const activeAt = Math.max(...lessons.map((lesson) => lesson.activeAt));
  const latest = lessons.findIndex((lesson) => lesson.activeAt === activeAt);
  // A lesson without questions is never finished, so it is offered only on the way forward.
  const earlier = lessons.slice(0, latest).filter((lesson) => lesson.answers.length > 0);
  const next = [...lessons.slice(latest), ...earlier].find((lesson) => lesson.finishedAt === undefined);
  if (!next) return undefined;
  const question = next.answered > 0 ? next.page.questions[next.answers.indexOf(undefined)] : undefined;
  return {
    label: `${activeAt > 0 ? _("Continue") : _("Start")}: ${next.page.title}`,
    url: next.page.url + (question ? `#quiz-${question.id}` : ""),
  };
}
