"""Ray casts, and the bodies that are near a point."""

from minidots import RO, Entity, NativeList, burst, single_job, struct
from minidots.mathematics import dot, float3, normalize_safe
from minidots.physics._bodies import RigidBody
from minidots.physics._colliders import ColliderType, CollisionFilter
from minidots.physics._shapes import nearest_surface

_EVERYTHING = CollisionFilter()
_CLOSE_ENOUGH = 1e-4
_MOST_ADVANCES = 32


@struct
class RaycastInput:
    start: float3
    end: float3
    filter: CollisionFilter = _EVERYTHING


@struct
class RaycastHit:
    """`fraction` runs from 0 at the ray's start to 1 at its end."""

    entity: Entity = Entity.NULL
    position: float3 = float3.zero
    surface_normal: float3 = float3.zero
    fraction: float = 1.0


def cast_at(body: RigidBody, ray: RaycastInput) -> RaycastHit:
    """Advances to the plane that touches the shape at its nearest point. A convex shape lies wholly behind that."""
    collider, line = body.collider, ray.end - ray.start
    if collider.type == ColliderType.NONE or not ray.filter.is_collision_enabled(collider.filter):
        return RaycastHit()
    point, direction = body.axes.to_local(ray.start - body.position), body.axes.to_local(line)
    fraction = 0.0
    for _ in range(_MOST_ADVANCES):
        normal, distance = nearest_surface(point, collider.half_extents)
        gap, approach = distance - collider.radius, -dot(normal, direction)
        if gap < _CLOSE_ENOUGH:
            began_inside = fraction == 0.0 and gap < 0.0
            facing = normalize_safe(-line) if began_inside else body.axes.to_world(normal)
            return RaycastHit(body.entity, ray.start + line * fraction, facing, fraction)
        if not gap - _CLOSE_ENOUGH < approach * (1.0 - fraction):
            break
        advance = min(gap / approach, 1.0 - fraction)
        point += direction * advance
        fraction += advance
    return RaycastHit()


def cast_ray(bodies: NativeList[RigidBody], ray: RaycastInput) -> RaycastHit:
    """For use in a job, given `PhysicsWorldSingleton.bodies`. The closest hit, whose entity is null on a miss."""
    closest = RaycastHit()
    for body in bodies:
        hit = cast_at(body, ray)
        if hit.entity != Entity.NULL and (closest.entity == Entity.NULL or hit.fraction < closest.fraction):
            closest = hit
    return closest


def add_hits(bodies: NativeList[RigidBody], ray: RaycastInput, hits: NativeList[RaycastHit]) -> None:
    for body in bodies:
        hit = cast_at(body, ray)
        if hit.entity != Entity.NULL:
            hits.add(hit)


@burst
@single_job
def collect_hits(bodies: RO[NativeList[RigidBody]], ray: RaycastInput, hits: NativeList[RaycastHit]) -> None:
    add_hits(bodies, ray, hits)


@struct
class DistanceHit:
    """The point of a body's surface that is nearest to a given one. The distance is negative inside the body."""

    entity: Entity = Entity.NULL
    position: float3 = float3.zero
    surface_normal: float3 = float3.zero
    distance: float = 0.0


def overlap_at(body: RigidBody, centre: float3, radius: float, filter: CollisionFilter) -> DistanceHit:
    """The hit's entity is null unless the body comes within `radius` of the centre."""
    collider = body.collider
    normal, distance = nearest_surface(body.axes.to_local(centre - body.position), collider.half_extents)
    gap, outwards = distance - collider.radius, body.axes.to_world(normal)
    if collider.type == ColliderType.NONE or gap > radius or not filter.is_collision_enabled(collider.filter):
        return DistanceHit()
    return DistanceHit(body.entity, centre - outwards * gap, outwards, gap)


def add_overlaps(
    bodies: NativeList[RigidBody], centre: float3, radius: float, filter: CollisionFilter, hits: NativeList[DistanceHit]
) -> None:
    for body in bodies:
        hit = overlap_at(body, centre, radius, filter)
        if hit.entity != Entity.NULL:
            hits.add(hit)


@burst
@single_job
def collect_overlaps(
    bodies: RO[NativeList[RigidBody]],
    centre: float3,
    radius: float,
    filter: CollisionFilter,
    hits: NativeList[DistanceHit],
) -> None:
    add_overlaps(bodies, centre, radius, filter, hits)
