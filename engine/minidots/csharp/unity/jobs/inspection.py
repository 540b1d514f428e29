"""Looks into a program's jobs from Python, as the Burst Inspector does."""

from collections.abc import Iterable
from typing import Any

from minidots import ComponentLookup
from minidots._jobs.signature import parameter_of_type
from minidots._safety.handle import Running
from minidots.burst import BurstError, inspect_job, thread_use
from minidots.burst._inspection import Inspection
from minidots.burst._threads import ThreadUse
from minidots.values import Record, make

from ...binding.hierarchy import inherits
from ...diagnostics import CompileError, Diagnostic
from ...runtime.notes import why_uncompiled
from ...runtime.types import TypeInfo
from .chunks import EntityTypeHandle
from .job_types import MAKERS
from .launching import JobType, job_type


def _job_type_of(info: TypeInfo) -> JobType | None:
    makers = [make_one for interface, make_one in MAKERS.items() if inherits(info.symbol, interface)]
    return job_type(info, makers[0]) if makers and info.symbol.is_value else None


def _stand_in(info: TypeInfo) -> Any:
    """A value of this type that is good for compiling only, since it has a `Parameter` for each container."""
    if not info.library:
        has_parts = isinstance(info.default, Record)
        return make(info.python, *[_stand_in(each.type) for each in info.fields]) if has_parts else info.default
    python: Any = info.python
    if info.name in ("ComponentTypeHandle", "BufferTypeHandle", "EntityTypeHandle"):
        python = ComponentLookup[info.arguments[0].python if info.arguments else EntityTypeHandle]  # type: ignore[misc]
    return parameter_of_type(python) or (object() if info.default is None else info.default)


def _inspect(info: TypeInfo, made: JobType, simd: bool) -> Inspection:
    world_number = [0] if inherits(info.symbol, "Unity.Entities.IJobChunk") else []
    job = made.variant(_stand_in(info), world_number).job
    # Reading a static field runs its initialiser, which must not start compiled code: nothing could interrupt that.
    outer, Running.job = Running.job, made.name
    try:
        return inspect_job(job, simd=simd)
    except BurstError as refusal:
        why = why_uncompiled(made.name, made.execute, refusal)
        raise CompileError([Diagnostic(refusal.filename, refusal.line, 1, "CW0300", why)]) from None
    finally:
        Running.job = outer


def inspect_all(types: Iterable[TypeInfo], simd: bool) -> list[Inspection]:
    return [_inspect(info, made, simd) for info in types if (made := _job_type_of(info)) and made.is_burst]


def thread_use_of(info: TypeInfo) -> ThreadUse:
    made = _job_type_of(info)
    if made is None:
        raise TypeError(f"{info.name} is not a job.")
    return thread_use(made.last) if made.last else ThreadUse(1, "It has not run yet.")
