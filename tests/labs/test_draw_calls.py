from pathlib import Path

import numpy as np
import pytest

from labkit import Session, find_labs
from labs.draw_calls.model import Renderer, frustum, make_horde

LAB = find_labs(Path(__file__).parents[2] / "labs")["draw-calls"]


def read(**settings):
    return Session(LAB.lab_class, settings).read()


@pytest.mark.parametrize(
    ("settings", "batches", "draw_calls"),
    [
        ({}, 1, 1),
        ({"meshes": 3, "materials": 4}, 1, 12),
        ({"meshes": 3, "materials": 4, "colour": "override"}, 1, 12),
        ({"meshes": 3, "materials": 4, "colour": "half"}, 2, 24),
        ({"zombies": 20_000, "field_of_view": 120}, 1, 2),  # Over 4,096 are in view.
    ],
)
def test_there_is_a_draw_call_for_each_batch_mesh_and_material(settings, batches, draw_calls):
    found = read(**settings)
    assert (found["batches"], found["draw_calls"]) == (batches, draw_calls)
    assert "model" in found["sentence"]


def test_a_material_each_costs_a_draw_call_each():
    found = read(colour="material")
    assert found["draw_calls"] == found["drawn"] > 500


def test_spawning_at_random_draws_the_same_zombies_but_tests_them_one_by_one():
    by_district, scattered = read(), read(by_district=False)
    assert by_district["drawn"] == scattered["drawn"]
    assert by_district["culled_chunks"] > 25
    assert by_district["entity_tests"] < 2_000
    assert scattered["culled_chunks"] <= 1  # The last chunk holds only two zombies.
    assert scattered["entity_tests"] >= 4_998


@pytest.mark.parametrize("heading", [0, 90, 200])
def test_culling_keeps_whoever_is_in_view_and_nobody_far_from_it(heading):
    frame = Renderer(make_horde(3_000, 2, 2, "half", by_district=True)).cull(frustum(heading, 90))
    x, z = frame.places.T
    sin, cos = np.sin(np.radians(heading)), np.cos(np.radians(heading))
    ahead, aside = x * sin + z * cos, np.abs(x * cos - z * sin)
    assert (frame.bins[(aside < ahead) & (ahead < 38)] >= 0).all()
    assert (frame.bins[(aside > ahead + 1.1) | (ahead > 38.8)] < 0).all()
