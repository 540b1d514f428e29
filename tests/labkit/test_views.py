import itertools
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from labkit import Picture, colour_of, text_width, views
from labkit.rendering import render
from labkit.session import WIDTHS
from labkit.text import wrap_text
from labkit.views._axis import Axis
from labkit.views._layering import arrange
from minidots import Trace, TraceEvent, World
from minidots.transforms import LocalToWorld, LocalTransform

MARKUP = '<b onclick="x">&'


def draw(view, width=860, **options):
    picture = Picture(width)
    picture.add(view)
    return render(picture, **options)


def height_of(rendered):
    return int(re.search(r'viewBox="0 0 \d+ (\d+)"', rendered.html)[1])


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(
    "view",
    [
        views.line_chart({MARKUP: [(0, 0), (1, float("nan")), (2, 5)]}, log_y=True, budget=(3, MARKUP)),
        views.bar_chart({MARKUP: 0, "none": None, "lost": float("inf")}, log=True),
        views.timeline([views.Span(MARKUP, 1, 1, MARKUP)], markers={MARKUP: 0}),
        views.graph([views.Node(MARKUP, MARKUP, click=MARKUP)], [(MARKUP, MARKUP)]),
        views.tree(views.Branch(MARKUP, tags=[MARKUP], click=MARKUP)),
        views.table([MARKUP], [[MARKUP]], marked=[0]),
        views.code(MARKUP, remarks={1: MARKUP}),
        views.chunk_bytes({MARKUP: 16_000}),
        views.note(MARKUP),
    ],
)
def test_awkward_data_gives_sound_markup_in_which_text_stays_text(view, width):
    html = draw(view, width).html
    elements = list(ElementTree.fromstring(html).iter())
    assert not any(element.tag == "b" or "onclick" in element.attrib for element in elements)
    assert "&lt;" in html
    assert not re.search(r'[" (ML](nan|inf)\b', html)


@pytest.mark.parametrize(
    "view",
    [views.line_chart({}), views.bar_chart({}), views.timeline([]), views.graph([], []), views.chunk_map([])],
)
def test_a_view_of_nothing_still_draws(view):
    assert 0 < height_of(draw(view)) < 300


def test_panels_stack_on_a_phone():
    heights = []
    for width in (860, 340):
        picture = Picture(width)
        picture.panels(3, height=100)
        heights.append(height_of(render(picture)))
    assert heights == [100, 332]


def test_wrapping_loses_nothing_and_keeps_to_the_width():
    text = "A chunk holds " + "x" * 80 + " entities of one archetype"
    lines = wrap_text(text, 120)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(text_width, lines)) <= 120


def test_the_courses_components_differ_in_colour_from_each_other_and_from_the_rest():
    names = "LocalTransform LocalToWorld Velocity Health PathfindingState Inventory Stunned Entity"
    colours = {colour_of(name) for name in names.split()}
    assert len(colours) == 8
    assert colours.isdisjoint(colour_of(f"Other{index}") for index in range(50))


def test_axes_have_round_ticks():
    assert Axis([0.3, 17]).ticks == [0, 5, 10, 15, 20]
    assert Axis([0.05, 0, 240], log=True).ticks == [0.01, 0.1, 1, 10, 100, 1000]
    assert Axis([1, 100], log=True).fraction(10) == pytest.approx(0.5)


@pytest.mark.parametrize("seed", range(30))
def test_layers_point_forward_and_cycles_are_exactly_the_edges_that_return(seed):
    nodes = list("abcdefg")
    edges = random.Random(seed).sample(list(itertools.permutations(nodes, 2)), 3 + seed % 9)
    reach = np.array([[(a, b) in edges or a == b for b in nodes] for a in nodes], dtype=int)
    reach = np.linalg.matrix_power(reach, 7)
    layering = arrange(nodes, edges)
    depth = {slot: level for level, layer in enumerate(layering.layers) for slot in layer}
    assert layering.cyclic == {(a, b) for a, b in edges if reach[nodes.index(b), nodes.index(a)]}
    assert all(depth[a] < depth[b] for a, b in edges if (a, b) not in layering.cyclic)
    assert draw(views.graph(nodes, edges), 340).html.count("data-key") == len(nodes) + 2


def test_a_chunks_bytes_are_to_scale_and_agree_with_the_engine():
    world = World()
    world.create(LocalTransform, LocalToWorld)
    (archetype,) = (each for each in world.archetypes if each.entity_count)
    real = draw(views.chunk_bytes(archetype), 1024)
    assert real.html == draw(views.chunk_bytes({a.name: a.item_size for a in archetype.arrays[1:]}), 1024).html
    widths = re.findall(r'<title>LocalToWorld[^>]*><rect [^>]*?width="([\d.]+)"', real.html)
    assert sum(map(float, widths)) * 4 == 128 * 64


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("chunks", [1, 40, 1500])
def test_a_chunk_map_shows_every_chunk_at_a_steady_height(chunks, width):
    world = World()
    world.create(LocalTransform, count=128 * chunks)
    rendered = draw(views.chunk_map(world, height=200), width)
    assert (height_of(rendered), len(set(re.findall(r"M[\d. ]+h", rendered.html)))) == (200, chunks)


def test_a_trace_becomes_lanes():
    events = [TraceEvent("system", "Movement", 5, 6), TraceEvent("job", "move", 6, 9, worker=2)]
    description = draw(views.trace_timeline(Trace(events))).description
    assert description == "A timeline that ends at 4 ms. Systems: Movement. Main thread: idle. Worker 2: move."


def test_a_traces_groups_have_lanes_of_their_own():
    names = [("Simulation", 0), ("Steer", 1), ("Fixed", 1), ("Physics", 2), ("LateSystemGroup", 1)]
    events = [TraceEvent("system", name, at, at + 1, depth) for at, (name, depth) in enumerate(names)]
    description = draw(views.trace_timeline(Trace(events))).description
    assert "Groups: Simulation. Subgroups: Fixed, LateSystemGroup. Systems: Steer, Physics." in description


def test_code_is_the_functions_own_source():
    shown = ElementTree.fromstring(draw(views.code(height_of)).html).find(".//pre")
    assert "".join(shown[0].itertext()) == "def height_of(rendered):"


def test_a_crowd_travels_as_a_buffer_and_its_still_is_a_sample():
    positions = np.random.default_rng(0).random((100_000, 3))

    def view(picture):
        picture.height = 100
        picture.crowd(positions)

    live = draw(view)
    np.testing.assert_allclose(live.buffers[0].reshape(-1, 2), positions[:, :2], rtol=1e-6)
    assert len(live.html) < 1000
    assert 500 < draw(view, still=True).html.count("h0") <= 900


def test_a_scenes_still_puts_up_at_the_top():
    scene = views.Scene(10, height=200, yaw=0, pitch=0)
    scene.lines([[(0, 0, 0), (0, 10, 0)]])
    assert 'd="m170 100l0 -89"' in draw(scene, 340, still=True).html
