"""Worlds, and what a system has of its own: `SystemState`, and the same members on `SystemBase`."""

from typing import Any

from minidots import RO, RW, SystemState, World, double, struct, uint
from minidots._systems.system import runner_of
from minidots.values import Cell, float32, make

from ...declarations import Implementation, Namespace
from ...runtime.exceptions import ArgumentException, InvalidOperationException
from .. import running
from .._declaring import constant, itself
from ..collections.allocators import WORLD_UPDATE
from ..collections.strings import fixed_text
from . import systems
from .manager import DATA, ELEMENT
from .queries import declare_query_makers, from_types, require_any
from .systems import Host, engine_system, managed_object, system_class

api, core = Namespace("Unity.Entities"), Namespace("Unity.Core")


@struct
class TimeData:
    elapsed_time: double
    delta_time: float


def time_of(world: Any) -> TimeData:
    return make(TimeData, double(world.elapsed_time), float32(world.delta_time))


time = core.type("readonly struct TimeData", "A world's clock.", python=TimeData)
time.field("readonly double ElapsedTime", "The seconds since the world began.", "elapsed_time")
time.field("readonly float DeltaTime", "The seconds since the last update.", "delta_time")
time.add("TimeData(double elapsedTime, float deltaTime)", "A time for `World.SetTime`.", TimeData)

handle = api.type("struct SystemHandle", "Names one system of a world.", handle=True)
handle.add("static SystemHandle Null { get; }", "No system.", constant(None))
handle.add(
    "static bool operator ==(SystemHandle a, SystemHandle b)", "Whether they name one system.", lambda a, b: a is b
)
handle.add("static bool operator !=(SystemHandle a, SystemHandle b)", "Whether they differ.", lambda a, b: a is not b)
handle.add("void Update(WorldUnmanaged world)", "Updates the system now.", lambda this, world: runner_of(this).update())


def lookup(state: Any, kind: Any, is_read_only: bool) -> Any:
    return state.lookup(RO[kind] if is_read_only else RW[kind])  # type: ignore[misc]


def _require(state: Any, kind: Any) -> None:
    if hasattr(kind, "_provide"):
        return
    state.require_for_update(kind)


def _should_run(state: Any) -> bool:
    return all(match.has_chunks() for match in runner_of(state.system).required)


state = api.type("struct SystemState", "A system's way to its world.", python=SystemState, handle=True)
_SHARED_MEMBERS: list[tuple[str, str, Implementation, Implementation | None]] = [
    ("EntityManager EntityManager { get; }", "Creates and changes the world's entities.", lambda s: s.world, None),
    ("World World { get; }", "The system's world.", lambda s: s.world, None),
    ("SystemHandle SystemHandle { get; }", "Names this system.", lambda s: s.system, None),
    (
        "bool Enabled { get; set; }",
        "A system that is not enabled is skipped.",
        lambda s: s.enabled,
        lambda s, enabled: setattr(s, "enabled", enabled),
    ),
    (
        "JobHandle Dependency { get; set; }",
        "The jobs that this system's have to follow. Later systems wait for what is left in it.",
        lambda s: s.dependency,
        lambda s, jobs: setattr(s, "dependency", jobs),
    ),
    ("void CompleteDependency()", "Completes the jobs in `Dependency`.", lambda s: s.complete_dependency(), None),
    ("uint GlobalSystemVersion { get; }", "Rises with each system's update.", lambda s: uint(s.world.version), None),
    (
        "uint LastSystemVersion { get; }",
        "The global version at this system's last update. Change filters compare with it.",
        lambda s: uint(s.last_system_version),
        None,
    ),
    (
        "Unity.Collections.Allocator WorldUpdateAllocator { get; }",
        "For memory that jobs may use, and that is freed by itself after the next frame.",
        constant(WORLD_UPDATE),
        None,
    ),
    ("void RequireForUpdate<T>()", "Skips the update until some entity has this type.", _require, None),
    (
        "void RequireForUpdate(EntityQuery query)",
        "Skips the update until the query matches something.",
        lambda s, query: s.require_for_update(query.matching_types),
        None,
    ),
    (
        "void RequireAnyForUpdate(params EntityQuery[] queries)",
        "Skips the update until one of the queries matches something.",
        require_any,
        None,
    ),
    ("bool ShouldRunSystem()", "Whether all that the system requires is there.", _should_run, None),
    (
        f"ComponentLookup<T> GetComponentLookup<T>(bool isReadOnly = false) {DATA}",
        "Reaches this component of any entity, in a job too.",
        lookup,
        None,
    ),
    (
        f"BufferLookup<T> GetBufferLookup<T>(bool isReadOnly = false) {ELEMENT}",
        "Reaches this buffer of any entity, in a job too.",
        lookup,
        None,
    ),
]


