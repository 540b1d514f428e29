"""The narrow phase: where each pair from the broad phase really touches."""

from minidots import RO, NativeList, burst, single_job, struct
from minidots.mathematics import dot, sqrt
from minidots.physics._bodies import Motion, RigidBody
from minidots.physics._boxes import add_box_contacts
from minidots.physics._broad_phase import BodyPair, Bounds, find_pairs
from minidots.physics._colliders import ColliderType, CollisionResponsePolicy
from minidots.physics._events import TriggerEvent
from minidots.physics._shapes import ContactPoint, add_round_contacts


@struct
class Contact:
    a: int
    b: int
    point: ContactPoint
    friction: float
    restitution: float
    raises_event: bool


def _can_be_pushed(motion: Motion) -> bool:
    inertia = motion.inverse_inertia
    return motion.inverse_mass + inertia.x + inertia.y + inertia.z > 0.0


@burst
@single_job
def create_contacts(
    bodies: RO[NativeList[RigidBody]],
    motions: RO[NativeList[Motion]],
    bounds: NativeList[Bounds],
    pairs: NativeList[BodyPair],
    manifold: NativeList[ContactPoint],
    contacts: NativeList[Contact],
    trigger_events: NativeList[TriggerEvent],
    dt: float,
) -> None:
    """Contacts include near misses, so that the solver can stop a fast body before it passes through a wall."""
    contacts.clear()
    trigger_events.clear()
    find_pairs(bodies, motions, bounds, pairs, dt)
    for pair in pairs:
        a, b = bodies[pair.a], bodies[pair.b]
        motion_a, motion_b = motions[pair.a], motions[pair.b]
        one, other = a.collider.material, b.collider.material
        response = max(one.collision_response, other.collision_response)
        is_trigger = response == CollisionResponsePolicy.RAISE_TRIGGER_EVENTS
        if not (is_trigger or _can_be_pushed(motion_a) or _can_be_pushed(motion_b)):
            continue

        manifold.clear()
        if a.collider.type == ColliderType.BOX:
            add_box_contacts(a, b, pair.margin, manifold)
        else:
            add_round_contacts(a, b, pair.margin, manifold)

        friction, restitution = sqrt(one.friction * other.friction), sqrt(one.restitution * other.restitution)
        raises_event = response == CollisionResponsePolicy.COLLIDE_RAISE_COLLISION_EVENTS
        travel = (motion_a.linear - motion_b.linear) * dt
        for point in manifold:
            if is_trigger:
                # They touch now, or will by the end of the step.
                if point.distance + min(0.0, dot(travel, point.normal)) < 0.0:
                    trigger_events.add(TriggerEvent(a.entity, b.entity))
                    break
            elif point.distance < pair.margin:
                contacts.add(Contact(pair.a, pair.b, point, friction, restitution, raises_event))
