"""Stateless rigid-body physics in the manner of Unity Physics. `world.add_system(PhysicsSystemGroup)` adds it all.

Start with `_systems.py`, which runs the stages of a step in order: `_bodies.py` copies the components,
`_broad_phase.py` finds close pairs, `_narrow_phase.py` finds their contacts, and `_solver.py` corrects the velocities.
"""

from ._bodies import RigidBody
from ._colliders import (
    ColliderType,
    CollisionFilter,
    CollisionResponsePolicy,
    Material,
    PhysicsCollider,
    SharedCollider,
)
from ._components import PhysicsDamping, PhysicsGravityFactor, PhysicsMass, PhysicsStep, PhysicsVelocity
from ._events import CollisionEvent, StatefulEventState, StatefulTriggerEvent, TriggerEvent
from ._queries import DistanceHit, RaycastHit, RaycastInput, cast_ray
from ._systems import (
    AfterPhysicsSystemGroup,
    BeforePhysicsSystemGroup,
    ExportPhysicsWorld,
    PhysicsInitializeGroup,
    PhysicsSimulationGroup,
    PhysicsSystemGroup,
    PhysicsWorldSingleton,
    SimulationSingleton,
)

__all__ = [
    "AfterPhysicsSystemGroup",
    "BeforePhysicsSystemGroup",
    "ColliderType",
    "CollisionEvent",
    "CollisionFilter",
    "CollisionResponsePolicy",
    "DistanceHit",
    "ExportPhysicsWorld",
    "Material",
    "PhysicsCollider",
    "PhysicsDamping",
    "PhysicsGravityFactor",
    "PhysicsInitializeGroup",
    "PhysicsMass",
    "PhysicsSimulationGroup",
    "PhysicsStep",
    "PhysicsSystemGroup",
    "PhysicsVelocity",
    "PhysicsWorldSingleton",
    "RaycastHit",
    "RaycastInput",
    "RigidBody",
    "SharedCollider",
    "SimulationSingleton",
    "StatefulEventState",
    "StatefulTriggerEvent",
    "TriggerEvent",
    "cast_ray",
]