def state_of(system: Any) -> Any:
    return engine_system(system).state


def _on_state(call: Implementation | None) -> Implementation | None:
    return call and (lambda this, *rest: call(state_of(this), *rest))


for _signature, _summary, _get, _set in _SHARED_MEMBERS:
    state.add(_signature, _summary, _get, set=_set)
    systems.base.add(_signature, _summary, _on_state(_get), set=_on_state(_set))
state.add("WorldUnmanaged WorldUnmanaged { get; }", "The system's world, as Burst may use it.", lambda s: s.world)
declare_query_makers(state, "GetEntityQuery")
state.add(
    "EntityQuery GetEntityQuery(ComponentType componentType)", "Makes a query.", lambda s, use: from_types(s, [use])
)
declare_query_makers(systems.base, "GetEntityQuery", state_of, "protected ")
systems.base.add("void Update()", "Updates the system now.", lambda this: runner_of(engine_system(this)).update())
systems.managed.add(
    "ref SystemState CheckedStateRef { get; }", "The system's state.", lambda this: Cell(state_of(this))
)

world = api.type("class World : System.IDisposable", "Entities, and the systems that update them.", python=World)
unmanaged = api.type("struct WorldUnmanaged", "The part of a world that Burst may use.", handle=True)
_SYSTEM, _MANAGED = "where T : unmanaged, ISystem", "where T : ComponentSystemBase"


@world.member("World(string name)")
def _new_world(this: World, name: str) -> None:
    """Makes a world that has no entities and no systems."""
    World.__init__(this, name, log=running.log, strict=True)
    running.session.adopt(this)


def existing(this: Any, cls: Any) -> Any:
    """A default world has every standard system, though the engine makes each only when it is needed."""
    kind = system_class(cls)
    if not issubclass(kind, Host) and getattr(this, "is_default", False):
        return this.add_system(kind)
    return this.get_system(kind) if this.has_system(kind) else None


def get_or_create(this: Any, cls: Any) -> Any:
    """As in Unity, a system that is made by hand is in no group until it is added to one."""
    if (system := existing(this, cls)) is None:
        system = this.add_system(system_class(cls))
        if isinstance(system, Host):
            this.move_system(type(system), None)
    return system


def _struct_of(this: Any, cls: Any, system: Any) -> Any:
    if not isinstance(system, system_class(cls)):
        raise ArgumentException(f"That handle does not name a {cls.__name__}.")
    return system.this


def _existing_state(this: Any, cls: Any) -> Cell:
    return Cell(this.get_system(system_class(cls)).state)


def _set_time(this: Any, time: TimeData) -> None:
    this.elapsed_time, this.delta_time, this.has_own_time = float(time.elapsed_time), time.delta_time, True


def _push_time(this: Any, time: Any) -> None:
    vars(this).setdefault("pushed_times", []).append((this.elapsed_time, this.delta_time))
    this.elapsed_time, this.delta_time = time.elapsed_time, time.delta_time


def _pop_time(this: Any) -> None:
    if not vars(this).get("pushed_times"):
        raise InvalidOperationException("PopTime was called with no PushTime before it.")
    this.elapsed_time, this.delta_time = this.pushed_times.pop()


def _update(this: Any) -> None:
    """A frame lasts 1/60 s, unless `SetTime` has said what time it is."""
    if vars(this).pop("has_own_time", False):
        this.elapsed_time -= this.delta_time
        this.update(this.delta_time)
    else:
        this.update()


