"""Systems and groups. Each of a program's systems gets an engine `System` of its own, which calls its code."""

from importlib import import_module
from typing import Any, ClassVar

import minidots as engine
from minidots import System, SystemGroup, SystemState
from minidots._errors import message
from minidots._systems import standard
from minidots._systems.system import runner_of
from minidots.values import Cell, float32, record

from ...binding.hierarchy import classes, inherits
from ...declarations import LibraryType, Namespace
from ...runtime.types import info_of
from .. import running
from .._declaring import attribute, nothing
from .queries import require_any

api = Namespace("Unity.Entities")

attribute(
    api,
    "UpdateInGroup",
    "The group that updates the system.",
    ["System.Type groupType"],
    ["bool OrderFirst", "bool OrderLast"],
)
attribute(api, "UpdateBefore", "Updates before another system of the same group.", ["System.Type systemType"])
attribute(api, "UpdateAfter", "Updates after another system of the same group.", ["System.Type systemType"])
attribute(api, "CreateBefore", "Is created before another system.", ["System.Type systemType"])
attribute(api, "CreateAfter", "Is created after another system.", ["System.Type systemType"])
attribute(api, "DisableAutoCreation", "Leaves the system out of the default world.")
attribute(api, "RequireMatchingQueriesForUpdate", "Skips the update while none of the system's queries matches.")
attribute(
    api,
    "WorldSystemFilter",
    "Says which kinds of world get the system.",
    ["WorldSystemFilterFlags flags, WorldSystemFilterFlags childDefaultFlags = WorldSystemFilterFlags.Default"],
)
DEFAULT, BAKING, LOCAL, SERVER, CLIENT, THIN_CLIENT, PRESENTATION = 1, 128, 256, 512, 1024, 2048, 4096
api.type(
    f"enum WorldSystemFilterFlags : uint {{ Default = {DEFAULT}, Disabled = 2, EntitySceneOptimizations = 4, "
    f"ProcessAfterLoad = 8, Editor = 64, BakingSystem = {BAKING}, LocalSimulation = {LOCAL}, "
    f"ServerSimulation = {SERVER}, ClientSimulation = {CLIENT}, ThinClientSimulation = {THIN_CLIENT}, "
    f"Presentation = {PRESENTATION}, Streaming = 8192, All = ~0u }}",
    "The kinds of world.",
)


class ManagedSystem:
    """The base of a program's `SystemBase`. `_system` is the engine's system that calls it."""

    _system: Any


class ManagedGroup(ManagedSystem):
    _rate: Any = None  # Its `IRateManager`.

    def _on_update(self) -> None:
        if self._rate is None:
            SystemGroup.on_update(self._system, self._system.state)
        while self._rate is not None and self._rate._should_update(self):
            SystemGroup.on_update(self._system, self._system.state)


class ManagedPlayback(ManagedSystem):
    def _on_update(self) -> None:
        engine.EntityCommandBufferSystem.on_update(self._system, self._system.state)


class Host(System):
    """`this` is a `Cell` that holds the program's struct, or the program's object."""

    info: ClassVar[Any]
    this: Any

    def _call(self, hook: str) -> None:
        if function := getattr(self.info.python, hook, None):
            session = running.session
            outer, session.state = session.state, self.state
            try:
                function(*self._arguments)
            finally:
                session.state = outer

    def on_create(self, state: SystemState) -> None:
        super().on_create(state)
        if self.info.symbol.is_value:
            self.this = Cell(self.info.default)
            self._arguments: tuple[Any, ...] = (self.this, Cell(state))
        else:
            self.this = self.info.new()
            self.this._system, self._arguments = self, (self.this,)
        self._call("_on_create")
        if attributes_of(self.info.symbol, "RequireMatchingQueriesForUpdate"):
            own = import_module("..own_queries", __package__).queries_of(self.info, state)  # It imports this module.
            if own and not runner_of(self).required:
                require_any(state, own)

    def on_start_running(self, state: SystemState) -> None:
        self._call("_on_start_running")

    def on_update(self, state: SystemState) -> None:
        self._call("_on_update")

    def on_stop_running(self, state: SystemState) -> None:
        self._call("_on_stop_running")

    def on_destroy(self, state: SystemState) -> None:
        self._call("_on_destroy")


