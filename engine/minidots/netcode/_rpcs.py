"""RPCs: entities that are turned into reliable messages, and back into entities."""

from minidots import EngineError, Entity, SystemState, update_in_group
from minidots._errors import message
from minidots._types.components import component_type
from minidots.netcode._base import NetcodeSystem
from minidots.netcode._components import ConnectionState, ReceiveRpcCommandRequest, SendRpcCommandRequest
from minidots.netcode._groups import NetworkSendSystemGroup
from minidots.netcode._wire import PacketKind, write_numbers

MAX_RPC_AGE_FRAMES = 4
_GRACE_MS = 40  # An acknowledgement may wait a frame or two before it leaves.


@update_in_group(NetworkSendSystemGroup)
class RpcSystem(NetcodeSystem):
    """Queues and destroys each request, then sends whatever is new or still unacknowledged."""

    def on_create(self, state: SystemState) -> None:
        self._requests = state.query(with_all=SendRpcCommandRequest)

    def on_update(self, state: SystemState) -> None:
        world = self.world
        if len(self._requests):
            for entity in self._requests.entities:
                try:
                    self._queue(entity)
                finally:
                    world.destroy(entity)
        for connection in self.connections:
            channel = connection.rpcs
            if channel.owes_acknowledgement:
                channel.owes_acknowledgement = False
                self.connections.send(connection, PacketKind.RPC_ACK, write_numbers(bytearray(), channel.expected))
            if channel.unacknowledged:
                patience = (connection.rtt_ms + 2 * connection.deviation_ms + _GRACE_MS) / 1000
                body, repeats = channel.due(world.elapsed_time, patience)
                world.statistics.resent_rpcs += repeats
                if body:
                    self.connections.send(connection, PacketKind.RPC, body)

    def _queue(self, entity: Entity) -> None:
        world = self.world
        kinds = [(index, kind) for index, kind in enumerate(world.protocol.rpcs) if world.has(entity, kind)]
        if len(kinds) != 1:
            raise EngineError(message("not_one_rpc", entity=entity, archetype=world.chunk_of(entity).archetype.name))
        index, kind = kinds[0]
        layout = component_type(kind).layout
        payload = bytearray(layout.size)
        if layout.size:
            layout.write(payload, 0, world.get(entity, kind))
        packed = bytes(write_numbers(bytearray(), index) + payload)
        target = world.get(entity, SendRpcCommandRequest).target_connection
        receivers = [
            connection
            for connection in self.connections
            if connection.state is ConnectionState.CONNECTED and target in (Entity.NULL, connection.entity)
        ]
        for connection in receivers:
            connection.rpcs.unacknowledged.append(packed)
        if not receivers and not (world.is_server and target == Entity.NULL):
            world.log(
                f"{world.name} dropped the RPC {kind.__name__}: its connection has closed or has no NetworkId yet."
            )


@update_in_group(NetworkSendSystemGroup)
class WarnAboutStaleRpcSystem(NetcodeSystem):
    """Says once that a request has outlived its handling. As in Unity, it does not destroy it."""

    def on_create(self, state: SystemState) -> None:
        self._requests = state.query(with_all=ReceiveRpcCommandRequest)

    def on_update(self, state: SystemState) -> None:
        if not len(self._requests):
            return
        world = self.world
        for entity in self._requests.entities:
            request = world.ref(entity, ReceiveRpcCommandRequest)
            request.age += 1
            if request.age == MAX_RPC_AGE_FRAMES:
                names = ", ".join(kind.__name__ for kind in world.protocol.rpcs if world.has(entity, kind))
                world.log(
                    f"In {world.name}, the RPC {names} has not been destroyed after {MAX_RPC_AGE_FRAMES} frames. "
                    "A system that handles a request must destroy its entity, or it will handle it again."
                )
