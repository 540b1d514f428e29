"""The decorators that make a function one of the four kinds of job."""

from collections.abc import Callable
from functools import partial
from typing import Any, Unpack, overload

from minidots._jobs.job import Function, Job
from minidots._jobs.plain import PlainExecutor
from minidots._jobs.signature import JobKind, read_signature
from minidots._queries.query import QueryOptions, requirements_for


def _declare(function: Function, kind: JobKind, options: QueryOptions) -> Job:
    if not hasattr(function, "__code__"):
        raise TypeError(f"A job is made from a plain function, but got {function!r}. Put @burst above @job, not below.")
    signature = read_signature(function, kind)
    requirements_for(signature.terms, options)
    return Job(function, signature, options, PlainExecutor(function, signature))


@overload
def job(function: Function, /) -> Job: ...
@overload
def job(**options: Unpack[QueryOptions]) -> Callable[[Function], Job]: ...
def job(function: Function | None = None, /, **options: Unpack[QueryOptions]) -> Any:
    """Unity's `IJobEntity`: called once for each entity that has what its parameters ask for."""
    return _declare(function, "entity", options) if function else partial(_declare, kind="entity", options=options)


@overload
def chunk_job(function: Function, /) -> Job: ...
@overload
def chunk_job(**options: Unpack[QueryOptions]) -> Callable[[Function], Job]: ...
def chunk_job(function: Function | None = None, /, **options: Unpack[QueryOptions]) -> Any:
    """Unity's `IJobChunk`: called once for each matching chunk, with NumPy views in place of references."""
    return _declare(function, "chunk", options) if function else partial(_declare, kind="chunk", options=options)


def single_job(function: Function, /) -> Job:
    """Unity's `IJob`: called once."""
    return _declare(function, "single", {})


def parallel_for(function: Function, /) -> Job:
    """Unity's `IJobParallelFor`: called once for each index below `length`."""
    return _declare(function, "parallel_for", {})
