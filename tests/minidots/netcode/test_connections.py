import random
from collections import deque
from dataclasses import replace

import pytest
from support.coin_game import (
    AWFUL,
    PLAYER,
    PROTOCOL,
    SYSTEMS,
    ZOMBIE,
    Chat,
    GoInGame,
    Keys,
    Listen,
    Score,
    Steering,
    Walk,
    assert_worlds_agree,
    own_player,
    run,
    spawn,
    start,
    until,
)

from minidots import EngineError, Entity
from minidots.netcode import (
    ClientServerBootstrap,
    ClientWorld,
    CommandTarget,
    ConnectionState,
    DisconnectReason,
    GhostInstance,
    LinkSettings,
    NetCodeConfig,
    NetworkId,
    NetworkProtocol,
    NetworkStreamConnection,
    NetworkStreamInGame,
    NetworkStreamRequestDisconnect,
    NetworkTime,
    PacketKind,
    ReceiveRpcCommandRequest,
    SendRpcCommandRequest,
    ServerWorld,
    SimulatedNetwork,
    packet_kind,
)
from minidots.netcode._wire import seal, unseal
from minidots.transforms import LocalTransform


def closed_for(game, world):
    until(game, lambda: any(event.reason is not None for event in world.driver.connection_events))
    return world.driver.connection_events[-1].reason


def test_the_handshake_passes_through_each_state_and_nothing_flows_until_in_game():
    game = ClientServerBootstrap(PROTOCOL, link=LinkSettings(latency_ms=100))
    client, states = game.clients[0], []
    spawn(game, ZOMBIE)
    for _ in range(25):
        game.update()
        states += [event.state for event in client.driver.connection_events]
    assert states == [ConnectionState.CONNECTING, ConnectionState.HANDSHAKE, ConnectionState.CONNECTED]
    assert [packet_kind(flight.data).name for flight in game.network.history] == [
        "CONNECT",
        "ACCEPT",
        "VERSION",
        "WELCOME",
    ]
    assert client.get_singleton(NetworkId) == game.server.get_singleton(NetworkId) == NetworkId(1)
    run(game, 600)
    assert client.network_id == 1, "Heartbeats keep an idle connection open."
    assert not client.query(GhostInstance)


@pytest.mark.parametrize(
    "other",
    [
        NetworkProtocol(ghosts=PROTOCOL.ghosts, rpcs=PROTOCOL.rpcs, game_version=2),
        NetworkProtocol(ghosts=PROTOCOL.ghosts, rpcs=[GoInGame]),
        NetworkProtocol(ghosts=[PLAYER], rpcs=PROTOCOL.rpcs),
    ],
)
def test_another_protocol_is_refused_even_when_the_refusal_is_lost(other):
    game = ClientServerBootstrap(PROTOCOL, clients=0, link=LinkSettings(loss=0.4), seed=3)
    assert closed_for(game, game.add_client(protocol=other)) is DisconnectReason.BAD_PROTOCOL_VERSION
    assert not game.server.query(NetworkStreamConnection)


@pytest.mark.parametrize("seed", range(4))
def test_every_rpc_arrives_once_and_in_order_on_an_awful_link(seed):
    game = start(replace(AWFUL, corruption=0.05), seed=seed, settle=0)
    client, chance, sent = game.clients[0], random.Random(seed), 0
    while sent < 200:
        for _ in range(min(chance.choice([0, 1, 2, 50]), 200 - sent)):
            for world in game.worlds:
                world.create(Chat(sent), SendRpcCommandRequest)
            sent += 1
        game.update()
    until(game, lambda: all(len(world.get_system(Listen).heard) >= 200 for world in game.worlds))
    run(game, 60)
    assert client.get_system(Listen).heard == game.server.get_system(Listen).heard == list(range(200))
    assert client.statistics.resent_rpcs > 0
    assert not client.query(SendRpcCommandRequest)


