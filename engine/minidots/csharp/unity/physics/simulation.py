"""The step's groups, its events, and queries of the physics world.

The engine's two singletons are objects. C# gets records of their lists instead, so that a job can hold one in a field.
"""

from typing import Any

from minidots import Entity, physics, struct
from minidots.physics._queries import add_hits, add_overlaps, overlap_at
from minidots.physics._systems import BuildPhysicsWorld
from minidots.values import load, make, record, store

from ...declarations import LibraryType, Namespace
from .._declaring import itself
from ..entities.systems import declare_group
from ..jobs.job_types import item_job

api, systems = Namespace("Unity.Physics"), Namespace("Unity.Physics.Systems")

declare_group(systems, physics.PhysicsSystemGroup, "Runs one step of the simulation, in each fixed step.")
declare_group(systems, physics.BeforePhysicsSystemGroup)
declare_group(systems, physics.PhysicsInitializeGroup)
declare_group(systems, physics.PhysicsSimulationGroup)
declare_group(systems, physics.AfterPhysicsSystemGroup)
systems.type(
    "struct ExportPhysicsWorld : ISystem",
    "Writes the step's results to the components.",
    python=physics.ExportPhysicsWorld,
    handle=True,
)

systems.type("struct BuildPhysicsWorld : ISystem", "Copies the bodies.", python=BuildPhysicsWorld, handle=True)

Events = record("SimulationSingleton", ("triggers", "collisions"))
Bodies, Holder = record("PhysicsWorld", ("bodies",)), record("PhysicsWorldSingleton", ("world",))


def _events_of(world: Any) -> Any:
    found = world.get_singleton(physics.SimulationSingleton)
    return Events(found.trigger_events, found.collision_events)


Events._provide = staticmethod(_events_of)
Holder._provide = staticmethod(lambda world: Holder(Bodies(world.get_singleton(physics.PhysicsWorldSingleton).bodies)))

api.type(
    "struct SimulationSingleton : IComponentData", "Leads to the latest step's events.", python=Events, handle=True
).add("Simulation AsSimulation()", "The events, for the main thread. Complete the dependency first.", itself)
simulation = api.type("struct Simulation", "The latest step's events.", handle=True)


def _declare_event(name: str, summary: str, field: str) -> LibraryType:
    event = api.type(f"struct {name}", summary, python=getattr(physics, name))
    event.field("readonly Entity EntityA", "One of the pair. It may be either.", "entity_a")
    event.field("readonly Entity EntityB", "The other.", "entity_b")
    api.type(f"struct {name}s", "A step's events, for `foreach`.", handle=True, element=name)
    simulation.add(f"{name}s {name}s {{ get; }}", summary, lambda this: getattr(this, field))
    job = f"I{name}sJob"
    api.type(f"interface {job}", "A job that is called for each event of the step, on one thread.").add(
        f"void Execute({name} {name[0].lower()}{name[1:]})", "The work for one event."
    )
    schedule = item_job(f"Unity.Physics.{job}")
    api.type(f"static class I{name}JobExtensions", f"Starts an `{job}`.").add(
        "static JobHandle Schedule<T>(this T job, SimulationSingleton simulationSingleton, JobHandle inputDeps) "
        f"where T : struct, {job}",
        "Schedules the job. Assign the handle to `state.Dependency`.",
        lambda info, this, events, after: schedule(info, this, getattr(events, field), after),
        described=True,
    )
    return event


@struct
class Details:
    impulse: float


_declare_event("TriggerEvent", "Raised in each step in which a trigger overlaps another collider.", "triggers")
collision = _declare_event(
    "CollisionEvent", "Raised in each step in which two bodies push on each other.", "collisions"
)
collision.field("readonly float3 Normal", "Points from B to A.", "normal")
collision.type("struct Details", "More about a collision.", python=Details).field(
    "float EstimatedImpulse", "How hard the two pushed in this step.", "impulse"
)
collision.add(
    "CollisionEvent.Details CalculateDetails(ref PhysicsWorld physicsWorld)",
    "More about this collision.",
    lambda this, world: make(Details, this.impulse),
)

