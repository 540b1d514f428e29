"""One small game, and five ways to break it. Each fault is a single slip in a system that is otherwise right."""

from dataclasses import dataclass
from typing import ClassVar

from minidots import RO, RW, Entity, EntityQuery, Prefab, System, SystemState, World, component
from minidots.mathematics import float3
from minidots.transforms import LocalTransform

FRAMES = 8
HIT_FRAME, STUN_FRAMES = 2, 2
KILL_FRAME = 7


@dataclass(frozen=True)
class Case:
    label: str
    symptom: str
    cause: str  # One of `CAUSES`.
    explanation: str


CAUSES = {
    "linked": "Died with its parent",
    "writer": "A second writer",
    "missing": "Lacks a component",
    "prefab": "Still a prefab",
    "cleanup": "Never cleaned up",
    "zero": "A value left at zero",
    "skipped": "A system never runs",
}
CASES = {
    "still": Case(
        "1. Never moves",
        "The new zombie appears, and never takes a step.",
        "missing",
        "Its prefab has no Velocity, so MoveSystem's query never matched it. Bake a Velocity into the prefab.",
    ),
    "gone": Case(
        "2. Vanishes",
        "The new zombie is gone a moment after it spawns.",
        "zero",
        "SpawnSystem added Health with no value, so it was 0 and DeathSystem did its job. Add it with a value.",
    ),
    "frozen": Case(
        "3. Stays stunned",
        f"The new zombie is stunned in frame {HIT_FRAME}, and never recovers.",
        "skipped",
        "RecoverSystem requires a Difficulty singleton that this scene lacks, so it never ran. Add the singleton.",
    ),
    "pinned": Case(
        "4. Walks on the spot",
        "The new zombie has a velocity, but ends every frame where it began.",
        "writer",
        "TurretSystem's query leaves out the Turret tag, so it put every new arrival back on its Anchor. Add the tag.",
    ),
    "ghost": Case(
        "5. Will not go",
        f"The new zombie is killed in frame {KILL_FRAME}, but its entity still exists.",
        "cleanup",
        "CleanupSystem asks for Health, which was destroyed, so nothing removes HealthBar. Ask for no Health.",
    ),
}


@component
class Velocity:
    value: float3


@component
class Health:
    value: int


@component
class Stunned:
    frames: int


@component
class Anchor:
    """Where it was placed."""

    value: float3


@component(cleanup=True)
class HealthBar:
    """The number of a health bar in the UI, which has to be given back."""

    number: int


@component
class Turret: ...


@component
class Difficulty:
    level: int


class GameSystem(System):
    """A system with one query. `fault` is the cause that this world has, or "" in a world that works."""

    writes: ClassVar[tuple[type, ...]] = ()
    requires: ClassVar[tuple[type, ...]] = ()

    def __init__(self, game: "Game") -> None:
        self.game, self.fault, self.updates = game, game.fault, 0
        self.with_all, self.with_none = self.clauses()

    def clauses(self) -> tuple[list[type], list[type]]:
        """The types that an entity must have, and those that it must not."""
        raise NotImplementedError

    def on_create(self, state: SystemState) -> None:
        terms = [RW[kind] if kind in self.writes else RO[kind] for kind in self.with_all if kind is not Turret]  # type: ignore[valid-type, misc]
        self.query: EntityQuery = state.query(Entity, *terms, with_all=self.with_all, with_none=self.with_none)
        state.require_for_update(*self.requires)

    def on_update(self, state: SystemState) -> None:
        self.updates += 1
        self.work(state)

    def work(self, state: SystemState) -> None:
        raise NotImplementedError


