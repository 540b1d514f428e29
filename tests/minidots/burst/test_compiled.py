"""`@compiled` functions: compiled for their arguments, with the results of the plain run."""

import pytest
from support.jobs import define

from minidots import (
    RO,
    RW,
    Allocator,
    BurstError,
    EnabledRW,
    Entity,
    EntityCommandBuffer,
    NativeList,
    SafetyError,
    World,
)
from minidots.values import Cell, attribute_place, element_place, field_place

SCOPE = define("""
    from minidots.burst import compiled
    from minidots.values import *
    @component
    class Health:
        value: int
    @component(enableable=True)
    class Awake: pass
    @component(buffer=True)
    class Hit:
        damage: int
    Pair = record("Pair", ["items", "count"])
    clock = [0.0]
    @read_beforehand
    def now(): return clock[0]
    @read_beforehand
    def healths(world): return world.lookup(RO[Health])

    def heal(query, amount, healed):
        total = 0
        for health in query:
            if health.value > 90: continue
            if health.value < 0: break
            health.value += amount
            healed.value += 1
            total += health.value
        return total, float2(amount, now())
    def pairs(query, others):
        count = 0
        for awake, entity in query:
            for other in others:
                count += 1
            awake.value = False
        return count
    def swap(a, b):
        kept = load(a)
        store(a, load(b) + 1)
        store(b, kept + load(a))
    def fill(pair, hits, health, commands, entity):
        for hit in range(40):
            pair.items.add(hit)
            hits.add(Hit(hit))
        health.value += pair.count
        commands.destroy(entity)
    def first(items): return items[0]
    def put(items): items[0] = 5
    def find(query, wanted):
        for entity, health in query:
            if health.value == wanted: return entity
    def look(world, entity): return healths(world)[entity].value
    def listed(): return len([1])
    @single_job
    def read(items: RO[NativeArray[int]]): pass
    @single_job
    def write(items: NativeArray[int]): pass
    @job
    def double_up(health: RW[Health]): health.value *= 2
""")
Health, Awake, Hit = SCOPE["Health"], SCOPE["Awake"], SCOPE["Hit"]


@pytest.fixture(params=["compiled", "plain"])
def call(request):
    """Calls a function of SCOPE one way or the other, and makes sure that the first way did compile."""
    made = {}

    def run(name, *args):
        function = made.setdefault(name, SCOPE["compiled"](SCOPE[name]))
        if request.param == "plain":
            return function.without_burst(*args)
        result = function(*args)
        assert function.programs
        return result

    return run


def test_a_loop_over_a_query_returns_values_and_changes_cells(call):
    world, healed = World(), Cell(0)
    entities = world.create(Health(10), Awake, count=300)
    world.set(entities[1], Health(95))
    world.set(entities[200], Health(-1))
    query = world.query(RW[Health], with_all=Awake)
    assert call("heal", query, 2, healed) == (199 * 12, (2, 0))
    world.set_component_enabled(entities[0], Awake, False)
    SCOPE["double_up"].schedule(world)
    SCOPE["clock"][0] = 1.5
    assert call("heal", query, 1, healed) == (198 * 25, (1, 1.5))
    SCOPE["clock"][0] = 0.0
    assert healed.value == 397
    assert [world.get(entities[at], Health).value for at in (0, 1, 2, 299)] == [24, 190, 25, 20]


def test_an_inner_query_sees_the_bits_that_the_outer_loop_changes(call):
    world = World()
    world.create(Awake, count=4)
    assert call("pairs", world.query(EnabledRW[Awake], Entity), world.query(Entity, with_all=Awake)) == 4 + 3 + 2 + 1
    world.create(Awake, count=4)
    assert call("pairs", world.query(EnabledRW[Awake], Entity), world.query(Entity)) == 4 * 8
    assert not len(world.query(with_all=Awake))


def test_places_keep_their_aliases(call, array):
    class Holder:
        number = 1

    cell, items, native, holder = Cell(Health(1)), [1, 2], array(int, [1, 2]), Holder()
    call("swap", field_place(cell, "value"), field_place(cell, "value"))
    call("swap", element_place(items, 0), element_place(items, 0))
    call("swap", element_place(native, 0), element_place(native, 1))
    call("swap", attribute_place(holder, "number"), element_place(items, 1))
    assert (cell.value, items, list(native), holder.number) == (Health(3), [3, 4], [3, 4], 3)


def test_containers_references_and_commands(call, kept):
    world, commands = World(), EntityCommandBuffer()
    entity, items = world.create(Health(1), Hit), kept(NativeList(int, Allocator.TEMP))
    call("fill", SCOPE["Pair"](items, 7), world.buffer(entity, Hit), world.ref(entity, Health), commands, entity)
    assert (len(items), len(world.buffer(entity, Hit)), call("look", world, entity)) == (40, 40, 8)
    commands.playback(world)
    assert not world.exists(entity)


def test_a_result_may_be_none(call):
    world = World()
    entity = world.create(Health(3))
    assert [call("find", world.query(Entity, RO[Health]), wanted) for wanted in (3, 4)] == [entity, None]


def test_the_safety_system_still_guards_containers(array):
    items, first, put = array(int, [4]), SCOPE["compiled"](SCOPE["first"]), SCOPE["compiled"](SCOPE["put"])
    handle = SCOPE["write"].schedule(items=items)
    for _ in range(2):
        with pytest.raises(SafetyError, match="scheduled job write"):
            first(items)
    handle.complete()
    handle = SCOPE["read"].schedule(items=items)
    assert first(items) == 4
    assert first.programs
    with pytest.raises(SafetyError, match="scheduled job read"):
        put(items)
    handle.complete()
    put(items)
    assert first(items) == 5
    with pytest.raises(IndexError, match=r"outside NativeArray\[int\], of length 0"):
        first(array(int, 0))


def test_a_refusal_is_raised_at_every_call():
    listed = SCOPE["compiled"](SCOPE["listed"])
    for _ in range(2):
        with pytest.raises(BurstError, match="A list lives"):
            listed()