def _dispose(this: Any) -> None:
    session = running.session
    this.dispose()
    this.is_disposed = True
    session.worlds = [each for each in session.worlds if each is not this]
    if session.default_world is this:
        session.default_world = None


_call: Any
for _signature, _summary, _call in (
    ("EntityManager EntityManager { get; }", "Creates and changes the world's entities.", itself),
    ("bool IsCreated { get; }", "Whether it has not been disposed of.", lambda this: not hasattr(this, "is_disposed")),
    ("Unity.Core.TimeData Time { get; }", "The world's clock.", time_of),
):
    world.add(_signature, _summary, _call)
    unmanaged.add(_signature, _summary, _call)

_FINDS, _MAKES = "The system of this type, or null.", "The system of this type. A new one is in no group."
for _signature, _summary, _call in (
    ("string Name { get; }", "The world's name.", lambda this: this.name),
    ("override string ToString()", "The world's name.", lambda this: this.name),
    ("WorldUnmanaged Unmanaged { get; }", "The part that Burst may use.", itself),
    ("void SetTime(Unity.Core.TimeData newTimeData)", "Sets the clock that the next update sees.", _set_time),
    ("void PushTime(Unity.Core.TimeData newTimeData)", "Sets the clock until the next `PopTime`.", _push_time),
    ("void PopTime()", "Sets the clock back to what it was before `PushTime`.", _pop_time),
    ("void Update()", "Runs one frame: the three root groups, in order.", _update),
    ("void Dispose()", "Destroys the systems, last created first.", _dispose),
    ("SystemHandle GetExistingSystem<T>()", _FINDS, existing),
    ("SystemHandle GetOrCreateSystem<T>()", _MAKES, get_or_create),
    ("SystemHandle CreateSystem<T>()", _MAKES, get_or_create),
    (f"T GetExistingSystemManaged<T>() {_MANAGED}", _FINDS, lambda this, cls: managed_object(existing(this, cls))),
    (f"T GetOrCreateSystemManaged<T>() {_MANAGED}", _MAKES, lambda this, cls: managed_object(get_or_create(this, cls))),
    (f"T CreateSystemManaged<T>() {_MANAGED}", _MAKES, lambda this, cls: managed_object(get_or_create(this, cls))),
    ("SystemHandle GetExistingSystem(System.Type type)", _FINDS, lambda this, info: existing(this, info.python)),
    ("SystemHandle GetOrCreateSystem(System.Type type)", _MAKES, lambda this, info: get_or_create(this, info.python)),
    ("void DestroySystem(SystemHandle sysHandle)", "Destroys a system.", lambda this, s: this.remove_system(type(s))),
    (
        "void DestroySystemManaged(ComponentSystemBase system)",
        "Destroys a system.",
        lambda this, system: this.remove_system(type(engine_system(system))),
    ),
    ("static World[] All { get; }", "Every world that has not been disposed of.", lambda: [*running.session.worlds]),
):
    world.add(_signature, _summary, _call)
world.add(
    "static World DefaultGameObjectInjectionWorld { get; set; }",
    "The world that was made with all the systems when the game began.",
    lambda: running.session.default_world,
    set=lambda chosen: setattr(running.session, "default_world", chosen),
)

for _signature, _summary, _call in (
    ("FixedString128Bytes Name { get; }", "The world's name.", lambda this: fixed_text(128, this.name)),
    (f"SystemHandle GetExistingUnmanagedSystem<T>() {_SYSTEM}", _FINDS, existing),
    ("ref SystemState GetExistingSystemState<T>()", "The state of the system of this type.", _existing_state),
    ("ref SystemState ResolveSystemStateRef(SystemHandle id)", "A system's state.", lambda this, s: Cell(s.state)),
    (f"ref T GetUnsafeSystemRef<T>(SystemHandle id) {_SYSTEM}", "A system's own struct.", _struct_of),
):
    unmanaged.add(_signature, _summary, _call)
