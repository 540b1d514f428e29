"""A client reads snapshots into a short history for each ghost. `_ghost_send.py` describes their bytes."""

from collections import deque
from dataclasses import dataclass, field

from minidots import Entity, SystemState, update_in_group
from minidots.netcode._base import NetcodeSystem
from minidots.netcode._connection import Connection
from minidots.netcode._ghost_send import ACK_BITS
from minidots.netcode._groups import GhostSimulationSystemGroup
from minidots.netcode._protocol import GhostType
from minidots.netcode._wire import OVERHEAD, DamagedPacketError, Reader

_TIMELINE = 64
_BASELINES = 320  # More than the server lets go unacknowledged.


@dataclass(eq=False, slots=True)
class Replica:
    """What a client has heard of one ghost. It has an entity only once its time to appear has come."""

    id: int
    kind: GhostType
    spawn_tick: int
    timeline: deque[tuple[int, list[int]]] = field(default_factory=lambda: deque(maxlen=_TIMELINE))
    baselines: deque[tuple[int, list[int]]] = field(default_factory=deque)
    despawn_tick: int = 0
    entity: Entity | None = None
    predicted: bool = False
    local: bool = False
    applied_tick: int = 0  # Of the snapshot that a predicted ghost last rolled back to.
    tick: int = 0  # How far it has been predicted since.


@update_in_group(GhostSimulationSystemGroup, order_first=True)
class GhostReceiveSystem(NetcodeSystem):
    """A thin client runs this too, to acknowledge snapshots, but keeps no ghosts."""

    def on_create(self, state: SystemState) -> None:
        self.replicas: dict[int, Replica] = {}
        self.connection: Connection | None = None  # While in game.
        self.epoch = self.newest_tick = self.received_mask = 0
        self._last_connection: Connection | None = None

    def on_update(self, state: SystemState) -> None:
        world = self.world
        connection = next((one for one in self.connections if one.in_game), None)
        if connection is not self.connection:
            self._forget()
            if connection:
                self.epoch = self.epoch + 1 if connection is self._last_connection else 0
                self._last_connection = connection
            self.connection = connection
        for body in connection.inbox if connection else ():
            try:
                self._read(body)
            except DamagedPacketError:
                world.statistics.damaged_packets += 1

    def _forget(self) -> None:
        for replica in self.replicas.values():
            if replica.entity and self.world.exists(replica.entity):
                self.world.destroy(replica.entity)
        self.replicas.clear()
        self.newest_tick = self.received_mask = 0

    def _read(self, data: bytes) -> None:
        body, statistics = Reader(data), self.world.statistics
        epoch, tick, complete = body.number(), body.number(30), body.number(1)
        if epoch != self.epoch or tick <= self.newest_tick:
            statistics.stale_snapshots += 1
            return
        if not self.world.is_thin_client:
            despawns = [(body.number(), tick - body.number()) for _ in range(body.number())]
            updates = self._decode(body, tick)  # All of it first, so that a damaged snapshot changes nothing.
            self._store(tick, updates, bool(complete))
            for ghost_id, gone in despawns:
                if ghost_id in self.replicas:
                    self.replicas[ghost_id].despawn_tick = gone
            statistics.snapshot_ghosts = len(updates)
        statistics.snapshot_bytes = OVERHEAD + len(data)
        self.received_mask = (self.received_mask << min(tick - self.newest_tick, ACK_BITS) | 1) % (1 << ACK_BITS)
        self.newest_tick = tick

    def _decode(self, body: Reader, tick: int) -> dict[Replica, tuple[int, list[int]]]:
        """For each ghost in the snapshot, the tick of its baseline and its new state."""
        types, updates = self.world.protocol.ghost_types, {}
        while body:
            ghost_id, age = body.number(31), body.number()
            replica = self.replicas.get(ghost_id)
            if age == 0:
                index = body.number()
                if index >= len(types) or (replica and replica.kind.index != index):
                    raise DamagedPacketError
                updates[replica or Replica(ghost_id, types[index], tick)] = 0, body.delta(types[index].zero)
                continue
            for known, baseline in replica.baselines if replica else ():
                if replica and known == tick - age:
                    updates[replica] = known, body.delta(baseline)
                    break
            else:
                raise DamagedPacketError
        return updates

    def _store(self, tick: int, updates: dict[Replica, tuple[int, list[int]]], complete: bool) -> None:
        for replica, (baseline_tick, state) in updates.items():
            self.replicas[replica.id] = replica
            entry, baselines = (tick, state), replica.baselines
            replica.timeline.append(entry)
            baselines.append(entry)
            while baselines[0][0] < baseline_tick:  # The server never goes back to an older baseline.
                baselines.popleft()
            if len(baselines) > _BASELINES:
                del baselines[1 if baseline_tick else 0]
        if complete and len(updates) < len(self.replicas):
            # Nothing was left out for lack of room, so silence about a static ghost means that it has not changed.
            for replica in self.replicas.values():
                if replica.kind.prefab.static and replica not in updates:
                    replica.timeline.append((tick, replica.timeline[-1][1]))
