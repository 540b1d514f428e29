"""The solver: corrects one contact's velocity after another, again and again, until they nearly agree.

It starts from zero impulses in every step. That costs iterations, and is what makes the simulation stateless.
"""

from minidots import RO, NativeList, burst, single_job, struct
from minidots.mathematics import INFINITY, cross, dot, float3, length
from minidots.physics._bodies import Motion, RigidBody
from minidots.physics._events import CollisionEvent
from minidots.physics._narrow_phase import Contact

_RECOVERY = 0.4  # The fraction of an overlap that is undone in one step.
_FASTEST_RECOVERY = 3.0
_SLOWEST_BOUNCE = 1.0
_TOLERANCE = 0.005  # In metres a second.
_PATIENCE = 25  # How many times the usual iterations a hard case may take.
_STILL = 0.1  # As a fraction of the speed that gravity adds in one step.
_ROWS = 3  # For each contact: along the normal, then two of friction.


@struct
class Jacobian:
    """One direction at one contact, and what an impulse that way does to each body."""

    a: int
    b: int
    direction: float3
    lever_a: float3  # In the body's own axes, as its angular velocity is.
    lever_b: float3
    effective_mass: float
    target: float  # The speed at which the two should part.
    impulse: float  # The total so far.

    def speed(self, a: Motion, b: Motion) -> float:
        return dot(self.direction, a.linear - b.linear) + dot(self.lever_a, a.angular) - dot(self.lever_b, b.angular)


def _tangent(normal: float3, velocity: float3) -> float3:
    """The direction of sliding, so that friction opposes it exactly. At rest, any direction along the surface."""
    tangent = velocity - normal * dot(velocity, normal)
    if length(tangent) < 0.01:
        tangent = cross(normal, float3.right if abs(normal.x) < 0.6 else float3.up)
    return tangent / length(tangent)


def _parting_speed(contact: Contact, speed: float, dt: float) -> float:
    distance = contact.point.distance
    target = -distance / dt if distance > 0.0 else min(-distance * _RECOVERY / dt, _FASTEST_RECOVERY)
    if contact.restitution > 0.0 and speed < min(target, -_SLOWEST_BOUNCE):
        return max(target, -speed * contact.restitution)
    return target


def _create_jacobians(
    contact: Contact, bodies: NativeList[RigidBody], motions: NativeList[Motion], out: NativeList[Jacobian], dt: float
) -> None:
    a, b = bodies[contact.a], bodies[contact.b]
    motion_a, motion_b = motions[contact.a], motions[contact.b]
    arm_a, arm_b = contact.point.position - a.position, contact.point.position - b.position
    direction = contact.point.normal
    following = _tangent(direction, motion_a.linear - motion_b.linear)
    for row in range(_ROWS):
        lever_a, lever_b = a.axes.to_local(cross(arm_a, direction)), b.axes.to_local(cross(arm_b, direction))
        give = motion_a.inverse_mass + dot(lever_a * lever_a, motion_a.inverse_inertia)
        give += motion_b.inverse_mass + dot(lever_b * lever_b, motion_b.inverse_inertia)
        jacobian = Jacobian(contact.a, contact.b, direction, lever_a, lever_b, 1 / give if give > 1e-12 else 0.0, 0, 0)
        if row == 0:
            jacobian.target = _parting_speed(contact, jacobian.speed(motion_a, motion_b), dt)
        out.add(jacobian)
        direction, following = following, cross(direction, following)


def _correct(
    jacobians: NativeList[Jacobian], index: int, least: float, most: float, motions: NativeList[Motion]
) -> float:
    """Gives the change that it made to the speed of parting."""
    row = jacobians[index]
    a, b = motions[row.a], motions[row.b]
    total = min(max(row.impulse + (row.target - row.speed(a, b)) * row.effective_mass, least), most)
    change = total - row.impulse
    if change != 0.0:
        jacobians[index].impulse = total
        a.linear += row.direction * (a.inverse_mass * change)
        a.angular += row.lever_a * a.inverse_inertia * change
        b.linear -= row.direction * (b.inverse_mass * change)
        b.angular -= row.lever_b * b.inverse_inertia * change
        motions[row.a], motions[row.b] = a, b
        return abs(change) / row.effective_mass
    return 0.0


def _iterate(
    contacts: NativeList[Contact], jacobians: NativeList[Jacobian], motions: NativeList[Motion], iterations: int
) -> None:
    """Visits each contact `iterations` times, and more while its error is large, as under a heavy body."""
    count, iteration, until = len(contacts), 0, iterations
    while iteration < min(until, iterations * _PATIENCE):
        for row in range(_ROWS):
            for place in range(count):
                # Going back and forth keeps the first corner of a box from always taking the most weight.
                index = count - 1 - place if iteration & 1 else place
                a, b = contacts[index].a, contacts[index].b
                if iteration >= max(iterations, motions[a].unsolved_until, motions[b].unsolved_until):
                    continue
                least, most = 0.0, INFINITY  # A contact can only push, and friction is limited by how hard it does.
                if row > 0:
                    most = contacts[index].friction * jacobians[_ROWS * index].impulse
                    least = -most
                if _correct(jacobians, _ROWS * index + row, least, most, motions) > _TOLERANCE:
                    until = max(until, iteration + 2)
                    for body in (a, b):
                        if motions[body].inverse_mass > 0.0:
                            motions[body].unsolved_until = iteration + 2
        iteration += 1


def _settle(
    contacts: NativeList[Contact], jacobians: NativeList[Jacobian], motions: NativeList[Motion], slowest: float
) -> None:
    """Stops a body that is gripped at three points and barely moving. The solver's last error would make it creep."""
    for index, contact in enumerate(contacts):
        first = _ROWS * index
        shear = max(abs(jacobians[first + 1].impulse), abs(jacobians[first + 2].impulse))
        if shear < contact.friction * jacobians[first].impulse:
            motions[contact.a].supports += 1
            motions[contact.b].supports += 1
    for index in range(len(motions)):
        motion = motions[index]
        is_held = motion.supports >= 3 and motion.inverse_mass > 0.0
        if is_held and length(motion.linear) + length(motion.angular) < slowest:
            motions[index].linear, motions[index].angular = float3.zero, float3.zero


def _report(
    contacts: NativeList[Contact],
    jacobians: NativeList[Jacobian],
    bodies: NativeList[RigidBody],
    events: NativeList[CollisionEvent],
) -> None:
    """One event for each pair. Its contacts lie together in the list."""
    events.clear()
    last_a, last_b = -1, -1
    for index, contact in enumerate(contacts):
        impulse = jacobians[_ROWS * index].impulse
        if not contact.raises_event or impulse <= 0.0:
            continue
        if contact.a != last_a or contact.b != last_b:
            last_a, last_b = contact.a, contact.b
            events.add(CollisionEvent(bodies[last_a].entity, bodies[last_b].entity, contact.point.normal, 0.0))
        events[len(events) - 1].impulse += impulse


@burst
@single_job
def solve_contacts(
    bodies: RO[NativeList[RigidBody]],
    contacts: RO[NativeList[Contact]],
    motions: NativeList[Motion],
    jacobians: NativeList[Jacobian],
    collision_events: NativeList[CollisionEvent],
    iterations: int,
    gravity: float3,
    dt: float,
) -> None:
    jacobians.clear()
    for contact in contacts:
        _create_jacobians(contact, bodies, motions, jacobians, dt)
    _iterate(contacts, jacobians, motions, iterations)
    _settle(contacts, jacobians, motions, _STILL * length(gravity) * dt)
    _report(contacts, jacobians, bodies, collision_events)
