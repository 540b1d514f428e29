"""Which of a program's systems go into a world, and in what order they are created."""

import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from minidots import PresentationSystemGroup, World
from minidots._systems.system import placement_of
from minidots.transforms import TransformSystemGroup

from ..binding import tree
from ..binding.hierarchy import supertypes
from ..binding.symbols import Type
from ..declarations import Namespace
from ..runtime.exceptions import InvalidOperationException
from ..runtime.types import TypeInfo
from . import running
from .entities.systems import (
    CLIENT,
    DEFAULT,
    LOCAL,
    PRESENTATION,
    SERVER,
    Host,
    attributes_of,
    is_system,
    named_systems,
    system_class,
)

api = Namespace("Unity.Entities")


def concrete_types(program: Any) -> list[TypeInfo]:
    return [each for each in program.types if each.symbol.keyword in ("class", "struct") and not _is_abstract(each)]


def _is_abstract(info: Any) -> bool:
    return not info.symbol.definition.modifiers.isdisjoint(("abstract", "static"))


def _mentioned(program: Any) -> Iterator[Type]:
    for definition in program.compilation.definitions:
        yield from supertypes(definition.type)
        yield from (use.type for use in definition.attributes)
        yield from (each for use in definition.attributes for each in use.arguments if isinstance(each, Type))
        yield from (use.type for field in definition.type.fields for use in field.attributes)
    for method in program.compilation.methods:
        yield from (parameter.type for parameter in method.parameters)
        for node in tree.walk(method.body):
            yield from (node.type,) if isinstance(node, tree.Expression) else ()
            yield from node.method.type_arguments if isinstance(node, tree.Call) else ()


def _is_from(type: Type, namespace: str) -> bool:
    return type.full_name.startswith(namespace) or any(_is_from(part, namespace) for part in type.parts)


def package_used(program: Any, module: str, *names: str) -> Any:
    """One of this package's modules, such as "physics", if the program names a type that starts with one of `names`.

    In Unity, a package's systems run whenever it is installed. Here, those that a program cannot notice are left out.
    """
    loaded = {name.partition(".")[0] for name in names} - {"Unity"} or f"{__package__}.{module}" in sys.modules
    if loaded and any(_is_from(each, name) for each in set(_mentioned(program)) for name in names):
        return import_module(f".{module}", __package__)
    return None


def flags_of(kind: Any) -> int:
    """The kinds of world that get a system. `Default` stands for those of its group."""
    uses = attributes_of(kind.info.symbol, "WorldSystemFilter") if issubclass(kind, Host) else []
    own: int = uses[0].arguments[0] if uses else getattr(kind, "_csharp_flags", DEFAULT)
    if kind is PresentationSystemGroup:
        return LOCAL | CLIENT
    group = placement_of(kind).group
    return own | (flags_of(group) if group else LOCAL | SERVER | CLIENT) if own & DEFAULT else own


def systems_for(program: Any, flags: int) -> list[Any]:
    """The engine's classes for the systems that a kind of world gets by itself."""
    found = [each for each in concrete_types(program) if is_system(each.symbol)]
    wanted = [each for each in found if not each.symbol.definition.attributes_named("DisableAutoCreation")]  # type: ignore[attr-defined]
    return [kind for kind in (system_class(each.python) for each in wanted) if flags_of(kind) & flags]


def in_creation_order(kinds: Iterable[Any]) -> list[Any]:
    """Keeps the order, except where `[CreateBefore]` or `[CreateAfter]` says otherwise."""
    earlier: dict[Any, list[Any]] = {kind: [] for kind in kinds}
    for kind in [each for each in earlier if issubclass(each, Host)]:
        earlier[kind] += [other for other in named_systems(kind.info, "CreateAfter") if other in earlier]
        for other in named_systems(kind.info, "CreateBefore"):
            earlier.get(other, []).append(kind)
    ordered: list[Any] = []
    while earlier:
        ready = next((kind for kind, others in earlier.items() if earlier.keys().isdisjoint(others)), None)
        if ready is None:
            names = ", ".join(kind.__name__ for kind in earlier)
            raise InvalidOperationException(f"[CreateBefore] and [CreateAfter] form a cycle among: {names}.")
        ordered.append(ready)
        del earlier[ready]
    return ordered


def populate(world: Any, flags: int, physics_group: Any = None) -> None:
    """Gives a world the standard systems and the program's, as Unity does when the game starts."""
    program = running.session.program
    world.is_default = True
    if physics := physics_for(program):
        world.add_system(physics.PhysicsSystemGroup, group=physics_group)
    if scenes := package_used(program, "scenes", "Unity.Scenes"):
        world.add_system(scenes.SceneSystemGroup(scenes.disk()))
    for kind in in_creation_order(systems_for(program, flags)):
        world.add_system(kind)
    world.add_system(TransformSystemGroup)  # Last, so that it follows every system that does not say otherwise.


def physics_for(program: Any) -> Any:
    return package_used(program, "physics", "Unity.Physics", "UnityEngine.Rigidbody")


initialization = api.type("static class DefaultWorldInitialization", "Makes worlds as Unity does when a game starts.")


@initialization.member("static World Initialize(string defaultWorldName, bool editorWorld = false)")
def default_world(name: str, for_editor: bool = False) -> World:
    """Makes a world with all the systems, which becomes the default world."""
    world = running.session.default_world = running.new_world(name)
    populate(world, LOCAL | PRESENTATION)
    return world


@initialization.member("static void AddSystemsToRootLevelSystemGroups(World world, params System.Type[] systemTypes)")
def _add_systems(world: World, infos: list[TypeInfo]) -> None:
    """Creates these systems, each in the group that it names."""
    for kind in in_creation_order(system_class(each.python) for each in infos):
        world.add_system(kind)


api.type("interface ICustomBootstrap", "Lets a program make its own worlds when the game starts.").add(
    "bool Initialize(string defaultWorldName)", "Returns true if it has, or false to get the default world."
)
