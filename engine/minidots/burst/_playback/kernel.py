"""The compiled part of playback: a small interpreter, written in the subset that `@burst` compiles.

For each command it finds the *plan* for the command's form and its target's partition, and follows the plan's steps.
`plans.py` makes the plans. The steps do what `_storage/single.py` does, in the same order. `memory[address]` is the
32-bit number at an address. Nothing is checked.
"""

from typing import Any

from minidots._entities.command_stream import FORM, RESULT, ROW, TARGET, VALUES
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE
from minidots._types.components import BUFFER_HEADER_SIZE
from minidots._types.scalars import uint

ROW_SIZE = ROW.size

# Why the kernel has returned. Except after EMPTIED, the command at POSITION has changed nothing yet.
FINISHED, NEEDS_PYTHON, NEEDS_PLAN, NEEDS_CHUNK, EMPTIED = range(5)

# The state, as offsets in bytes. First the kernel's report: SUBJECT is a partition's number, or the emptied chunk.
REASON, POSITION, SUBJECT = range(0, 12, 4)
ENTITY = 12  # The current command's target, with any placeholder replaced.
ORDER, ROWS, ALL_VALUES, MADE, PLACEHOLDERS, NUMBER = range(20, 44, 4)  # The playback.
VERSIONS, SLOTS, FREE, TABLE_SIZE, LIVING = range(44, 64, 4)  # The entity table.
POOL, COUNTS, OWNERS, VERSION = range(64, 80, 4)  # The pool, and the world's change version.
# DIRECTORY has a record's address, or 0, for each partition from -1 on. Commands with no living target belong to -1.
# LINKS has the next and the previous chunk for each chunk with room, in the order of `Partition.open`. -1 ends a list.
DIRECTORY, LINKS, STATE_SIZE = range(80, 92, 4)

PARTITION, CAPACITY, FIRST_OPEN, LAST_OPEN, FIRST_PLAN, RECORD_SIZE = range(0, 24, 4)  # A partition's record.
PLAN_FORM, NEXT_PLAN, USES, FILLS, STEPS = range(0, 20, 4)  # A plan. FILLS counts the gaps that it has filled.

# A step is an operation, an array's offset and item size, and a last number. It works on that array's item in the
# *current* slot, which is the target's until CLAIM or LEAVE. Steps that can refuse come first in a plan.
STEP_SIZE = 16
(
    END,
    STAMP,  # Sets the chunk's change version, in the table at `last`.
    COPY,  # From the array at the offset `last`, in the previous slot.
    FILL,  # From the address `last`.
    GIVE,  # From the command's values, at the offset `last`.
    CARRY,  # Raises the chunk's change version to the previous chunk's.
    SET_BIT,  # Sets the enabled bit to `size`, in the table at `last`.
    COPY_BIT,
    APPEND,  # Adds the command's value, of `last` bytes, to a buffer.
    REMAP_SELF,  # If the Entity at `last` in the item is the prefab, replaces it with the new one.
    CLAIM,  # Moves on to a new slot, in the partition whose record is at `last`.
    NEW_ENTITY,
    REGISTER,  # Tells the entity table which slot the entity in this slot has.
    RELEASE,
    LEAVE,  # Gives up the target's slot. If that leaves a gap, goes there, with the chunk's last slot as the previous.
    COUNT,  # Adds one to the plan's number at the offset `last`.
    RESOLVE,  # Replaces a placeholder at `last` in the command's values.
    REQUIRE_FREE_INDEX,
    REQUIRE_IN_CHUNK,  # The buffer has no heap block, which only Python could free or copy.
    REQUIRE_ROOM,
    REQUIRE_ALONE,  # The linked entity group holds only its owner.
    REFUSE,
) = range(22)


def _copy(memory: Any, to: int, source: int, size: int) -> None:
    """The last piece may overlap the one before it, so that no size needs a second loop."""
    if size >= 8:
        done = 0
        while done < size - 8:
            memory.longs[to + done] = memory.longs[source + done]
            done += 8
        memory.longs[to + size - 8] = memory.longs[source + size - 8]
    elif size >= 4:
        memory[to], memory[to + size - 4] = memory[source], memory[source + size - 4]
    else:
        for done in range(size):
            memory.bytes[to + done] = memory.bytes[source + done]


