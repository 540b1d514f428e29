"""GameObjects and their components, as the baking world and the frame loop see them.

A program's classes inherit from these, so every attribute that C# can reach on a component starts with an underscore.
"""

import copy
from collections.abc import Callable, Iterator
from typing import Any

from minidots import baking

from ..binding.hierarchy import find_members, supertypes
from ..binding.symbols import Method
from ..runtime.types import info_of
from . import running
from .waits import Coroutine


class Object:
    _is_destroyed = False


class Asset(Object):
    """An object that is not part of a scene, such as a ScriptableObject."""

    _name = ""


class Component(Object, baking.Authoring):
    _owner: Any = None  # Its GameObject.
    _enabled = True
    _is_running = _has_started = False

    def __init_subclass__(cls) -> None:
        """The engine would make it a dataclass, but C# has its own constructors."""


class Transform(Component):
    """Its numbers are its GameObject's, where the baking world reads them."""


class GameObject(Object, baking.GameObject):
    components: list[Any]

    def __init__(self, name: str | None = None) -> None:
        super().__init__("New Game Object" if name is None else name)
        self.is_active, self.tag, self.layer, self.is_static = True, "Untagged", 0, False
        self.attach(Transform())
        running.session.objects.append(self)

    def attach(self, component: Any) -> Any:
        component._owner = self
        self.components.append(component)
        return component

    @property
    def transform(self) -> Transform:
        return self.components[0]  # type: ignore[no-any-return]

    def ancestry(self) -> Iterator[Any]:
        """Itself, then each object above it."""
        current: Any = self
        while current:
            yield current
            current = current.parent

    @property
    def is_active_in_hierarchy(self) -> bool:
        return all(each.is_active for each in self.ancestry())


def is_alive(value: Any) -> bool:
    """Unity takes a destroyed object for null."""
    return value is not None and not value._is_destroyed


def owner_of(this: Any) -> Any:
    """The GameObject itself, or the one that a component is on."""
    return this if isinstance(this, GameObject) else this._owner


def first(found: list[Any]) -> Any:
    return found[0] if found else None


def components_on(owners: Any, kind: Any) -> list[Any]:
    """`kind` describes a class or an interface."""

    def fits(found: Any) -> bool:
        if kind.symbol.keyword != "interface":
            return isinstance(found, kind.python)
        return isinstance(found, MonoBehaviour) and kind.symbol in supertypes(info_of(type(found)).symbol)

    return [found for each in owners for found in each.components if fits(found)]


# The endings of `GetComponent`, each with the objects that it looks at.
SEARCHES: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "": ("on this object", lambda owner: [owner]),
    "InChildren": ("on this object or below it", lambda owner: owner.hierarchy()),
    "InParent": ("on this object or above it", lambda owner: owner.ancestry()),
}


def start_coroutine(behaviour: Any, routine: Any) -> Coroutine:
    """Runs a method up to its first `yield`, and on from there in later frames."""
    running.session.coroutines.append((behaviour, started := Coroutine(routine)))
    started.advance()
    return started


def send(behaviour: Any, message: str) -> None:
    """Calls a method such as `Update`, if the behaviour's class or one of its bases has it.

    As in Unity, a `Start` that returns an `IEnumerator` is run as a coroutine.
    """
    methods = vars(type(behaviour)).get("_messages")
    if methods is None:
        methods = type(behaviour)._messages = {}
    if message not in methods:
        info = info_of(type(behaviour))
        found = [
            each for each in find_members(info.symbol, message) if isinstance(each, Method) and not each.parameters
        ]
        methods[message] = info.function(found[0]) if found and not found[0].is_static else None
    if function := methods[message]:
        result = function(behaviour)
        if message == "Start" and result is not None:
            start_coroutine(behaviour, result)


def refresh(behaviour: Any) -> None:
    """Sends `Awake`, `OnEnable` or `OnDisable` if the behaviour's state calls for one."""
    session = running.session
    if session.is_editing or not isinstance(behaviour, MonoBehaviour) or behaviour._is_baked:
        return
    is_active = behaviour._owner.is_active_in_hierarchy and not behaviour._is_destroyed
    if is_active and behaviour not in session.behaviours:
        session.behaviours[behaviour] = None
        send(behaviour, "Awake")
    if behaviour._is_running != (is_active and behaviour._enabled):
        behaviour._is_running = not behaviour._is_running
        send(behaviour, "OnEnable" if behaviour._is_running else "OnDisable")


def refresh_all(root: Any) -> None:
    for component in [component for each in root.hierarchy() for component in each.components]:
        refresh(component)


class MonoBehaviour(Component):
    _is_baked = False  # As in a SubScene, one that has been baked gets no messages.


def destroy(value: Any) -> None:
    session = running.session
    if not is_alive(value):
        return
    if isinstance(value, GameObject):
        for each in (*value.children, *value.components):
            destroy(each)
        value.set_parent(None)
        session.objects.remove(value)
    value._is_destroyed = True
    if isinstance(value, Component):
        refresh(value)
        if session.behaviours.pop(value, False) is None:
            send(value, "OnDestroy")
        if not isinstance(value, Transform):
            value._owner.components.remove(value)


def clone(original: Any) -> GameObject:
    """A copy of an object and all below it. References within the hierarchy come to point at the copies."""
    copies: dict[int, Any] = {}
    for each in original.hierarchy():
        made = copies[id(each)] = GameObject(each.name)
        for name in ("position", "rotation", "scale", "is_active", "tag", "layer"):
            setattr(made, name, getattr(each, name))
        made.set_parent(copies.get(id(each.parent)))
        copies[id(each.transform)] = made.transform
        for component in each.components[1:]:
            twin = copies[id(component)] = made.attach(copy.copy(component))
            twin._is_running = twin._has_started = twin._is_baked = False
    for twin in [each for each in copies.values() if isinstance(each, Component)]:
        for name, value in vars(twin).items():
            vars(twin)[name] = copy.copy(value) if isinstance(value, list) else copies.get(id(value), value)
    return copies[id(original)]  # type: ignore[no-any-return]
