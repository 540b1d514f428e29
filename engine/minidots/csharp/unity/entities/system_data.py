"""Components on a system's own entity. Each method is the one that takes an `Entity`, with a `SystemHandle` instead."""

from typing import Any

from minidots import Entity, System

from ...declarations import Implementation, LibraryType
from .manager import managed, manager
from .system_api import system_api


def _entity_of(system: Any) -> Entity:
    """It is made when it is first needed. Unlike Unity's, it is an ordinary entity, which queries match."""
    if "_entity" not in vars(system):
        system._entity = system.state.world.create()
    return system._entity  # type: ignore[no-any-return]


def _for_system(call: Any) -> Implementation:
    return lambda *given: call(*[_entity_of(each) if isinstance(each, System) else each for each in given])


def _declare(owner: LibraryType, names: str) -> None:
    for member in [each for name in names.split() for each in owner.members[name] if "Entity entity" in each.signature]:
        signature = member.signature.replace("Entity entity", "SystemHandle system")
        owner.add(signature, "The same, for the system's own entity.", _for_system(member.call), managed=member.managed)


_SHARED = "HasComponent IsComponentEnabled SetComponentEnabled"
_declare(
    manager, f"AddComponent AddComponentData RemoveComponent GetComponentData SetComponentData GetBuffer {_SHARED}"
)
_declare(system_api, f"GetComponent GetComponentRW SetComponent {_SHARED}")
_declare(managed, "AddComponentData GetComponentData SetComponentData")