def _made(memory: Any, state: int, row: int) -> Any:
    """Where the entity that stands for this command's placeholder is kept."""
    return memory[state + MADE] + 8 * (-1 - memory[row + RESULT])


def _resolve(memory: Any, state: int, entity: int) -> bool:
    """Replaces the Entity at this address, if it is a placeholder. False if nothing has been made for it."""
    place, version = -1 - memory[entity], memory[entity + 4]
    if place < 0 or version <= 0:
        return True
    made = memory[state + MADE] + 8 * place
    if version != memory[state + NUMBER] or place >= memory[state + PLACEHOLDERS] or memory[made + 4] == 0:
        return False
    memory[entity], memory[entity + 4] = memory[made], memory[made + 4]
    return True


def _open(memory: Any, state: int, record: int, chunk: int) -> None:
    links = memory[state + LINKS]
    last = memory[record + LAST_OPEN]
    memory[links + 8 * chunk], memory[links + 8 * chunk + 4] = -1, last
    memory[record + FIRST_OPEN if last < 0 else links + 8 * last] = chunk
    memory[record + LAST_OPEN] = chunk


def _close(memory: Any, state: int, record: int, chunk: int) -> None:
    links = memory[state + LINKS]
    after, before = memory[links + 8 * chunk], memory[links + 8 * chunk + 4]
    memory[record + FIRST_OPEN if before < 0 else links + 8 * before] = after
    memory[record + LAST_OPEN if after < 0 else links + 8 * after + 4] = before


def _allows(memory: Any, state: int, row: int, operation: int, item: int, last: int) -> bool:
    if operation == RESOLVE:
        return _resolve(memory, state, memory[state + ALL_VALUES] + memory[row + VALUES] + last)
    if operation == REQUIRE_FREE_INDEX:
        return bool(memory[state + LIVING] < memory[state + TABLE_SIZE])
    if operation == REQUIRE_IN_CHUNK:
        return bool(memory[item] == 0)
    if operation == REQUIRE_ROOM:
        return bool(memory[item + 8] < memory[item + 12])
    if operation == REQUIRE_ALONE:
        return memory[item] == 0 and memory[item + 8] == 1 and _is_target(memory, state, item + BUFFER_HEADER_SIZE)
    return False


def _is_target(memory: Any, state: int, entity: int) -> bool:
    return bool(memory[entity] == memory[state + ENTITY] and memory[entity + 4] == memory[state + ENTITY + 4])


def _write(memory: Any, state: int, row: int, step: int, item: int, slot: int, previous: int) -> None:
    """The less common of the steps that change a component."""
    operation, size, last = memory[step], memory[step + 8], memory[step + 12]
    values = memory[state + ALL_VALUES] + memory[row + VALUES]
    if operation <= GIVE:
        _copy(memory, item, values + last if operation == GIVE else last, size)
    elif operation == CARRY:
        version = last + 4 * (slot >> ROW_BITS)
        memory[version] = max(uint(memory[version]), uint(memory[last + 4 * (previous >> ROW_BITS)]))
    elif operation <= COPY_BIT:
        memory.bytes[last + slot] = size if operation == SET_BIT else memory.bytes[last + previous]
    elif operation == APPEND:
        elements, length = memory[item] or item + BUFFER_HEADER_SIZE, memory[item + 8]
        _copy(memory, elements + length * last, values, last)
        memory[item + 8] = length + 1
    elif _is_target(memory, state, item + last):
        memory.longs[item + last] = memory.longs[_made(memory, state, row)]


