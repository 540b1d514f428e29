"""The ghost fields of many entities as one flat array, so that a frame costs a few NumPy calls and no loop.

    ghost     |        player         |    coin   |
    lanes     | x  y  z  score  owner | x  y  z   |     `slices` says which lanes are whose.

This is the only part of netcode that reaches into chunk memory.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots import Entity, EntityQuery, World
from minidots._memory.pool import ROW_BITS, TypeTables, invalidate
from minidots._queries.context import store_of
from minidots._queries.query import data_of
from minidots._types.components import ComponentType
from minidots.netcode._declarations import Smoothing
from minidots.netcode._protocol import ENABLED_BIT, GhostType
from minidots.transforms import LocalTransform

Values = NDArray[np.float64]

_LIMIT = 2.0**31 - 1


def layout_token(query: EntityQuery) -> object:
    """The same object for as long as the query's entities stay where they are, and a table of them stays true."""
    return data_of(query).select(0)


def _places(flags: Iterable[bool]) -> NDArray[np.intp]:
    return np.flatnonzero(np.array(list(flags), np.bool_))


class GhostTable:
    def __init__(self, world: World, ghosts: list[tuple[Entity, GhostType]]) -> None:
        self._world, self.entities = world, [entity for entity, _ in ghosts]
        self.widths = np.array([len(kind.lanes) for _, kind in ghosts], np.intp)
        ends = np.cumsum(self.widths).tolist()
        self.slices = [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]
        self._locate(ghosts)

        lanes = [lane for _, kind in ghosts for lane in kind.lanes]
        self.size = len(lanes)
        self._scale = np.array([lane.setting.quantization or 1 for lane in lanes], np.float64)
        self._exact = _places(lane.code == "f" and not lane.setting.quantization for lane in lanes)
        self._rotations = _places(lane.starts_rotation for lane in lanes)[:, None] + np.arange(4)
        smoothing = [lane.setting.smoothing for lane in lanes]
        self._clamped = _places(kind is Smoothing.CLAMP for kind in smoothing)
        self._reach = np.array([np.inf if kind is Smoothing.INTERPOLATE_AND_EXTRAPOLATE else 1 for kind in smoothing])
        self._ghost_of = np.repeat(np.arange(len(ghosts)), self.widths)
        fields: dict[object, int] = {}
        keys = [(entity, lane.component, lane.field) for entity, kind in ghosts for lane in kind.lanes]
        self._field_of = np.array([fields.setdefault(key, len(fields)) for key in keys], np.intp)
        self._jumps = np.array([lane.setting.max_smoothing_distance for lane in lanes], np.float64) ** 2
        self._may_jump = bool(np.isfinite(self._jumps).any())
        self._positions = _places(lane.component.cls is LocalTransform and lane.field == "position" for lane in lanes)

    def _locate(self, ghosts: list[tuple[Entity, GhostType]]) -> None:
        store = store_of(self._world)
        numbers: dict[str, list[tuple[int, int]]] = {}
        bits: dict[TypeTables, list[tuple[int, int]]] = {}
        chunks: dict[ComponentType, set[int]] = {}
        for (entity, kind), span in zip(ghosts, self.slices, strict=True):
            component, slot, address = None, 0, 0
            for place, lane in enumerate(kind.lanes, span.start):
                if lane.component is not component:
                    component = lane.component
                    slot, address = store.locate(entity, component)
                    chunks.setdefault(component, set()).add(slot >> ROW_BITS)
                if lane.code == ENABLED_BIT:
                    bits.setdefault(store.pool.tables[component], []).append((place, slot))
                else:
                    numbers.setdefault(lane.code, []).append((place, address + lane.offset))
        self._numbers: list[tuple[NDArray[Any], NDArray[np.intp], NDArray[np.intp]]] = []
        for code, pairs in numbers.items():
            memory, (places, addresses) = store.pool.bytes.view(code), np.array(pairs, np.intp).T.copy()
            self._numbers.append((memory, places, addresses // memory.itemsize))
        self._bits: list[tuple[TypeTables, NDArray[np.intp], NDArray[np.intp]]] = []
        for tables, pairs in bits.items():
            places, slots = np.array(pairs, np.intp).T.copy()
            self._bits.append((tables, places, slots))
        self._chunks = [(store.pool.tables[kind], np.array(list(used), np.intp)) for kind, used in chunks.items()]

    def _wait(self) -> None:
        if store_of(self._world).jobs:
            self._world.complete_all_jobs()

    def read(self) -> Values:
        self._wait()
        values = np.empty(self.size)
        for memory, places, items in self._numbers:
            values[places] = memory[items]
        for tables, places, slots in self._bits:
            values[places] = tables.bits.reshape(-1)[slots]
        return values

    def write(self, values: Values) -> None:
        self._wait()
        for memory, places, items in self._numbers:
            memory[items] = values[places]
        for tables, places, slots in self._bits:
            bits, wanted = tables.bits.reshape(-1), values[places] != 0
            if bits[slots].tobytes() != wanted.tobytes():
                bits[slots] = wanted
                invalidate(tables.watchers)
        for tables, chunks in self._chunks:
            tables.versions[chunks] = self._world.version

    def quantize(self, values: Values) -> list[list[int]]:
        """Each ghost's state as 32-bit whole numbers. What is too large stops at the limit, as does NaN."""
        whole = np.fmax(np.fmin(np.rint(values * self._scale), _LIMIT), -_LIMIT - 1).astype(np.int32)
        if len(self._exact):
            whole[self._exact] = values[self._exact].astype(np.float32).view(np.int32)
        listed = whole.tolist()
        return [listed[span] for span in self.slices]

    def dequantize(self, states: Iterable[list[int]]) -> Values:
        whole = np.fromiter(chain.from_iterable(states), np.int32, self.size)
        values: Values = whole / self._scale
        if len(self._exact):
            values[self._exact] = whole[self._exact].view(np.float32)
        return values

    def normalize(self, values: Values) -> Values:
        """Rounding and blending both leave a quaternion slightly off unit length."""
        if len(self._rotations):
            rotations = values[self._rotations]
            lengths = np.sqrt(np.add.reduce(rotations * rotations, 1, keepdims=True))
            values[self._rotations] = rotations / np.maximum(lengths, 1e-9)
        return values

    def blend(self, before: Values, after: Values, fractions: list[float]) -> Values:
        """Each ghost a fraction of the way from one state to the next. Beyond 1 lies extrapolation."""
        fraction = np.array(fractions)[self._ghost_of]
        held = np.where(fraction < 1, before, after)
        if len(self._rotations):
            # q and -q are one rotation. Going to the nearer of them takes the short way round.
            opposed = np.add.reduce(before[self._rotations] * after[self._rotations], 1) < 0
            after[self._rotations[opposed]] *= -1
        with np.errstate(invalid="ignore"):  # An exact float may be infinite.
            change = after - before
            values: Values = before + change * np.minimum(fraction, self._reach)
        values[self._clamped] = held[self._clamped]
        if self._may_jump:
            jumped = np.bincount(self._field_of, change * change)[self._field_of] > self._jumps
            values[jumped] = held[jumped]
        return self.normalize(values)

    def distances(self, before: Values, after: Values) -> list[float]:
        """How far apart each ghost's two positions are."""
        change = after[self._positions] - before[self._positions]
        squares = np.bincount(self._ghost_of[self._positions], change * change, len(self.entities))
        distances: list[float] = np.sqrt(squares).tolist()
        return distances
