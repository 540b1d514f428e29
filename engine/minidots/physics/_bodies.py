"""The physics world: a copy of the bodies that is built at the start of each step and exported at its end."""

from minidots import RO, RW, ComponentLookup, Entity, NativeList, Simulate, burst, job, single_job, struct
from minidots.mathematics import dot, float3, length, mul, normalize, quaternion
from minidots.physics._colliders import PhysicsCollider, SharedCollider
from minidots.physics._components import PhysicsDamping, PhysicsGravityFactor, PhysicsMass, PhysicsVelocity
from minidots.transforms import LocalTransform


@struct
class Axes:
    """A rotation, as the three directions that it gives a body."""

    x: float3
    y: float3
    z: float3

    def axis(self, index: int) -> float3:
        return self.x if index == 0 else self.y if index == 1 else self.z

    def to_local(self, v: float3) -> float3:
        return float3(dot(self.x, v), dot(self.y, v), dot(self.z, v))

    def to_world(self, v: float3) -> float3:
        return self.x * v.x + self.y * v.y + self.z * v.z


def _axes_of(rotation: quaternion) -> Axes:
    x, y, z, w = rotation.value
    return Axes(
        float3(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        float3(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        float3(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    )


@struct
class RigidBody:
    """One entity as the step saw it. The collider has been scaled."""

    entity: Entity
    position: float3
    axes: Axes
    collider: PhysicsCollider
    is_static: bool


@struct
class Motion:
    """What the solver changes, kept apart from the body at the same index so that it stays small."""

    linear: float3 = float3.zero
    angular: float3 = float3.zero
    inverse_mass: float = 0.0
    inverse_inertia: float3 = float3.zero
    is_simulated: bool = False
    unsolved_until: int = 0  # The solver visits its contacts in each iteration before this one.
    supports: int = 0  # How many contacts held it by friction in this step, without slipping.


@burst
@job(with_any=(PhysicsCollider, SharedCollider, PhysicsVelocity))
def build_bodies(
    entity: Entity,
    transform: RO[LocalTransform],
    colliders: RO[ComponentLookup[PhysicsCollider]],
    shared_colliders: RO[ComponentLookup[SharedCollider]],
    velocities: RO[ComponentLookup[PhysicsVelocity]],
    masses: RO[ComponentLookup[PhysicsMass]],
    dampings: RO[ComponentLookup[PhysicsDamping]],
    gravity_factors: RO[ComponentLookup[PhysicsGravityFactor]],
    simulate: RO[ComponentLookup[Simulate]],
    bodies: NativeList[RigidBody],
    motions: NativeList[Motion],
    gravity: float3,
    dt: float,
) -> None:
    collider = colliders[entity] if entity in colliders else PhysicsCollider()
    if entity in shared_colliders and shared_colliders[entity].value.is_created:
        collider = shared_colliders[entity].value[0]
    collider.half_extents *= abs(transform.scale)
    collider.radius *= abs(transform.scale)
    is_static = entity not in velocities
    bodies.add(RigidBody(entity, transform.position, _axes_of(transform.rotation), collider, is_static))

    motion = Motion()
    if not is_static and (entity not in simulate or simulate.is_component_enabled(entity)):
        motion = Motion(velocities[entity].linear, velocities[entity].angular, is_simulated=True)
    if motion.is_simulated and entity in masses:
        mass = masses[entity].apply_scale(transform.scale)
        motion.inverse_mass, motion.inverse_inertia = mass.inverse_mass, mass.inverse_inertia
        if mass.inverse_mass > 0.0:
            motion.linear += gravity * (dt * gravity_factors[entity].value if entity in gravity_factors else dt)
        if entity in dampings:
            motion.linear *= max(0.0, 1.0 - dampings[entity].linear * dt)
            motion.angular *= max(0.0, 1.0 - dampings[entity].angular * dt)
    motions.add(motion)


@burst
@single_job
def integrate_and_export(
    bodies: RO[NativeList[RigidBody]],
    motions: RO[NativeList[Motion]],
    transforms: RW[ComponentLookup[LocalTransform]],
    velocities: RW[ComponentLookup[PhysicsVelocity]],
    dt: float,
) -> None:
    for index in range(len(bodies)):
        motion = motions[index]
        if not motion.is_simulated:
            continue
        entity = bodies[index].entity
        if entity not in velocities:  # A system between the stages may have destroyed it.
            continue
        transform = transforms[entity]
        transform.position += motion.linear * dt
        spin = length(motion.angular)
        if spin > 0.0:
            turn = quaternion.axis_angle(motion.angular / spin, spin * dt)
            transform.rotation = normalize(mul(transform.rotation, turn))
        transforms[entity] = transform
        velocities[entity] = PhysicsVelocity(motion.linear, motion.angular)
