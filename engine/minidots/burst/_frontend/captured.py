"""A `compiled` function as a whole. It builds the arguments again from the shapes that `_capture.py` describes."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import replace
from types import FunctionType
from typing import Any

from minidots._jobs.signature import Parameter
from minidots._safety.guard import guard_of
from minidots._types.layout import layout_of

from .. import _arguments as block
from .._capture import REACHABLE, Capture, QueryShape, RunPlain, Shape
from .._ir.nodes import Access, Op
from .entry import Entry
from .flow import packer_for
from .host import package
from .memory import Reference, load
from .places import Element, cell, field_place
from .supplied import Query, container
from .values import NONE, Bundle, Instance, Outside, Refusal, Static, Value, describe

# What is done before a call, once the arguments are taken. It is given the call's `Capture`, and returns a shape.
Step = Callable[[Capture], Shape]


def _evaluator(args: Sequence[Value], name: str) -> Callable[[list[Any]], list[Any]]:
    """A function from a call's objects to these arguments, which have to be known before the call."""
    for each in args:
        if not isinstance(each, Static | Outside) and not (isinstance(each, Op) and each.name == "const"):
            raise Refusal(f"{name}() is called before the loop, so it cannot take {describe(each)}.", "Pass constants.")
    fixed = [each.detail if isinstance(each, Op) else getattr(each, "value", None) for each in args]
    places = [(at, each.place) for at, each in enumerate(args) if isinstance(each, Outside)]

    def evaluate(objects: list[Any]) -> list[Any]:
        values = [*fixed]
        for at, place in places:
            values[at] = objects[place]
        return values

    return evaluate


class CapturedEntry(Entry):
    """Translates during the first call with these shapes, and so has the call's own `capture` to look into."""

    def __init__(self, function: FunctionType, name: str, capture: Capture) -> None:
        super().__init__(function, name)
        self._function, self._capture, self.optional = function, capture, True
        self.code = "<II"  # The argument block so far, in the notation of the `struct` module.
        self.steps: list[tuple[Step, Shape]] = []
        self.failed_step: Step | None = None
        # After a run, this reads the result from the argument block and writes the changed cells back.
        self.hand_back: Callable[[memoryview, list[Any]], Any] | None = None
        self._cells: dict[int, Instance] = {}
        self._known: dict[object, Value] = {}

    def _allot(self, code: str) -> int:
        self.code += "x" * (-struct.calcsize(self.code) % 8)
        offset = struct.calcsize(self.code)
        self.code += code
        return offset

    def _words(self, count: int) -> list[Op]:
        offset = self._allot("I" * count)
        return [self.word(offset + 4 * each) for each in range(count)]

    def _build(self, shape: Shape) -> Value:
        match shape:
            case None:
                return NONE
            case type():
                layout = layout_of(shape)
                return load(self, self.inputs[0], layout, "arguments", self._allot(layout.code))
            case QueryShape(terms, masked):
                return Query(terms, masked, *self._words(2))
            case ("tuple", cls, *parts):
                fields = tuple([self._build(part) for part in parts])
                return fields if cls is tuple else Bundle(cls, fields)
            case ("outside", place, cls):
                return Outside(place, cls)
            case ("cell", place, held) if not self.frames:
                self._cells[place] = cell(self, self._build(held))
                return self._cells[place]
            case ("same", place):
                return self._cells[place]
            case ("field", path, whole):
                return field_place(self, self._build(whole), *map(Static, path))
            case ("element", owner, index):
                return Element(self._build(owner), self._build(index))
            case ("reference", layout, writes):
                return Reference(self._words(1)[0], layout, layout.name, writes)
            case ("container", place, declared):
                parameter = Parameter(f"argument{place}", "container", *declared)
                made = container(self, parameter, place, self._words(block.words_for(parameter)))
                if hasattr(made, "title") and not parameter.component:
                    return replace(made, title=guard_of(self._capture.objects[place]).name)
                return made
        raise Refusal("Compiled code cannot reach a managed component or a Python variable.", "Use a struct.")

    def _step(self, step: Step) -> Shape:
        try:
            shape = step(self._capture)
        except Exception:
            self.failed_step = step
            raise RunPlain from None
        self.steps.append((step, shape))
        return shape

    def reach(self, outside: Outside) -> Value:
        place = outside.place
        if place not in self._known and issubclass(outside.cls, REACHABLE):
            shape = self._step(lambda capture: capture.reach(capture.objects[place]))
            with self.builder.outermost():
                self._known[place] = self._build(shape)
        return self._known.get(place, outside)

    def read_beforehand(self, function: Any, args: Sequence[Value]) -> Value:
        evaluate = _evaluator(args, describe(Static(function)))
        key = (
            function,
            *[id(each.value) if isinstance(each, Static) else getattr(each, "place", each) for each in args],
        )
        if key not in self._known:
            shape = self._step(lambda capture: capture.take_result(function(*evaluate(capture.objects))))
            with self.builder.outermost():
                self._known[key] = self._build(shape)
        return self._known[key]

    def translate(self, shapes: Sequence[Shape]) -> None:
        result = self.inline(self._function, [self._build(shape) for shape in shapes])
        changed = {place: each for place, each in self._cells.items() if each.is_changed}
        if result == NONE and not changed:
            return

        def write_back(objects: list[Any], returned: Any, *values: Any) -> Any:
            for place, value in zip(changed, values, strict=True):
                objects[place]._store(value)
            return returned

        finals = [self.variables[each, "value"] for each in changed.values()]
        handler, numbers = package(self, write_back, [result, *finals], {})
        packer = packer_for(tuple([each.type for each in numbers]))
        start = self._allot(f"{packer.size}x")
        for slot, number in enumerate(numbers):
            self.builder.store(self.inputs[0], Access("results", start + 8 * slot, number.type), number)
        self.hand_back = lambda memory, objects: handler(objects, *packer.unpack_from(memory, start))
