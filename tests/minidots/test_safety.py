"""Each refusal of the safety system, down to its message."""

import pytest
from support.horde import Health, Name, Position, Stunned, Waypoint

from minidots import (
    RO,
    RW,
    Allocator,
    ComponentLookup,
    EnabledRW,
    EngineError,
    EntityCommandBuffer,
    JobHandle,
    NativeArray,
    NativeList,
    SafetyError,
    System,
    World,
    chunk_job,
    job,
    parallel_for,
    single_job,
)


@single_job
def fill(numbers: RW[NativeArray[int]]):
    numbers[0] = 1


@single_job
def peek(numbers: RO[NativeArray[int]]):
    numbers[0]


@job
def hurt(health: RW[Health]):
    health.value -= 1


@job
def heal(health: RW[Health]):
    health.value += 1


@pytest.fixture
def numbers():
    return NativeArray(int, 4, Allocator.PERSISTENT)


@pytest.fixture
def world():
    world = World()
    world.create(Health, Position, Waypoint)
    return world


def refused(message):
    return pytest.raises(SafetyError, match=message)


def update(world, on_update):
    world.add_system(type("Careless", (System,), {"on_update": lambda _, state: on_update(state)}))
    world.update()


def test_reading_a_jobs_output_too_soon(numbers):
    fill.schedule(numbers=numbers)
    with refused(r"tried to read NativeArray\[int\], but the scheduled job fill writes it.*\.complete\(\)"):
        numbers[0]
    assert len(numbers) == 4


def test_writing_or_disposing_of_a_jobs_input(numbers):
    peek.schedule(numbers=numbers)
    assert numbers[0] == 0
    with refused("tried to write .* the scheduled job peek reads it"):
        numbers[0] = 1
    with refused("tried to dispose of .* the scheduled job peek reads it"):
        numbers.dispose()


@pytest.mark.parametrize(("first", "second"), [(fill, peek), (peek, fill), (fill, fill)])
def test_a_race_names_both_jobs_and_the_fix(numbers, first, second):
    handle = first.schedule(numbers=numbers)
    with refused(f"Race on .*the job {second.name} .* the job {first.name}, .* depends_on= the handle of {first.name}"):
        second.schedule(numbers=numbers)
    second.schedule(depends_on=handle, numbers=numbers).complete()
    assert numbers[0] == 1


def test_a_writer_must_follow_every_reader(numbers):
    readers = [peek.schedule(numbers=numbers) for _ in range(2)]
    with refused("Race on"):
        fill.schedule(depends_on=readers[1], numbers=numbers)
    fill.schedule(depends_on=JobHandle.combine(*readers), numbers=numbers).complete()


def test_a_race_on_a_component(world):
    with refused("Race on Health: the job heal writes it, the job hurt, scheduled earlier, writes it"):
        update(world, lambda state: (hurt.schedule(state), heal.schedule(state, JobHandle())))


@pytest.mark.parametrize(
    "lose",
    [
        lambda state: hurt.schedule(state, state.dependency),
        lambda state: (hurt.schedule(state), setattr(state, "dependency", JobHandle())),
    ],
)
def test_a_handle_left_out_of_the_systems_dependency(world, lose):
    with refused("The job hurt is still scheduled, but is not part of the state.dependency that Careless left"):
        update(world, lose)


def test_a_system_must_complete_its_own_job_before_reading(world):
    with refused(r"tried to read Health, but the scheduled job hurt writes it.*state\.complete_dependency\(\)"):
        update(world, lambda state: (hurt.schedule(state), list(state.query(RO[Health]))))


def test_singletons_and_lookups_do_not_wait(world):
    entity = world.entities[0]
    hurt.schedule(world)
    for read in (lambda: world.get_singleton(Health), lambda: world.lookup(RO[Health])[entity]):
        with refused("tried to read Health, but the scheduled job hurt writes it"):
            read()


