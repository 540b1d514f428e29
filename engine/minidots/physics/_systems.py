"""The step, as systems. Their lists are kept only to save allocating them: each step starts them afresh.

PhysicsSystemGroup
    BeforePhysicsSystemGroup    yours
    PhysicsInitializeGroup      BuildPhysicsWorld
    PhysicsSimulationGroup      StepPhysicsWorld: broad phase, narrow phase, solver
    ExportPhysicsWorld
    StatefulTriggerEventBufferSystem
    AfterPhysicsSystemGroup     yours
"""

from typing import Any, TypeVar

from minidots import (
    RO,
    RW,
    Allocator,
    FixedStepSimulationSystemGroup,
    NativeList,
    Simulate,
    System,
    SystemGroup,
    SystemState,
    component,
    update_after,
    update_in_group,
)
from minidots._errors import message
from minidots.mathematics import float3
from minidots.physics._bodies import Motion, RigidBody, build_bodies, integrate_and_export
from minidots.physics._broad_phase import BodyPair, Bounds
from minidots.physics._colliders import CollisionFilter, PhysicsCollider, SharedCollider
from minidots.physics._components import PhysicsDamping, PhysicsGravityFactor, PhysicsMass, PhysicsStep, PhysicsVelocity
from minidots.physics._events import CollisionEvent, StatefulTriggerEvent, TriggerEvent, derive_trigger_states
from minidots.physics._narrow_phase import Contact, create_contacts
from minidots.physics._queries import DistanceHit, RaycastHit, RaycastInput, collect_hits, collect_overlaps
from minidots.physics._shapes import ContactPoint
from minidots.physics._solver import Jacobian, solve_contacts
from minidots.transforms import LocalTransform

T = TypeVar("T")
_DEFAULT_STEP, _EVERYTHING = PhysicsStep(), CollisionFilter()


@component(managed=True)
class PhysicsWorldSingleton:
    """The bodies as they were at the start of the latest step."""

    bodies: NativeList[RigidBody]

    def cast_ray_all(self, ray: RaycastInput) -> list[RaycastHit]:
        """Where the ray enters each body, nearest first."""
        with NativeList(RaycastHit, Allocator.TEMP_JOB) as hits:
            collect_hits.run(bodies=self.bodies, ray=ray, hits=hits)
            return sorted(hits, key=lambda hit: hit.fraction)

    def cast_ray(self, ray: RaycastInput) -> RaycastHit | None:
        """The closest hit, if any."""
        return next(iter(self.cast_ray_all(ray)), None)

    def overlap_sphere(self, centre: float3, radius: float, filter: CollisionFilter = _EVERYTHING) -> list[DistanceHit]:
        """Each body that comes within `radius` of the centre, nearest first."""
        with NativeList(DistanceHit, Allocator.TEMP_JOB) as hits:
            collect_overlaps.run(bodies=self.bodies, centre=centre, radius=radius, filter=filter, hits=hits)
            return sorted(hits, key=lambda hit: hit.distance)


@component(managed=True)
class SimulationSingleton:
    """The latest step's events. The next step replaces them."""

    trigger_events: NativeList[TriggerEvent]
    collision_events: NativeList[CollisionEvent]


@update_in_group(FixedStepSimulationSystemGroup)
class PhysicsSystemGroup(SystemGroup):
    """Brings all the physics systems. Each update is one step of `delta_time`, in whichever group it is put."""

    def on_create(self, state: SystemState) -> None:
        state.world.add_systems(
            BuildPhysicsWorld,
            StepPhysicsWorld,
            ExportPhysicsWorld,
            StatefulTriggerEventBufferSystem,
            AfterPhysicsSystemGroup,
        )

    def on_update(self, state: SystemState) -> None:
        if state.delta_time > 0:
            super().on_update(state)


@update_in_group(PhysicsSystemGroup)
class PhysicsInitializeGroup(SystemGroup):
    """Copies the components into the physics world."""


@update_in_group(PhysicsSystemGroup)
@update_after(PhysicsInitializeGroup)
class PhysicsSimulationGroup(SystemGroup):
    """The step's events can be read from the end of this group until it next starts."""


@update_in_group(PhysicsSystemGroup, order_first=True)
class BeforePhysicsSystemGroup(SystemGroup):
    """For systems that push or move bodies before each step."""


@update_in_group(PhysicsSystemGroup, order_last=True)
class AfterPhysicsSystemGroup(SystemGroup):
    """For systems that read events or move bodies after each step."""