def test_an_rpc_reaches_its_target_only_and_never_a_late_joiner():
    game = start(clients=2)
    second = next(entity for entity, number in list(game.server.query(Entity, NetworkId)) if number.value == 2)
    game.server.create(Chat(1), SendRpcCommandRequest(second))
    game.server.create(Chat(2), SendRpcCommandRequest)
    game.update()
    game.add_client()
    run(game, 20)
    assert [client.get_system(Listen).heard for client in game.clients] == [[2], [1, 2], []]


def test_a_request_that_nobody_destroys_stays_and_is_reported_once():
    log = []
    game = start(systems=[kind for kind in SYSTEMS if kind is not Listen], log=log.append)
    game.clients[0].create(Chat(7), SendRpcCommandRequest)
    run(game, 20)
    assert len(game.server.query(ReceiveRpcCommandRequest)) == 1
    assert len(log) == 1 and "Chat has not been destroyed" in log[0]


def test_rpcs_that_cannot_go_are_explained():
    log = []
    game = ClientServerBootstrap(PROTOCOL, log=log.append)
    game.clients[0].create(Chat(1), SendRpcCommandRequest)
    game.update()
    assert "dropped the RPC Chat" in log[0]
    game.server.create(Score, SendRpcCommandRequest)
    with pytest.raises(EngineError, match="exactly one of the protocol's RPCs"):
        game.update()
    game.update()


def test_damaged_packets_are_dropped_and_counted():
    game = start()
    game.network.history.clear()
    game.network.settings = LinkSettings(corruption=0.3)
    game.clients[0].get_system(Keys).x = 1
    run(game, 100)
    game.network.settings = LinkSettings()
    game.clients[0].get_system(Keys).x = 0
    run(game, 30)
    for world in game.worlds:
        damaged = [flight for flight in game.network.history if flight[4::2] == (world.name, "damaged")]
        assert world.statistics.damaged_packets == len(damaged) > 10
    assert_worlds_agree(game)


@pytest.mark.parametrize("kind", [PacketKind.SNAPSHOT, PacketKind.COMMAND, PacketKind.RPC, PacketKind.RPC_ACK])
def test_a_body_that_makes_no_sense_is_counted_although_its_checksum_is_right(kind):
    game = start()
    source, target = game.worlds[:: -1 if kind is PacketKind.COMMAND else 1]
    last = unseal(next(flight for flight in reversed(game.network.history) if flight.source == source.name).data)
    bad = [seal(kind, last.session, last.clock, last.echo, body) for body in (b"\xff", b"\xff" * 40 + b"\1")]
    for data in [*bad, b"", b"short"]:
        source.driver._connections._transport.send(target.name, data)
    run(game, 5)
    assert target.statistics.damaged_packets == 4
    assert_worlds_agree(game)


@pytest.mark.parametrize("link", [LinkSettings(latency_ms=50), AWFUL])
def test_leaving_takes_the_player_away_and_rejoining_reuses_the_id(link):
    game = start(link, clients=2)
    leaver, stayer = game.clients
    number = leaver.network_id
    leaver.add(leaver.get_singleton_entity(NetworkId), NetworkStreamRequestDisconnect)
    assert closed_for(game, game.server) is DisconnectReason.CLOSED_BY_REMOTE
    until(game, lambda: len(stayer.query(Score)) == 1)
    assert not leaver.query(GhostInstance) and leaver.network_id == 0
    game.connect(leaver)
    until(game, lambda: own_player(leaver))
    leaver.get_system(Keys).x = 1
    run(game, 30)
    leaver.get_system(Keys).x = 0
    run(game, 90)
    assert leaver.network_id == number
    assert leaver.get(own_player(leaver), LocalTransform).position.x > 1
    assert_worlds_agree(game)


def test_rejoining_at_once_replaces_a_connection_whose_goodbye_was_lost():
    game = start(LinkSettings(latency_ms=100))
    client = game.clients[0]
    game.network.overrides[client.name] = LinkSettings(loss=1)
    client.driver.disconnect()
    game.network.overrides.clear()
    game.connect(client)
    run(game, 90)
    assert len(game.server.query(NetworkId)) == len(game.server.query(Score)) == 1
    assert_worlds_agree(game)


