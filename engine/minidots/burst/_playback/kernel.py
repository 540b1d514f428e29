"""The compiled part of playback: a small interpreter, written in the subset that `@burst` compiles.

For each command it finds the *plan* for the command's form and its target's partition, and follows the plan's steps.
`plans.py` makes the plans. The steps do what `_storage/single.py` does, in the same order. `words[address]` is the
32-bit number at an address, and `octets[address]` the byte. Nothing is checked.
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
    COPY,  # From the array at the offset `last`, in the previous slot.
    FILL,  # From the address `last`.
    GIVE,  # From the command's values, at the offset `last`.
    STAMP,  # Sets the chunk's change version, in the table at `last`.
    CARRY,  # Raises it to the previous chunk's.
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


def _copy(words: Any, octets: Any, to: int, source: int, size: int) -> None:
    done = 0
    while done + 4 <= size:
        words[to + done] = words[source + done]
        done += 4
    while done < size:
        octets[to + done] = octets[source + done]
        done += 1


def _item(pool: int, slot: int, offset: int, size: int) -> int:
    return pool + (slot >> ROW_BITS) * STRIDE + offset + (slot & ROW_MASK) * size


def _made(words: Any, state: int, row: int) -> Any:
    """Where the entity that stands for this command's placeholder is kept."""
    return words[state + MADE] + 8 * (-1 - words[row + RESULT])


def _resolve(words: Any, state: int, entity: int) -> bool:
    """Replaces the Entity at this address, if it is a placeholder. False if nothing has been made for it."""
    place, version = -1 - words[entity], words[entity + 4]
    if place < 0 or version <= 0:
        return True
    made = words[state + MADE] + 8 * place
    if version != words[state + NUMBER] or place >= words[state + PLACEHOLDERS] or words[made + 4] == 0:
        return False
    words[entity], words[entity + 4] = words[made], words[made + 4]
    return True


def _open(words: Any, links: int, record: int, chunk: int) -> None:
    last = words[record + LAST_OPEN]
    words[links + 8 * chunk], words[links + 8 * chunk + 4] = -1, last
    words[record + FIRST_OPEN if last < 0 else links + 8 * last] = chunk
    words[record + LAST_OPEN] = chunk


def _close(words: Any, links: int, record: int, chunk: int) -> None:
    after, before = words[links + 8 * chunk], words[links + 8 * chunk + 4]
    words[record + FIRST_OPEN if before < 0 else links + 8 * before] = after
    words[record + LAST_OPEN if after < 0 else links + 8 * after + 4] = before


def _allows(words: Any, state: int, row: int, operation: int, item: int, last: int) -> bool:
    if operation == RESOLVE:
        return _resolve(words, state, words[state + ALL_VALUES] + words[row + VALUES] + last)
    if operation == REQUIRE_FREE_INDEX:
        return bool(words[state + LIVING] < words[state + TABLE_SIZE])
    if operation == REQUIRE_IN_CHUNK:
        return bool(words[item] == 0)
    if operation == REQUIRE_ROOM:
        return bool(words[item + 8] < words[item + 12])
    if operation == REQUIRE_ALONE:
        return words[item] == 0 and words[item + 8] == 1 and _is_target(words, state, item + BUFFER_HEADER_SIZE)
    return False


def _is_target(words: Any, state: int, entity: int) -> bool:
    return bool(words[entity] == words[state + ENTITY] and words[entity + 4] == words[state + ENTITY + 4])


def _write(words: Any, octets: Any, state: int, row: int, step: int, item: int, slot: int, previous: int) -> None:
    """The steps that change a component, and move nothing."""
    operation, size, last = words[step], words[step + 8], words[step + 12]
    values = words[state + ALL_VALUES] + words[row + VALUES]
    if operation <= GIVE:
        source = _item(words[state + POOL], previous, last, size) if operation == COPY else last
        _copy(words, octets, item, values + last if operation == GIVE else source, size)
    elif operation <= CARRY:
        version = last + 4 * (slot >> ROW_BITS)
        if operation == STAMP:
            words[version] = words[state + VERSION]
        else:
            words[version] = max(uint(words[version]), uint(words[last + 4 * (previous >> ROW_BITS)]))
    elif operation <= COPY_BIT:
        octets[last + slot] = size if operation == SET_BIT else octets[last + previous]
    elif operation == APPEND:
        elements, length = words[item] or item + BUFFER_HEADER_SIZE, words[item + 8]
        _copy(words, octets, elements + length * last, values, last)
        words[item + 8] = length + 1
    elif _is_target(words, state, item + last):
        made = _made(words, state, row)
        words[item + last], words[item + last + 4] = words[made], words[made + 4]