def test_a_write_through_read_only_access_in_a_job(world, numbers):
    @job
    def cheat(position: RO[Position]):
        position.value.x = 1

    @single_job
    def scribble(numbers: RO[NativeArray[int]]):
        numbers[0] = 1

    with refused(r"Position.value was written through read-only access.*RW\[Position\]"):
        cheat.run(world)
    with refused(r"NativeArray\[int\] was written through read-only access"):
        scribble.run(numbers=numbers)


def test_use_after_disposal(numbers):
    numbers.dispose(fill.schedule(numbers=numbers)).complete()
    for use in (lambda: numbers[0], numbers.dispose, lambda: peek.run(numbers=numbers)):
        with refused("after it was disposed of. It was allocated at test_safety.py, line"):
            use()


def test_temp_memory_cannot_go_to_a_job():
    with refused("allocated with Allocator.TEMP, so it cannot be given to the job fill"):
        fill.schedule(numbers=NativeArray(int, 1, Allocator.TEMP))


def test_a_parallel_job_keeps_to_its_own_index(numbers):
    @parallel_for
    def smear(index: int, numbers: RW[NativeArray[int]]):
        numbers[index] = numbers[0]

    smear.run(length=4, numbers=numbers)
    with refused("used index 0 of NativeArray.* while working on index 1"):
        smear.schedule_parallel(length=4, numbers=numbers).complete()


@pytest.mark.parametrize(
    ("declared", "make", "remedy"),
    [
        (RW[NativeArray[int]], lambda _: NativeArray(int, 1, Allocator.PERSISTENT), "EntityIndexInQuery"),
        (RW[NativeList[int]], lambda _: NativeList(int, Allocator.PERSISTENT), r"as_parallel_writer\(\)"),
        (EntityCommandBuffer, lambda _: EntityCommandBuffer(), "declared as a ParallelWriter"),
        (RW[ComponentLookup[Health]], lambda world: world.lookup(RW[Health]), "Unrestricted"),
    ],
)
def test_what_a_parallel_job_may_not_write(world, declared, make, remedy):
    @job
    def spread(position: RO[Position], shared: declared):
        pass

    with refused(f"The parallel job spread writes to 'shared', which two threads could do at once.*{remedy}"):
        spread.schedule_parallel(world, shared=make(world))


def test_a_parallel_writer_cannot_grow_or_read():
    writer = NativeList(int, Allocator.PERSISTENT, capacity=1).as_parallel_writer()
    writer.add(1)
    with refused("is full at 1 elements, and a parallel writer cannot grow it"):
        writer.add(2)
    with refused("can only add"):
        writer[0]


def test_aliasing(world, numbers):
    @single_job
    def copy(source: RO[NativeArray[int]], out: RW[NativeArray[int]]):
        pass

    def drain(health: RW[Health], others: RO[ComponentLookup[Health]]):
        pass

    with refused("the same container as 'source' and as 'out'"):
        copy.run(source=numbers, out=numbers)
    with pytest.raises(EngineError, match="It and 'health' both reach Health, and one of them writes"):
        job(drain)


def test_a_read_only_lookup_cannot_be_passed_as_writable(world):
    @single_job
    def edit(healths: RW[ComponentLookup[Health]]):
        pass

    with refused("the lookup was made with RO"):
        edit.run(world, healths=world.lookup(RO[Health]))


@pytest.mark.parametrize(
    ("deed", "message"),
    [
        (lambda world: world.create(), "create an entity.*command buffer"),
        (lambda world: world.get(world.entities[0], Health), "reach into the world.*ComponentLookup"),
        (lambda world: heal.schedule(world), "start the job heal"),
        (lambda world: NativeArray(int, 1, Allocator.PERSISTENT), "allocate Persistent memory"),
    ],
)
def test_a_job_cannot_act_as_the_main_thread(world, deed, message):
    @single_job
    def meddle():
        deed(world)

    with refused(f"The job meddle tried to {message}"):
        meddle.run()


