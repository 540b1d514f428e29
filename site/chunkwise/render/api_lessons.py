"""Which lesson teaches each type and member of the C# library, judged by the names in the lessons' code and prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from chunkwise.course.model import Lesson
from chunkwise.render.api_library import ApiType

_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")
_COMMENT_OR_STRING = re.compile(r'//.*|"[^"\n]*"')
_PROSE_WEIGHT = 3
"""A name that the prose mentions is being explained. One that only the code has is merely in use."""


class Teachers:
    def __init__(self, lessons: Sequence[Lesson], types: Sequence[ApiType]) -> None:
        self._lessons = lessons
        self._owners = Counter(name for each in types for name in each.named_members)
        self._namesakes = Counter(each.name for each in types)
        self._scores: dict[str, dict[int, int]] = {}
        for index, lesson in enumerate(lessons):
            for name, score in _mentions(lesson).items():
                self._scores.setdefault(name, {})[index] = score

    def of_type(self, type_: ApiType) -> Lesson | None:
        scores = self._scores.get(type_.name) or self._scores.get(type_.name.removesuffix("Attribute"), {})
        # Three namespaces have a Random, and a lesson may declare a Stack or a Text of its own.
        if self._namesakes[type_.name] > 1 or not type_.namespace.startswith("Unity."):
            ways = f"using {type_.namespace}", f"{type_.namespace}.{type_.name}"
            users = {index for way in ways for index in self._scores.get(way, {})}
            scores = {index: score for index, score in scores.items() if index in users}
        return self._first_to_dwell(scores)

    def of_member(self, type_: ApiType, member: str) -> Lesson | None:
        """A name that many types have, such as `Add`, counts only after its type's name or in its type's lesson."""
        if written_in_full := self._scores.get(f"{type_.name}.{member}"):
            return self._first_to_dwell(written_in_full)
        scores, lesson = self._scores.get(member, {}), self.of_type(type_)
        if not lesson or not member[0].isupper():
            return None
        if self._owners[member] == 1:
            return self._first_to_dwell(scores)
        return lesson if any(self._lessons[index] is lesson for index in scores) else None

    def _first_to_dwell(self, scores: dict[int, int]) -> Lesson | None:
        """The first lesson that makes at least a third as much of the name as any other does."""
        most = max(scores.values(), default=0)
        return next((self._lessons[index] for index, score in scores.items() if 3 * score >= most), None)


def _mentions(lesson: Lesson) -> Counter[str]:
    inline = (child for token in lesson.body.tokens for child in token.children or ())
    prose = _names(child.content for child in inline if child.type == "code_inline")
    shown = (each for each in lesson.fences if each.language == "csharp" and each.inside == "prose")
    code = _names(_COMMENT_OR_STRING.sub("", each.code) for each in shown if "outdated" not in each.options)
    return Counter({name: _PROSE_WEIGHT * prose[name] + min(code[name], _PROSE_WEIGHT) for name in [*prose, *code]})


def _names(texts: Iterable[str]) -> Counter[str]:
    """Counts each name, each pair of names around a dot, each longer path, and each `using` line."""
    text = "\n".join(texts)
    names = Counter(re.findall(r"using [\w.]+(?=;)", text))
    for dotted in _DOTTED.findall(text):
        parts = dotted.split(".")
        names.update({dotted, *parts, *map(".".join, pairwise(parts))})
    return names