def _follow(memory: Any, state: int, row: int, record: int, plan: int, slot: int) -> int:
    step, origin, previous = plan + STEPS, slot, slot
    base = previous_base = memory[state + POOL] + (slot >> ROW_BITS) * STRIDE
    while True:
        operation, size, last = memory[step], memory[step + 8], memory[step + 12]
        item = base + memory[step + 4] + (slot & ROW_MASK) * size
        if operation == COPY:
            _copy(memory, item, previous_base + last + (previous & ROW_MASK) * size, size)
        elif operation == STAMP:
            memory[last + 4 * (slot >> ROW_BITS)] = memory[state + VERSION]
        elif operation == END:
            break
        elif operation < CLAIM:
            _write(memory, state, row, step, item, slot, previous)
        elif operation == COUNT:
            memory[plan + last] += 1
        elif operation > COUNT:
            if not _allows(memory, state, row, operation, item, last):
                return NEEDS_PYTHON
        elif operation == CLAIM:
            chunk = memory[last + FIRST_OPEN]
            if chunk < 0:
                memory[state + SUBJECT] = memory[last + PARTITION]
                return NEEDS_CHUNK
            count = memory[memory[state + COUNTS] + 4 * chunk]
            slot, memory[memory[state + COUNTS] + 4 * chunk] = chunk << ROW_BITS | count, count + 1
            base = memory[state + POOL] + chunk * STRIDE
            if count + 1 == memory[last + CAPACITY]:
                _close(memory, state, last, chunk)
        elif operation == NEW_ENTITY:
            index = memory[memory[state + FREE] + 4 * memory[state + LIVING]]
            memory[state + LIVING] += 1
            made, version = _made(memory, state, row), memory[memory[state + VERSIONS] + 4 * index]
            memory[item], memory[item + 4], memory[made], memory[made + 4] = index, version, index, version
        elif operation == REGISTER:
            memory[memory[state + SLOTS] + 4 * memory[item]] = slot
        elif operation == RELEASE:
            index = memory[state + ENTITY]
            memory[memory[state + VERSIONS] + 4 * index] += 1
            memory[memory[state + SLOTS] + 4 * index] = -1
            memory[state + LIVING] -= 1
            memory[memory[state + FREE] + 4 * memory[state + LIVING]] = index
        else:
            chunk = origin >> ROW_BITS
            count = memory[memory[state + COUNTS] + 4 * chunk] - 1
            memory[memory[state + COUNTS] + 4 * chunk] = count
            if count + 1 == memory[record + CAPACITY]:
                _open(memory, state, record, chunk)
            if count == 0:
                _close(memory, state, record, chunk)
                memory[state + SUBJECT] = chunk
                return EMPTIED
            slot, previous = origin, chunk << ROW_BITS | count
            base = previous_base
            if slot == previous:
                break
        step += STEP_SIZE
    return FINISHED


def _play_one(memory: Any, state: int, row: int) -> int:
    memory[state + ENTITY], memory[state + ENTITY + 4] = memory[row + TARGET], memory[row + TARGET + 4]
    if not _resolve(memory, state, state + ENTITY):
        return NEEDS_PYTHON
    index, slot, partition = memory[state + ENTITY], -1, -1
    version = memory[state + ENTITY + 4]
    if version == 0 and memory[row + RESULT] == 0:  # Python reports a command for Entity.NULL.
        return NEEDS_PYTHON
    if 0 <= index < memory[state + TABLE_SIZE] and memory[memory[state + VERSIONS] + 4 * index] == version:
        slot = memory[memory[state + SLOTS] + 4 * index]
    if slot >= 0:
        partition = memory[memory[state + OWNERS] + 4 * (slot >> ROW_BITS)]
    record = memory[memory[state + DIRECTORY] + 4 * (partition + 1)]
    plan = memory[record + FIRST_PLAN] if record else 0
    while plan and memory[plan + PLAN_FORM] != memory[row + FORM]:
        plan = memory[plan + NEXT_PLAN]
    if not plan:
        memory[state + SUBJECT] = partition
        return NEEDS_PLAN
    return _follow(memory, state, row, record, plan, slot)


def play(memory: Any, state: int, start: int, stop: int) -> None:
    """Plays the commands at these positions of the order, until one needs something that only Python can do."""
    position, reason = start, FINISHED
    while position < stop:
        place = memory[memory[state + ORDER] + 4 * position]
        reason = _play_one(memory, state, memory[state + ROWS] + ROW_SIZE * place)
        if reason != FINISHED:
            break
        position += 1
    memory[state + REASON], memory[state + POSITION] = reason, position
