/** The review page: deals the cards that are due until none is left. */

import { _, ngettext } from "../page/words";
import { type Card, collectCards, MINUTE } from "../progress/cards";
import { part } from "../progress/elements";
import { fetchJson, loadOutline, type Outline } from "../progress/outline";
import { progress } from "../progress/store";
import { describeWait, handleKey, reviewCard } from "./card";
import { ignoreSecondClicks } from "./double-click";

const CARDS_AHEAD = 10;

/** Each card's HTML by its ID. */
type Deck = Record<string, string>;

/** Resolves when the learner asks to practise ahead (true), or when it is time to look for due cards again. */
function rest(root: HTMLElement, cards: Card[], reviewed: number): Promise<boolean> {
  const panel = part(root, "[data-review-rest]");
  const ahead = part(panel, "[name=ahead]");
  const [next] = cards;
  part(panel, "h2").textContent = !next
    ? _("Nothing to review yet")
    : reviewed > 0
      ? _("Done for now")
      : _("Nothing is due");
  part(panel, "p").textContent = next
    ? ngettext(
        "Your deck has {count} card. The next is due {when}.",
        "Your deck has {count} cards. The next is due {when}.",
        cards.length,
        { when: describeWait(next.due - Date.now()) },
      )
    : _("Answer the questions in a lesson, and they will come back here.");
  ahead.hidden = !next;
  return new Promise((resolve) => {
    const wake = (practise: boolean) => {
      clearTimeout(timer);
      unsubscribe();
      resolve(practise);
    };
    const timer = setTimeout(() => wake(false), MINUTE);
    const unsubscribe = progress.subscribe(() => wake(false));
    ahead.onclick = () => wake(true);
  });
}

async function deal(root: HTMLElement, outline: Outline, deck: Deck): Promise<never> {
  const meter = part<HTMLProgressElement>(root, "[data-review-meter]");
  const inDeck = (card: Card) => card.id in deck;
  const ahead = new Set<string>();
  let previous: Card | undefined;
  let reviewed = 0;
  for (;;) {
    const cards = collectCards(outline).filter(inDeck);
    const waiting = cards.filter(({ id, due }) => due <= Date.now() || ahead.has(id));
    // The longest overdue comes first, but never two from one lesson in a row while there is a choice.
    const card = waiting.find(({ page }) => page !== previous?.page) ?? waiting[0];
    const takeFocus = root.contains(document.activeElement) || document.activeElement === document.body;
    const wasDealing = root.dataset.review === "card";

    root.dataset.review = card ? "card" : "rest";
    for (const name of ["card", "keys", "meter"]) part(root, `[data-review-${name}]`).hidden = !card;
    part(root, "[data-review-rest]").hidden = Boolean(card);
    part(root, "[data-review-status]").textContent = [
      card && ngettext("{count} card to go", "{count} cards to go", waiting.length),
      reviewed > 0 && _("{count} reviewed", { count: reviewed }),
    ]
      .filter(Boolean)
      .join(" · ");

    if (card) {
      meter.max = reviewed + waiting.length;
      meter.value = reviewed;
      await reviewCard(root, card, deck[card.id] ?? "", takeFocus);
      ahead.delete(card.id);
      previous = card;
      reviewed += 1;
    } else {
      for (const name of ["card", "grades"]) part(root, `[data-review-${name}]`).replaceChildren();
      for (const name of ["grades", "source"]) part(root, `[data-review-${name}]`).hidden = true;
      const resting = rest(root, cards, reviewed);
      if (wasDealing) part(root, "[data-review-rest] h2").focus();
      if (await resting) for (const { id } of cards.slice(0, CARDS_AHEAD)) ahead.add(id);
    }
  }
}

export async function startReview(): Promise<void> {
  const root = part(document, "[data-review]");
  root.addEventListener("keydown", (event) => handleKey(root, event));
  ignoreSecondClicks(root);
  const loaded = await Promise.all([loadOutline(), fetchJson<Deck>("review/deck.json")]).catch(() => undefined);
  if (loaded) return deal(root, ...loaded);
  part(root, "[data-review-status]").textContent = _(
    "The cards could not be loaded. Check your connection and reload.",
  );
}