def is_system(symbol: Any) -> bool:
    return bool(inherits(symbol, "Unity.Entities.ISystem") or inherits(symbol, "Unity.Entities.ComponentSystemBase"))


def attributes_of(symbol: Any, name: str) -> list[Any]:
    """A class inherits the attributes of its bases."""
    return [use for owner in classes(symbol) for use in owner.definition.attributes_named(name)]  # type: ignore[attr-defined]


def system_class(cls: Any) -> Any:
    """The engine's class for a type that C# names as a system."""
    if issubclass(cls, System) and not issubclass(cls, ManagedSystem):
        return cls
    if "_host" not in vars(cls):
        info = info_of(cls)
        if not is_system(info.symbol):
            raise TypeError(message("not_a_system", kind=cls, name=cls.__name__))
        base = SystemGroup if issubclass(cls, ManagedGroup) else engine.EntityCommandBufferSystem
        bases = (Host, base) if issubclass(cls, ManagedGroup | ManagedPlayback) else (Host,)
        cls._host = type(info.name, bases, {"info": info})
        _place(cls._host, info)  # Only now, since two systems may name each other.
    return cls._host


def named_systems(info: Any, name: str) -> list[Any]:
    """The systems that attributes such as `[UpdateAfter]` name. Like Unity, this ignores a type that is no system."""
    named = [use.arguments[0] for use in attributes_of(info.symbol, name)]
    for symbol in named:
        if not is_system(symbol):
            running.log(f"Ignored [{name}(typeof({symbol}))] on {info.symbol}: {symbol} is not a system.")
    return [system_class(info.info_of(symbol).python) for symbol in named if is_system(symbol)]


def _place(host: Any, info: Any) -> None:
    for group in named_systems(info, "UpdateInGroup")[:1]:
        options = attributes_of(info.symbol, "UpdateInGroup")[0].named
        first, last = options.get("OrderFirst", False), options.get("OrderLast", False)
        engine.update_in_group(group, order_first=first, order_last=last)(host)
    engine.update_before(*named_systems(info, "UpdateBefore"))(host)
    engine.update_after(*named_systems(info, "UpdateAfter"))(host)


def engine_system(this: Any) -> Any:
    """A standard group's C# object is the engine's system itself."""
    return this if isinstance(this, System) else this._system


def managed_object(system: Any) -> Any:
    return system.this if isinstance(system, Host) else system


_HOOKS = {
    "Create": "Runs once, when the system joins a world.",
    "Update": "Runs every frame, unless the system is disabled or something that it requires is missing.",
    "Destroy": "Runs once, when the system or its world is disposed of.",
    "StartRunning": "Runs before the first update, and before the first after each pause.",
    "StopRunning": "Runs when the system is disabled, loses what it requires, or is about to be destroyed.",
}
unmanaged = api.type("interface ISystem", "Makes a partial struct a system, which Burst can compile.")
pausing = api.type("interface ISystemStartStop", "Tells an ISystem when it starts and stops running.")
base = api.type("abstract class ComponentSystemBase", "What managed systems share.", python=ManagedSystem)
managed = api.type("abstract class SystemBase : ComponentSystemBase", "A system that is a class.", python=ManagedSystem)
managed.add("protected SystemBase()", "The world makes its systems.", nothing)
managed.add("protected abstract void OnUpdate()", _HOOKS["Update"], attribute="_on_update")
for _hook, _summary in _HOOKS.items():
    _name = "_on_" + _hook.replace("Running", "_running").lower()
    if "Running" in _hook:
        pausing.add(f"void On{_hook}(ref SystemState state)", _summary, attribute=_name)
    else:
        unmanaged.add(f"void On{_hook}(ref SystemState state)", _summary, nothing, attribute=_name)
    if _hook != "Update":
        base.add(f"protected virtual void On{_hook}()", _summary, nothing, attribute=_name)

