"""What a body is shaped like, what it may touch, and what happens when it does."""

import enum
import math

from minidots import Blob, component, struct, uint
from minidots._errors import message
from minidots.mathematics import float3

_ALL_BITS = uint(0xFFFFFFFF)


@struct
class CollisionFilter:
    """Two 32-bit masks, and a group that outranks them. The default collides with everything."""

    belongs_to: uint = _ALL_BITS
    collides_with: uint = _ALL_BITS
    group_index: int = 0

    def is_collision_enabled(self, other: "CollisionFilter") -> bool:
        if self.group_index != 0 and self.group_index == other.group_index:
            return self.group_index > 0
        return (self.belongs_to & other.collides_with) != 0 and (other.belongs_to & self.collides_with) != 0


class CollisionResponsePolicy(enum.IntEnum):
    """What a collider does on contact. For a pair, the response with the greater value applies."""

    COLLIDE = 0
    COLLIDE_RAISE_COLLISION_EVENTS = 1
    RAISE_TRIGGER_EVENTS = 3
    NONE = 254


@struct
class Material:
    """For a pair of colliders, friction and restitution are each the geometric mean of the two values."""

    friction: float = 0.5
    restitution: float = 0.0
    collision_response: CollisionResponsePolicy = CollisionResponsePolicy.COLLIDE


class ColliderType(enum.IntEnum):
    NONE = 0
    SPHERE = 1
    CAPSULE = 2
    BOX = 3


_EVERYTHING, _PLAIN = CollisionFilter(), Material()


def require_positive(name: str, *values: float) -> None:
    for value in values:
        if not 0 < value < math.inf:
            raise ValueError(message("not_positive", name=name, value=value))


def _checked(material: Material) -> Material:
    if not 0 <= material.friction < math.inf:
        raise ValueError(message("bad_friction", value=material.friction))
    if not 0 <= material.restitution <= 1:
        raise ValueError(message("bad_restitution", value=material.restitution))
    return material


@component
class PhysicsCollider:
    """A shape centred on its entity. Make one with `sphere`, `capsule` or `box`.

    Every shape is the points within `radius` of a core box: a sphere's core is a point, and a capsule's is a line.
    """

    type: ColliderType = ColliderType.NONE
    half_extents: float3 = float3.zero
    radius: float = 0.0
    filter: CollisionFilter = _EVERYTHING
    material: Material = _PLAIN

    @staticmethod
    def sphere(
        radius: float, *, filter: CollisionFilter = _EVERYTHING, material: Material = _PLAIN
    ) -> "PhysicsCollider":
        require_positive("A sphere's radius", radius)
        return PhysicsCollider(ColliderType.SPHERE, float3.zero, radius, filter, _checked(material))

    @staticmethod
    def capsule(
        radius: float, height: float, *, filter: CollisionFilter = _EVERYTHING, material: Material = _PLAIN
    ) -> "PhysicsCollider":
        """It stands along y, and `height` is from tip to tip."""
        require_positive("A capsule's radius and height", radius, height)
        if height < 2 * radius:
            raise ValueError(message("short_capsule", height=height, radius=radius))
        core = float3(0, height / 2 - radius, 0)
        return PhysicsCollider(ColliderType.CAPSULE, core, radius, filter, _checked(material))

    @staticmethod
    def box(size: float3, *, filter: CollisionFilter = _EVERYTHING, material: Material = _PLAIN) -> "PhysicsCollider":
        """`size` is the whole width, height and depth."""
        require_positive("Each side of a box", *float3(size))
        return PhysicsCollider(ColliderType.BOX, float3(size) * 0.5, 0.0, filter, _checked(material))


@component
class SharedCollider:
    """In place of a `PhysicsCollider`: a blob that holds one, which many bodies can share. Unity's are of this kind."""

    value: Blob[PhysicsCollider]
