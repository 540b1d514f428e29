"""What the engine offers to tools that show a world."""

from support.horde import Health, Position, Stunned

from minidots import CHUNK_SIZE, World
from minidots.inspection import ENTITY_SIZE, HEADER_SIZE, is_enableable, padded, value_of


def test_a_reference_is_copied_and_anything_else_is_left():
    world = World()
    health = world.ref(world.create(Health(5)), Health)
    copy = value_of(health)
    health.value = 6
    assert (type(copy), copy, value_of(7)) == (Health, Health(5), 7)
    assert (is_enableable(Stunned), is_enableable(Health)) == (True, False)


def test_the_arrays_of_an_archetype_account_for_every_byte_of_a_chunk():
    world = World()
    world.create(Position, Health, count=130)
    (archetype,) = world.archetypes
    assert (archetype.arrays[0].offset, archetype.entity_size) == (HEADER_SIZE, ENTITY_SIZE + 12 + 4)
    assert HEADER_SIZE + sum(padded(array.length) for array in archetype.arrays) + archetype.unused_bytes == CHUNK_SIZE
    assert (archetype.chunk_counts, archetype.entity_count, archetype.limited_by_bytes) == ([128, 2], 130, False)
