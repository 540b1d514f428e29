"""Holds the C# compiler to Unity's EntityComponentSystemSamples: `python tests/csharp/samples CLONE [play|count]`.

The samples are under Unity's own licence, so they are not in this repository, and this is not among the ordinary tests.
`play` runs HelloCube and Kickball unchanged, and checks what their READMEs describe. `count` compiles every project.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from minidots import csharp
from minidots.csharp.program import analyse
from minidots.csharp.unity.play import Game
from minidots.transforms import LocalToWorld, LocalTransform, Parent, PostTransformMatrix

PLAYED = ("HelloCube/[1-689]. */*.cs", "HelloCube/_Common/*.cs", "Kickball/*/*.cs")


def read(paths, root):
    return {str(path.relative_to(root)): path.read_bytes().decode("utf-8-sig", "replace") for path in sorted(paths)}


class Sample:
    def __init__(self, sources, symbol):
        self.program = csharp.compile(sources, symbols=[symbol])
        self.game = Game(self.program)
        self.world = self.game.world

    def step(self, frames, *keys):
        for _ in range(frames):
            self.game.step(keys=keys)

    def read(self, name, kind=LocalTransform):
        """One component of each entity that has the named type."""
        return [self.world.get(each, kind) for each in self.world.query(with_all=self.program[name]).entities]

    def positions(self, name):
        return np.array([each.position for each in self.read(name)])


def a_cube_turns_its_child(sample):
    sample.step(16)  # A quarter of a turn, give or take the frame by which LocalToWorld may lag.
    (child,) = sample.world.query(Parent).entities
    x, _, z = sample.world.get(child, LocalToWorld).value.c3.xyz
    assert abs(x) < 0.11 and z < -0.99, (x, z)


def a_cube_also_stretches(sample):
    a_cube_turns_its_child(sample)
    (stretch,) = sample.read("HelloCube.RotationSpeed", PostTransformMatrix)
    assert abs(stretch.value.c1.y - np.sin(16 / 60)) < 1e-3


def cubes_fall_and_are_replaced(sample):
    counts = []
    for _ in range(80):
        sample.game.step(1 / 3)
        counts.append(len(sample.read("HelloCube.RotationSpeed")))
    assert 0 < min(filter(None, counts)) < 500 and max(np.diff(counts[2:])) > 400, counts


def the_child_is_let_go_and_taken_back(sample):
    counts = []
    for _ in range(3):
        sample.step(25)
        counts.append(len(sample.world.query(Parent)))
        sample.step(18)
    assert counts == [1, 0, 1], counts


def the_cube_stops_and_starts(sample):
    turned = []
    for _ in range(3):
        sample.step(40)
        before = sample.world.get_singleton(LocalTransform).rotation
        sample.step(1)
        turned.append(sample.world.get_singleton(LocalTransform).rotation != before)
        sample.step(38)
    assert turned == [True, False, True], turned


def boxes_change_colour_where_they_meet(sample):
    kinds = [kind for archetype in sample.world.archetypes for kind in archetype.types]
    colour, seen = next(kind for kind in kinds if kind.__name__ == "URPMaterialPropertyBaseColor"), set()
    for _ in range(240):
        sample.step(1)
        seen.update(each.value for each in sample.read("HelloCube.CrossQuery.Velocity", colour))
    assert len(sample.read("HelloCube.CrossQuery.Velocity")) == 20 and len(seen) == 4, seen


def boxes_fall_from_a_circle(sample):
    sample.step(20)
    places = sample.positions("HelloCube.RandomSpawn.Cube")
    radii = np.hypot(places[:, 0], places[:, 2])
    assert len(places) % 200 == 0 and np.ptp(radii) < 1e-3 and np.ptp(places[:, 1]) > 0
    assert len(set(places[:200, 0])) > 190


def players_walk_and_kick(sample):
    player, ball = "Tutorials.Kickball.Step2.Player", "Tutorials.Kickball.Step3.Ball"
    sample.step(3)
    obstacles, start = sample.positions("Tutorials.Kickball.Step1.Obstacle"), sample.positions(player)
    assert len(obstacles) == len(start) == 4
    sample.step(30, "LeftArrow")
    assert np.allclose(sample.positions(player) - start, [-3, 0, 0], atol=1e-3)
    sample.step(30, "DownArrow")  # The obstacle is in the way, and stops each player at its edge.
    assert np.allclose(np.linalg.norm(sample.positions(player) - obstacles, axis=1), 1.55, atol=0.05)
    sample.step(1, "Return")
    sample.step(60)
    resting = sample.positions(ball)
    sample.step(1)
    assert len(resting) == 4 and np.array_equal(resting, sample.positions(ball))
    sample.step(1, "Space")
    sample.step(5)
    assert np.linalg.norm(sample.positions(ball) - resting, axis=1).min() > 0.1


def players_carry_balls(sample):
    sample.step(3)
    sample.step(1, "Return")
    sample.step(1, "C")
    sample.step(30, "UpArrow")
    balls, players = (sample.positions(f"Tutorials.Kickball.{name}") for name in ("Step3.Ball", "Step2.Player"))
    assert np.allclose(balls[:, [0, 2]], players[:, [0, 2]], atol=0.2) and (balls[:, 1] > players[:, 1]).all()


CHECKS = {
    "MAIN_THREAD": a_cube_turns_its_child,
    "ENTITY_JOB": a_cube_also_stretches,
    "PREFABS": cubes_fall_and_are_replaced,
    "CHUNK_JOB": a_cube_turns_its_child,
    "REPARENTING": the_child_is_let_go_and_taken_back,
    "ENABLEABLE": the_cube_stops_and_starts,
    "CROSS_QUERY": boxes_change_colour_where_they_meet,
    "RANDOM_SPAWN": boxes_fall_from_a_circle,
    "KICKBALL_MAIN_THREAD": players_walk_and_kick,
    "KICKBALL_JOBS": players_walk_and_kick,
    "KICKBALL_CARRY": players_carry_balls,
}


def play(clone):
    assets = clone / "Dots101/Entities101/Assets"
    sources = read([path for pattern in PLAYED for path in assets.glob(pattern)], assets)
    print(f"{len(sources)} files")
    sources |= read([Path(__file__).with_name("Scenes.cs")], Path(__file__).parent)
    for symbol, check in CHECKS.items():
        check(Sample(sources, symbol))
        print(f"{symbol}: {check.__name__.replace('_', ' ')}")


def count(clone):
    """Each project is compiled as one program. Every file is valid, so an error without a CW code is false."""
    totals = Counter()
    for project in sorted(clone.glob("**/Assets")):
        sources = read(project.rglob("*.cs"), clone)
        compilation, found = analyse(sources)
        errors = [each for each in found if each.severity == "error"]
        false = [each for each in errors if not each.code.startswith("CW")]
        print(*false, sep="\n", end="\n" * bool(false))
        refused, wronged = {each.file for each in errors}, {each.file for each in false}
        totals.update(accepted=len(sources) - len(refused), refused=len(refused - wronged), false_errors=len(wronged))
        totals.update(projects_with_syntax_errors=compilation is None)
    print(dict(totals))


for step in sys.argv[2:] or ("play", "count"):
    {"play": play, "count": count}[step](Path(sys.argv[1]))
