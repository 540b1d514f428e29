"""A wrong declaration or call gets an error that names the cause, and leaves the world as it was."""

from typing import Annotated

import numpy as np
import pytest
from support.horde import Bounds, Health, Name, Position, Stunned, Team, Waypoint, Zombie

from minidots import (
    RO,
    RW,
    Allocator,
    Blob,
    EnabledRO,
    EngineError,
    EntityArray,
    EntityCommandBuffer,
    FixedStepSimulationSystemGroup,
    NativeArray,
    NativeList,
    NativeParallelMultiHashMap,
    SafetyError,
    System,
    SystemGroup,
    World,
    component,
    job,
    parallel_for,
    single_job,
    struct,
    update_before,
    update_in_group,
)
from minidots.mathematics import float2, float3, quaternion
from minidots.scenes import load_scene_async


def declared(decorator, **members):
    return decorator(type("Odd", (), members))


def with_field(kind, decorator=struct):
    return declared(decorator, __annotations__={"value": kind})


def needs_a_type(numbers: RO[NativeArray]):
    pass


@job
def heal(health: RW[Health], amount: int = 1):
    health.value += amount


@parallel_for
def idle(index: int):
    pass


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: struct(len), TypeError, "go above a class"),
        (lambda: declared(struct, __init__=lambda self: None), TypeError, "needs no __init__"),
        (lambda: declared(component(buffer=True)), TypeError, "needs at least one field"),
        (lambda: component(max_chunk_capacity=129), ValueError, "from 1 to 128, but is 129"),
        (lambda: with_field(Annotated[bytes, 2])(b"abc"), TypeError, "at most 2 bytes"),
        (lambda: with_field(bool)("yes"), TypeError, "Expected True or False"),
        (lambda: Health().replace(valeu=1), AttributeError, "no field 'valeu'. Its fields are: value"),
        (lambda: setattr(Health(), "valeu", 1), AttributeError, "no field 'valeu'"),
        (lambda: Health() + Health(), TypeError, "no arithmetic of its own"),
        (lambda: float3(float2(1), float2(1)), TypeError, "has 3 components, but was given 4"),
        (lambda: quaternion.identity * quaternion.identity, TypeError, "Use mul"),
        (lambda: EntityArray([1]), TypeError, "Expected entities, but one of them is 1"),
        (lambda: NativeArray(Zombie, 1, Allocator.TEMP), TypeError, "Zombie has no fields"),
        (lambda: NativeArray(str, 1, Allocator.TEMP), TypeError, "str is a managed type"),
        (lambda: NativeArray(int, -1, Allocator.TEMP), ValueError, "cannot be negative"),
        (lambda: NativeArray(int, 1, "Temp"), TypeError, "Expected Allocator.TEMP"),
        (lambda: NativeList(int, Allocator.TEMP).resize(-1), ValueError, "cannot be negative"),
        (lambda: NativeParallelMultiHashMap(float3, int, 1, Allocator.TEMP), TypeError, "cannot be a key"),
        (lambda: Blob.create([1.0]), TypeError, "Say what the blob holds"),
        (lambda: job(print), TypeError, "made from a plain function"),
        (lambda: parallel_for(lambda: None), TypeError, "needs a first parameter"),
        (lambda: single_job(needs_a_type), TypeError, "Say what the NativeArray holds"),
        (lambda: idle.run(length=-1), TypeError, "needs length="),
        (lambda: update_before(Health), TypeError, "Expected a subclass of System"),
        (lambda: update_in_group(SystemGroup, order_first=True, order_last=True), TypeError, "Choose one"),
    ],
)
def test_a_wrong_declaration_or_value(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def bit_of(world):
    (bit,) = world.query(EnabledRO[Stunned])
    return bit


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda world, zombie: world.has(zombie, 5), TypeError, "Expected a component type"),
        (lambda world, zombie: world.exists(0), TypeError, "Expected an Entity"),
        (lambda world, zombie: world.create(count=-1), ValueError, "0 or more, but is -1"),
        (lambda world, zombie: world.ref(zombie, Team), EngineError, "belongs to the whole chunk"),
        (lambda world, zombie: world.ref(zombie, Health).valeu, AttributeError, "no field 'valeu'"),
        (lambda world, zombie: setattr(world.ref(zombie, Health), "value", "a"), TypeError, "Health.value: Expected"),
        (lambda world, zombie: setattr(bit_of(world), "value", False), SafetyError, r"EnabledRW\[Stunned\]"),
        (lambda world, zombie: world.buffer(zombie, Health), EngineError, "Health is not a buffer"),
        (lambda world, zombie: world.lookup(Health), TypeError, "Say whether the lookup writes"),
        (lambda world, zombie: world.lookup(RO[Name]), EngineError, "has no lookup"),
        (lambda world, zombie: world.lookup(RW[Waypoint]).__setitem__(zombie, 1), EngineError, "Change it in place"),
        (lambda world, zombie: world.query(without=Health), TypeError, "no option 'without'"),
        (lambda world, zombie: world.chunk_of(zombie)[Position], EngineError, "This chunk has no Position"),
        (lambda world, zombie: world.read(zombie, Health).valeu, AttributeError, "no field 'valeu'"),
        (lambda world, zombie: world.write(zombie, Health, np.zeros(2)), ValueError, "one Health for each of the 1"),
        (lambda world, zombie: heal.run(world, health=5), TypeError, "no argument 'health'"),
        (lambda world, zombie: world.update(-1), ValueError, "0 seconds or more"),
        (lambda world, zombie: world.get_system(System), EngineError, "has no System"),
        (lambda world, zombie: world.add_system(System, group=System), TypeError, "not a SystemGroup"),
        (lambda world, zombie: EntityCommandBuffer().playback(None), TypeError, "plays back into a world"),
        (lambda world, zombie: EntityCommandBuffer().instantiate([zombie]), TypeError, "takes one entity"),
        (lambda world, zombie: load_scene_async(world, "0" * 32), EngineError, "Add SceneSystemGroup"),
    ],
)
def test_a_wrong_call(mistake, error, words):
    world = World()
    zombie = world.create(Health(7), Team(1), Stunned, Waypoint, Name, Bounds)
    before = world.components(zombie)
    with pytest.raises(error, match=words):
        mistake(world, zombie)
    assert (world.entity_count, world.components(zombie)) == (1, before)


