"""How a game says what travels: ghost fields, ghost prefabs, RPCs and inputs."""

import enum
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

from minidots import Entity, component
from minidots._containers.blob import blob_fields
from minidots._errors import message
from minidots._types.components import component_type, type_and_value
from minidots._types.layout import Layout
from minidots.netcode._components import GhostOwner
from minidots.netcode._wire import MTU

T = TypeVar("T")

MAX_MESSAGE_SIZE = MTU * 5 // 7
_MAX_INPUT_SIZE = 64


class Smoothing(enum.Enum):
    """What an interpolated ghost shows between snapshots. Whole numbers and bools always clamp."""

    CLAMP = enum.auto()
    INTERPOLATE = enum.auto()
    INTERPOLATE_AND_EXTRAPOLATE = enum.auto()


class GhostMode(enum.Enum):
    INTERPOLATED = enum.auto()
    PREDICTED = enum.auto()
    OWNER_PREDICTED = enum.auto()


@dataclass(frozen=True)
class GhostField:
    """A float travels as `round(value * quantization)`, or exactly if that is 0.

    A jump of more than `max_smoothing_distance` between two snapshots, such as a teleport, is not smoothed.
    """

    quantization: int = 0
    smoothing: Smoothing = Smoothing.CLAMP
    max_smoothing_distance: float = math.inf

    def __post_init__(self) -> None:
        if not self.quantization >= 0:
            raise ValueError(f"quantization is the steps in one unit, or 0 for none, but is {self.quantization}.")
        if not self.max_smoothing_distance > 0:
            raise ValueError(f"max_smoothing_distance must be more than 0, but is {self.max_smoothing_distance}.")


@dataclass(frozen=True)
class GhostVariant:
    """What travels of a component that you did not declare, or of one that you want sent differently."""

    kind: type
    fields: Mapping[str, GhostField] = field(default_factory=dict)
    enabled_bit: bool = False

    def __post_init__(self) -> None:
        declared = component_type(self.kind)
        if self.enabled_bit and not declared.enableable:
            raise TypeError(message("no_bit_to_send", component=declared.name))
        if self.fields and declared.kind != "data":
            raise TypeError(
                f"{declared.name} is a {declared.kind} component, and only plain data can have ghost fields. "
                "For a list, use a component with a fixed number of fields."
            )
        layouts = {member.name: member.layout for member in declared.layout.fields}
        for name, setting in self.fields.items():
            if name not in layouts:
                raise TypeError(declared.layout.no_field(name))
            if not isinstance(setting, GhostField):
                raise TypeError(f"{declared.name}.{name} needs a GhostField(...), but got {setting!r}.")
            _require_portable(f"{declared.name}.{name}", layouts[name])


def _require_portable(what: str, layout: Layout) -> None:
    if layout.offsets_of(Entity):
        raise TypeError(message("entity_in_message", what=what))
    if blob_fields(layout):
        raise TypeError(f"{what} holds a Blob, an address on this machine. Send a number that says which asset it is.")


def own_variant(kind: type) -> GhostVariant:
    return getattr(kind, "_ghost_variant", None) or GhostVariant(kind)


def ghost_fields(**fields: GhostField) -> Callable[[type[T]], type[T]]:
    """Goes above `@component`, and names the fields that the server sends: `[GhostField]` in C#."""

    def mark(cls: type[T]) -> type[T]:
        cls._ghost_variant = GhostVariant(cls, fields, own_variant(cls).enabled_bit)  # type: ignore[attr-defined]
        return cls

    return mark


def ghost_enabled_bit(cls: type[T]) -> type[T]:
    """Goes above `@component(enableable=True)`, so that the server sends the bit."""
    cls._ghost_variant = GhostVariant(cls, own_variant(cls).fields, True)  # type: ignore[attr-defined]
    return cls


def mark_role(made: type[T], role: str) -> type[T]:
    """Makes a component an "RPC" or an "input"."""
    limit = MAX_MESSAGE_SIZE if role == "RPC" else _MAX_INPUT_SIZE
    declared = component_type(made)
    _require_portable(declared.name, declared.layout)
    if declared.size > limit:
        raise TypeError(f"{declared.name} is {declared.size:,} bytes, but an {role} has at most {limit:,}. Split it.")
    made._network_role = role  # type: ignore[attr-defined]
    return made


@dataclass_transform()
def rpc(cls: type[T]) -> type[T]:
    """In place of `@component`, for a message: `IRpcCommand`. It may have no fields."""
    return mark_role(component(cls), "RPC")


@dataclass_transform()
def input_component(cls: type[T]) -> type[T]:
    """In place of `@component`, for what a ghost's owner sends on every tick: `IInputComponentData`."""
    made = mark_role(component(cls), "input")
    if not component_type(made).size:
        raise TypeError(f"{cls.__name__} is an input, so it needs at least one field.")
    return made


def role_of(kind: type) -> str:
    return getattr(kind, "_network_role", "")


class GhostPrefab:
    """A kind of ghost: what `GhostAuthoringComponent` says. Each world makes its own prefab entity from it.

    Components are types or values. When a snapshot is full, `importance` decides who goes first. A `static` ghost
    costs nothing while it does not change.
    """

    def __init__(
        self,
        name: str,
        *components: object,
        mode: GhostMode = GhostMode.INTERPOLATED,
        importance: int = 1,
        static: bool = False,
        server_only: Iterable[object] = (),
        client_only: Iterable[object] = (),
    ) -> None:
        if not isinstance(name, str):
            raise TypeError(f'A GhostPrefab starts with its name, as in GhostPrefab("Player", ...), not {name!r}.')
        self.name, self.components, self.mode = name, components, GhostMode(mode)
        self.importance, self.static = importance, static
        self.server_only, self.client_only = tuple(server_only), tuple(client_only)
        self.types = tuple(dict.fromkeys(type_and_value(item)[0].cls for item in components))
        if not importance >= 1:
            raise ValueError(f"The importance of {name} must be 1 or more, but is {importance}.")
        needs_owner = mode is GhostMode.OWNER_PREDICTED or any(role_of(kind) == "input" for kind in self.types)
        if needs_owner and GhostOwner not in self.types:
            raise TypeError(f"{name} is owner-predicted or takes input, so it needs an owner. Add GhostOwner to it.")

    def __repr__(self) -> str:
        return f"<ghost prefab {self.name}>"
