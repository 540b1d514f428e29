"""The arena over long runs, which need compiled jobs."""

import math
import random
import shutil
from pathlib import Path

import pytest
from support.arena import (
    LAB,
    alone,
    assert_worlds_agree,
    level,
    place,
    player,
    protocol,
    put,
    rules,
    run,
    server,
    until,
)

from labkit import Session, find_labs
from minidots.burst import _program
from minidots.mathematics import float3
from minidots.netcode import NetworkTime
from minidots.transforms import LocalTransform

BAD = {"latency": 300, "jitter": 40, "loss": 20}


def crates(world):
    return [(t.position.x, t.position.z) for t in world.query(LocalTransform, with_all=protocol.Crate)]


def phase(world):
    return world.get_singleton(protocol.Match).phase


@pytest.mark.parametrize("settings", [{"latency": 0}, {"latency": 120, "loss": 5, "prediction": False}, BAD])
def test_all_worlds_agree_on_players_crates_and_scores_once_input_stops(settings):
    session, chance = Session(LAB, settings), random.Random(settings["latency"])
    game = session.lab.game
    put(session, 0, -4.5)
    run(session, ["up"], 90)
    for _ in range(14):
        run(session, chance.sample(["left", "right", "up", "down"], 2), chance.randrange(10, 40))
    game.bot.state.enabled = game.server.get_system(server.SpawnSystem).state.enabled = False
    game.controllers[protocol.BOT].x = game.controllers[protocol.BOT].z = 0.0
    session.step(150)
    assert_worlds_agree(game)
    assert max(map(math.dist, crates(game.server), level.CRATES)) > 1
    assert sum(score.points for score in game.server.query(rules.Score)) > 0


@pytest.mark.parametrize("settings", [{"latency": 200}, BAD])
def test_a_pick_up_scores_at_once_and_only_once(settings):
    session = alone(**settings)
    world, client = session.lab.game.server, session.lab.game.clients[0]
    x, z = place(world)
    server.spawn_loot(world, protocol.GEM, x + 2, z)
    session.step(40)
    session.hold(["right"])
    until(session, lambda: client.get(player(client), rules.Score).points)
    assert world.get(player(world), rules.Score).points == 0
    session.hold([])
    for _ in range(90):
        session.step()
        assert client.get(player(client), rules.Score).points <= 30
    for each in (world, client):
        assert each.get(player(each), rules.Score) == rules.Score(30, 1)
        assert each.get(player(each), protocol.Inventory).gems == 1
        assert not each.query(protocol.Loot)


def test_a_predicted_pick_up_is_taken_back_if_the_server_gave_it_to_nobody():
    session = alone(latency=300)
    world, client = session.lab.game.server, session.lab.game.clients[0]
    x, z = place(world)
    gem = server.spawn_loot(world, protocol.GEM, x + 2, z)
    session.step(40)
    session.hold(["right"])
    until(session, lambda: client.get(player(client), rules.Score).points)
    world.destroy(gem)
    session.step(30)
    assert client.get(player(client), rules.Score).points == 0


@pytest.mark.parametrize("latency", [0, 200, 500])
@pytest.mark.parametrize("prediction", [True, False])
def test_the_player_moves_in_the_next_frame_or_a_round_trip_later(latency, prediction):
    session = alone(50, latency=latency, prediction=prediction)
    client = session.lab.game.clients[0]
    before = place(client)
    session.hold(["right"])
    waited_ms = until(session, lambda: place(client)[0] > before[0] + 0.005) * 1000 / 60
    if prediction:
        assert waited_ms == pytest.approx(1000 / 60)
    else:
        assert latency < waited_ms <= latency + 120  # Two ticks of slack, two of interpolation, and whole frames.
    readouts = session.read()
    assert readouts["input_delay_ms"] == pytest.approx(waited_ms, abs=18)
    assert readouts["replayed_ticks"] == pytest.approx((latency * 0.06 + 2) * prediction, abs=1)


def test_every_job_is_compiled_before_the_first_step(tmp_path, monkeypatch):
    labs = Path(server.__file__).parents[1]
    shutil.copytree(labs / "arena", tmp_path / "arena")  # A copy has jobs of its own, which no other test has compiled.
    shutil.copy(labs / "_portals.py", tmp_path)
    session = Session(find_labs(tmp_path)["arena"].lab_class)
    monkeypatch.setattr(_program, "compile_job", lambda job, *_, **__: pytest.fail(f"{job.__name__} compiled in play."))
    run(session, ["right", "up"], 60)
    assert session.read()["replayed_ticks"] > 0


