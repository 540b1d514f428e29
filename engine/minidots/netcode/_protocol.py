"""Everything that a server and its clients must agree on, and the version that the handshake compares."""

import binascii
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minidots._types.components import ComponentType, component_type
from minidots._types.layout import Layout
from minidots.mathematics import quaternion
from minidots.netcode._components import GhostOwner
from minidots.netcode._declarations import (
    MAX_MESSAGE_SIZE,
    GhostField,
    GhostPrefab,
    GhostVariant,
    Smoothing,
    own_variant,
    role_of,
)
from minidots.netcode._wire import NETCODE_VERSION
from minidots.transforms import LocalTransform

ENABLED_BIT = "bit"
_MAX_LANES = MAX_MESSAGE_SIZE // 5  # A difference takes up to five bytes, and a ghost must fit in one packet.

_SMOOTH = GhostField(1000, Smoothing.INTERPOLATE_AND_EXTRAPOLATE)
_STOCK_VARIANTS = (
    GhostVariant(LocalTransform, {"position": _SMOOTH, "scale": _SMOOTH, "rotation": _SMOOTH}),
    GhostVariant(GhostOwner, {"network_id": GhostField()}),
)


class NetworkProtocolVersion(NamedTuple):
    netcode_version: int
    game_version: int
    rpc_collection_version: int
    component_collection_version: int


class Lane(NamedTuple):
    """One number of a ghost's state. A `float3` is three lanes."""

    component: ComponentType
    field: str
    offset: int
    code: str  # A NumPy type code, or ENABLED_BIT.
    setting: GhostField
    starts_rotation: bool = False

    @property
    def signature(self) -> tuple[object, ...]:
        return self.component.name, self.field, self.code, self.setting.quantization


def _lanes(variant: GhostVariant) -> Iterator[Lane]:
    declared = component_type(variant.kind)
    for field in declared.layout.fields:
        if setting := variant.fields.get(field.name):
            rotations = field.layout.offsets_of(quaternion, field.offset)
            for offset, leaf in field.layout.leaves(field.offset):
                if leaf.code == "f" or (leaf.code == "d" and setting.quantization):
                    yield Lane(declared, field.name, offset, leaf.code, setting, offset in rotations)
                else:
                    # Anything else travels exactly, in pieces of at most 32 bits.
                    step, code = {1: (1, "B"), 2: (2, "h")}.get(leaf.align, (4, "i"))
                    for piece in range(offset, offset + leaf.size, step):
                        yield Lane(declared, field.name, piece, code, GhostField())
    if variant.enabled_bit:
        yield Lane(declared, "", 0, ENABLED_BIT, GhostField())


class GhostType:
    """A prefab's state as it travels: a list of whole numbers, one for each lane."""

    def __init__(self, index: int, prefab: GhostPrefab, variants: dict[type, GhostVariant]) -> None:
        self.index, self.prefab = index, prefab
        self.lanes = [lane for kind in prefab.types for lane in _lanes(variants.get(kind) or own_variant(kind))]
        if len(self.lanes) > _MAX_LANES:
            raise TypeError(
                f"{prefab.name} sends {len(self.lanes)} numbers, but a ghost must fit in a packet, which allows "
                f"{_MAX_LANES}. Send fewer fields, or split it into several ghosts."
            )
        self.zero = [0] * len(self.lanes)
        self.inputs = [kind for kind in prefab.types if role_of(kind) == "input"]
        owners = [place for place, lane in enumerate(self.lanes) if lane.component.cls is GhostOwner]
        self.owner_lane = owners[0] if owners else None


def _shape(layout: Layout) -> str:
    return f"{layout.name}({','.join(f'{field.name}:{_shape(field.layout)}' for field in layout.fields)})"


def _hash(parts: Iterable[object]) -> int:
    return binascii.crc32(repr(list(parts)).encode())


class NetworkProtocol:
    """A game's ghost prefabs and RPCs, which Unity finds by scanning assemblies. Their order is part of the protocol.

    It never changes, so worlds may share one as they share code.
    """

    def __init__(
        self,
        *,
        ghosts: Iterable[GhostPrefab] = (),
        rpcs: Iterable[type] = (),
        variants: Iterable[GhostVariant] = (),
        game_version: int = 0,
    ) -> None:
        self.ghosts, self.rpcs = tuple(dict.fromkeys(ghosts)), tuple(dict.fromkeys(rpcs))
        for kind in self.rpcs:
            if role_of(kind) != "RPC":
                raise TypeError(f"{getattr(kind, '__name__', kind)} is not an RPC. Put @rpc above its class.")
        if not 0 <= game_version < 1 << 32:
            raise ValueError(f"game_version must be a 32-bit number, 0 or more, but is {game_version}.")
        chosen = {variant.kind: variant for variant in (*_STOCK_VARIANTS, *variants)}
        self.ghost_types = [GhostType(index, prefab, chosen) for index, prefab in enumerate(self.ghosts)]
        self.inputs = list(dict.fromkeys(kind for ghost in self.ghost_types for kind in ghost.inputs))
        states = [
            (ghost.prefab.name, ghost.prefab.static, [lane.signature for lane in ghost.lanes])
            for ghost in self.ghost_types
        ]
        self.version = NetworkProtocolVersion(
            NETCODE_VERSION,
            game_version,
            _hash(_shape(component_type(kind).layout) for kind in self.rpcs),
            _hash([*states, *(_shape(component_type(kind).layout) for kind in self.inputs)]),
        )