def test_bad_signatures_are_explained():
    def untyped(health): ...
    def listed(names: list): ...
    def managed(name: RO[Name]): ...
    def visiting(health: RO[Health]): ...
    def buffered(trail: RO[Waypoint]): ...
    def reserved(length: int): ...

    for declare, function, message in [
        (job, untyped, "'health' of the job untyped: Give it a name and a type"),
        (job, listed, "list is managed"),
        (job, managed, "Name is a managed component, which jobs cannot use"),
        (single_job, visiting, "Only @job and @chunk_job visit entities"),
        (parallel_for, visiting, "is its index, an int"),
        (chunk_job, buffered, "no plain array"),
        (job, reserved, "use that name themselves"),
    ]:
        with pytest.raises((TypeError, EngineError), match=message):
            declare(function)


def test_bad_calls_are_explained(world, numbers):
    @job
    def forgetful(health: Health): ...

    for call, message in [
        (lambda: hurt(world), r"hurt is a job. Start it with hurt.run\(state\)"),
        (lambda: hurt.run(), "takes a system's state or a world first"),
        (lambda: hurt.run(world, dt=1), "has no argument 'dt'"),
        (lambda: hurt.schedule(world, 0.1), "Give a job its arguments by name"),
        (lambda: forgetful.run(world), r"needs the argument health=.*RO\[Health\]"),
        (lambda: fill.run(numbers=[1]), r"Expected a NativeArray\[int\]"),
        (lambda: fill.schedule_parallel(numbers=numbers), "cannot be split"),
    ]:
        with pytest.raises((TypeError, EngineError), match=message):
            call()


def test_aliasing_is_found_whichever_parameter_writes(numbers):
    @single_job
    def copy(out: RW[NativeArray[int]], source: RO[NativeArray[int]]):
        pass

    with refused("the same container as 'out' and as 'source'"):
        copy.run(out=numbers, source=numbers)


def test_a_job_cannot_complete_another(numbers):
    handle = fill.schedule(numbers=numbers)

    @single_job
    def impatient():
        handle.complete()

    with refused("The job impatient tried to complete a job"):
        impatient.run()


def test_disposing_after_a_handle_needs_the_handle_of_the_last_user(numbers):
    writing = fill.schedule(numbers=numbers)
    reading = peek.schedule(depends_on=writing, numbers=numbers)
    with refused("Race on NativeArray.*the job peek, scheduled earlier, reads it"):
        numbers.dispose(writing)
    numbers.dispose(reading).complete()
    assert not numbers.is_created


def test_a_buffer_held_from_before_is_guarded_against_a_later_job(world):
    @job
    def extend(path: RW[Waypoint]):
        path.add(Waypoint(1))

    path = world.buffer(world.entities[0], Waypoint)
    handle = extend.schedule(world)
    with refused("tried to read Waypoint, but the scheduled job extend writes it"):
        len(path)
    handle.complete()
    assert len(path) == 1


def test_a_chunks_array_waits_for_the_jobs_that_write_it(world):
    (chunk,) = world.chunks
    hurt.schedule(world)
    assert chunk[Health].value.tolist() == [99]


def test_an_enabled_bit_expires_with_a_structural_change(world):
    first, _ = world.create(Stunned, count=2)
    bit, _ = world.query(EnabledRW[Stunned])
    world.destroy(first)
    with refused("The enabled bit of Stunned was used after a structural change"):
        bit.value = False


def test_a_playback_that_only_creates_ends_references_in_any_world(world):
    health, commands = world.ref(world.entities[0], Health), EntityCommandBuffer()
    commands.create(Position)
    commands.playback(world)
    with refused("A reference to Health was used after a structural change"):
        health.value = 1


def test_a_query_serves_only_its_own_world(world):
    foreign = World().query(Health)
    with pytest.raises(EngineError, match="The query given to the job hurt belongs to another world"):
        hurt.run(world, query=foreign)
    with pytest.raises(EngineError, match="That query belongs to another world"):
        world.destroy(foreign)
