"""`@compiled`: a function that runs at once, on the main thread, as WebAssembly.

Unlike a job it declares nothing. It is compiled for the types of the arguments that it is called with, may loop over a
query among them, and hands its result and its changed `Cell`s back. A `foreach` in a Burst-compiled C# system is one.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from minidots._memory.linear import why_unavailable
from minidots._memory.pool import invalidate
from minidots._plain import as_32_bit
from minidots._safety.handle import Running
from minidots.values import compiles_as

from ._capture import NUMBERS, Capture, QueryShape, RunPlain, Shape
from ._errors import BurstError

if TYPE_CHECKING:
    from ._instance import Instance

_MOST_VERSIONS = 32  # Arguments that keep changing their shape would spend more time compiling than they save.


@dataclass(eq=False, slots=True)
class _Version:
    """The function, compiled for one list of shapes. Without an `instance` it was refused, and runs plain."""

    instance: "Instance | None" = None
    pack: Any = None
    hand_back: Any = None
    repeats_queries: bool = False


@dataclass(eq=False, slots=True)
class _Fork:
    """One more step to take before the call. The shape that it gives says which way to go on."""

    step: Callable[[Capture], Shape]
    ways: dict[Shape, "_Fork | _Version"] = field(default_factory=dict)


class _Repeat:
    """The commonest call is made again each frame: one query, and then only numbers. It needs no `Capture`."""

    __slots__ = ("data", "kinds", "query", "selection", "version", "words")

    def __init__(self, args: tuple[Any, ...], capture: Capture, version: _Version) -> None:
        self.query, self.kinds, self.version = args[0], [*map(type, args)], version
        self.data, self.selection, self.words = capture.queries[0], capture.selection, capture.numbers[len(args) - 1 :]

    @staticmethod
    def suits(args: tuple[Any, ...], capture: Capture) -> bool:
        """Whether the call's numbers were only its arguments, and then those of a chunk table that is kept."""
        if len(capture.objects) != 1 or len(capture.queries) != 1 or capture.flipped or capture.read_beforehand:
            return False
        is_kept = capture.selection is not None and capture.queries[0] in capture.selection.cache
        return is_kept and args[0] is capture.objects[0] and NUMBERS.issuperset(map(type, args[1:]))


class Compiled:
    """`refused` is called with each `BurstError`. If it does not raise the error, the function runs plain."""

    is_constant = True  # Other compiled code may name it, and then inlines its function.

    def __init__(
        self, function: Any, refused: Callable[[BurstError], None], *, name: str = "", reorders_floats: bool = True
    ) -> None:
        self.function, self.without_burst = function, as_32_bit(function)
        self.__name__, self.__doc__ = name or function.__name__, function.__doc__
        compiles_as(function)(self)
        self._refused, self._reorders_floats = refused, reorders_floats
        self._ways: dict[Shape, _Fork | _Version] = {}
        self._query_shapes: dict[object, QueryShape] = {}
        self._versions_left = 0 if why_unavailable() else _MOST_VERSIONS
        self._repeat: _Repeat | None = None
        self.programs: list[Any] = []  # What has been compiled so far.

    def __call__(self, *args: Any) -> Any:
        if Running.job:
            return self.without_burst(*args)
        last: Any = self._repeat
        if last and args[0] is last.query and [*map(type, args)] == last.kinds:
            data, version = last.data, last.version
            if not data.store.jobs and data.open(data.scope.last_version, data.store.version) is last.selection:
                try:
                    version.pack(version.instance.block, 0, 0, 0, *args[1:], *last.words)
                except (struct.error, OverflowError):
                    return self.without_burst(*args)
                version.instance.run_all()
                return version.hand_back(version.instance.block, args) if version.hand_back else None
        capture = Capture(self._query_shapes)
        way: Any = self._ways.get(tuple(map(capture.take, args)))
        try:
            while type(way) is _Fork:
                way = way.ways.get(way.step(capture))
        except Exception:  # The plain run meets the same error, but only if it gets that far, and at the right line.
            way = _Version()
        if way is None:
            way, capture = self._compile(args)
        instance = way.instance
        if instance is None or (way.repeats_queries and _may_select_differently(capture)):
            return self.without_burst(*args)
        try:
            way.pack(instance.block, 0, 0, 0, *capture.numbers)
        except (struct.error, OverflowError):  # A Python number that no 32 bits can hold.
            return self.without_burst(*args)
        try:
            if instance.run_all:
                instance.run_all()
                self._repeat = _Repeat(args, capture, way) if _Repeat.suits(args, capture) else None
            else:
                instance.run(0, 0, [*capture.objects, capture.selection])
        finally:
            for tables in capture.flipped:
                invalidate(tables.watchers)
        return way.hand_back(instance.block, capture.objects) if way.hand_back else None

    def _compile(self, args: tuple[Any, ...]) -> tuple[_Version, Capture]:
        capture, version = Capture(self._query_shapes), _Version()
        if not self._versions_left:
            return version, capture
        from ._frontend.captured import CapturedEntry
        from ._instance import Instance, has_simd
        from ._ir.nodes import Kernel
        from ._program import finish

        shapes = tuple(map(capture.take, args))
        entry = CapturedEntry(self.function, self.__name__, capture)
        try:
            entry.run(lambda: entry.translate(shapes))
        except RunPlain:
            pass  # The steps so far are kept below, so the next call can tell without compiling whether it may go on.
        except BurstError as refusal:
            if refusal.cause != "read_only":  # Whether that write happens is for the plain run to find out.
                self._refused(refusal)
        else:
            packer = struct.Struct(entry.code + "x" * (-struct.calcsize(entry.code) % 8))
            kernel = Kernel(self.__name__, entry.inputs, entry.builder.ops, packer.size, self._reorders_floats)
            self.programs.append(finish(kernel, entry.sites, simd=has_simd()))
            version = _Version(Instance(self.programs[-1]), packer.pack_into, entry.hand_back, entry.query_loops > 1)
        self._versions_left -= 1
        ways, key = self._ways, shapes
        for step, shape in entry.steps:
            fork: Any = ways.setdefault(key, _Fork(step))
            ways, key = fork.ways, shape
        ways[key] = _Fork(entry.failed_step) if entry.failed_step else version
        return version, capture


def _may_select_differently(capture: Capture) -> bool:
    """Whether a query that is looped over again might match other entities than it did before the call."""
    filters = [tables for query in capture.queries for tables in query.filters]
    return any(tables in capture.flipped for tables in filters) or any(
        "changed" in each.options for each in capture.queries
    )