class _OwnsLists(System):
    """Disposes of its lists, and destroys the singleton that shows them to other systems."""

    def on_create(self, state: SystemState) -> None:
        self._lists: list[NativeList[Any]] = []
        self._singleton = state.world.create()

    def _list_of(self, element: type[T]) -> NativeList[T]:
        self._lists.append(NativeList(element, Allocator.PERSISTENT, capacity=64))
        return self._lists[-1]

    def on_destroy(self, state: SystemState) -> None:
        for each in self._lists:
            each.dispose()
        if state.world.exists(self._singleton):
            state.world.destroy(self._singleton)


@update_in_group(PhysicsInitializeGroup)
class BuildPhysicsWorld(_OwnsLists):
    def on_create(self, state: SystemState) -> None:
        super().on_create(state)
        self.bodies, self.motions = self._list_of(RigidBody), self._list_of(Motion)
        self.settings = _DEFAULT_STEP
        self._overrides = state.query(PhysicsStep)
        self._lookups = {
            "colliders": state.lookup(RO[PhysicsCollider]),
            "shared_colliders": state.lookup(RO[SharedCollider]),
            "velocities": state.lookup(RO[PhysicsVelocity]),
            "masses": state.lookup(RO[PhysicsMass]),
            "dampings": state.lookup(RO[PhysicsDamping]),
            "gravity_factors": state.lookup(RO[PhysicsGravityFactor]),
            "simulate": state.lookup(RO[Simulate]),
        }
        state.world.add(self._singleton, PhysicsWorldSingleton(self.bodies))

    def on_update(self, state: SystemState) -> None:
        state.world.complete_all_jobs()  # Any of them may still be reading the last step's bodies or events.
        self.settings = state.get_singleton(PhysicsStep) if len(self._overrides) else _DEFAULT_STEP
        if (iterations := self.settings.solver_iteration_count) < 1:
            raise ValueError(message("no_iterations", count=iterations))
        self.bodies.clear()
        self.motions.clear()
        build_bodies.run(
            state,
            bodies=self.bodies,
            motions=self.motions,
            gravity=self.settings.gravity,
            dt=state.delta_time,
            **self._lookups,
        )


@update_in_group(PhysicsSimulationGroup)
class StepPhysicsWorld(_OwnsLists):
    def on_create(self, state: SystemState) -> None:
        super().on_create(state)
        self._built = state.world.add_system(BuildPhysicsWorld)
        self._bounds, self._pairs = self._list_of(Bounds), self._list_of(BodyPair)
        self._manifold, self._contacts = self._list_of(ContactPoint), self._list_of(Contact)
        self._jacobians = self._list_of(Jacobian)
        self.events = SimulationSingleton(self._list_of(TriggerEvent), self._list_of(CollisionEvent))
        state.world.add(self._singleton, self.events)

    def on_update(self, state: SystemState) -> None:
        built = self._built
        create_contacts.run(
            state,
            bodies=built.bodies,
            motions=built.motions,
            bounds=self._bounds,
            pairs=self._pairs,
            manifold=self._manifold,
            contacts=self._contacts,
            trigger_events=self.events.trigger_events,
            dt=state.delta_time,
        )
        solve_contacts.run(
            state,
            bodies=built.bodies,
            contacts=self._contacts,
            motions=built.motions,
            jacobians=self._jacobians,
            collision_events=self.events.collision_events,
            iterations=built.settings.solver_iteration_count,
            gravity=built.settings.gravity,
            dt=state.delta_time,
        )


@update_in_group(PhysicsSystemGroup)
@update_after(PhysicsSimulationGroup)
class ExportPhysicsWorld(System):
    """Moves each simulated body by its solved velocity, and writes both back to its components."""

    def on_create(self, state: SystemState) -> None:
        self._built = state.world.add_system(BuildPhysicsWorld)
        self._transforms, self._velocities = state.lookup(RW[LocalTransform]), state.lookup(RW[PhysicsVelocity])

    def on_update(self, state: SystemState) -> None:
        integrate_and_export.run(
            state,
            bodies=self._built.bodies,
            motions=self._built.motions,
            transforms=self._transforms,
            velocities=self._velocities,
            dt=state.delta_time,
        )


@update_in_group(PhysicsSystemGroup)
@update_after(ExportPhysicsWorld)
class StatefulTriggerEventBufferSystem(System):
    """Fills each `StatefulTriggerEvent` buffer. In Unity you write this system yourself."""

    def on_create(self, state: SystemState) -> None:
        self._events = state.world.add_system(StepPhysicsWorld).events.trigger_events
        state.require_for_update(StatefulTriggerEvent)

    def on_update(self, state: SystemState) -> None:
        derive_trigger_states.run(state, events=self._events)
