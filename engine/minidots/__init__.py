"""A small entity component system that behaves as Unity Entities 1.4 does. `docs/engine.md` is the tour."""

from minidots._containers.blob import Blob
from minidots._containers.hash_map import NativeHashMap, NativeHashSet
from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList, NativeQueue, NativeReference
from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter
from minidots._errors import EngineError, EngineWarning, SafetyError, StaleEntityError
from minidots._jobs.declare import chunk_job, job, parallel_for, single_job
from minidots._jobs.job import Job
from minidots._memory.allocator import Allocator, leaks
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.chunk import Chunk
from minidots._queries.lookup import ComponentLookup
from minidots._queries.query import EntityQuery
from minidots._safety.handle import JobHandle
from minidots._safety.trace import Trace, TraceEvent
from minidots._storage.archetype import Archetype
from minidots._storage.store import Counters
from minidots._systems.group import SystemCycleError, SystemGroup
from minidots._systems.standard import (
    BeginFixedStepSimulationEntityCommandBufferSystem,
    BeginInitializationEntityCommandBufferSystem,
    BeginPresentationEntityCommandBufferSystem,
    BeginSimulationEntityCommandBufferSystem,
    BeginVariableRateSimulationEntityCommandBufferSystem,
    EndFixedStepSimulationEntityCommandBufferSystem,
    EndInitializationEntityCommandBufferSystem,
    EndSimulationEntityCommandBufferSystem,
    EndVariableRateSimulationEntityCommandBufferSystem,
    EntityCommandBufferSystem,
    FixedStepSimulationSystemGroup,
    InitializationSystemGroup,
    LateSimulationSystemGroup,
    PresentationSystemGroup,
    SimulationSystemGroup,
    VariableRateSimulationSystemGroup,
)
from minidots._systems.system import System, SystemState, update_after, update_before, update_in_group
from minidots._types.access import RO, RW, ChunkIndexInQuery, EnabledRO, EnabledRW, EntityIndexInQuery, Unrestricted
from minidots._types.capacity import CHUNK_SIZE, chunk_capacity
from minidots._types.components import Disabled, LinkedEntityGroup, Prefab, Simulate, component
from minidots._types.entity import Entity, EntityArray
from minidots._types.fixed_string import fixed_string
from minidots._types.layout import size_of
from minidots._types.scalars import byte, double, long, sbyte, short, uint, ulong, ushort
from minidots._types.structs import struct
from minidots._world import World
from minidots.burst import BurstError, burst

__all__ = [
    "CHUNK_SIZE",
    "RO",
    "RW",
    "Allocator",
    "Archetype",
    "BeginFixedStepSimulationEntityCommandBufferSystem",
    "BeginInitializationEntityCommandBufferSystem",
    "BeginPresentationEntityCommandBufferSystem",
    "BeginSimulationEntityCommandBufferSystem",
    "BeginVariableRateSimulationEntityCommandBufferSystem",
    "Blob",
    "BurstError",
    "Chunk",
    "ChunkIndexInQuery",
    "ComponentLookup",
    "Counters",
    "Disabled",
    "DynamicBuffer",
    "EnabledRO",
    "EnabledRW",
    "EndFixedStepSimulationEntityCommandBufferSystem",
    "EndInitializationEntityCommandBufferSystem",
    "EndSimulationEntityCommandBufferSystem",
    "EndVariableRateSimulationEntityCommandBufferSystem",
    "EngineError",
    "EngineWarning",
    "Entity",
    "EntityArray",
    "EntityCommandBuffer",
    "EntityCommandBufferSystem",
    "EntityIndexInQuery",
    "EntityQuery",
    "FixedStepSimulationSystemGroup",
    "InitializationSystemGroup",
    "Job",
    "JobHandle",
    "LateSimulationSystemGroup",
    "LinkedEntityGroup",
    "NativeArray",
    "NativeHashMap",
    "NativeHashSet",
    "NativeList",
    "NativeParallelMultiHashMap",
    "NativeQueue",
    "NativeReference",
    "ParallelWriter",
    "Prefab",
    "PresentationSystemGroup",
    "SafetyError",
    "Simulate",
    "SimulationSystemGroup",
    "StaleEntityError",
    "System",
    "SystemCycleError",
    "SystemGroup",
    "SystemState",
    "Trace",
    "TraceEvent",
    "Unrestricted",
    "VariableRateSimulationSystemGroup",
    "World",
    "burst",
    "byte",
    "chunk_capacity",
    "chunk_job",
    "component",
    "double",
    "fixed_string",
    "job",
    "leaks",
    "long",
    "parallel_for",
    "sbyte",
    "short",
    "single_job",
    "size_of",
    "struct",
    "uint",
    "ulong",
    "update_after",
    "update_before",
    "update_in_group",
    "ushort",
]
