import pytest
from support.horde import Health, Position, Stunned, Zombie

import minidots
from minidots import (
    RO,
    RW,
    EngineWarning,
    FixedStepSimulationSystemGroup,
    InitializationSystemGroup,
    JobHandle,
    LateSimulationSystemGroup,
    PresentationSystemGroup,
    SimulationSystemGroup,
    System,
    SystemCycleError,
    SystemGroup,
    VariableRateSimulationSystemGroup,
    World,
    job,
    single_job,
    update_after,
    update_before,
    update_in_group,
)


def system(name, on_update=lambda self, state: None, **hooks):
    return type(name, (System,), {"on_update": on_update, **hooks})


def frame(world, delta_time=1 / 60):
    with world.tracing() as trace:
        world.update(delta_time)
    return [event.name for event in trace.of_kind("system") if not event.name.endswith("Group")]


def test_groups_and_constraints_set_the_order():
    a, b, c, draw, read, late, step = map(system, ["A", "B", "C", "Draw", "Read", "Late", "Step"])
    world = World()
    world.add_systems(
        update_in_group(PresentationSystemGroup)(draw),
        minidots.EndSimulationEntityCommandBufferSystem,
        update_in_group(LateSimulationSystemGroup)(late),
        update_after(b)(a),
        b,
        update_before(b)(c),
        update_in_group(FixedStepSimulationSystemGroup)(step),
        update_in_group(InitializationSystemGroup)(read),
    )
    assert [name[:5] for name in frame(world)] == ["Read", "Begin", "Step", "C", "B", "A", "Late", "EndSi", "Draw"]


def test_a_cycle_is_named():
    a, b, c, bystander = map(system, "ABCD")
    world = World()
    world.add_systems(update_after(a)(bystander), update_before(b)(a), update_before(c)(b), update_before(a)(c))
    with pytest.raises(SystemCycleError, match="A → B → C → A"):
        world.update()


def test_ignored_constraints_are_reported_once():
    draw = update_in_group(PresentationSystemGroup)(system("Draw"))
    first = update_in_group(SimulationSystemGroup, order_first=True)(system("First"))
    messages = []
    world = World(log=messages.append)
    world.add_systems(update_after(draw)(update_before(first)(system("Move"))), draw, first)
    assert frame(world) == frame(world) == ["First", "Move", "Draw"]
    assert len(messages) == 2
    assert "@update_before(First) on Move: order_first and order_last outrank it" in messages[0]
    assert "@update_after(Draw) on Move: Draw is not in SimulationSystemGroup" in messages[1]


def test_reports_are_warnings_by_default():
    world = World()
    world.add_system(update_after(system("Absent"))(system("Move")))
    with pytest.warns(EngineWarning, match="Absent is not in"):
        world.update()


def test_the_fixed_step_catches_up_to_a_third_of_a_second():
    deltas = []
    world = World()
    world.add_system(
        system("Step", lambda self, state: deltas.append(state.delta_time)), group=FixedStepSimulationSystemGroup
    )
    assert [frame(world, seconds).count("Step") for seconds in (1 / 120, 1 / 120, 1 / 20, 5)] == [0, 1, 3, 20]
    assert set(deltas) == {1 / 60}
    assert {frame(world).count("Step") for _ in range(300)} == {1}


def test_hooks_and_requirements():
    calls = []

    def logging(name):
        hooks = {hook: lambda self, state, hook=hook: calls.append(f"{name}.{hook[3:]}") for hook in HOOKS}
        return system(name, **hooks)

    with World() as world:
        world.add_system(logging("A")).state.require_for_update(Stunned)
        world.add_system(logging("B")).state.enabled = False
        world.update()
        entity = world.create(Stunned)
        world.set_component_enabled(entity, Stunned, False)
        world.update()
        world.destroy(entity)
        world.update()
    assert calls == ["A.create", "B.create", "A.start_running", "A.update", "A.stop_running", "B.destroy", "A.destroy"]


HOOKS = ["on_create", "on_start_running", "on_update", "on_stop_running", "on_destroy"]


def test_worlds_share_nothing():
    spawner = system("Spawner", lambda self, state: state.world.create(Health))
    first, second = World("First"), World("Second")
    first.add_system(spawner)
    second.add_system(spawner)
    first.update()
    assert (first.entity_count, second.entity_count) == (1, 0)


@job
def touch(health: RW[Health]):
    pass


def test_a_change_filter_sees_chunks_that_were_open_to_writing():
    seen = []
    world = World()
    zombies, others = world.create(Health, Zombie, count=200), world.create(Health, count=10)
    world.add_system(
        system("Watch", lambda self, state: seen.append(len(list(state.query(RW[Health], changed=Health)))))
    )
    actions = [
        lambda: None,
        lambda: None,
        lambda: world.set(zombies[199], Health(1)),
        lambda: list(world.query(RO[Health])),
        lambda: touch.run(world, query=world.query(Zombie)),
        lambda: world.add(others, Position),
        lambda: world.add(zombies[0], Position),
    ]
    for action in actions:
        action()
        world.update()
    assert seen == [210, 0, 72, 0, 200, 0, 0]


def test_the_variable_rate_group_waits_for_its_interval_and_never_catches_up():
    deltas = []

    @update_in_group(VariableRateSimulationSystemGroup)
    class Think(System):
        def on_update(self, state):
            deltas.append(state.delta_time)

    world = World()
    world.add_system(Think)
    for delta in (0.03, 0.03, 0.03, 0.03, 0.3):
        world.update(delta)
    assert deltas == pytest.approx([0.03, 0.09, 0.3])


def test_a_job_scheduled_without_a_state_ends_with_the_frame_once_it_is_in_the_dependency():
    runs = []

    @single_job
    def note():
        runs.append(len(runs))

    class Plan(System):
        def on_update(self, state):
            state.dependency = JobHandle.combine(note.schedule(), note.schedule())

    world = World()
    world.add_system(Plan)
    world.update()
    assert runs == [0, 1]


def test_a_system_that_updates_twice_in_a_frame_first_completes_its_earlier_jobs():
    seen, runs = [], []

    @single_job
    def note():
        runs.append(1)

    @update_in_group(FixedStepSimulationSystemGroup)
    class Step(System):
        def on_update(self, state):
            seen.append(len(runs))
            note.schedule(state)

    world = World()
    world.add_system(Step)
    world.update(3 / 60)
    assert seen == [0, 1, 2]


def test_removing_a_group_destroys_its_members_first():
    destroyed = []

    class Combat(SystemGroup):
        def on_destroy(self, state):
            destroyed.append(state.name)

    @update_in_group(Combat)
    class Bite(System):
        on_destroy = Combat.on_destroy

    world = World()
    world.add_system(Bite)
    world.remove_system(Combat)
    assert (destroyed, world.has_system(Bite)) == (["Bite", "Combat"], False)
