"""What a command buffer holds: bytes, which Python and compiled jobs both add to.

    a row     sort key | form | where its values start | target entity | the placeholder that it returned
    values    the bytes of each command's component values, end to end

A *form* is all that is known of a command before the program runs, such as "set a LocalTransform". A command that
cannot be bytes, since it has a query, a batch or a managed component, waits in a list that its row points into.
"""

import itertools
import struct
from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minidots._memory.linear import address_of, grown, zeros
from minidots._types.entity import Entity, entity_at
from minidots._types.layout import Layout
from minidots._types.structs import Struct

ROW = struct.Struct("<qiiiii4x")
SORT_KEY, FORM, VALUES, TARGET, RESULT = 0, 8, 12, 16, 24  # Offsets in a row.

# The 32-bit numbers of the header. `RECORDER` names the compiled job that added last, and its forms start at `FORMS`.
COUNT, ROW_ROOM, ROWS_AT, USED, VALUE_ROOM, VALUES_AT, PLACEHOLDERS, NUMBER, RECORDER, FORMS = range(10)

LAST = 2**31 - 1  # The sort key of whatever is recorded without one.
CREATING = ("create", "instantiate")
MOVING = ("destroy", "add", "remove", "set_enabled")
IN_PLACE = ("set", "append_to_buffer", "set_component_enabled")

_FIRST_BYTES = 2_048
_NO_BYTES = np.zeros(0, np.uint8)
# The memory of the last buffers that played back. Most systems record about as much in each frame as in the last.
_spares: deque[tuple[NDArray[np.uint8], NDArray[np.uint8]]] = deque(maxlen=4)
_LARGEST_SPARE = 4 << 20
_buffer_numbers = itertools.count()


class Command(NamedTuple):
    """`target` is None for `create`. `result` is the placeholder that `create` or `instantiate` returned."""

    sort_key: int
    action: str
    target: Any
    arguments: tuple[Any, ...]
    result: Entity | None = None

    def __str__(self) -> str:
        shown = [getattr(item, "__name__", None) or repr(item) for item in self.arguments]
        listed = ", ".join(shown if self.target is None else [repr(self.target), *shown])
        return f"{self.action}({listed})" + (f" → {self.result}" if self.result else "")


class Form:
    """`parts` has each argument that is a type or a bool, and the layout of each that is a value.

    `offsets` says where each part lies among a command's values, which take `size` bytes.
    """

    __slots__ = ("action", "offsets", "parts", "size")

    def __init__(self, action: str, parts: tuple[type | bool | Layout, ...]) -> None:
        self.action, self.parts = action, parts
        sizes = [part.size + -part.size % 4 if isinstance(part, Layout) else 0 for part in parts]
        *self.offsets, self.size = itertools.accumulate(sizes, initial=0)


NOT_BYTES = Form("", ())


def _part(argument: object) -> type | bool | Layout | None:
    if isinstance(argument, Struct):
        return argument._layout
    return argument if isinstance(argument, type | bool) else None


class CommandStream:
    """A placeholder's index counts down from -1, and its version is the stream's number."""

    def __init__(self) -> None:
        self._header_array = zeros(FORMS + 1, np.uint32)
        self.header, self.address = self._header_array.data, address_of(self._header_array)
        self.header[NUMBER] = next(_buffer_numbers) % LAST + 1
        self.rows: NDArray[np.uint8] = _NO_BYTES
        self.values: NDArray[np.uint8] = _NO_BYTES
        self.forms = [NOT_BYTES]
        self._first_forms: dict[object, int] = {}  # By a compiled job's number, or by an action and its parts.
        self._objects: list[Command] = []

    def __len__(self) -> int:
        return self.header[COUNT]

    def make_room(self, size: int) -> None:
        """For one more command, whose values take `size` bytes."""
        header = self.header
        if header[COUNT] < header[ROW_ROOM] and header[USED] + size <= header[VALUE_ROOM]:
            return
        if not header[ROW_ROOM] and _spares:
            self.rows, self.values = _spares.popleft()
        if len(self.rows) == header[COUNT] * ROW.size:
            self.rows = grown(self.rows, max(2 * len(self.rows), _FIRST_BYTES))
        if len(self.values) < header[USED] + size or not len(self.values):
            self.values = grown(self.values, max(2 * len(self.values), _FIRST_BYTES, header[USED] + size))
        header[ROW_ROOM], header[ROWS_AT] = len(self.rows) // ROW.size, address_of(self.rows)
        header[VALUE_ROOM], header[VALUES_AT] = len(self.values), address_of(self.values)

    def recycle(self) -> None:
        """Empties the stream, and leaves its memory for another."""
        header = self.header
        if len(self.rows) + len(self.values) <= _LARGEST_SPARE:
            self.rows[: header[COUNT] * ROW.size] = self.values[: header[USED]] = 0
            _spares.append((self.rows, self.values))
        self.rows = self.values = _NO_BYTES
        header[COUNT] = header[ROW_ROOM] = header[USED] = header[VALUE_ROOM] = 0
        self._objects.clear()

    def admit(self, recorder: int, forms: list[Form]) -> None:
        """Lets the compiled job with this number add commands of these forms."""
        if recorder not in self._first_forms:
            self._first_forms[recorder] = len(self.forms)
            self.forms += forms
        self.header[RECORDER], self.header[FORMS] = recorder, self._first_forms[recorder]

    def add(self, sort_key: int, action: str, target: Any, arguments: tuple[Any, ...]) -> Entity | None:
        """Records a command that has been checked, and returns its placeholder if it has one."""
        header, result = self.header, None
        if action in CREATING:
            header[PLACEHOLDERS] += 1
            result = entity_at(-header[PLACEHOLDERS], header[NUMBER])
        parts: tuple[Any, ...] = tuple(map(_part, arguments))
        if None in parts or not (target is None or isinstance(target, Entity)):
            self.make_room(0)
            number, start, entity = 0, len(self._objects), Entity.NULL
            self._objects.append(Command(sort_key, action, target, arguments, result))
        else:
            number = self._first_forms.setdefault((action, parts), len(self.forms))
            if number == len(self.forms):
                self.forms.append(Form(action, parts))
            form, start, entity = self.forms[number], header[USED], Entity.NULL if target is None else target
            self.make_room(form.size)
            for part, offset, argument in zip(parts, form.offsets, arguments, strict=True):
                if part is not argument:
                    part.write(self.values.data, start + offset, argument)
            header[USED] += form.size
        row = (sort_key, number, start, entity.index, entity.version, result.index if result else 0)
        ROW.pack_into(self.rows.data, header[COUNT] * ROW.size, *row)
        header[COUNT] += 1
        return result

    def command(self, place: int) -> Command:
        sort_key, number, start, index, version, placeholder = ROW.unpack_from(self.rows.data, place * ROW.size)
        form = self.forms[number]
        if form is NOT_BYTES:
            return self._objects[int(start)]
        arguments = [
            part.read(self.values.data, start + offset) if isinstance(part, Layout) else part
            for part, offset in zip(form.parts, form.offsets, strict=True)
        ]
        target = None if form.action == "create" else entity_at(index, version)
        result = entity_at(placeholder, self.header[NUMBER]) if placeholder else None
        return Command(sort_key, form.action, target, tuple(arguments), result)

    def order(self) -> NDArray[np.intp]:
        """The commands' places, by sort key. Those with the same key stay in the order of recording."""
        return self.rows[: len(self) * ROW.size].view(np.int64)[:: ROW.size // 8].argsort(kind="stable")
