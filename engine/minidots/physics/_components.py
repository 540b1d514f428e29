"""What makes a body move. With no velocity it is static; with a velocity but no finite mass, kinematic."""

import math

from minidots import component
from minidots._errors import message
from minidots.mathematics import conjugate, cross, float3, rotate
from minidots.physics._colliders import ColliderType, PhysicsCollider, require_positive
from minidots.transforms import LocalTransform

_EARTH = float3(0, -9.81, 0)


def _inertia_of_one_kilogram(collider: PhysicsCollider) -> float3:
    if collider.type == ColliderType.BOX:
        x, y, z = collider.half_extents * collider.half_extents
        return float3(y + z, x + z, x + y) / 3
    # A cylinder and two caps, each by its share of the volume. A sphere is all caps.
    radius, half = collider.radius, collider.half_extents.y
    cylinder = half / (half + 2 * radius / 3)
    along = (cylinder / 2 + (1 - cylinder) * 0.4) * radius**2
    across = cylinder * (radius**2 / 4 + half**2 / 3)
    across += (1 - cylinder) * (0.4 * radius**2 + half**2 + 0.75 * half * radius)
    return float3(across, along, across)


@component
class PhysicsMass:
    """Inverses, so that zero can mean infinite. The inertia is about the body's own axes, at scale 1."""

    inverse_mass: float = 0.0
    inverse_inertia: float3 = float3.zero

    @staticmethod
    def create_dynamic(collider: PhysicsCollider, mass: float, *, lock_rotation: bool = False) -> "PhysicsMass":
        """For a solid of even density. With `lock_rotation` no contact can turn it, as suits a player."""
        require_positive("A dynamic body's mass", mass)
        if collider.type == ColliderType.NONE:
            raise ValueError(message("no_shape"))
        return PhysicsMass(1 / mass, float3.zero if lock_rotation else 1 / (_inertia_of_one_kilogram(collider) * mass))

    @staticmethod
    def create_kinematic() -> "PhysicsMass":
        return PhysicsMass()

    def apply_scale(self, scale: float) -> "PhysicsMass":
        """The mass of a body with the same density and shape, scaled by this factor."""
        volume = abs(scale * scale * scale)
        if not 0.0 < volume < math.inf:
            return self
        return PhysicsMass(self.inverse_mass / volume, self.inverse_inertia / (volume * scale * scale))


@component
class PhysicsVelocity:
    """`linear` is in world space. `angular` is in radians a second about the body's own axes."""

    linear: float3 = float3.zero
    angular: float3 = float3.zero

    def apply_impulse(
        self, mass: PhysicsMass, transform: LocalTransform, impulse: float3, point: float3
    ) -> "PhysicsVelocity":
        """The velocity after a blow at a point, both in world space."""
        scaled = mass.apply_scale(transform.scale)
        twist = rotate(conjugate(transform.rotation), cross(point - transform.position, impulse))
        return PhysicsVelocity(
            self.linear + impulse * scaled.inverse_mass, self.angular + twist * scaled.inverse_inertia
        )


@component
class PhysicsDamping:
    """The fraction of each velocity that is lost in a second, applied a step at a time."""

    linear: float = 0.0
    angular: float = 0.0


@component
class PhysicsGravityFactor:
    value: float = 1.0


@component
class PhysicsStep:
    """An optional singleton that overrides these defaults."""

    gravity: float3 = _EARTH
    solver_iteration_count: int = 4
