"""Compiled playback of a command buffer. It leaves a world exactly as `_entities/playback.py` does.

`kernel.py` is the compiled loop over the commands, and `plans.py` tells it what each kind of command does. The kernel
returns to this file whenever it needs a plan or a chunk, has emptied a chunk, or meets a command that needs Python.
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
from .._instance import Loaded
from .._wasm.function import Function
from . import kernel
from .plans import Plan

_SHORTEST_USEFUL_RUN = 16  # Setting the kernel up costs about as much as playing this many commands in Python.


@cache
def _loaded() -> Loaded:
    return Loaded(Function(translate_routine(kernel.play)), int)


def play(playback: Playback) -> None:
    order = copied(playback.order.astype(np.int32))
    position, in_python = 0, 1
    while position < len(order):
        stop = _Run(playback, order).play_from(position)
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
        self._state = zeros(kernel.STATE_SIZE // 4, np.uint32)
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
            kernel.VERSION: self._store.version,
            kernel.DIRECTORY: address_of(self._directory),
            kernel.LINKS: address_of(self._links),
        }.items():
            self._state[offset // 4] = value
        self._order = order

    def play_from(self, position: int) -> int:
        """Returns the position of the first command that it has not played."""
        run, address, report = _loaded().run, address_of(self._state), self._state[:3].view(np.int32)
        store = self._store
        try:
            while True:
                run(address, position, self._length)
                reason, position, subject = map(int, report.tolist())
                if reason == kernel.NEEDS_PLAN:
                    self._plan(position, store.partitions[subject] if subject >= 0 else None)
                elif reason == kernel.NEEDS_CHUNK and store.pool.free:  # Otherwise the pool has to grow, and so move.
                    partition = store.partitions[subject]
                    self._set_open(self._records[partition], store.add_chunks(partition, 1))
                elif reason == kernel.EMPTIED:
                    partition, position = store.partitions[store.pool.owner_at[subject]], position + 1
                    store.free_chunks(partition, [subject])
                    if partition.shared and not partition.chunks:  # It is retired, but plans may still lead to it.
                        return position
                else:
                    return position
        finally:
            self._hand_back()

    def _plan(self, position: int, source: Partition | None) -> None:
        number = self._stream.form_at(self._order[position])
        plan = Plan(self._store, self._stream.forms[number], source, lambda target: address_of(self._record(target)))
        record = self._record(source).view(np.uint32)
        plan.words[kernel.PLAN_FORM // 4], plan.words[kernel.NEXT_PLAN // 4] = number, record[kernel.FIRST_PLAN // 4]
        record[kernel.FIRST_PLAN // 4] = address_of(plan.words)
        self._plans.append(plan)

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
                self._set_open(record, list(partition.open))
        return record

    def _set_open(self, record: NDArray[np.int32], chunks: list[int]) -> None:
        ended: NDArray[Any] = np.array([-1, *chunks, -1])
        self._links[ended[1:-1], 0], self._links[ended[1:-1], 1] = ended[2:], ended[:-2]
        record[kernel.FIRST_OPEN // 4], record[kernel.LAST_OPEN // 4] = ended[1], ended[-2]

    def _hand_back(self) -> None:
        self._store.entities.count = int(self._state[kernel.LIVING // 4])
        links = self._links.reshape(-1).data
        for partition, record in self._records.items():
            if partition:
                partition.open, chunk = {}, int(record[kernel.FIRST_OPEN // 4])
                while chunk >= 0:
                    partition.open[chunk], chunk = None, links[2 * chunk]
        for plan in self._plans:
            plan.count()
