"""The components that make a body move, and the extension methods that push one."""

from typing import Any

from minidots import component, physics, uint
from minidots.mathematics import conjugate, cross, float3, rotate
from minidots.physics import PhysicsMass, PhysicsVelocity
from minidots.transforms import LocalTransform
from minidots.values import load, make, store

from ...declarations import LibraryType, Namespace
from .._declaring import constant, rounded

api, extensions = Namespace("Unity.Physics"), Namespace("Unity.Physics.Extensions")


def _component(name: str, summary: str, *fields: tuple[str, str, str]) -> LibraryType:
    declared = api.type(f"struct {name} : IComponentData", summary, python=getattr(physics, name))
    for field in fields:
        declared.field(*field)
    return declared


_component(
    "PhysicsVelocity",
    "Makes a body move. Without it, a body is static.",
    ("float3 Linear", "Metres a second, in world space.", "linear"),
    ("float3 Angular", "Radians a second, about the body's own axes.", "angular"),
).add("static PhysicsVelocity Zero { get; }", "At rest.", constant(PhysicsVelocity()))
_component(
    "PhysicsDamping",
    "Slows a body down.",
    ("float Linear", "The fraction of its speed that is lost in a second.", "linear"),
    ("float Angular", "The fraction of its spin that is lost in a second.", "angular"),
)
_component("PhysicsGravityFactor", "Changes gravity for one body.", ("float Value", "1 is the usual pull.", "value"))
_component(
    "PhysicsStep",
    "An optional singleton with the simulation's settings.",
    ("float3 Gravity", "In metres a second squared.", "gravity"),
    ("int SolverIterationCount", "More is steadier and slower.", "solver_iteration_count"),
).add("static PhysicsStep Default { get; }", "Earth's gravity, and 4 iterations.", constant(physics.PhysicsStep()))

mass = _component(
    "PhysicsMass",
    "Makes a moving body fall and be pushed. Without it, a body is kinematic.",
    ("float InverseMass", "One over the mass. 0 stands for an infinite one.", "inverse_mass"),
    ("float3 InverseInertia", "How easily it turns about each axis. 0 locks that axis.", "inverse_inertia"),
)
for _signature, _summary, _call in (
    (
        "static PhysicsMass CreateDynamic(MassProperties massProperties, float mass)",
        "For a solid of this shape.",
        PhysicsMass.create_dynamic,
    ),
    (
        "static PhysicsMass CreateKinematic(MassProperties massProperties)",
        "For a body that nothing can push.",
        constant(PhysicsMass()),
    ),
    ("bool HasInfiniteMass { get; }", "Whether nothing can move it.", lambda this: this.inverse_mass == 0.0),
    ("bool HasInfiniteInertia { get; }", "Whether nothing can turn it.", lambda this: not any(this.inverse_inertia)),
    (
        "bool IsKinematic { get; }",
        "Whether nothing can move or turn it.",
        lambda this: this.inverse_mass == 0.0 and not any(this.inverse_inertia),
    ),
):
    mass.add(_signature, _summary, _call)


@component(shared=True)
class PhysicsWorldIndex:
    value: uint


index = api.type(
    "struct PhysicsWorldIndex : ISharedComponentData",
    "In Unity every body needs this. Here there is one physics world, which has them all.",
    python=PhysicsWorldIndex,
)
index.field("uint Value", "The number of the physics world.", "value")
index.add("PhysicsWorldIndex(uint worldIndex)", "Names a world.", PhysicsWorldIndex)
index.add("static PhysicsWorldIndex Default { get; }", "The main world.", constant(PhysicsWorldIndex(uint(0))))

helpers = extensions.type("static class PhysicsComponentExtensions", "Pushes bodies.")
_BODY = "ref this PhysicsVelocity velocity, in PhysicsMass mass"


@helpers.member(f"static void ApplyLinearImpulse({_BODY}, in float3 impulse)")
def _push(place: Any, mass: PhysicsMass, impulse: float3) -> None:
    """A blow at the centre of mass, in world space."""
    store(place, load(place, "linear") + impulse * mass.inverse_mass, "linear")


@helpers.member(f"static void ApplyAngularImpulse({_BODY}, in float3 impulse)")
def _twist(place: Any, mass: PhysicsMass, impulse: float3) -> None:
    """A twist about the body's own axes."""
    store(place, load(place, "angular") + impulse * mass.inverse_inertia, "angular")


@helpers.member(f"static void ApplyImpulse({_BODY}, in float3 t, in quaternion r, in float3 impulse, in float3 point)")
def _strike(place: Any, mass: PhysicsMass, position: float3, rotation: Any, impulse: float3, point: float3) -> None:
    """A blow at a point, both in world space, for a body that has this position and rotation."""
    store(place, load(place).apply_impulse(mass, make(LocalTransform, position, 1.0, rotation), impulse, point))


@helpers.member(
    "static float3 GetLinearVelocity(in this PhysicsVelocity velocity, PhysicsMass mass, float3 bodyPosition, "
    "quaternion bodyOrientation, float3 point)"
)
@rounded
def _velocity_at(velocity: PhysicsVelocity, mass: PhysicsMass, position: float3, rotation: Any, point: float3) -> Any:
    """How fast one point of the body moves."""
    return velocity.linear + cross(rotate(rotation, velocity.angular), point - position)


helpers.add(
    "static float3 GetAngularVelocityWorldSpace(in this PhysicsVelocity velocity, in PhysicsMass mass, "
    "in quaternion bodyOrientation)",
    "The spin about the world's axes.",
    lambda velocity, mass, rotation: rotate(rotation, velocity.angular),
)
helpers.add(
    f"static void SetAngularVelocityWorldSpace({_BODY}, in quaternion bodyOrientation, in float3 angularVelocity)",
    "Sets the spin about the world's axes.",
    lambda place, mass, rotation, spin: store(place, rotate(conjugate(rotation), spin), "angular"),
)
