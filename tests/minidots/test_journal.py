from minidots import RO, RW, Disabled, Entity, LinkedEntityGroup, System, World, component, job


@component
class Health:
    value: int


@component(enableable=True)
class Stunned: ...


def summary(records):
    return [(record.kind, record.entities, record.components, record.values) for record in records]


def test_each_kind_of_change_leaves_a_record_of_its_entities_and_values():
    world = World()
    with world.journaling() as records:
        a, b = world.create(Health(5), count=2)
        world.add(iter([a]), Stunned)
        world.set_component_enabled(world.query(with_all=Stunned), Stunned, False)
        world.set_component_enabled(a, Stunned, True)
        world.set(b, Health(1))
        world.write([a, b], Health, value=[2, 3])
        world.ref(a, Health)
        world.remove(world.query(with_all=Stunned), Stunned)
        world.remove(world.query(with_all=Stunned), Stunned)  # It now matches nothing.
        world.destroy(b)
    world.destroy(a)
    assert summary(records) == [
        ("create", (a, b), (Health,), (Health(5),)),
        ("add", (a,), (Stunned,), ()),
        ("disable", (a,), (Stunned,), ()),
        ("enable", (a,), (Stunned,), ()),
        ("set", (b,), (Health,), (Health(1),)),
        ("set", (a, b), (Health,), ()),
        ("write_access", (a,), (Health,), ()),
        ("remove", (a,), (Stunned,), ()),
        ("destroy", (b,), (), ()),
    ]
    assert {(record.frame, record.system, record.origin) for record in records} == {(0, "", "")}


def test_a_linked_group_is_recorded_whole():
    world = World()
    owner, hat = world.create(LinkedEntityGroup), world.create()
    world.buffer(owner, LinkedEntityGroup).add_range([LinkedEntityGroup(owner), LinkedEntityGroup(hat)])
    with world.journaling() as records:
        copy = world.instantiate(owner)
        world.set_enabled(copy, False)
        world.set_enabled(copy, True)
        world.destroy(copy)
    assert [(record.kind, record.components) for record in records] == [
        ("create", ()),
        ("add", (Disabled,)),
        ("remove", (Disabled,)),
        ("destroy", ()),
    ]
    (group,) = {frozenset(record.entities) for record in records}
    assert len(group) == 2
    assert copy in group


@job
def bleed(health: RW[Health]) -> None:
    health.value -= 1


class BleedSystem(System):
    def on_update(self, state):
        bleed.schedule(state)


class DeathSystem(System):
    def on_update(self, state):
        commands = state.command_buffer()
        for entity, health in state.query(Entity, RO[Health]):  # This loop is where the job above runs.
            if health.value <= 0:
                commands.destroy(entity)


def test_a_job_is_put_down_to_its_own_system_and_a_long_playback_to_the_system_that_recorded_it():
    world = World()
    world.command_buffer_system()
    world.add_systems(BleedSystem, DeathSystem)
    world.create(Health(2), count=150)
    with world.journaling() as records:
        world.update()
        world.update()
    assert [(record.frame, record.kind, record.system, record.origin) for record in records] == [
        (1, "write_access", "BleedSystem", ""),
        (2, "write_access", "BleedSystem", ""),
        *[(2, "destroy", "EndSimulationEntityCommandBufferSystem", "DeathSystem")] * 150,
    ]
