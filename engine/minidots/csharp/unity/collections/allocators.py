"""Allocators, and the members that every container has."""

from typing import Any

import numpy as np

from minidots import Allocator, Entity, EntityArray, NativeArray
from minidots._types.layout import layout_of
from minidots.values import compiles_as

from ...declarations import LibraryType, Namespace
from ...runtime.exceptions import ArgumentException

api = Namespace("Unity.Collections")
api.type(
    "enum Allocator { Invalid = 0, None = 1, Temp = 2, TempJob = 3, Persistent = 4 }",
    "How long memory may live: to the end of the frame or job, for four frames, or until it is disposed of.",
)
api.type("enum NativeArrayOptions { UninitializedMemory = 0, ClearMemory = 1 }", "Here new memory is always zero.")

TEMP = 2
WORLD_UPDATE = 64  # As in Unity, the number of a world's own allocator lies beyond the enum's members.
ALLOCATOR = "Unity.Collections.Allocator allocator"


def allocator_for(number: int) -> Allocator:
    if number == TEMP:
        return Allocator.TEMP
    if number == 3:
        return Allocator.TEMP_JOB
    if number == 4:
        return Allocator.PERSISTENT
    if number == WORLD_UPDATE:
        return Allocator.WORLD_UPDATE
    raise ArgumentException("The allocator has to be Allocator.Temp, Allocator.TempJob or Allocator.Persistent.")


def _copy_in_job(kind: Any, values: Any, allocator: int) -> NativeArray[Any]:
    made = NativeArray(kind, len(values), allocator_for(allocator))
    for index in range(len(values)):
        made[index] = values[index]
    return made


@compiles_as(_copy_in_job)
def array_of(kind: Any, values: Any, allocator: int) -> NativeArray[Any]:
    """A new array with a copy of the values."""
    if isinstance(values, EntityArray):
        pairs = np.stack([values.indices, values.versions], 1)
        values = pairs.view(layout_of(Entity).dtype).reshape(-1)
    return NativeArray(kind, values, allocator_for(allocator))


def declare_lifetime(container: LibraryType) -> None:
    container.add(
        "bool IsCreated { get; }",
        "Whether it has been allocated, and not disposed of.",
        lambda this: this is not None and this.is_created,
    )
    container.add("void Dispose()", "Frees the memory.", lambda this: this is not None and this.dispose())
    container.add(
        "JobHandle Dispose(JobHandle inputDeps)",
        "Frees the memory once these jobs are done.",
        lambda this, jobs: jobs if this is None else this.dispose(jobs),
    )
