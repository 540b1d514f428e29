"""Marks a saved answer against today's question, which its author may have edited since."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from chunkwise.course.model import Quiz
from chunkwise.course.quiz import normalise_text
from chunkwise.homework.hand_in import Answer, Key, printable
from chunkwise.homework.typed import matching_option
from chunkwise.render.quiz import question_key

_LONGEST_TYPED = 500
"""What the page's field takes."""


@dataclass(frozen=True)
class Mark:
    right: bool
    given: str
    """The answer in words."""
    slips: tuple[str, ...] = ()
    """What was wrong with it, in words that are the same for everyone who made that slip."""


class Marker:
    """Marks answers to one question."""

    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._key = Key.model_validate(question_key(quiz))
        self._texts = [option.content.text or f"Option {place + 1}" for place, option in enumerate(quiz.options)]

    @property
    def solution(self) -> list[str]:
        """The right options, the steps in their order, or the first accepted value."""
        right = [text for text, option in zip(self._texts, self._quiz.options, strict=True) if option.correct]
        return right if self._key.options else right[:1]

    def mark(self, answer: Answer) -> Mark | None:
        """None when the question has changed so much that the answer says nothing about it."""
        if (answer.key.type, answer.key.rev) != (self._key.type, self._key.rev):
            return None
        if isinstance(answer.given, str):
            return self._mark_typed(answer.given[:_LONGEST_TYPED])
        return (self._mark_order if self._key.type == "order" else self._mark_choice)(answer.key, answer.given)

    def _mark_typed(self, typed: str) -> Mark:
        option = matching_option(self._quiz, typed)
        if option and option.correct:
            return Mark(True, printable(typed))
        return Mark(False, printable(typed), (option.content.text if option else printable(normalise_text(typed)),))

    def _mark_choice(self, then: Key, given: list[int]) -> Mark | None:
        moves = _follow_options(then, self._key)
        chosen = sorted(moves[place] for place in given if place in moves)
        gone = ["An option that is no longer offered" for place in given if place not in (*moves, *then.right)][:1]
        if not chosen and not gone:
            return None
        slips = [self._texts[place] for place in chosen if place not in self._key.right] + gone
        if self._quiz.kind == "multiple":
            slips += [f"Left out: {self._texts[place]}" for place in self._key.right if place not in chosen]
        return Mark(not slips, "; ".join([*(self._texts[place] for place in chosen), *gone]), tuple(slips))

    def _mark_order(self, then: Key, given: list[int]) -> Mark | None:
        now = self._key
        moves = _follow_options(then, now)
        if not len(given) == len(then.options) == len(moves) == len(now.options):
            return None
        steps = [moves[place] for place in given]
        words = f"The steps in the order {', '.join(str(place + 1) for place in steps)}"
        right = [now.options[place] for place in steps] == now.options
        return Mark(right, words, () if right else (words,))


def _follow_options(then: Key, now: Key) -> dict[int, int]:
    """Where each option of `then` is in `now`: found by its text, else by its place, else by elimination.

    `site/web/progress/keys.ts` follows them in the same way.
    """
    if then.options == now.options:
        return {place: place for place in range(len(now.options))}
    moves: dict[int, int] = {}
    lost, free = list(range(len(then.options))), list(range(len(now.options)))

    def pair(matches: Callable[[int, int], bool]) -> None:
        for old in lost.copy():
            if (new := next((place for place in free if matches(old, place)), None)) is not None:
                moves[old] = new
                lost.remove(old)
                free.remove(new)

    def same_text(old: int, new: int) -> bool:
        return then.options[old] == now.options[new]

    def same_verdict(old: int, new: int) -> bool:
        return (old in then.right) == (new in now.right)

    pair(lambda old, new: old == new and same_text(old, new))
    pair(same_text)
    pair(lambda old, new: old == new and same_verdict(old, new))
    if len(lost) == len(free):
        pair(same_verdict)
    return moves