def test_free_movement_on_a_clean_link_needs_no_correction():
    session = alone(90)
    client = session.lab.game.clients[0]
    before, worst = client.statistics.corrections, 0.0
    for keys in (["right"], ["left", "up"], ["left"], [], ["down", "right"], ["right", "space"], ["left"], []):
        session.lab.game.controllers[0].dash = "space" in keys
        session.hold(set(keys) - {"space"})
        for _ in range(12):
            session.step()
            worst = max(worst, client.statistics.prediction_errors[player(client)])
    assert client.get(player(client), protocol.Inventory).bolts == 1
    assert 0 < worst < 0.003
    assert client.statistics.corrections == before


def test_running_into_the_other_player_brings_corrections():
    session = alone(bot=True)
    game = session.lab.game
    game.bot.state.enabled = False
    game.controllers[protocol.BOT].x = game.controllers[protocol.BOT].z = 0.0
    game.server.set(player(game.server, protocol.BOT), LocalTransform(float3(1, 0.8, place(game.server)[1])))
    session.step(40)
    before = game.clients[0].statistics.corrections
    run(session, ["right"], 60)
    assert game.clients[0].statistics.corrections > before + 10
    assert "corrected" in session.draw().html


def test_bytes_fall_when_nothing_moves():
    session = alone(120)
    still = session.read()["bytes_per_second"]
    put(session, 0, -4.2)
    run(session, ["up"], 60)
    assert session.read()["bytes_per_second"] > 1.15 * still


def test_chained_temporary_portals_give_back_the_persistent_colour():
    session = alone(**BAD)
    client = session.lab.game.clients[0]
    put(session, *level.centre_of(level.cells("b")[0]))
    put(session, -6, 6.6)
    worn = []
    session.hold(["down"])
    for _ in range(200):
        session.step()
        if (colour := client.get(player(client), rules.Paint).worn) not in worn[-1:]:
            worn.append(colour)
    assert worn == [level.BLUE, level.FAST, level.SLOW, level.BLUE]


def test_a_teleport_takes_the_player_once():
    session = alone(**BAD)
    world, client = session.lab.game.server, session.lab.game.clients[0]
    here, there = map(level.centre_of, level.TELEPORT_PAIRS[0])
    put(session, here[0] + 2, here[1])
    session.hold(["left"])
    until(session, lambda: client.get(player(client), rules.Traveller).trips)
    run(session, ["left"], 3)
    session.step(120)
    for each in (world, client):
        assert each.get(player(each), rules.Traveller).trips == 1
        assert math.dist(place(each), there) < 1


def test_leaving_and_rejoining_over_a_bad_link_leaves_one_player_in_each_seat():
    session = Session(LAB, BAD)
    game = session.lab.game
    for _ in range(3):
        session.press("leave")
        until(session, lambda: not any(player(world) for world in game.worlds.worlds))
        assert session.read()["input_delay_ms"] is None
        session.press("rejoin")
        until(session, lambda: all(player(world) for world in game.worlds.worlds))
        assert sorted(found.seat for found in game.server.query(protocol.Player)) == [0, 1]
    before = place(game.server)
    run(session, ["right"], 60)
    assert place(game.server)[0] > before[0] + 1


def test_a_round_runs_from_the_lobby_to_a_result_and_the_bot_competes():
    session = Session(LAB, {"latency": 30})
    world = session.lab.game.server
    session.step(60)
    assert phase(world) == protocol.LOBBY
    run(session, ["space"], 1)
    until(session, lambda: phase(world) == protocol.COUNTDOWN, 30)
    run(session, ["right"], 120)
    assert place(world) == pytest.approx(level.STARTS[protocol.YOU], abs=0.01)
    until(session, lambda: phase(world) == protocol.PLAYING)
    match, tick = world.get_singleton_rw(protocol.Match), world.get_singleton(NetworkTime).server_tick
    assert match.ends_at == tick + 60 * 60
    match.ends_at = tick + 15 * 60
    session.step(152, dt=0.1)
    assert phase(world) == protocol.RESULTS
    assert world.get(player(world, protocol.BOT), rules.Score).points > 200
    assert session.read()["sentence"].startswith("The bot wins")
    session.step(59, dt=0.1)
    assert phase(world) == protocol.LOBBY
    assert world.get(player(world, protocol.BOT), rules.Score).points == 0


def test_a_finger_steers_towards_itself_until_it_lifts():
    session = Session(LAB, {"latency": 0})
    session.draw(340)
    client = session.lab.game.clients[0]
    start = place(client)
    session.point("down", "you", 335, 200)
    session.step(2)
    assert place(client)[0] > start[0] + 0.02
    session.point("up", "you", 335, 200)
    session.step()
    assert session.lab.game.controllers[0].x == 0
