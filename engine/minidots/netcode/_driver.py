"""Opening, keeping and closing connections.

    client                        server
    CONNECTING   -- CONNECT -->   HANDSHAKE
    HANDSHAKE    <-- ACCEPT --
                 -- VERSION -->   CONNECTED, or DISCONNECT if the versions differ
    CONNECTED    <-- WELCOME --   with the network ID and the tick rates

The client repeats its packet until it is answered, and the server answers every copy, so any of them may be lost.
"""

import dataclasses
import itertools
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from minidots import EngineError, Entity, LinkedEntityGroup
from minidots._types.components import component_type
from minidots.netcode._components import (
    CommandTarget,
    ConnectionState,
    DisconnectReason,
    NetworkId,
    NetworkStreamConnection,
    ReceiveRpcCommandRequest,
)
from minidots.netcode._connection import Connection
from minidots.netcode._link import Transport
from minidots.netcode._peer import Peer
from minidots.netcode._wire import (
    MTU,
    NO_ECHO,
    DamagedPacketError,
    Packet,
    PacketKind,
    Reader,
    seal,
    unseal,
    write_numbers,
)

_RETRY_SECONDS = 0.25
# What a server that trusts no client allows each one.
MOST_RPCS_A_SECOND = 120
MOST_UNACKNOWLEDGED = 4096  # Of RPCs, or of despawns: the server has to remember each until the client has it.


class ConnectionEvent(NamedTuple):
    """A connection reached a state. After `DISCONNECTED` its entity no longer exists."""

    connection: Entity
    network_id: int
    state: ConnectionState
    reason: DisconnectReason | None = None


class _Closed(NamedTuple):
    session: int
    reason: DisconnectReason  # As the other end should hear it.
    forget_at: float


