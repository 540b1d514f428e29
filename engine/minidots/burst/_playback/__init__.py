"""Compiled playback of a command buffer. It leaves a world exactly as `_entities/playback.py` does.

`kernel.py` is the compiled loop over the commands, and `plans.py` tells it what each kind of command does. The kernel
calls this file when it needs a plan, a chunk or the heap, and returns to it at a command that only Python can play.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._entities import command_stream
from minidots._entities.playback import Playback
from minidots._memory.linear import address_of, copied, grown, zeros
from minidots._queries.context import store_of
from minidots._storage.archetype import Partition

from .._frontend.routines import translate_routine
from .._instance import Instance
from .._program import Program
from .._wasm.function import Function
from . import kernel
from .plans import Plan, Service

_SHORTEST_USEFUL_RUN = 16  # Setting the kernel up costs about as much as playing this many commands in Python.


@cache
def _instance() -> Instance:
    routine, sites = translate_routine(kernel.play, kernel.STATE_SIZE)
    return Instance(Program(routine, Function(routine), sites))


def play(playback: Playback) -> None:
    order, pool = copied(playback.order.astype(np.int32)), store_of(playback.world).pool
    position, in_python = 0, 1
    while position < len(order):
        stop, chunks_wanted = _Run(playback, order).play_from(position)
        if chunks_wanted:
            pool.reserve(chunks_wanted)
            position = stop
            continue
        # Where most commands need Python, it takes ever longer stretches.
        in_python = 2 * in_python if stop - position < _SHORTEST_USEFUL_RUN else 1
        position = stop + in_python
        for _ in playback.steps(stop, position):
            pass


class _Run:
    """The kernel's view of a world. It is valid until Python makes a change, since that may move any array.

    While it lasts, the kernel keeps the number of entities and each partition's list of chunks with room.
    """

    def __init__(self, playback: Playback, order: NDArray[np.int32]) -> None:
        self._stream, self._store, self._length = playback.stream, store_of(playback.world), len(order)
        pool, entities, header = self._store.pool, self._store.entities, self._stream.header
        self._directory = zeros(len(self._store.partitions) + 1, np.uint32)
        self._links = zeros((len(pool.counts), 2), np.int32)
        self._records: dict[Partition | None, NDArray[np.int32]] = {}
        self._plans: list[Plan] = []
        self._services: list[Service] = []
        self._state = _instance().block[: kernel.STATE_SIZE].cast("I")
        for offset, value in {
            kernel.ORDER: address_of(order),
            kernel.ROWS: header[command_stream.ROWS_AT],
            kernel.ALL_VALUES: header[command_stream.VALUES_AT],
            kernel.MADE: address_of(playback.made),
            kernel.PLACEHOLDERS: len(playback.made),
            kernel.NUMBER: header[command_stream.NUMBER],
            kernel.VERSIONS: address_of(entities.versions),
            kernel.SLOTS: address_of(entities.slots),
            kernel.FREE: address_of(entities.free),
            kernel.TABLE_SIZE: len(entities.slots),
            kernel.LIVING: entities.count,
            kernel.POOL: pool.address,
            kernel.COUNTS: address_of(pool.counts),
            kernel.OWNERS: address_of(pool.owners),
            kernel.FREE_CHUNKS: len(pool.free),
            kernel.VERSION: self._store.version,
            kernel.DIRECTORY: address_of(self._directory),
            kernel.LINKS: address_of(self._links),
        }.items():
            self._state[offset // 4] = value

    def play_from(self, position: int) -> tuple[int, int]:
        """Returns the position of the first command that it has not finished, and how many free chunks that needs."""
        try:
            _instance().run(position, self._length, [self])
        finally:
            self._hand_back()
        needs_room = self._state[kernel.REASON // 4] == kernel.NEEDS_ROOM
        return self._state[kernel.POSITION // 4], self._state[kernel.MEMBER_COUNT // 4] if needs_room else 0

    def plan(self, form: int, partition: int) -> int:
        source = self._store.partitions[partition] if partition >= 0 else None
        plan = Plan(self._store, self._stream.forms[form], source, self._address_of, self._services)
        record = self._record(source).view(np.uint32)
        plan.words[kernel.PLAN_FORM // 4], plan.words[kernel.RECORD // 4] = form, address_of(record)
        plan.words[kernel.NEXT_PLAN // 4] = record[kernel.FIRST_PLAN // 4]
        record[kernel.FIRST_PLAN // 4] = address = address_of(plan.words)
        self._plans.append(plan)
        return address

    def add_chunk(self, partition: int) -> int:
        self._state[kernel.FREE_CHUNKS // 4] -= 1
        return self._store.add_chunks(self._store.partitions[partition], 1)[0]

    def free_chunk(self, chunk: int) -> int:
        """A partition with shared values is retired with its last chunk. Plans may lead to it, so the run ends."""
        self._state[kernel.FREE_CHUNKS // 4] += 1
        partition = self._store.partitions[self._store.pool.owner_at[chunk]]
        self._store.free_chunks(partition, [chunk])
        return kernel.NEEDS_PYTHON if partition.shared and not partition.chunks else kernel.FINISHED

    def serve(self, number: int, address: int) -> None:
        action, component = self._services[number]
        action(self._store.heap, self._store.pool.memory, address, component)

    def _address_of(self, partition: Partition) -> int:
        return address_of(self._record(partition))

    def _record(self, partition: Partition | None) -> NDArray[np.int32]:
        record = self._records.get(partition)
        if record is None:
            record = self._records[partition] = zeros(kernel.RECORD_SIZE // 4, np.int32)
            place = partition.number + 1 if partition else 0
            if place >= len(self._directory):
                self._directory = grown(self._directory, 2 * place)
                self._state[kernel.DIRECTORY // 4] = address_of(self._directory)
            self._directory[place] = address_of(record)
            if partition:
                record[kernel.PARTITION // 4] = partition.number
                record[kernel.CAPACITY // 4] = partition.archetype.capacity
                ended: NDArray[Any] = np.array([-1, *partition.open, -1])
                self._links[ended[1:-1], 0], self._links[ended[1:-1], 1] = ended[2:], ended[:-2]
                record[kernel.FIRST_OPEN // 4], record[kernel.LAST_OPEN // 4] = ended[1], ended[-2]
        return record

    def _hand_back(self) -> None:
        self._store.entities.count = self._state[kernel.LIVING // 4]
        links = self._links.reshape(-1).data
        for partition, record in self._records.items():
            if partition:
                partition.open, chunk = {}, int(record[kernel.FIRST_OPEN // 4])
                while chunk >= 0:
                    partition.open[chunk], chunk = None, links[2 * chunk]
        for plan in self._plans:
            plan.count()
