"""Recording into a command buffer from compiled code. `_entities/command_stream.py` describes the bytes."""

import inspect
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from minidots._entities import command_stream as stream
from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter, checked, stream_of
from minidots._errors import EngineError
from minidots._queries.buffer import DynamicBuffer
from minidots._types.components import component_type
from minidots._types.entity import Entity
from minidots._types.layout import Layout, layout_of

from .._ir.nodes import INTEGERS, Access, Op, constant
from .flow import Flow
from .host import call_python
from .memory import Reference, store
from .numbers import convert, negate
from .values import NONE, Handle, Intrinsic, Outside, Record, Refusal, Static, Value, known, lift

_COMMANDS = (*stream.CREATING, *stream.MOVING, *stream.IN_PLACE)
_recorders = itertools.count(1)


class _Forms:
    """The forms that one compiled job records into one buffer, and the number by which a stream knows the job."""

    def __init__(self) -> None:
        self.recorder = next(_recorders)
        self.listed: list[stream.Form] = []


@dataclass(eq=False, repr=False)
class _RecordedBuffer(Handle):
    """What `set_buffer` returns. It lies on Python's heap, so each use of it calls Python."""

    layout: Layout
    place: Op  # Among the run's arguments.

    @property
    def name(self) -> str:
        return f"the recorded buffer of {self.layout.name}"

    def _call(self, method: str, result: Layout | None, flow: Flow, *args: Value) -> Value:
        function = getattr(DynamicBuffer, method)
        given = [self.place, *args]
        return call_python(flow, lambda arguments, at, *values: function(arguments[at], *values), given, {}, result)

    def attribute(self, flow: Flow, name: str) -> Value:
        if name in ("add", "insert", "remove_at", "remove_at_swap_back", "resize", "reserve", "clear"):
            return Intrinsic(name, partial(self._call, name, None))
        return super().attribute(flow, name)

    def item(self, flow: Flow, key: Value) -> Value:
        return self._call("__getitem__", self.layout, flow, key)

    def assign_item(self, flow: Flow, key: Value, value: Value) -> None:
        self._call("__setitem__", None, flow, key, value)

    def length(self, flow: Flow) -> Op:
        return self._call("__len__", layout_of(int), flow)  # type: ignore[no-any-return]