class Connections:
    """A world's open connections, and all that happens to them. Game code is given a `NetworkStreamDriver` instead."""

    def __init__(self, world: Peer, transport: Transport) -> None:
        self.world, self._transport = world, transport
        self.events: list[ConnectionEvent] = []  # Those of the current frame.
        self._new_events: list[ConnectionEvent] = []
        self._connections: dict[Hashable, Connection] = {}
        self._closed: dict[Hashable, _Closed] = {}
        self._sessions = itertools.count(1)
        self.listening = False
        self.on_offence: Callable[[Hashable, str], None] | None = None
        self._offenders: set[Hashable] = set()  # Those of this frame, whose other packets are not read.

    def __iter__(self) -> Iterator[Connection]:
        return iter([*self._connections.values()])

    def connect(self, address: Hashable) -> Connection:
        return self._open(address, next(self._sessions) & 0xFFFF, ConnectionState.CONNECTING)

    def _open(self, address: Hashable, session: int, state: ConnectionState) -> Connection:
        world = self.world
        entity = world.create(NetworkStreamConnection, CommandTarget, LinkedEntityGroup)
        world.buffer(entity, LinkedEntityGroup).add(LinkedEntityGroup(entity))
        now = world.elapsed_time
        self._connections[address] = connection = Connection(entity, address, session, state, now, now)
        self._enter(connection, state)
        return connection

    def _enter(self, connection: Connection, state: ConnectionState) -> None:
        connection.state = state
        self.world.set(connection.entity, NetworkStreamConnection(state))
        if state is ConnectionState.CONNECTED:
            self.world.add(connection.entity, NetworkId(connection.network_id))
        self._new_events.append(ConnectionEvent(connection.entity, connection.network_id, state))

    def close(self, connection: Connection, reason: DisconnectReason, *, tell: bool = True) -> None:
        world = self.world
        if world.exists(connection.entity):
            world.destroy(connection.entity)
        del self._connections[connection.address]
        theirs = DisconnectReason.CLOSED_BY_REMOTE if reason is DisconnectReason.CONNECTION_CLOSE else reason
        forget_at = world.elapsed_time + world.config.disconnect_timeout_ms / 1000
        self._closed[connection.address] = _Closed(connection.session, theirs, forget_at)
        if tell:
            self.send(connection, PacketKind.DISCONNECT, bytes([theirs]))
        connection.state, connection.in_game = ConnectionState.DISCONNECTED, False
        self._new_events.append(ConnectionEvent(connection.entity, connection.network_id, connection.state, reason))

    def drop(self, address: Hashable) -> None:
        """Closes an address's connection without a goodbye, and forgets it, so that any session may come next."""
        if connection := self._connections.get(address):
            self.close(connection, DisconnectReason.CLOSED_BY_REMOTE, tell=False)
        self._closed.pop(address, None)

    def offend(self, address: Hashable, offence: str) -> None:
        """A client has done what no honest one does. Only a server that was given `on_offence` acts on that."""
        if self.on_offence and address not in self._offenders:
            self._offenders.add(address)
            self.drop(address)
            self.on_offence(address, offence)

    def note_damage(self, address: Hashable) -> None:
        self.world.statistics.damaged_packets += 1
        self.offend(address, "sent a malformed packet")

    def send(self, connection: Connection, kind: PacketKind, body: bytes | bytearray = b"") -> None:
        clock, echo = connection.stamp(self.world.elapsed_time)
        self._transmit(connection.address, seal(kind, connection.session, clock, echo, body))

    def _transmit(self, address: Hashable, data: bytes) -> None:
        self.world.statistics.sent.add(self.world.elapsed_time, len(data))
        self._transport.send(address, data)

    def receive(self) -> None:
        """Handles all that has arrived, then gives up on connections that have been silent for too long."""
        now, statistics = self.world.elapsed_time, self.world.statistics
        self._offenders.clear()
        for address, data in self._transport.receive():
            statistics.received.add(now, len(data))
            if len(data) > MTU:
                self.note_damage(address)
            elif address not in self._offenders:
                try:
                    self._route(address, unseal(data))
                except DamagedPacketError:
                    self.note_damage(address)
        statistics.sent.expire(now)
        statistics.received.expire(now)
        if self._closed:
            self._closed = {address: closed for address, closed in self._closed.items() if closed.forget_at > now}
        config = self.world.config
        for connection in self:
            if connection.state is ConnectionState.CONNECTED:
                if (now - connection.heard) * 1000 > config.disconnect_timeout_ms:
                    self.close(connection, DisconnectReason.TIMEOUT)
            elif (now - connection.opened) * 1000 > config.handshake_timeout_ms:
                unanswered = connection.state is ConnectionState.CONNECTING
                reasons = DisconnectReason.HANDSHAKE_TIMEOUT, DisconnectReason.MAX_CONNECTION_ATTEMPTS
                self.close(connection, reasons[unanswered])
        self.events, self._new_events = self._new_events, []

    def _route(self, address: Hashable, packet: Packet) -> None:
        connection, closed = self._connections.get(address), self._closed.get(address)
        if connection is None or connection.session != packet.session:
            latest = connection or closed
            if packet.kind is PacketKind.CONNECT and self.listening and (not latest or packet.session > latest.session):
                if connection:  # The client has started afresh, and its goodbye was lost.
                    self.close(connection, DisconnectReason.CLOSED_BY_REMOTE, tell=False)
                connection = self._open(address, packet.session, ConnectionState.HANDSHAKE)
            else:
                if closed and closed.session == packet.session and packet.kind is not PacketKind.DISCONNECT:
                    goodbye = seal(PacketKind.DISCONNECT, packet.session, 0, NO_ECHO, bytes([closed.reason]))
                    self._transmit(address, goodbye)
                return
        connection.hear(packet, self.world.elapsed_time)
        self._handle(connection, packet)

    def _handle(self, connection: Connection, packet: Packet) -> None:
        world, kind = self.world, packet.kind
        if kind is PacketKind.DISCONNECT:
            reason = Reader(packet.body).number()
            if reason >= len(DisconnectReason):
                raise DamagedPacketError
            self.close(connection, DisconnectReason(reason), tell=False)
        elif kind <= PacketKind.WELCOME:
            (self._answer if world.is_server else self._follow)(connection, kind, Reader(packet.body))
        elif connection.state is not ConnectionState.CONNECTED:
            return
        elif kind is (PacketKind.COMMAND if world.is_server else PacketKind.SNAPSHOT):
            connection.inbox.append(packet.body)
        elif kind is PacketKind.RPC:
            self._receive_rpcs(connection, Reader(packet.body))
        elif kind is PacketKind.RPC_ACK:
            connection.rpcs.acknowledge(Reader(packet.body))
        elif kind is not PacketKind.HEARTBEAT:
            self.offend(connection.address, "sent a packet that only a server may send")

    def _receive_rpcs(self, connection: Connection, body: Reader) -> None:
        world = self.world
        messages: dict[int, object] = {}
        while body:
            number, index = body.number(), body.number()
            if index >= len(world.protocol.rpcs):
                raise DamagedPacketError
            layout = component_type(world.protocol.rpcs[index]).layout
            messages[number] = layout.read(body.raw(layout.size), 0)
        accepted = connection.rpcs.accept(messages)
        for message in accepted:
            world.create(message, ReceiveRpcCommandRequest(connection.entity))
        now, (second, count) = int(world.elapsed_time), connection.rpc_second
        connection.rpc_second = now, len(accepted) + (count if second == now else 0)
        if connection.rpc_second[1] > MOST_RPCS_A_SECOND:
            self.offend(connection.address, f"sent more than {MOST_RPCS_A_SECOND} RPCs in a second")

    def _answer(self, connection: Connection, kind: PacketKind, body: Reader) -> None:
        """The server's half of the handshake."""
        version, config = self.world.protocol.version, self.world.config
        if kind is PacketKind.CONNECT:
            self.send(connection, PacketKind.ACCEPT)
        elif kind is PacketKind.VERSION:
            if any(body.number() != part for part in version):
                self.close(connection, DisconnectReason.BAD_PROTOCOL_VERSION)
                return
            if connection.state is ConnectionState.HANDSHAKE:
                taken = {other.network_id for other in self._connections.values()}
                connection.network_id = next(number for number in itertools.count(1) if number not in taken)
                self._enter(connection, ConnectionState.CONNECTED)
            rates = config.simulation_tick_rate, config.network_tick_rate
            self.send(connection, PacketKind.WELCOME, write_numbers(bytearray(), connection.network_id, *rates))

    def _follow(self, connection: Connection, kind: PacketKind, body: Reader) -> None:
        """The client's half."""
        if kind is PacketKind.ACCEPT and connection.state is ConnectionState.CONNECTING:
            self._enter(connection, ConnectionState.HANDSHAKE)
            self._ask(connection)
        elif kind is PacketKind.WELCOME and connection.state is ConnectionState.HANDSHAKE:
            network_id, ticks, snapshots = body.number(31), body.number(), body.number()
            try:
                config = dataclasses.replace(self.world.config, simulation_tick_rate=ticks, network_tick_rate=snapshots)
            except ValueError:
                raise DamagedPacketError from None
            self.world.config, connection.network_id = config, network_id
            self._enter(connection, ConnectionState.CONNECTED)

    def _ask(self, connection: Connection) -> None:
        if connection.state is ConnectionState.CONNECTING:
            self.send(connection, PacketKind.CONNECT)
        else:
            self.send(connection, PacketKind.VERSION, write_numbers(bytearray(), *self.world.protocol.version))

    def keep_alive(self) -> None:
        world = self.world
        for connection in self:
            silence = world.elapsed_time - connection.spoke
            if connection.state is ConnectionState.CONNECTED:
                if silence * 1000 >= world.config.heartbeat_ms:
                    self.send(connection, PacketKind.HEARTBEAT)
                if len(connection.rpcs.unacknowledged) > MOST_UNACKNOWLEDGED:
                    self.offend(connection.address, "does not acknowledge what it is sent")
            elif not world.is_server and silence >= _RETRY_SECONDS:
                self._ask(connection)


