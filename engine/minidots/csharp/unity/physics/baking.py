"""The bakers that Unity Physics has for UnityEngine's `Collider` and `Rigidbody`."""

from typing import Any

from minidots import baking, physics, uint
from minidots.baking import TransformUsageFlags
from minidots.baking._transforms import transform_components, world_matrix
from minidots.mathematics import float3, length
from minidots.physics import CollisionFilter, CollisionResponsePolicy, PhysicsCollider, PhysicsMass

from ...declarations import Namespace
from ...runtime.exceptions import NotSupportedException
from ..objects import Component, Transform
from ..unityengine.parts import BoxCollider, Collider, Rigidbody, SphereCollider, declare_part, ignored_layers
from .bodies import PhysicsWorldIndex
from .colliders import blob_of, require_centred

api = Namespace("Unity.Physics.Authoring")

_BODY = TransformUsageFlags.DYNAMIC | TransformUsageFlags.WORLD_SPACE
_ALL_BITS = 0xFFFFFFFF


def _stretch(owner: Any) -> float3:
    """The part of an object's scale that its `LocalTransform` cannot hold, and so goes into the shape."""
    if len(transform_components(owner, _BODY, None, False)) == 2:  # It gets no PostTransformMatrix.
        return float3.one
    matrix = world_matrix(owner)
    return float3(length(matrix.c0.xyz), length(matrix.c1.xyz), length(matrix.c2.xyz))


def _options(given: Collider, body: Rigidbody | None) -> dict[str, Any]:
    layer = given._owner.layer
    parts: list[Collider | Rigidbody] = [given, body] if body else [given]
    wanted = ~ignored_layers()[layer]
    for part in parts:
        wanted |= part.include_layers
    for part in parts:
        wanted &= ~part.exclude_layers
    response = CollisionResponsePolicy(3 if given.is_trigger else 1 if given.provides_contacts else 0)
    friction, bounce = (given.material.friction, given.material.bounciness) if given.material else (0.5, 0.0)
    return {
        "filter": CollisionFilter(1 << layer, wanted & _ALL_BITS),
        "material": physics.Material(friction, bounce, response),
    }


def _shape(given: Any, body: Rigidbody | None) -> PhysicsCollider:
    require_centred(*given.center)
    scale, options = _stretch(given._owner), _options(given, body)
    if isinstance(given, BoxCollider):
        return PhysicsCollider.box(given.size * scale, **options)
    if isinstance(given, SphereCollider):
        return PhysicsCollider.sphere(given.radius * max(scale), **options)
    radius = given.radius * max(scale.xz)
    return PhysicsCollider.capsule(radius, max(given.height * scale.y, 2 * radius), **options)


def _motion(body: Rigidbody, shape: PhysicsCollider) -> list[Any]:
    if body.is_kinematic:
        return [physics.PhysicsVelocity(), PhysicsMass(), physics.PhysicsGravityFactor(0)]
    return [
        physics.PhysicsVelocity(),
        PhysicsMass.create_dynamic(shape, body.mass, lock_rotation=body.freeze_rotation),
        physics.PhysicsDamping(body.linear_damping, body.angular_damping),
        *[physics.PhysicsGravityFactor(0)] * (not body.use_gravity),
    ]


class BodyBaker(baking.Baker[Transform]):
    def bake(self, authoring: Transform) -> None:
        owner = authoring._owner
        colliders = [each for each in owner.components if isinstance(each, Collider) and each._enabled]
        body = owner.get_component(Rigidbody)
        if not colliders and not body:
            return
        if len(colliders) > 1 or (not body and any(each.get_component(Rigidbody) for each in owner.ancestry())):
            raise NotSupportedException(
                f"{owner.name} would be part of a compound collider, which is valid in Unity, but not here. "
                "Give a body one collider, on the object that has the Rigidbody, and destroy the others."
            )
        entity = self.get_entity(_BODY)
        shape = _shape(colliders[0], body) if colliders else PhysicsCollider.sphere(1)
        self.add_component(entity, PhysicsWorldIndex(uint(0)), *(_motion(body, shape) if body else ()))
        if colliders:
            self.add_component(entity, physics.SharedCollider(blob_of(shape)))


class StepAuthoring(Component):
    gravity, iterations = physics.PhysicsStep().gravity, physics.PhysicsStep().solver_iteration_count


declare_part(
    api,
    "PhysicsStepAuthoring : UnityEngine.Behaviour",
    "Is baked into a `PhysicsStep`.",
    StepAuthoring,
    ("float3 Gravity", "gravity", "In metres a second squared."),
    ("int SolverIterationCount", "iterations", "More is steadier and slower."),
)


class StepBaker(baking.Baker[StepAuthoring]):
    def bake(self, authoring: StepAuthoring) -> None:
        entity = self.get_entity(TransformUsageFlags.NONE)
        self.add_component(entity, physics.PhysicsStep(authoring.gravity, authoring.iterations))


BAKERS = [BodyBaker, StepBaker]
