"""A world: entities, the systems that update them, and a view of both for inspectors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from minidots._entities.entity_manager import EntityManager
from minidots._errors import EngineError, message, warn
from minidots._memory import allocator
from minidots._memory.pool import ROW_BITS
from minidots._queries.chunk import Chunk
from minidots._queries.scope import Scope
from minidots._safety.handle import Running
from minidots._safety.trace import Recorder, Trace
from minidots._storage.archetype import Archetype
from minidots._storage.journal import Journal, JournalRecord
from minidots._storage.store import Counters, Store
from minidots._systems import standard
from minidots._systems.group import SystemGroup
from minidots._systems.runner import SystemRunner
from minidots._systems.system import System, SystemState, placement_of, require_system, runner_of
from minidots._types.entity import Entity, EntityArray

S = TypeVar("S", bound=System)

MAXIMUM_DELTA_TIME = 1 / 3


class World(EntityManager):
    """`log` receives what Unity would print to the Console. By default that becomes an `EngineWarning`.

    A few things that Unity refuses can be carried out here. They are logged, or raised if the world is `strict`.
    """

    def __init__(self, name: str = "Default World", *, log: Callable[[str], None] = warn, strict: bool = False) -> None:
        super().__init__(Scope(Store(lambda text: self.log(text), strict)))
        self.name, self.log = name, log
        self.delta_time = self.elapsed_time = 0.0
        self.frame_count = 0
        self._systems: dict[type[System], System] = {}
        self._groups: dict[type[System], SystemRunner] = {}  # The group that holds each system.
        self._roots: list[SystemRunner] = []
        self._ageing: list[allocator.Allocation] = []  # TempJob memory from earlier frames.
        self._updating = False

    def add_system(self, system: type[S] | S, *, group: type[SystemGroup] | None = None) -> S:
        """Adds a system, and the groups above it, and returns it. Adding a class twice gives the first instance.

        `group` overrides the system's own `@update_in_group`.
        """
        kind = system if isinstance(system, type) else type(system)
        require_system(kind)
        if kind in self._systems:
            if system is not kind and system is not self._systems[kind]:
                raise EngineError(message("duplicate_system", world=self.name, system=kind.__name__))
            return self._systems[kind]  # type: ignore[return-value]
        instance: S = system() if isinstance(system, type) else system
        if isinstance(getattr(instance, "state", None), SystemState):
            raise EngineError(f"This {kind.__name__} is already in a world, or has been. Make a new instance.")
        if hasattr(instance, "state"):
            raise TypeError(f"{kind.__name__} has a `state` of its own, but its SystemState goes there. Rename yours.")
        holder = None if kind in standard.ROOTS else self._group_for(kind, group)
        if kind in self._systems:  # Its group has just been made, and brought this system along.
            return self.add_system(system)
        instance.state = state = SystemState(self, instance)
        self._systems[kind] = instance
        if holder is None:
            self._roots = [runner_of(self._systems[root]) for root in standard.ROOTS if root in self._systems]
        else:
            self._groups[kind] = holder
            holder.members.append(runner_of(instance))
            holder.order = None
        for other in (*placement_of(kind).before, *placement_of(kind).after):
            if other.__module__ == standard.__name__:
                self.add_system(other)
        try:
            instance.on_create(state)
        except Exception:
            self._forget(kind)
            raise
        return instance

    def add_systems(self, *systems: type[System] | System) -> None:
        for system in systems:
            self.add_system(system)

    def _group_for(self, kind: type[System], group: type[System] | None) -> SystemRunner:
        wanted = group or placement_of(kind).group or standard.SimulationSystemGroup
        if not issubclass(wanted, SystemGroup):
            raise TypeError(message("not_a_group", system=kind.__name__, group=wanted.__name__))
        return runner_of(self.add_system(wanted))

    def has_system(self, kind: type[System]) -> bool:
        return kind in self._systems

    def get_system(self, kind: type[S]) -> S:
        if kind not in self._systems:
            raise EngineError(message("missing_system", world=self.name, system=kind.__name__))
        return self._systems[kind]  # type: ignore[return-value]

    def remove_system(self, kind: type[System]) -> None:
        """Stops and destroys a system, or a group with all its members."""
        system = self.get_system(kind)
        self.complete_all_jobs()
        for member in reversed(runner_of(system).members.copy()):
            self.remove_system(type(member.system))
        runner_of(system).stop()
        system.on_destroy(system.state)
        self._forget(kind)

    def _forget(self, kind: type[System]) -> None:
        runner = runner_of(self._systems.pop(kind))
        self._roots = [root for root in self._roots if root is not runner]
        self._leave_group(kind, runner)

    def _leave_group(self, kind: type[System], runner: SystemRunner) -> None:
        if holder := self._groups.pop(kind, None):
            holder.members.remove(runner)
            holder.order = None

    def move_system(self, kind: type[System], group: type[SystemGroup] | None) -> None:
        """Puts a system into another group or, with None, into none, so that frames pass it by."""
        runner = runner_of(self.get_system(kind))
        holder = self._group_for(kind, group) if group else None
        self._leave_group(kind, runner)
        if holder:
            self._groups[kind] = holder
            holder.members.append(runner)
            holder.order = None

    @property
    def systems(self) -> list[System]:
        """The root groups that exist so far. Each group's `systems` goes on from there."""
        return [root.system for root in self._roots]

    def command_buffer_system(self, kind: type[System] | None = None) -> standard.EntityCommandBufferSystem:
        """A playback point, which is added if need be. By default it is the one at the end of simulation."""
        system = self.add_system(kind or standard.EndSimulationEntityCommandBufferSystem)
        if not isinstance(system, standard.EntityCommandBufferSystem):
            name = type(system).__name__
            raise TypeError(f"{name} plays back no command buffers. Name an EntityCommandBufferSystem.")
        return system

    def update(self, delta_time: float = 1 / 60) -> None:
        """Runs one frame, and completes its jobs. As in Unity, a frame counts for at most a third of a second."""
        if self._updating or Running.job:
            raise EngineError(message("already_updating", world=self.name))
        if not delta_time >= 0:
            raise ValueError(message("bad_delta_time", seconds=delta_time))
        self.delta_time = float(delta_time) if delta_time < MAXIMUM_DELTA_TIME else MAXIMUM_DELTA_TIME
        self.elapsed_time += self.delta_time
        self.frame_count += 1
        self._updating = True
        try:
            if self._store.trace is None:
                self._run_frame()
            else:
                with self._store.trace.span("frame", f"Frame {self.frame_count}"):
                    self._run_frame()
        except Exception as error:
            self._finish_jobs(error)
            raise
        finally:
            self._updating = False
        if self._ageing or allocator.unclaimed:
            allocator.end_frame(self._ageing, self.log)

    def _run_frame(self) -> None:
        roots = self._roots
        for root in roots:
            root.update()
        if self._roots is not roots:  # A later root group came into being during this frame.
            for root in self._roots[self._roots.index(roots[-1]) + 1 :] if roots[-1] in self._roots else ():
                root.update()
        if self._store.jobs:
            self._store.complete(self._store.jobs, "end of frame")

    def _finish_jobs(self, failure: Exception) -> None:
        """Completes the jobs of a frame that failed. The next frame's systems would otherwise race with them."""
        while self._store.jobs:
            try:
                self._store.complete(self._store.jobs, "failed frame")
            except Exception as error:
                failure.add_note(f"A job that was still scheduled failed too: {error!r}")

    def complete_all_jobs(self) -> None:
        self._store.complete(self._store.jobs, "complete_all_jobs")

    def dispose(self) -> None:
        """Destroys the systems, last created first."""
        while self._systems:
            self.remove_system(next(reversed(self._systems)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.dispose()

    @contextmanager
    def tracing(self) -> Iterator[Trace]:
        """Records systems, jobs, sync points and structural changes: `with world.tracing() as trace: ...`."""
        outer, trace = self._store.trace, Trace()
        self._store.trace = Recorder(trace)
        try:
            yield trace
        finally:
            self._store.trace = outer

    @contextmanager
    def journaling(self) -> Iterator[list[JournalRecord]]:
        """Records which system changed which entities: `with world.journaling() as records: ...`."""
        outer, journal = self._store.journal, Journal(lambda: self.frame_count)
        self._store.journal = journal
        try:
            yield journal.records
        finally:
            self._store.journal = outer

    @property
    def counters(self) -> Counters:
        return self._store.counters

    @property
    def version(self) -> int:
        """Rises before and after each system's update. A write stamps its chunk with it."""
        return self._store.version

    @property
    def entity_count(self) -> int:
        return self._store.entities.count

    @property
    def entities(self) -> EntityArray:
        """All of them, prefabs and disabled ones too."""
        return self.query(include_prefabs=True, include_disabled=True).entities

    @property
    def archetypes(self) -> list[Archetype]:
        """Every archetype made so far. They last as long as the world, so some may be empty."""
        return [archetype.view for archetype in self._store.archetypes.values()]

    @property
    def chunks(self) -> list[Chunk]:
        return self.query(include_prefabs=True, include_disabled=True).chunks

    def chunk_of(self, entity: Entity) -> Chunk:
        return Chunk(self._store, self._store.entities.slot(entity) >> ROW_BITS)

    def components(self, entity: Entity) -> dict[type, Any]:
        """A copy of everything that an entity has. A buffer comes as a list."""
        found: dict[type, Any] = {}
        for component in self._store.partition_at(self._store.entities.slot(entity)).archetype.components:
            value = component.layout.default if component.kind == "tag" else self.get(entity, component.cls)
            found[component.cls] = list(value) if component.kind == "buffer" else value
        return found

    def __repr__(self) -> str:
        return f"<{self.name}: {self.entity_count:,} entities>"
