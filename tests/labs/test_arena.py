"""What is quick without compiled jobs. Whole games are in tests/pyodide_only/test_arena.py."""

import importlib

import pytest
from support.arena import LAB, level, place, protocol

from labkit import Session

bot = importlib.import_module(f"{LAB.__module__}.bot")


@pytest.mark.parametrize("settings", [{}, {"latency": 0}, {"latency": 500, "jitter": 100, "loss": 50}])
def test_the_first_frame_shows_both_players_in_every_world_with_nothing_simulated(settings):
    session = Session(LAB, settings)
    assert session.read()["frame"] == 0
    for world in session.lab.game.worlds.worlds:
        assert [place(world, seat) for seat in (protocol.YOU, protocol.BOT)] == level.STARTS
        assert len(world.query(protocol.Crate)) == 4
        assert len(world.query(protocol.Loot)) == 10
    for width in (580, 860):
        assert session.draw(width).html.count(">Bot</text>") == 3
    yours = session.draw(340).html
    session.set(view="others")
    assert (yours + session.draw(340).html).count(">Bot</text>") == 3


def test_every_open_square_can_be_reached_from_both_starts():
    squares = set(level.cells("._*12ABobfs"))
    for start in level.cells("12"):
        assert bot.routes_from(start).keys() == squares


def test_the_bot_knows_that_a_teleport_is_a_short_cut():
    (column, row), far_end = level.TELEPORT_PAIRS[0]
    assert bot.routes_from((column + 1, row))[far_end] == (1, (column, row))