group = api.type(
    "abstract class ComponentSystemGroup : SystemBase", "Updates its members in order.", python=ManagedGroup
)
group.add("protected ComponentSystemGroup()", "The world makes its systems.", nothing)
group.add("protected override void OnUpdate()", "Updates each member.", ManagedGroup._on_update, attribute="_on_update")
group.add("void SortSystems()", "Members are sorted whenever they change, so this is not needed here.", nothing)


@group.member(
    "void AddSystemToUpdateList(SystemHandle sysHandle)", "void AddSystemToUpdateList(ComponentSystemBase sys)"
)
def _add_member(this: Any, member: Any) -> None:
    """Makes a system that is in no group a member of this one."""
    holder = engine_system(this)
    holder.state.world.move_system(type(engine_system(member)), type(holder))


@group.member(
    "void RemoveSystemFromUpdateList(SystemHandle sys)", "void RemoveSystemFromUpdateList(ComponentSystemBase sys)"
)
def _remove_member(this: Any, member: Any) -> None:
    """Stops updating a member, without destroying it."""
    engine_system(this).state.world.move_system(type(engine_system(member)), None)


playback = api.type(
    "abstract class EntityCommandBufferSystem : SystemBase",
    "Plays back, in its update, the command buffers that it has handed out.",
    python=ManagedPlayback,
)
playback.add("protected EntityCommandBufferSystem()", "The world makes its systems.", nothing)
playback.add("protected override void OnUpdate()", "Plays back.", ManagedPlayback._on_update, attribute="_on_update")
playback.add(
    "EntityCommandBuffer CreateCommandBuffer()",
    "A buffer that this system will play back and dispose of.",
    lambda this: engine_system(this).create_command_buffer(),
)
playback.add(
    "void AddJobHandleForProducer(JobHandle producerJob)", "Playback waits for a buffer's jobs anyway.", nothing
)


def declare_group(namespace: Namespace, cls: Any, summary: str = "") -> LibraryType:
    header = f"sealed class {cls.__name__} : Unity.Entities.ComponentSystemGroup"
    return namespace.type(header, summary or cls.__doc__, python=cls)


def declare_playback(namespace: Namespace, cls: Any, when: str) -> None:
    """Declares a standard command buffer system, and the singleton through which an ISystem reaches it."""
    header = f"sealed class {cls.__name__} : Unity.Entities.EntityCommandBufferSystem"
    system = namespace.type(header, f"Plays back command buffers at {when}.", python=cls)
    # No entity holds it here. `_provide` tells the singleton methods how to get it from a world.
    value = record("Singleton", ())
    value._provide = staticmethod(lambda world: value())
    singleton = system.type(
        "struct Singleton : IComponentData", "Hands out the system's buffers.", python=value, handle=True
    )
    singleton.add(
        "EntityCommandBuffer CreateCommandBuffer(WorldUnmanaged world)",
        f"A buffer that is played back, and disposed of, at {when}.",
        lambda this, world: world.add_system(cls).create_command_buffer(),
    )


declare_group(api, standard.InitializationSystemGroup)
declare_group(api, standard.SimulationSystemGroup)
declare_group(api, standard.PresentationSystemGroup)
declare_group(api, standard.LateSimulationSystemGroup)
declare_group(api, standard.VariableRateSimulationSystemGroup, "Updates at most once in 0.066 s, and never catches up.")
declare_group(api, standard.FixedStepSimulationSystemGroup, "Updates once for each `Timestep` that has passed.").add(
    "float Timestep { get; set; }",
    "The seconds in one step, from 0.0001 to 10.",
    lambda this: float32(this.timestep),
    set=lambda this, seconds: setattr(this, "timestep", min(max(seconds, 0.0001), 10.0)),
)
for _group in ("Initialization", "Simulation", "FixedStepSimulation", "VariableRateSimulation", "Presentation"):
    for _end, _word in (("Begin", "start"), ("End", "end")):
        if _cls := getattr(standard, f"{_end}{_group}EntityCommandBufferSystem", None):
            declare_playback(api, _cls, f"the {_word} of {_group}SystemGroup")
