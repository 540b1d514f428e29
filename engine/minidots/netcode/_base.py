"""The base of netcode's own systems, and the two that work the driver."""

from minidots import System, SystemState, update_in_group
from minidots.netcode._components import DisconnectReason, NetworkStreamInGame, NetworkStreamRequestDisconnect
from minidots.netcode._driver import Connections
from minidots.netcode._groups import NetworkReceiveSystemGroup, NetworkSendSystemGroup
from minidots.netcode._peer import Peer


class NetcodeSystem(System):
    def __init__(self, world: Peer, connections: Connections) -> None:
        self.world, self.connections = world, connections


@update_in_group(NetworkReceiveSystemGroup, order_first=True)
class NetworkStreamReceiveSystem(NetcodeSystem):
    """Acts on the tags that game code has put on connections, then takes in the frame's packets."""

    def on_update(self, state: SystemState) -> None:
        world = self.world
        for connection in self.connections:
            connection.inbox.clear()
            if world.has(connection.entity, NetworkStreamRequestDisconnect) or not world.exists(connection.entity):
                self.connections.close(connection, DisconnectReason.CONNECTION_CLOSE)
            else:
                connection.in_game = connection.network_id > 0 and world.has(connection.entity, NetworkStreamInGame)
        self.connections.receive()


@update_in_group(NetworkSendSystemGroup, order_last=True)
class KeepAliveSystem(NetcodeSystem):
    """Repeats a handshake's packets, and sends a heartbeat on a connection that has had nothing to say."""

    def on_update(self, state: SystemState) -> None:
        self.connections.keep_alive()
