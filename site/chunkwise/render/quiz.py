"""A question as HTML, and the key by which a saved answer is matched to it after the author's edits."""

from __future__ import annotations

import hashlib
import random
from typing import TYPE_CHECKING

from markupsafe import Markup

from chunkwise.course.model import Option, Quiz

if TYPE_CHECKING:
    from chunkwise.render.context import RenderContext

__all__ = ["question_key", "render_quiz", "shown_options"]


def render_quiz(quiz: Quiz, context: RenderContext) -> Markup:
    """The question's card, which holds its reasons too, hidden until it is answered."""
    return context.template(
        "quiz.html",
        quiz=quiz,
        key=question_key(quiz),
        options=shown_options(quiz),
    )


def question_key(quiz: Quiz) -> dict[str, object]:
    """The `key` of docs/progress-format.md. Learners have these stored, so the hashes must never change."""
    if quiz.kind in ("number", "text"):
        margin = f"±{float(quiz.tolerance)}" if quiz.kind == "number" and quiz.tolerance else ""
        accepted = sorted({f"{option.value}{margin}" for option in quiz.options if option.correct})
        return {"type": quiz.kind, "rev": quiz.rev, "options": [], "right": [], "accepted": accepted}
    return {
        "type": "order" if quiz.kind == "order" else "choice",
        "rev": quiz.rev,
        "options": [_fingerprint(option) for option in quiz.options],
        "right": [place for place, option in enumerate(quiz.options) if option.correct],
        "accepted": [],
    }


def shown_options(quiz: Quiz) -> list[tuple[int, Option]]:
    """Each option with its place in the source. An ordering is shuffled, the same way each time, and never right."""
    shown = list(enumerate(quiz.options))
    if quiz.kind == "order":
        random.Random(quiz.id).shuffle(shown)
        if [_fingerprint(option) for _, option in shown] == [_fingerprint(option) for option in quiz.options]:
            shown = shown[1:] + shown[:1]
    return shown


def _fingerprint(option: Option) -> str:
    # Pictures may be all that tells two options apart.
    children = [child for token in option.content.tokens for child in token.children or ()]
    pictures = [str(child.attrs.get("src")) for child in children if child.type == "image"]
    return hashlib.sha256(" ".join([*option.content.text.split(), *pictures]).encode()).hexdigest()[:8]