def _follow(words: Any, octets: Any, state: int, row: int, record: int, plan: int, slot: int) -> int:
    pool, counts, links, slots = words[state + POOL], words[state + COUNTS], words[state + LINKS], words[state + SLOTS]
    step, origin, previous = plan + STEPS, slot, slot
    while words[step] != END:
        operation, last = words[step], words[step + 12]
        item = _item(pool, slot, words[step + 4], words[step + 8])
        if operation < CLAIM:
            _write(words, octets, state, row, step, item, slot, previous)
        elif operation == COUNT:
            words[plan + last] += 1
        elif operation > COUNT:
            if not _allows(words, state, row, operation, item, last):
                return NEEDS_PYTHON
        elif operation == CLAIM:
            chunk = words[last + FIRST_OPEN]
            if chunk < 0:
                words[state + SUBJECT] = words[last + PARTITION]
                return NEEDS_CHUNK
            count = words[counts + 4 * chunk]
            slot, words[counts + 4 * chunk] = chunk << ROW_BITS | count, count + 1
            if count + 1 == words[last + CAPACITY]:
                _close(words, links, last, chunk)
        elif operation == NEW_ENTITY:
            index = words[words[state + FREE] + 4 * words[state + LIVING]]
            words[state + LIVING] += 1
            made, version = _made(words, state, row), words[words[state + VERSIONS] + 4 * index]
            words[item], words[item + 4], words[made], words[made + 4] = index, version, index, version
        elif operation == REGISTER:
            words[slots + 4 * words[item]] = slot
        elif operation == RELEASE:
            index = words[state + ENTITY]
            words[words[state + VERSIONS] + 4 * index] += 1
            words[slots + 4 * index] = -1
            words[state + LIVING] -= 1
            words[words[state + FREE] + 4 * words[state + LIVING]] = index
        else:
            chunk = origin >> ROW_BITS
            count = words[counts + 4 * chunk] - 1
            words[counts + 4 * chunk] = count
            if count + 1 == words[record + CAPACITY]:
                _open(words, links, record, chunk)
            if count == 0:
                _close(words, links, record, chunk)
                words[state + SUBJECT] = chunk
                return EMPTIED
            slot, previous = origin, chunk << ROW_BITS | count
            if slot == previous:
                break
        step += STEP_SIZE
    return FINISHED


def _play_one(words: Any, octets: Any, state: int, row: int) -> int:
    words[state + ENTITY], words[state + ENTITY + 4] = words[row + TARGET], words[row + TARGET + 4]
    if not _resolve(words, state, state + ENTITY):
        return NEEDS_PYTHON
    index, slot, partition = words[state + ENTITY], -1, -1
    version = words[state + ENTITY + 4]
    if 0 <= index < words[state + TABLE_SIZE] and words[words[state + VERSIONS] + 4 * index] == version:
        slot = words[words[state + SLOTS] + 4 * index]
    if slot >= 0:
        partition = words[words[state + OWNERS] + 4 * (slot >> ROW_BITS)]
    record = words[words[state + DIRECTORY] + 4 * (partition + 1)]
    plan = words[record + FIRST_PLAN] if record else 0
    while plan and words[plan + PLAN_FORM] != words[row + FORM]:
        plan = words[plan + NEXT_PLAN]
    if not plan:
        words[state + SUBJECT] = partition
        return NEEDS_PLAN
    return _follow(words, octets, state, row, record, plan, slot)


def play(words: Any, octets: Any, state: int, start: int, stop: int) -> None:
    """Plays the commands at these positions of the order, until one needs something that only Python can do."""
    position, reason = start, FINISHED
    while position < stop:
        place = words[words[state + ORDER] + 4 * position]
        reason = _play_one(words, octets, state, words[state + ROWS] + ROW_SIZE * place)
        if reason != FINISHED:
            break
        position += 1
    words[state + REASON], words[state + POSITION] = reason, position
