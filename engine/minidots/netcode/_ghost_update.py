"""Turning what a client has heard into entities: spawning, interpolation and rollback."""

from minidots import Entity, EntityQuery, Simulate, SystemState, update_after, update_in_group
from minidots.netcode._base import NetcodeSystem
from minidots.netcode._components import GhostInstance, GhostOwnerIsLocal, PredictedGhost
from minidots.netcode._declarations import GhostMode
from minidots.netcode._ghost_receive import GhostReceiveSystem, Replica
from minidots.netcode._ghost_table import GhostTable, Values, layout_token
from minidots.netcode._groups import GhostSimulationSystemGroup
from minidots.netcode._time import NetworkTimeSystem


@update_in_group(GhostSimulationSystemGroup, order_first=True)
@update_after(NetworkTimeSystem)
class GhostSpawnSystem(NetcodeSystem):
    """Creates and destroys ghosts, and moves them between prediction and interpolation.

    A predicted ghost comes and goes as soon as the client hears of it, an interpolated one when that clock gets there.
    """

    def on_create(self, state: SystemState) -> None:
        self._receiver, self._time = self.world.get_system(GhostReceiveSystem), self.world.get_system(NetworkTimeSystem)

    def on_update(self, state: SystemState) -> None:
        world, connection, shown = self.world, self._receiver.connection, self._time.interpolation_time
        if connection is None:
            return
        for replica in list(self._receiver.replicas.values()):
            kind, mode = replica.kind, replica.kind.prefab.mode
            local = kind.owner_lane is not None and replica.timeline[-1][1][kind.owner_lane] == connection.network_id
            predicted = world.tick_clock.predicts and (
                mode is GhostMode.PREDICTED or (local and mode is GhostMode.OWNER_PREDICTED)
            )
            # If game code has destroyed a ghost, it comes back: only the server may end one.
            entity = replica.entity if replica.entity and world.exists(replica.entity) else None
            if replica.despawn_tick and (predicted or shown >= replica.despawn_tick):
                del self._receiver.replicas[replica.id]
                if entity:
                    world.destroy(entity)
            elif entity is None:
                if predicted or shown >= replica.spawn_tick:
                    replica.entity, replica.predicted = self._spawn(replica), False
                    self._assign(replica, replica.entity, predicted, local)
            elif predicted != replica.predicted or local != replica.local:
                self._assign(replica, entity, predicted, local)

    def _spawn(self, replica: Replica) -> Entity:
        world = self.world
        entity = world.instantiate(world.prefab(replica.kind.prefab))
        world.set(entity, GhostInstance(replica.id, replica.kind.index))
        table = GhostTable(world, [(entity, replica.kind)])  # So that input systems never see it blank.
        table.write(table.normalize(table.dequantize([replica.timeline[-1][1]])))
        return entity

    def _assign(self, replica: Replica, entity: Entity, predicted: bool, local: bool) -> None:
        world = self.world
        if predicted != replica.predicted:
            (world.add if predicted else world.remove)(entity, PredictedGhost)
            replica.applied_tick = 0
        world.set_component_enabled(entity, Simulate, predicted)
        if replica.kind.owner_lane is not None:
            world.set_component_enabled(entity, GhostOwnerIsLocal, local)
        replica.predicted, replica.local = predicted, local


class ReplicaTable:
    """The ghosts that a query matches, with a table of their fields that is rebuilt whenever they move."""

    def __init__(self, system: NetcodeSystem, query: EntityQuery) -> None:
        self._world, self._query = system.world, query
        self._receiver = system.world.get_system(GhostReceiveSystem)
        self._token: object = None

    @property
    def is_current(self) -> bool:
        return layout_token(self._query) is self._token

    def refresh(self) -> None:
        if self.is_current:
            return
        self._token = layout_token(self._query)
        known = {replica.entity: replica for replica in self._receiver.replicas.values()}
        found = [(entity, known[entity]) for entity in self._query.entities if entity in known]
        self.replicas = [replica for _, replica in found]
        self.table = GhostTable(self._world, [(entity, replica.kind) for entity, replica in found])


@update_in_group(GhostSimulationSystemGroup, order_last=True)
class GhostUpdateSystem(NetcodeSystem):
    """Shows interpolated ghosts between two snapshots, and resets predicted ones to the newest, right or wrong."""

    def on_create(self, state: SystemState) -> None:
        self._time = self.world.get_system(NetworkTimeSystem)
        self._interpolated = ReplicaTable(
            self, state.query(with_all=GhostInstance, with_none=PredictedGhost, include_disabled=True)
        )
        self.predicted = ReplicaTable(
            self, state.query(with_all=[GhostInstance, PredictedGhost], include_disabled=True)
        )
        self.rolled_back: list[Replica] = []  # In this frame.
        self.discarded: Values | None = None  # The predicted ghosts' fields as they were before that.

    def on_update(self, state: SystemState) -> None:
        self._interpolated.refresh()
        self.predicted.refresh()
        if self._interpolated.replicas:
            self._interpolate(self._interpolated.replicas, self._interpolated.table)
        self._roll_back(self.predicted.replicas, self.predicted.table)

    def _interpolate(self, replicas: list[Replica], table: GhostTable) -> None:
        now, reach = self._time.interpolation_time, self.world.config.max_extrapolation_time_sim_ticks
        befores, afters, fractions = [], [], []
        for replica in replicas:
            timeline = replica.timeline
            while len(timeline) > 2 and timeline[1][0] <= now:
                timeline.popleft()
            (start, before), (end, after) = timeline[0], timeline[len(timeline) > 1]
            befores.append(before)
            afters.append(after)
            limit = end if replica.kind.prefab.static else end + reach  # No news of a static ghost may mean rest.
            fractions.append((min(now, limit) - start) / (end - start) if end > start < now else 0.0)
        table.write(table.blend(table.dequantize(befores), table.dequantize(afters), fractions))

    def _roll_back(self, replicas: list[Replica], table: GhostTable) -> None:
        self.rolled_back, self.discarded = [], None
        fresh = [replica.timeline[-1][0] > replica.applied_tick for replica in replicas]
        if not any(fresh):
            return
        self.discarded = table.read()
        values = table.normalize(table.dequantize([replica.timeline[-1][1] for replica in replicas]))
        for replica, is_fresh, span in zip(replicas, fresh, table.slices, strict=True):
            if not is_fresh:  # A partial snapshot left it out, so it carries on from where it is.
                values[span] = self.discarded[span]
                continue
            if replica.applied_tick:
                self.rolled_back.append(replica)
            replica.tick = replica.applied_tick = replica.timeline[-1][0]
        table.write(values)