class NetworkStreamDriver:
    """A world's end of the network."""

    def __init__(self, world: Peer, transport: Transport) -> None:
        self._world, self._connections = world, Connections(world, transport)

    @property
    def connection_events(self) -> list[ConnectionEvent]:
        """The changes of the current frame."""
        return self._connections.events

    def listen(self, on_offence: Callable[[Hashable, str], None] | None = None) -> None:
        """Takes connections. Give `on_offence` on a transport that never damages a packet, such as a WebSocket.

        A client that sends a malformed packet or passes a limit is then dropped, and `on_offence` gets its address
        and words that complete "This client ...".
        """
        if not self._world.is_server:
            raise EngineError(f"{self._world.name} is a client, so it cannot listen. Use connect.")
        self._connections.listening, self._connections.on_offence = True, on_offence

    def connect(self, address: Hashable) -> Entity:
        """Starts the handshake, and returns the connection's entity. Structural."""
        if self._world.is_server:
            raise EngineError(f"{self._world.name} is a server, so it cannot connect. Use listen.")
        if any(self._connections):
            raise EngineError(f"{self._world.name} already has a connection. Disconnect before connecting again.")
        return self._connections.connect(address).entity

    def disconnect(self) -> None:
        """Closes every connection at once. `NetworkStreamRequestDisconnect` closes one, in the next frame."""
        for connection in self._connections:
            self._connections.close(connection, DisconnectReason.CONNECTION_CLOSE)

    def drop(self, address: Hashable) -> None:
        """For when the socket to an address has closed: ends its connection at once, with no goodbye. Structural."""
        self._connections.drop(address)

    def address_of(self, connection: Entity) -> Hashable:
        """The transport's address for a connection's entity, or None once it has closed."""
        return next((each.address for each in self._connections if each.entity == connection), None)


def connections_of(driver: NetworkStreamDriver) -> Connections:
    return driver._connections