@pytest.mark.parametrize(
    ("deed", "error", "words"),
    [
        (lambda state: state.world.update(), EngineError, "is already updating"),
        (lambda state: setattr(state, "dependency", None), TypeError, "must be a JobHandle"),
        (lambda state: state.command_buffer(SystemGroup), TypeError, "plays back no command buffers"),
    ],
)
def test_a_wrong_call_in_a_system(deed, error, words):
    world = World()
    world.add_system(type("Careless", (System,), {"on_update": lambda _, state: deed(state)}))
    with pytest.raises(error, match=words):
        world.update()


def test_a_system_instance_belongs_to_one_world_and_a_world_has_one_of_each():
    world = World()
    first = world.add_system(System())
    with pytest.raises(EngineError, match="already has a System"):
        world.add_system(System())
    with pytest.raises(EngineError, match="already in a world"):
        World().add_system(first)


def test_a_system_whose_creation_fails_is_left_out():
    class Broken(System):
        def on_create(self, state):
            raise KeyError("settings")

    world = World()
    with pytest.raises(KeyError):
        world.add_system(Broken)
    assert not world.has_system(Broken)
    assert not any(isinstance(member, Broken) for group in world.systems for member in group.systems)


def test_a_fixed_step_of_nothing_is_refused_rather_than_run_for_ever():
    world = World()
    world.add_system(FixedStepSimulationSystemGroup).timestep = 0
    with pytest.raises(ValueError, match="must be more than 0 seconds"):
        world.update()
