"""What a designer edits: a hierarchy of GameObjects with authoring components."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, dataclass_transform

from minidots._errors import EngineError, message
from minidots._types.components import component
from minidots.mathematics import float3, quaternion


@dataclass_transform(eq_default=False)
class Authoring:
    """A MonoBehaviour that exists only to be baked. Declare its fields as you would a dataclass's; any type will do."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(eq=False)(cls)


A = TypeVar("A", bound=Authoring)


class GameObject:
    """Its transform is relative to its parent's. One that is in no `SubScene` serves as a prefab."""

    def __init__(
        self,
        name: str,
        *components: Authoring,
        position: float3 = float3.zero,
        rotation: quaternion = quaternion.identity,
        scale: float3 = float3.one,
        children: Iterable["GameObject"] = (),
    ) -> None:
        self.name, self.position, self.rotation, self.scale = name, position, rotation, scale
        self.components = list(components)
        self._parent: GameObject | None = None
        self._children: list[GameObject] = []
        for child in children:
            child.set_parent(self)

    @property
    def parent(self) -> "GameObject | None":
        return self._parent

    @property
    def children(self) -> tuple["GameObject", ...]:
        return tuple(self._children)

    def set_parent(self, parent: "GameObject | None") -> None:
        if parent and parent in self.hierarchy():
            raise EngineError(message("own_child", name=self.name))
        if self._parent:
            self._parent._children.remove(self)
        self._parent = parent
        if parent:
            parent._children.append(self)

    def get_component(self, kind: type[A]) -> A | None:
        """A baker that calls this records no dependency. It should call its own `get_component`."""
        return next((found for found in self.components if isinstance(found, kind)), None)

    def hierarchy(self) -> Iterator["GameObject"]:
        """This object and all its descendants, parents first."""
        stack = [self]
        while stack:
            yield (current := stack.pop())
            stack += reversed(current.children)

    def __repr__(self) -> str:
        return f"GameObject({self.name!r})"


class SubScene:
    def __init__(self, name: str, *roots: GameObject) -> None:
        self.name, self.roots = name, list(roots)

    def objects(self) -> list[GameObject]:
        return list({found: None for root in self.roots for found in root.hierarchy()})


class SceneSectionComponent(Authoring):
    """Puts a GameObject and all below it into a section of the scene."""

    section_index: int = 0


@component(shared=True)
class SceneSection:
    section: int


def frozen(value: Any, depth: int = 0) -> Any:
    """A value as it is now, for telling later whether it has changed. Other objects count by identity."""
    if type(value) in (list, tuple, set):
        return [frozen(item, depth + 1) for item in value]
    if type(value) is dict:
        return {key: frozen(item, depth + 1) for key, item in value.items()}
    if hasattr(value, "tobytes"):
        return value.tobytes()
    if depth == 0 and isinstance(value, GameObject):
        return value, value.name
    if depth == 0 and hasattr(value, "__dict__") and not isinstance(value, type):
        return id(value), frozen(vars(value), 1)
    return id(value) if dataclasses.is_dataclass(value) else value