class SpawnSystem(System):
    """Makes the zombie under suspicion, in the first frame."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    def on_update(self, state: SystemState) -> None:
        zombie = self.game.zombie = state.world.instantiate(self.game.prefab)
        state.world.add(zombie, Health if self.game.fault == "zero" else Health(100))
        if self.game.case == "ghost":
            state.world.add(zombie, HealthBar(7))
        state.enabled = False


class CombatSystem(GameSystem):
    """The player stuns the new zombie in one case, and kills it in another."""

    def clauses(self) -> tuple[list[type], list[type]]:
        return [Health], []

    def work(self, state: SystemState) -> None:
        moment, zombie = (self.game.case, self.game.world.frame_count), self.game.zombie
        if moment == ("frozen", HIT_FRAME):
            state.command_buffer().add(zombie, Stunned(STUN_FRAMES))
        elif moment == ("ghost", KILL_FRAME):
            state.world.set(zombie, Health(0))


class RecoverSystem(GameSystem):
    writes, requires = (Stunned,), (Difficulty,)

    def clauses(self) -> tuple[list[type], list[type]]:
        return [Stunned], []

    def work(self, state: SystemState) -> None:
        commands = state.command_buffer()
        for entity, stunned in self.query:
            stunned.frames -= state.get_singleton(Difficulty).level
            if stunned.frames <= 0:
                commands.remove(entity, Stunned)


class MoveSystem(GameSystem):
    writes = (LocalTransform,)

    def clauses(self) -> tuple[list[type], list[type]]:
        return [LocalTransform, Velocity], [Stunned]

    def work(self, state: SystemState) -> None:
        for _, transform, velocity in self.query:
            transform.position += velocity.value * state.delta_time


class TurretSystem(GameSystem):
    """Keeps turrets bolted down."""

    writes = (LocalTransform,)

    def clauses(self) -> tuple[list[type], list[type]]:
        return [LocalTransform, Anchor, *([] if self.fault == "writer" else [Turret])], []

    def work(self, state: SystemState) -> None:
        for _, transform, anchor in self.query:
            transform.position = anchor.value


class DeathSystem(GameSystem):
    def clauses(self) -> tuple[list[type], list[type]]:
        return [Health], []

    def work(self, state: SystemState) -> None:
        commands = state.command_buffer()
        for entity, health in self.query:
            if health.value <= 0:
                commands.destroy(entity)


class CleanupSystem(GameSystem):
    """Gives back the health bars of zombies that have been destroyed."""

    def clauses(self) -> tuple[list[type], list[type]]:
        return ([HealthBar, Health], []) if self.fault == "cleanup" else ([HealthBar], [Health])

    def work(self, state: SystemState) -> None:
        commands = state.command_buffer()
        for entity, *_ in self.query:
            if not state.world.has(entity, LocalTransform):
                commands.remove(entity, HealthBar)


class Game:
    """Plays some frames of one case with the journal on. `track` has the zombie's x after each, while it has one."""

    def __init__(self, case: str, frames: int, *, mended: bool) -> None:
        self.case, self.fault = case, "" if mended else CASES[case].cause
        self.world = world = World()
        self.zombie = Entity.NULL
        walk = Velocity(float3(4, 0, 0))  # One metre in each frame of a quarter of a second.
        world.create(LocalTransform, walk, Health(100), count=20)
        world.create(LocalTransform, Anchor, Turret, count=2)
        self.prefab = world.create(LocalTransform, Anchor, Prefab, *([] if self.fault == "missing" else [walk]))
        if self.fault != "skipped":
            world.create(Difficulty(1))
        kinds = (CombatSystem, RecoverSystem, MoveSystem, TurretSystem, DeathSystem, CleanupSystem)
        self.systems: list[GameSystem] = [kind(self) for kind in kinds]
        world.command_buffer_system()
        world.add_systems(SpawnSystem(self), *self.systems)
        self.track: list[float | None] = []
        with world.journaling() as self.records:
            for _ in range(frames):
                world.update(0.25)
                is_placed = world.has(self.zombie, LocalTransform)
                self.track.append(world.get(self.zombie, LocalTransform).position.x if is_placed else None)
