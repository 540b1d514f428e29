"""Systems and their state."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from minidots._entities.command_buffer import EntityCommandBuffer
from minidots._errors import SafetyError
from minidots._queries.context import Context, Uses, fence, publish
from minidots._queries.query import EntityQuery
from minidots._safety.handle import COMPLETED, JobHandle

if TYPE_CHECKING:
    from minidots._systems.standard import EntityCommandBufferSystem
    from minidots._world import World

S = TypeVar("S", bound="type[System]")


class System:
    """Override any of the hooks. Add the class, or an instance, with `world.add_system`."""

    _group: ClassVar["type[System] | None"] = None
    _before: ClassVar["tuple[type[System], ...]"] = ()
    _after: ClassVar["tuple[type[System], ...]"] = ()
    _bucket: ClassVar[int] = 0  # -1 for order_first, 1 for order_last.

    state: "SystemState"

    def __init_subclass__(cls) -> None:
        """A hook with the wrong spelling would never be called, and nothing else would say so."""
        for name, member in vars(cls).items():
            hook = None if name.startswith("_") else _HOOKS.get(name.lower().replace("_", ""))
            if hook and callable(member) and getattr(cls, hook) is getattr(System, hook):
                raise TypeError(f"The engine would never call {cls.__name__}.{name}. Name it {hook}.")

    @property
    def enabled(self) -> bool:
        """The same as `state.enabled`: a disabled system is skipped."""
        return self.state.enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self.state.enabled = enabled

    def on_create(self, state: "SystemState") -> None:
        """Once, when the system joins a world."""

    def on_start_running(self, state: "SystemState") -> None:
        """Before the first update, and before the first after each pause."""

    def on_update(self, state: "SystemState") -> None:
        """Every frame, whether or not any entity matches, unless the system is disabled or requires something."""

    def on_stop_running(self, state: "SystemState") -> None:
        """When a running system is disabled, loses what it requires, or is about to be destroyed."""

    def on_destroy(self, state: "SystemState") -> None:
        """Once, when the system or its world is disposed of."""


_HOOKS = {name.replace("_", ""): name for name in vars(System) if name.startswith("on_")} | {"update": "on_update"}


def require_system(kind: object) -> None:
    if not (isinstance(kind, type) and issubclass(kind, System)):
        raise TypeError(f"Expected a subclass of System, but got {kind!r}.")


def _setting(*others: type[System], **members: Callable[[Any], object]) -> Callable[[S], S]:
    for other in others:
        require_system(other)

    def decorate(cls: S) -> S:
        require_system(cls)
        for name, value in members.items():
            setattr(cls, name, value(cls))
        return cls

    return decorate


def update_in_group(group: type[System], *, order_first: bool = False, order_last: bool = False) -> Callable[[S], S]:
    """Without it a system joins `SimulationSystemGroup`. First and last outrank before and after."""
    if order_first and order_last:
        raise TypeError("A system cannot be both order_first and order_last. Choose one.")
    return _setting(group, _group=lambda _: group, _bucket=lambda _: order_last - order_first)


def update_before(*siblings: type[System]) -> Callable[[S], S]:
    return _setting(*siblings, _before=lambda cls: (*cls._before, *siblings))


def update_after(*siblings: type[System]) -> Callable[[S], S]:
    return _setting(*siblings, _after=lambda cls: (*cls._after, *siblings))


class SystemState(Context):
    """A system's way to its world. It remembers each type that the system uses, which is what orders its jobs."""

    def __init__(self, world: "World", system: System) -> None:
        super().__init__(world._store)
        self.world, self.system, self.name = world, system, type(system).__name__
        self.enabled = True
        self._running = False
        self._required: list[EntityQuery] = []
        self._uses: Uses = {}
        self._dependency: JobHandle | None = None  # Worked out when first needed in an update.
        self._unchained: list[JobHandle] = []

    @property
    def delta_time(self) -> float:
        return self.world.delta_time

    @property
    def elapsed_time(self) -> float:
        return self.world.elapsed_time

    @property
    def last_system_version(self) -> int:
        """The world's version when this system last ran. Change filters compare with it."""
        return self._last_version

    @property
    def dependency(self) -> JobHandle:
        """Starts as the earlier systems' jobs that conflict with this one's types. Later systems wait for it."""
        if self._dependency is None:
            self._dependency = fence(self._uses) if self._store.jobs else COMPLETED
        return self._dependency

    @dependency.setter
    def dependency(self, handle: JobHandle) -> None:
        if not isinstance(handle, JobHandle):
            raise TypeError(f"state.dependency must be a JobHandle, but got {handle!r}.")
        if self._dependency is not None:
            self._unchained += [job for job in self._dependency._nearest_jobs() if job in self._store.jobs]
        self._dependency = handle

    def complete_dependency(self) -> None:
        self._store.complete([self.dependency], "complete_dependency")

    def require_for_update(self, *required: type | EntityQuery) -> None:
        """Skips updates until each type or query matches something. Enabled bits and change filters do not count."""
        self._required += [item if isinstance(item, EntityQuery) else self.query(with_all=item) for item in required]

    def command_buffer(self, played_by: "type[EntityCommandBufferSystem] | None" = None) -> EntityCommandBuffer:
        """A new buffer that plays back when that system next updates: by default, at the end of simulation."""
        return self.world._command_buffer_system(played_by).create_command_buffer()

    def _declare(self, uses: Uses) -> None:
        known = self._uses
        for tables, writes in uses.items():
            if tables not in known or known[tables] < writes:
                known[tables] = writes
                if self._dependency is not None:
                    self._dependency = JobHandle.combine(self._dependency, *tables.fence(writes))

    def _wait_for(self, uses: Uses) -> JobHandle:
        self._declare(uses)
        return self.dependency

    def _scheduled(self, uses: Uses, handle: JobHandle, chained: bool) -> None:
        if chained:
            self._dependency = handle
        elif uses:
            self._declare(uses)
            self._unchained.append(handle)

    def _update(self) -> None:
        if not self.enabled or (self._required and not all(query._match.has_chunks() for query in self._required)):
            self._stop()
            return
        store = self._store
        if self._dependency is not None:
            if not self._dependency._done:
                store.complete([self._dependency], f"{self.name}'s previous update")
            self._dependency = None
        store.version = version = store.version + 1
        if not self._running:
            self._running = True
            self.system.on_start_running(self)
        if store.trace is None:
            self.system.on_update(self)
        else:
            with store.trace._span("system", self.name):
                self.system.on_update(self)
        self._last_version = version
        store.version += 1
        if self._dependency is not None or self._unchained:
            self._publish()

    def _publish(self) -> None:
        unchained, self._unchained = self._unchained, []
        dependency = self.dependency
        for job in unchained:
            if not job._done and not dependency._follows(job):
                raise SafetyError(
                    f"The job {job._name} is still scheduled, but is not part of the state.dependency that {self.name} "
                    "left, so later systems would not wait for it. Assign the handle that schedule returns to "
                    "state.dependency, or combine it in with JobHandle.combine."
                )
        if not dependency._done:
            publish(self._uses, dependency)
            if dependency not in self._store.jobs:
                for job in dependency._nearest_jobs():
                    self._store.track(job)

    def _stop(self) -> None:
        if self._running:
            self._running = False
            self.system.on_stop_running(self)
