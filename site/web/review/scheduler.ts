/** FSRS. Only the reviews are stored; a card's memory state is worked out from them, so two devices' logs can merge. */

import { createEmptyCard, fsrs, type Card as MemoryState } from "ts-fsrs";
import { type Card, MINUTE } from "../progress/cards";
import type { Grade, Review } from "../progress/records";
import { progress } from "../progress/store";

const scheduler = fsrs({ learning_steps: ["10m"], relearning_steps: ["10m"], enable_fuzz: false });

/**
 * The scheduler counts the days between reviews by UTC's calendar, so it is given the learner's clock as if that were
 * UTC. It refuses a time before the last review, which the end of summer time could otherwise give.
 */
function onOwnClock(at: number, state?: MemoryState): number {
  return Math.max(at - new Date(at).getTimezoneOffset() * MINUTE, state?.last_review?.getTime() ?? -Infinity);
}

/** The review that each grade would add to the card now. */
export function forecast(card: Card): (grade: Grade) => Review {
  // A clock that was put back must not reorder the history.
  const at = Math.max(Date.now(), (card.history.at(-1)?.at ?? 0) + 1);
  const state = card.history.reduce<MemoryState>(
    (before, review) => scheduler.next(before, onOwnClock(review.at, before), review.grade).card,
    createEmptyCard(onOwnClock(card.history[0]?.at ?? at)),
  );
  const now = onOwnClock(at, state);
  return (grade) => ({ at, grade, due: at + scheduler.next(state, now, grade).card.due.getTime() - now });
}

/** Adds a review to a card's log, in place of one from the same moment. */
export function saveReview(card: Card, review: Review): void {
  const others = progress.get("reviews", card.id)?.log.filter(({ at }) => at !== review.at) ?? [];
  progress.set("reviews", card.id, { log: [...others, review].sort((one, other) => one.at - other.at) });
}