def test_a_client_may_step_out_of_the_game_and_back_in():
    game = start(LinkSettings(latency_ms=100))
    client = game.clients[0]
    client.remove_system(SYSTEMS[0])
    connection = client.get_singleton_entity(NetworkId)
    client.remove(connection, NetworkStreamInGame)
    run(game, 2)
    assert not client.query(GhostInstance)
    client.add(connection, NetworkStreamInGame)
    run(game, 30)
    assert_worlds_agree(game)
    assert client.statistics.damaged_packets == 0


def test_silence_times_out_at_both_ends_and_an_absent_server_is_given_up_on():
    game = start(config=NetCodeConfig(disconnect_timeout_ms=1000, handshake_timeout_ms=1000))
    game.network.settings = LinkSettings(loss=1)
    assert closed_for(game, game.server) is DisconnectReason.TIMEOUT
    run(game, 3)
    assert not any(world.query(GhostInstance) or world.query(NetworkId) for world in game.worlds)
    game.connect(game.clients[0])
    assert closed_for(game, game.clients[0]) is DisconnectReason.MAX_CONNECTION_ATTEMPTS


def test_a_thin_client_has_no_ghosts_but_drives_its_command_target():
    game = ClientServerBootstrap(PROTOCOL, SYSTEMS, clients=0)
    thin = game.add_client(thin=True)
    until(game, lambda: thin.network_id)
    thin.set(thin.get_singleton_entity(NetworkId), CommandTarget(thin.create(Steering(1, 0))))
    run(game, 60)
    assert next(iter(game.server.query(LocalTransform))).position.x > 3
    assert not thin.query(GhostInstance, include_prefabs=True) and thin.is_client
    with pytest.raises(EngineError, match="has no Walk"):
        thin.get_system(Walk)
    game.remove_client(thin)
    run(game, 2)
    assert not game.server.query(Score)


def test_a_headless_server_runs_by_the_wall_clock_on_any_transport():
    class Pipe:
        def __init__(self, name, boxes):
            self.name, self.boxes = name, boxes

        def send(self, address, data):
            assert type(data) is bytes
            self.boxes[address].append((self.name, data))

        def receive(self):
            box = self.boxes[self.name]
            return [box.popleft() for _ in range(len(box))]

    boxes = {"server": deque(), "client": deque()}
    config = NetCodeConfig(simulation_tick_rate=120)
    server, client = (
        ServerWorld(PROTOCOL, Pipe("server", boxes), config=config),
        ClientWorld(PROTOCOL, Pipe("client", boxes)),
    )
    server.add_systems(*SYSTEMS)
    client.add_systems(*SYSTEMS)
    server.driver.listen()
    client.driver.connect("server")
    for _ in range(8):
        server.run(0.02)
        client.update()
    assert server.get_singleton(NetworkTime).server_tick >= 16
    assert own_player(client) and client.config.simulation_tick_rate == 120


def test_the_link_does_what_its_settings_say_and_repeats_for_a_seed():
    def deliveries(seed):
        network = SimulatedNetwork(LinkSettings(200, 40, loss=0.2, duplication=0.1), seed=seed)
        sender, receiver = network.endpoint("a"), network.endpoint("b")
        for number in range(2000):
            sender.send("b", number.to_bytes(2))
        network.advance(0.079)
        assert not receiver.receive()
        network.advance(0.042)
        return [int.from_bytes(data) for _, data in receiver.receive()]

    arrived = deliveries(1)
    assert len(set(arrived)) == pytest.approx(1600, abs=60)
    assert len(arrived) - len(set(arrived)) == pytest.approx(160, abs=40)
    assert arrived == deliveries(1) != deliveries(2)
    assert arrived != sorted(arrived)
