"""What the compiler made of a job, as the Burst Inspector shows it."""

from dataclasses import dataclass
from typing import NamedTuple

from minidots._jobs.job import Job
from minidots._types.source import find_definition

from ._frontend.entry import Variant
from ._ir.nodes import Remark
from ._ir.printer import Line, print_kernel
from ._program import compile_job
from ._wasm.module import assemble, print_module


class ListingLine(NamedTuple):
    """A line of output, with the source line that it came from. `line` is 0 if it came from none."""

    text: str
    file: str
    line: int


@dataclass(frozen=True)
class Inspection:
    """`remarks` has one entry for each loop, the loop over a job's entities or indices included, at its `def` line."""

    name: str
    ir: tuple[ListingLine, ...]
    wasm: tuple[ListingLine, ...]
    remarks: tuple[Remark, ...]
    module: bytes
    line: int = 0  # Of the job's heading, to which the walk over its chunks or indices is put down.

    @property
    def vectorised(self) -> bool:
        """Whether any loop uses SIMD."""
        return any(remark.vectorised for remark in self.remarks)


def _listing(lines: list[Line]) -> tuple[ListingLine, ...]:
    return tuple(ListingLine(text, *(location or ("", 0))) for location, text in lines)


def inspect(job: Job, *, simd: bool) -> Inspection:
    program = compile_job(job.function, job.signature, Variant(), simd=simd)
    ir, wasm = _listing(print_kernel(program.kernel)), _listing(print_module(program.function))
    heading = find_definition(job.signature.declared_by or job.function)  # type: ignore[arg-type]
    remarks, module = tuple(program.kernel.remarks), assemble(program.function)
    return Inspection(job.name, ir, wasm, remarks, module, heading.lineno if heading else 0)