ray = api.type("struct RaycastInput", "A line to test against the bodies.", python=physics.RaycastInput)
ray.field("float3 Start", "Where it starts.", "start")
ray.field("float3 End", "Where it ends.", "end")
ray.field("CollisionFilter Filter", "What it can hit. Left at zero, it hits nothing.", "filter")

for _name, _summary, _last in (
    (
        "RaycastHit",
        "Where a ray enters a body.",
        ("float Fraction", "From 0 at the start to 1 at the end.", "fraction"),
    ),
    ("DistanceHit", "The nearest point of a body.", ("float Distance", "Negative inside the body.", "distance")),
):
    _hit = api.type(f"struct {_name}", _summary, python=getattr(physics, _name))
    _hit.field("Entity Entity", "The body's entity.", "entity")
    _hit.field("float3 Position", "The point, in world space.", "position")
    _hit.field("float3 SurfaceNormal", "The direction in which the surface faces there.", "surface_normal")
    _hit.field(*_last)


def _cast(bodies: Any, ray: Any, closest: Any) -> bool:
    hit = physics.cast_ray(bodies, ray)
    store(closest, hit)
    return hit.entity != Entity.NULL


def _cast_all(bodies: Any, ray: Any, hits: Any) -> bool:
    add_hits(bodies, ray, load(hits))
    return len(load(hits)) > 0


def _overlap(bodies: Any, centre: Any, radius: float, hits: Any, filter: Any) -> bool:
    add_overlaps(bodies, centre, radius, filter, load(hits))
    return len(load(hits)) > 0


def _check(bodies: Any, centre: Any, radius: float, filter: Any) -> bool:
    for body in bodies:  # noqa: SIM110 (Burst compiles no generator.)
        if overlap_at(body, centre, radius, filter).entity != Entity.NULL:
            return True
    return False


_SPHERE = "float3 position, float radius"
_QUERIES: list[tuple[str, str, Any]] = [
    ("int NumBodies { get; }", "How many bodies there are.", len),
    (
        "bool CastRay(RaycastInput input)",
        "Whether the ray hits anything.",
        lambda bodies, ray: physics.cast_ray(bodies, ray).entity != Entity.NULL,
    ),
    ("bool CastRay(RaycastInput input, out RaycastHit closestHit)", "Finds the hit nearest to the start.", _cast),
    ("bool CastRay(RaycastInput input, ref NativeList<RaycastHit> allHits)", "Adds each hit, in no order.", _cast_all),
    (
        f"bool OverlapSphere({_SPHERE}, ref NativeList<DistanceHit> outHits, CollisionFilter filter)",
        "Adds a hit for each body within reach, in no order.",
        _overlap,
    ),
    (f"bool CheckSphere({_SPHERE}, CollisionFilter filter)", "Whether any body is within reach.", _check),
]


def _with_queries(owner: LibraryType, bodies_of: Any) -> LibraryType:
    def on_bodies(call: Any) -> Any:
        return lambda this, *rest: call(bodies_of(this), *rest)

    for signature, summary, call in _QUERIES:
        owner.add(signature, summary, on_bodies(call))
    return owner


_BODIES = "The bodies as they were at the start of the latest step."
_with_queries(api.type("struct CollisionWorld", _BODIES, handle=True), lambda this: this.bodies)
_with_queries(api.type("struct PhysicsWorld", _BODIES, handle=True), lambda this: this.bodies).add(
    "CollisionWorld CollisionWorld { get; }", "The part that queries use.", itself
)
singleton = api.type("struct PhysicsWorldSingleton : IComponentData", _BODIES, python=Holder)
_with_queries(singleton, lambda this: this.world.bodies).field("PhysicsWorld PhysicsWorld", _BODIES, "world")
singleton.add("CollisionWorld CollisionWorld { get; }", "The part that queries use.", lambda this: this.world)