@dataclass(eq=False, repr=False)
class CommandBuffer(Handle):
    """`header` is the address of its stream's header. Python is called only to make room."""

    cls: type
    place: int  # Among the run's arguments.
    header: Op
    forms: _Forms = field(default_factory=_Forms)

    @property
    def name(self) -> str:
        return f"the {self.cls.__name__}"

    def attribute(self, flow: Flow, name: str) -> Value:
        if name == "set_buffer":
            return Intrinsic(name, self._set_buffer)
        if name not in _COMMANDS:
            raise Refusal(f"A job cannot use .{name} of {self.name}.", f"It can record: {', '.join(_COMMANDS)}.")
        return Intrinsic(name, partial(self._record, name))

    def _record(self, action: str, flow: Flow, /, *args: Value, **named: Value) -> Value:
        try:
            given = inspect.signature(getattr(self.cls, action)).bind(self, *args, **named).args[1:]
            rest = [value.load(flow) if isinstance(value, Reference) else value for value in given]
            key = rest.pop(0) if self.cls is ParallelWriter else constant("int", stream.LAST)
            target = lift(Entity.NULL, "") if action == "create" else rest.pop(0)
            fits = _is_entity(target) and isinstance(key, Op) and key.type in INTEGERS and _are_bytes(action, rest)
        except (TypeError, EngineError):
            fits = False
        if not fits:  # Python takes a tuple of entities, and raises the plain run's error for a mistake.
            return self._in_python(action, flow, args, named)
        write = partial(self._write, flow, action, convert(flow, key, "long"), target)
        if not action.endswith("enabled"):
            return write(rest)
        enabled = convert(flow, rest.pop(), "bool")
        return flow.branch(enabled, lambda: write([*rest, Static(True)]), lambda: write([*rest, Static(False)]))

    def _in_python(self, action: str, flow: Flow, args: Sequence[Value], named: dict[str, Value]) -> Value:
        def record(arguments: list[Any], /, *values: Any, **options: Any) -> Any:
            return getattr(arguments[self.place], action)(*values, **options)

        return call_python(flow, record, args, named, layout_of(Entity) if action in stream.CREATING else None)

    def _set_buffer(self, flow: Flow, /, *args: Value) -> Value:
        component = component_type(known(args[-1], type, "set_buffer() needs a type"))

        def record(arguments: list[Any], /, *values: Any) -> int:
            arguments.insert(-1, arguments[self.place].set_buffer(*values))  # The selection has to stay last.
            return len(arguments) - 2

        return _RecordedBuffer(component.layout, call_python(flow, record, args, {}, layout_of(int)))

    def _number(self, flow: Flow, which: int) -> Op:
        return flow.builder.load(self.header, _in_header(which))

    def _advance(self, flow: Flow, which: int, amount: int) -> Op:
        """Raises one of the header's numbers, and gives what it was."""
        before = self._number(flow, which)
        flow.builder.store(self.header, _in_header(which), flow.builder.offset(before, amount))
        return before

    def _make_room(self, flow: Flow, size: int) -> None:
        def prepare(arguments: list[Any]) -> None:
            commands = stream_of(arguments[self.place])
            commands.admit(self.forms.recorder, self.forms.listed)
            commands.make_room(size)

        number, pure = partial(self._number, flow), flow.pure
        is_known = pure("eq", "bool", number(stream.RECORDER), constant("int", self.forms.recorder))
        ready = pure("and", "bool", is_known, pure("ne", "bool", number(stream.COUNT), number(stream.ROW_ROOM)))
        left = pure("sub", "int", number(stream.VALUE_ROOM), number(stream.USED))
        ready = pure("and", "bool", ready, pure("le", "bool", constant("int", size), left))
        flow.when(negate(flow, ready), lambda: flow.host(prepare, []))

    def _write(self, flow: Flow, action: str, key: Op, target: Record, arguments: list[Value]) -> Value:
        builder, number = flow.builder, partial(self._number, flow)
        parts = [each.layout if isinstance(each, Record) else each.value for each in arguments]
        form = stream.Form(action, tuple(parts))
        self.forms.listed.append(form)
        self._make_room(flow, form.size)
        start = self._advance(flow, stream.USED, form.size)
        values = flow.pure("add", "int", number(stream.VALUES_AT), start)
        for part, offset, argument in zip(form.parts, form.offsets, arguments, strict=True):
            if isinstance(part, Layout):
                store(flow, values, part, "commands.values", argument, offset)
        row = builder.element(number(stream.ROWS_AT), self._advance(flow, stream.COUNT, 1), stream.ROW.size)
        cells = {
            stream.SORT_KEY: key,
            stream.FORM: builder.offset(number(stream.FORMS), len(self.forms.listed) - 1),
            stream.VALUES: start,
            stream.TARGET: target.fields[0],
            stream.TARGET + 4: target.fields[1],
        }
        result: Value = NONE
        if action in stream.CREATING:
            index = flow.pure("sub", "int", constant("int", -1), self._advance(flow, stream.PLACEHOLDERS, 1))
            cells[stream.RESULT], result = index, Record(layout_of(Entity), (index, number(stream.NUMBER)))
        for offset, cell in cells.items():
            builder.store(row, Access("commands.rows", offset, cell.type), cell)
        return result


def for_python(flow: Flow, value: Value) -> Value:
    """A command buffer as the one that Python may record into while compiled code runs. Anything else as it is."""
    if isinstance(value, Outside) and issubclass(value.cls, EntityCommandBuffer | ParallelWriter):
        value = flow.reach(value)
    return Outside(value.place, value.cls) if isinstance(value, CommandBuffer) else value


def _in_header(which: int) -> Access:
    return Access("commands.header", 4 * which, "int")


def _is_entity(value: Value) -> bool:
    return isinstance(value, Record) and value.layout.type is Entity


def _are_bytes(action: str, arguments: list[Value]) -> bool:
    """Tries the buffer's own checks on stand-ins for the arguments. Those raise for a mistake, and merge duplicates."""
    if action.endswith("enabled") and not isinstance(arguments[-1], Op):
        return False
    stand_ins = tuple(
        each.layout.default if isinstance(each, Record) else each.value if isinstance(each, Static) else True
        for each in arguments
    )
    return len(checked(action, stand_ins)) == len(arguments)
