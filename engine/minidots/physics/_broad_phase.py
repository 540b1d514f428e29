"""The broad phase: sort bounding boxes along x, then sweep, so that most pairs are never looked at."""

from minidots import NativeList, struct
from minidots.mathematics import cmax, float3, length
from minidots.physics._bodies import Motion, RigidBody
from minidots.physics._colliders import ColliderType, CollisionResponsePolicy

COLLISION_TOLERANCE = 0.05
"""Bodies this close get contacts even when they are still, since the solver may yet push one into the other."""


@struct
class Bounds:
    low: float3
    high: float3
    reach: float  # The furthest that any point of the body can travel in this step.
    body: int
    is_static: bool


@struct
class BodyPair:
    a: int
    b: int
    margin: float  # Further apart than this, they cannot meet in this step.


def _sort_along_x(bounds: NativeList[Bounds]) -> None:
    """Shell sort, which needs neither recursion nor more memory."""
    gap = len(bounds)
    while gap > 1:
        gap = max(1, gap * 4 // 11)
        for index in range(gap, len(bounds)):
            moved, place = bounds[index], index
            while place >= gap and bounds[place - gap].low.x > moved.low.x:
                bounds[place] = bounds[place - gap]
                place -= gap
            bounds[place] = moved


def find_pairs(
    bodies: NativeList[RigidBody],
    motions: NativeList[Motion],
    bounds: NativeList[Bounds],
    pairs: NativeList[BodyPair],
    dt: float,
) -> None:
    """Lists the bodies that may touch in this step. Two static bodies never do."""
    bounds.clear()
    pairs.clear()
    for index in range(len(bodies)):
        body, motion = bodies[index], motions[index]
        collider, half = body.collider, body.collider.half_extents
        reach = (length(motion.linear) + length(motion.angular) * length(half)) * dt + COLLISION_TOLERANCE / 2
        size = abs(body.axes.x) * half.x + abs(body.axes.y) * half.y + abs(body.axes.z) * half.z
        size += collider.radius + reach
        box = Bounds(body.position - size, body.position + size, reach, index, body.is_static)
        responds = collider.material.collision_response != CollisionResponsePolicy.NONE
        # A body with NaN in its bounds is left out, since it would spoil the sort.
        if responds and collider.type != ColliderType.NONE and box.low.x <= box.high.x:
            bounds.add(box)

    _sort_along_x(bounds)
    for index in range(len(bounds)):
        first = bounds[index]
        for later in range(index + 1, len(bounds)):
            second = bounds[later]
            if second.low.x > first.high.x:
                break
            if first.is_static and second.is_static:
                continue
            if cmax(first.low - second.high) <= 0.0 and cmax(second.low - first.high) <= 0.0:
                a, b = min(first.body, second.body), max(first.body, second.body)
                one, other = bodies[a].collider, bodies[b].collider
                if one.filter.is_collision_enabled(other.filter):
                    if one.type > other.type:  # The narrow phase wants the rounder shape first.
                        a, b = b, a
                    pairs.add(BodyPair(a, b, first.reach + second.reach))
