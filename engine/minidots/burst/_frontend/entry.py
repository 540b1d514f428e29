"""A job as a whole: its parameters, and the loops over chunks and entities, or over indices, around its body."""

from collections.abc import Callable
from dataclasses import replace
from types import FunctionType
from typing import Any, NamedTuple

from minidots._jobs.signature import Parameter, Signature
from minidots._types.source import find_definition

from .. import _arguments as block
from .._capture import RunPlain
from .._errors import BurstError
from .._ir.nodes import TRUE, Access, Kernel, Location, Op
from .flow import Label, Site, Unreachable
from .loops import Translator
from .memory import load
from .sequences import ZERO, Array
from .supplied import column_item, container, matches, table_row
from .temporaries import free_all
from .values import Outside, Range, Refusal, Value

_ENTITY_INDEX = "<entity index>"


class Variant(NamedTuple):
    """The facts about a run that are worth compiling a job again for."""

    masked: bool = False  # Enabled bits leave some of a chunk's entities out.
    restricted: bool = False  # It is parallel, so each call may touch only its own element of a writable array.


class Entry(Translator):
    """The translation of one whole kernel, which starts at a function."""

    def __init__(self, function: FunctionType, name: str) -> None:
        code, definition = function.__code__, find_definition(function)
        self.start = Location(code.co_filename, definition.lineno if definition else code.co_firstlineno)
        super().__init__(self.start)
        self.name = name
        self.inputs = (self.builder.result("int"), self.builder.result("int"), self.builder.result("int"))
        self.slab = self.builder.offset(self.inputs[0], -block.SLAB_BYTES)

    def word(self, offset: int) -> Op:
        """One 32-bit number of the argument block."""
        return self.builder.load(self.inputs[0], Access("arguments", offset, "int"))

    def run(self, translate: Callable[[], None]) -> None:
        """Turns a refusal into a `BurstError`, at the line of the user's that was being translated."""
        try:
            translate()
        except Unreachable:
            pass
        except RunPlain:
            raise
        except Exception as stop:
            if isinstance(stop, Refusal):
                refusal = stop
            elif isinstance(stop, RecursionError):
                deep = "Its expressions or calls nest too deeply."
                refusal = Refusal(deep, "Split them up with local variables.", "size")
            elif any(each.is_generated for each in self.frames):
                # C# may call any of its library's functions, and most were not written to be compiled.
                refusal = Refusal(f"Translating it raised {stop!r}.", "Run it plain.")
            else:
                raise
            error = BurstError(self.name, *(self.builder.location or self.start), refusal.reason, refusal.fix)
            callee = next((each.callee for each in reversed(self.frames) if not each.is_library), None)
            error.cause, error.inside = refusal.cause, getattr(callee, "value", None)
            raise error from None


class _JobEntry(Entry):
    def __init__(self, function: FunctionType, signature: Signature, variant: Variant) -> None:
        super().__init__(signature.declared_by or function, signature.name)  # type: ignore[arg-type]
        self._function, self._signature, self._variant = function, signature, variant
        self.block = block.ArgumentBlock(signature)
        self.optional = signature.setup is not None
        self._given: list[Value] = []  # The value of each argument.
        self._first: list[Value] = []  # What the signature's `setup` made of them.
        self._own_index: Op | None = None

    def _argument(self, place: int, parameter: Parameter, offset: int) -> Value:
        if parameter.container:
            words = [self.word(offset + 4 * each) for each in range(block.words_for(parameter))]
            return container(self, parameter, place, words)
        if parameter.layout is None:
            return Outside(place, object)
        return load(self, self.inputs[0], parameter.layout, "arguments", offset)

    def reach(self, outside: Outside) -> Value:
        value, parameter = self._given[outside.place], self._signature.arguments[outside.place]
        restricted = self._variant.restricted and parameter.writes and not parameter.unrestricted
        return replace(value, own_index=self._own_index) if restricted and isinstance(value, Array) else value

    def _call_job(self, supplied: dict[str, Value]) -> None:
        signature, args = self._signature, [*self._first]
        self._own_index = supplied.get(signature.own_index)
        for parameter in signature.parameters:
            if parameter not in signature.arguments:
                args.append(supplied[parameter.role if parameter.role in supplied else parameter.name + "[]"])
            elif not signature.setup:
                args.append(self.reach(Outside(signature.arguments.index(parameter), object)))
        self.inline(self._function, args)
        free_all(self)

    def _visit_chunk(self, table: Op, chunks: Label) -> None:
        builder, columns = self.builder, block.columns_of(self._signature)
        chunks.op.location = None
        cells = table_row(self, table, chunks.op.params[0], self.inputs[2], columns)
        self.variables[_ENTITY_INDEX] = cells[block.FIRST_INDEX]

        def visit(row: Op) -> None:
            index = self.variables[_ENTITY_INDEX]
            if self._variant.masked:
                self.variables[_ENTITY_INDEX] = builder.offset(index, 1)
            else:
                index = self.pure("add", "int", row, cells[block.FIRST_INDEX])
            supplied = {"entity_index": index, "chunk_index": cells[block.CHUNK_INDEX], "row_index": row}
            for parameter, array in zip(columns, cells[block.COLUMNS :], strict=True):
                supplied[parameter.name + "[]"] = column_item(self, parameter, array, row)
            self._call_job(supplied)

        def visit_if_matching(rows: Label) -> None:
            row = rows.op.params[0]
            self.when(matches(self, cells, row) if self._variant.masked else TRUE, lambda: visit(row))

        if self._signature.kind == "chunk":
            visit(ZERO)
        else:
            self.loop(Range(ZERO, cells[block.COUNT]), {_ENTITY_INDEX}, visit_if_matching)

    def translate(self) -> None:
        signature, work = self._signature, Range(self.inputs[1], self.inputs[2])
        for place, (parameter, offset) in enumerate(zip(signature.arguments, self.block.offsets, strict=True)):
            self._given.append(self._argument(place, parameter, offset))
        if signature.setup:
            # A container stays outside until it is used, so that no loop has to carry its numbers along.
            kinds = [each.container for each in signature.arguments]
            args = [Outside(at, kind) if kind else self._given[at] for at, kind in enumerate(kinds)]
            self._first = [self.inline(signature.setup, args)]  # type: ignore[arg-type]
        if signature.kind in ("entity", "chunk"):
            table = self.word(block.TABLE_OFFSET)
            self.loop(work, set(), lambda chunks: self._visit_chunk(table, chunks))
        elif signature.kind == "parallel_for":
            self.loop(work, set(), lambda each: self._call_job({"index": each.op.params[0]}))
        else:
            self._call_job({})


def translate(function: Any, signature: Signature, variant: Variant) -> tuple[Kernel, list[Site]]:
    """The job's IR, and what to do at each site where it fails or calls Python. Raises `BurstError`."""
    entry = _JobEntry(function, signature, variant)
    entry.run(entry.translate)
    scratch = entry.block.packer.size
    return Kernel(signature.name, entry.inputs, entry.builder.ops, scratch, signature.reorders_floats), entry.sites
