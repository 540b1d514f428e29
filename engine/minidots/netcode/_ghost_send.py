"""The server's snapshots. The body of one is:

    epoch, tick, whether it is complete
    how many despawns, then for each: ghost ID, ticks since it went
    for each ghost: ID, ticks since its baseline (or 0, then its type), the difference from that baseline

A baseline is a state that this client has acknowledged, so a lost snapshot spoils no later one.
"""

from dataclasses import dataclass, field

from minidots import Entity, SystemState, update_in_group
from minidots.netcode._base import NetcodeSystem
from minidots.netcode._components import GhostInstance, NetworkStreamInGame
from minidots.netcode._connection import Connection
from minidots.netcode._driver import MOST_UNACKNOWLEDGED
from minidots.netcode._ghost_table import GhostTable, layout_token
from minidots.netcode._groups import NetworkSendSystemGroup
from minidots.netcode._protocol import GhostType
from minidots.netcode._wire import OVERHEAD, PacketKind, write_delta, write_numbers

ACK_BITS = 32
_MAX_UNACKNOWLEDGED = 256
_MAX_DESPAWNS = 32  # In one snapshot.


@dataclass(eq=False, slots=True)
class _Ghost:
    id: int
    entity: Entity
    kind: GhostType
    state: list[int]
    changed: int  # The tick at which the state last changed.


@dataclass
class _Audience:
    """What the server knows of one client's knowledge. The client starts a new epoch when it forgets its ghosts."""

    epoch: int = 0
    baselines: dict[int, tuple[int, list[int]]] = field(default_factory=dict)
    last_sent: dict[int, int] = field(default_factory=dict)
    despawns: dict[int, int] = field(default_factory=dict)
    unacknowledged: dict[int, tuple[dict[int, list[int]], list[int]]] = field(default_factory=dict)


@update_in_group(NetworkSendSystemGroup)
class GhostSendSystem(NetcodeSystem):
    def on_create(self, state: SystemState) -> None:
        self.ghosts: dict[int, _Ghost] = {}
        self._query = state.query(with_all=GhostInstance, include_disabled=True)
        self._audiences: dict[Connection, _Audience] = {}
        self._token: object = None
        self._last_id = 0

    def acknowledge(self, connection: Connection, epoch: int, newest: int, mask: int) -> None:
        """The client has the snapshot of tick `newest`, and that of `newest - n` for each bit n of the mask."""
        audience = self._audiences.get(connection)
        if audience is None or epoch > audience.epoch:
            audience = self._audiences[connection] = _Audience(epoch)
        if epoch < audience.epoch:
            return
        for tick in [tick for tick in audience.unacknowledged if tick <= newest]:
            states, despawns = audience.unacknowledged.pop(tick)
            if mask >> newest - tick & 1:
                for ghost_id, sent in states.items():
                    if ghost_id in self.ghosts:
                        audience.baselines[ghost_id] = tick, sent
                for ghost_id in despawns:
                    audience.despawns.pop(ghost_id, None)

    def on_update(self, state: SystemState) -> None:
        world, tick = self.world, self.world.tick_clock.tick
        if (token := layout_token(self._query)) is not self._token:
            self._token = token
            self._take_stock(tick)
        connections = [*self.connections]
        for closed in self._audiences.keys() - connections:
            del self._audiences[closed]
        playing = [one for one in connections if one.network_id and world.has(one.entity, NetworkStreamInGame)]
        if not playing or tick % world.config.snapshot_interval:
            return
        for ghost, current in zip(self.ghosts.values(), self._table.quantize(self._table.read()), strict=True):
            if current != ghost.state:
                ghost.state, ghost.changed = current, tick
        for connection in playing:
            if connection not in self._audiences:
                self._audiences[connection] = _Audience()
            self.connections.send(connection, PacketKind.SNAPSHOT, self._snapshot(self._audiences[connection], tick))
        for connection in playing:
            if len(self._audiences[connection].despawns) > MOST_UNACKNOWLEDGED:
                self.connections.offend(connection.address, "does not acknowledge what it is sent")

    def _take_stock(self, tick: int) -> None:
        """Numbers the new ghosts, and notes those that have gone."""
        world, earlier = self.world, {ghost.entity: ghost for ghost in self.ghosts.values()}
        self.ghosts = {}
        for entity in self._query.entities:
            ghost = earlier.pop(entity, None)
            if ghost is None:
                self._last_id += 1
                kind = world.protocol.ghost_types[world.get(entity, GhostInstance).ghost_type]
                world.set(entity, GhostInstance(self._last_id, kind.index))
                ghost = _Ghost(self._last_id, entity, kind, kind.zero, tick)
            self.ghosts[ghost.id] = ghost
        for gone in earlier.values():
            for audience in self._audiences.values():
                audience.baselines.pop(gone.id, None)
                if audience.last_sent.pop(gone.id, 0):
                    audience.despawns[gone.id] = tick
        self._table = GhostTable(world, [(ghost.entity, ghost.kind) for ghost in self.ghosts.values()])

    def _snapshot(self, audience: _Audience, tick: int) -> bytearray:
        config, statistics = self.world.config, self.world.statistics
        body = write_numbers(bytearray(), audience.epoch, tick)
        complete_at, despawns = len(body), list(audience.despawns)[:_MAX_DESPAWNS]
        write_numbers(body, 1, len(despawns))
        for ghost_id in despawns:
            write_numbers(body, ghost_id, tick - audience.despawns[ghost_id])

        baselines, last_sent = audience.baselines, audience.last_sent
        waiting = [
            ghost
            for ghost in self.ghosts.values()
            if not (ghost.kind.prefab.static and ghost.id in baselines and baselines[ghost.id][0] >= ghost.changed)
        ]
        # Priority is importance times age, so a ghost that is left out rises until its turn comes.
        waiting.sort(key=lambda ghost: ghost.kind.prefab.importance * (last_sent.get(ghost.id, -1000) - tick))
        states: dict[int, list[int]] = {}
        for ghost in waiting:
            start, baseline = len(body), baselines.get(ghost.id) if config.delta_compression else None
            if baseline is None:
                write_delta(write_numbers(body, ghost.id, 0, ghost.kind.index), ghost.state, ghost.kind.zero)
            else:
                write_delta(write_numbers(body, ghost.id, tick - baseline[0]), ghost.state, baseline[1])
            if states and OVERHEAD + len(body) > config.snapshot_size:  # One always goes, so that none can starve.
                del body[start:]
                body[complete_at] = 0
                break
            states[ghost.id], last_sent[ghost.id] = ghost.state, tick

        audience.unacknowledged[tick] = states, despawns
        if len(audience.unacknowledged) > _MAX_UNACKNOWLEDGED:
            del audience.unacknowledged[next(iter(audience.unacknowledged))]
        statistics.snapshot_bytes, statistics.snapshot_ghosts = OVERHEAD + len(body), len(states)
        statistics.deferred_ghosts = len(waiting) - len(states)
        return body
