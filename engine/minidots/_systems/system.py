"""What a game's code sees of systems: `System`, the decorators that place one in the frame, and `SystemState`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

from minidots._entities.command_buffer import EntityCommandBuffer
from minidots._entities.entity_manager import EntityManager
from minidots._errors import message
from minidots._queries.context import Context, store_of
from minidots._queries.query import EntityQuery, data_of
from minidots._safety.handle import JobHandle, node_of
from minidots._systems.runner import SystemRunner

S = TypeVar("S", bound="type[System]")


@dataclass(frozen=True)
class Placement:
    """Where a system runs, as its decorators say."""

    group: "type[System] | None" = None
    before: "tuple[type[System], ...]" = ()
    after: "tuple[type[System], ...]" = ()
    bucket: int = 0  # -1 for order_first, 1 for order_last.


class System:
    """Override any of the hooks. Add the class, or an instance, with `world.add_system`."""

    _placement: ClassVar[Placement] = Placement()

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
        raise TypeError(message("not_a_system", kind=kind, name=getattr(kind, "__name__", kind)))


def placement_of(kind: type[System]) -> Placement:
    return kind._placement


def _placing(others: tuple[type[System], ...], change: Callable[[Placement], Placement]) -> Callable[[S], S]:
    """A class decorator that changes a system's placement. `others` are the systems that it names."""
    for other in others:
        require_system(other)

    def decorate(cls: S) -> S:
        require_system(cls)
        cls._placement = change(cls._placement)
        return cls

    return decorate


def update_in_group(group: type[System], *, order_first: bool = False, order_last: bool = False) -> Callable[[S], S]:
    """Without it a system joins `SimulationSystemGroup`. First and last outrank before and after."""
    if order_first and order_last:
        raise TypeError(message("first_and_last"))
    return _placing((group,), lambda placement: replace(placement, group=group, bucket=order_last - order_first))


def update_before(*siblings: type[System]) -> Callable[[S], S]:
    return _placing(siblings, lambda placement: replace(placement, before=placement.before + siblings))


def update_after(*siblings: type[System]) -> Callable[[S], S]:
    return _placing(siblings, lambda placement: replace(placement, after=placement.after + siblings))


class SomeWorld(EntityManager, Any):  # type: ignore[misc]
    """The type of `state.world`, which is a `World`. That class is built on this layer, so it cannot be named here.

    Deriving from `Any` tells a type checker that it has more members than these, and may be passed as a `World`.
    """

    delta_time: float
    elapsed_time: float


class SystemState(Context):
    """A system's way to its world. It remembers each type that the system uses, which is what orders its jobs."""

    def __init__(self, world: Any, system: System) -> None:
        self._runner = SystemRunner(store_of(world), system, self)
        super().__init__(self._runner)
        self.world: SomeWorld = world
        self.system, self.name = system, type(system).__name__
        self.enabled = True

    @property
    def delta_time(self) -> float:
        return self.world.delta_time

    @property
    def elapsed_time(self) -> float:
        return self.world.elapsed_time

    @property
    def last_system_version(self) -> int:
        """The world's version when this system last ran. Change filters compare with it."""
        return self._runner.last_version

    @property
    def dependency(self) -> JobHandle:
        """Starts as the earlier systems' jobs that conflict with this one's types. Later systems wait for it."""
        return self._runner.wait_for({})

    @dependency.setter
    def dependency(self, handle: JobHandle) -> None:
        if not isinstance(handle, JobHandle):
            raise TypeError(f"state.dependency must be a JobHandle, but got {handle!r}.")
        self._runner.replace_dependency(node_of(handle))

    def complete_dependency(self) -> None:
        self._store.complete([node_of(self.dependency)], "complete_dependency")

    def require_for_update(self, *required: type | EntityQuery) -> None:
        """Skips updates until each type or query matches something. Enabled bits and change filters do not count."""
        queries = [item if isinstance(item, EntityQuery) else self.query(with_all=item) for item in required]
        self._runner.required += [data_of(query).match for query in queries]

    def command_buffer(self, played_by: type[System] | None = None) -> EntityCommandBuffer:
        """A new buffer that plays back when that system next updates: by default, at the end of simulation."""
        buffer: EntityCommandBuffer = self.world.command_buffer_system(played_by).create_command_buffer()
        return buffer


def runner_of(system: System) -> SystemRunner:
    return system.state._runner
