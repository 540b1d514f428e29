"""The compiled part of playback: a small interpreter, written in the subset that `@burst` compiles.

For each entity that a command changes, it finds the *plan* for the command's form and the entity's partition, and
follows the plan's steps. `plans.py` makes the plans. The steps do what `_storage/single.py` does, in the same order.
`memory[address]` is the 32-bit number at an address, and nothing is checked. `python` is the `_Run` that called.
"""

from typing import Any

from minidots._entities.cloning import LINKED, SMALL_GROUP
from minidots._entities.command_stream import FORM, RESULT, ROW, TARGET, VALUES
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE
from minidots._types.components import BUFFER_HEADER_SIZE
from minidots._types.scalars import uint

ROW_SIZE, GROUP_SIZE = ROW.size, LINKED.size

# Why the kernel has returned. The command at POSITION has then either changed nothing, or is one that can be played
# twice with the effect of once, such as `destroy`. NEEDS_ROOM asks for a free chunk for each of the MEMBERS.
FINISHED, NEEDS_PYTHON, NEEDS_ROOM = range(3)

# The state, as offsets in bytes.
REASON, POSITION = 0, 4
ORDER, ROWS, ALL_VALUES, MADE, PLACEHOLDERS, NUMBER = range(8, 32, 4)  # The playback.
VERSIONS, SLOTS, FREE, TABLE_SIZE, LIVING = range(32, 52, 4)  # The entity table.
POOL, COUNTS, OWNERS, FREE_CHUNKS, VERSION = range(52, 72, 4)  # The pool, and the world's change version.
# DIRECTORY has a record's address, or 0, for each partition from -1 on. Commands with no living target belong to -1.
# LINKS has the next and the previous chunk for each chunk with room, in the order of `Partition.open`. -1 ends a list.
DIRECTORY, LINKS = 72, 76
# MEMBERS lists the entities that the current command works on: its target, or its target's linked entity group.
LIVING_BEFORE, MEMBER_COUNT, MEMBERS = 80, 84, 88
STATE_SIZE = MEMBERS + 8 * SMALL_GROUP

PARTITION, CAPACITY, FIRST_OPEN, LAST_OPEN, FIRST_PLAN, RECORD_SIZE = range(0, 24, 4)  # A partition's record.
# A plan. GROUP is the offset of the array of linked entity groups, if the command follows them, and COPIES is 1 for
# `instantiate`. The next three count the commands and entities that it has served, and the gaps that it has filled.
PLAN_FORM, NEXT_PLAN, RECORD, GROUP, COPIES, COMMANDS, USES, FILLS, STEPS = range(0, 36, 4)

# A step is an operation, an array's offset and item size, and a last number. It works on that array's item in the
# *current* slot, which is the entity's own until CLAIM or LEAVE. Steps that can refuse come first in a plan.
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
    REMAP,  # If the Entity at `last` in the item is one of the MEMBERS, replaces it with that one's copy.
    REMAP_ELEMENTS,  # The same in each element of a buffer. The upper half of `last` is an element's size.
    SERVE,  # Calls the Python function with the number `last`, to do something on the heap.
    SERVE_IF_ON_HEAP,
    SERVE_IF_FULL,
    CLAIM,  # Moves on to a new slot, in the partition whose record is at `last`.
    NEW_ENTITY,
    REGISTER,  # Tells the entity table which slot the entity in this slot has.
    RELEASE,
    LEAVE,  # Gives up the entity's slot. If that leaves a gap, goes there, with the chunk's last slot as the previous.
    COUNT,  # Adds one to the plan's number at the offset `last`.
    RESOLVE,  # Replaces a placeholder at `last` in the command's values.
    REQUIRE_INDICES,
    REQUIRE_CHUNK,  # Room in the partition whose record is at `last`, or else a free chunk.
    REFUSE,
) = range(24)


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


def _slot_of(memory: Any, state: int, entity: int) -> Any:
    """-1 if the Entity at this address does not exist."""
    index = memory[entity]
    if 0 <= index < memory[state + TABLE_SIZE] and memory[memory[state + VERSIONS] + 4 * index] == memory[entity + 4]:
        return memory[memory[state + SLOTS] + 4 * index]
    return -1


def _elements(memory: Any, buffer: int) -> Any:
    return memory[buffer] or buffer + BUFFER_HEADER_SIZE


def _new_entity(memory: Any, state: int, entity: int, living: int) -> None:
    """Stores at this address the Entity that is made when so many are living."""
    index = memory[memory[state + FREE] + 4 * living]
    memory[entity], memory[entity + 4] = index, memory[memory[state + VERSIONS] + 4 * index]


def _remap(memory: Any, state: int, entity: int) -> None:
    """Members are copied in order, so it is known what each copy will be, even before it is made."""
    for member in range(memory[state + MEMBER_COUNT]):
        if memory.longs[entity] == memory.longs[state + 8 * member + MEMBERS]:
            _new_entity(memory, state, entity, memory[state + LIVING_BEFORE] + member)
            break


def _refusal(memory: Any, state: int, row: int, operation: int, last: int) -> int:
    if operation == REQUIRE_CHUNK:
        return NEEDS_ROOM if memory[last + FIRST_OPEN] < 0 and memory[state + FREE_CHUNKS] == 0 else FINISHED
    if operation == REQUIRE_INDICES:
        allowed = memory[state + LIVING_BEFORE] + memory[state + MEMBER_COUNT] <= memory[state + TABLE_SIZE]
    else:
        values = memory[state + ALL_VALUES] + memory[row + VALUES]
        allowed = operation == RESOLVE and _resolve(memory, state, values + last)
    return FINISHED if allowed else NEEDS_PYTHON


def _write(memory: Any, python: Any, state: int, row: int, step: int, item: int, slot: int, previous: int) -> None:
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
        _copy(memory, _elements(memory, item) + memory[item + 8] * last, values, last)
        memory[item + 8] += 1
    elif operation <= REMAP_ELEMENTS:
        first, length = (item, 1) if operation == REMAP else (_elements(memory, item), memory[item + 8])
        for element in range(length):
            _remap(memory, state, first + element * (last >> 16) + (last & 0xFFFF))
    elif operation == SERVE or (
        memory[item] != 0 if operation == SERVE_IF_ON_HEAP else memory[item + 8] == memory[item + 12]
    ):
        python.serve(last, uint(item - memory[state + POOL]))


def _claim(memory: Any, python: Any, state: int, record: int) -> Any:
    if memory[record + FIRST_OPEN] < 0:
        _open(memory, state, record, python.add_chunk(memory[record + PARTITION]))
    chunk = memory[record + FIRST_OPEN]
    count = memory[memory[state + COUNTS] + 4 * chunk]
    memory[memory[state + COUNTS] + 4 * chunk] = count + 1
    if count + 1 == memory[record + CAPACITY]:
        _close(memory, state, record, chunk)
    return chunk << ROW_BITS | count


def _release(memory: Any, state: int, index: int) -> None:
    memory[memory[state + VERSIONS] + 4 * index] += 1
    memory[memory[state + SLOTS] + 4 * index] = -1
    memory[state + LIVING] -= 1
    memory[memory[state + FREE] + 4 * memory[state + LIVING]] = index


def _leave(memory: Any, state: int, record: int, chunk: int) -> Any:
    """Gives how many entities the chunk has left."""
    count = memory[memory[state + COUNTS] + 4 * chunk] - 1
    memory[memory[state + COUNTS] + 4 * chunk] = count
    if count + 1 == memory[record + CAPACITY]:
        _open(memory, state, record, chunk)
    if count == 0:
        _close(memory, state, record, chunk)
    return count


def _follow(memory: Any, python: Any, state: int, row: int, plan: int, slot: int) -> Any:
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
            return FINISHED
        elif operation < CLAIM:
            _write(memory, python, state, row, step, item, slot, previous)
        elif operation == COUNT:
            memory[plan + last] += 1
        elif operation > COUNT:
            reason = _refusal(memory, state, row, operation, last)
            if reason != FINISHED:
                return reason
        elif operation == CLAIM:
            slot = _claim(memory, python, state, last)
            base = memory[state + POOL] + (slot >> ROW_BITS) * STRIDE
        elif operation == NEW_ENTITY:
            _new_entity(memory, state, item, memory[state + LIVING])
            if memory[state + LIVING] == memory[state + LIVING_BEFORE]:  # The first one stands for the placeholder.
                memory.longs[memory[state + MADE] + 8 * (-1 - memory[row + RESULT])] = memory.longs[item]
            memory[state + LIVING] += 1
        elif operation == REGISTER:
            memory[memory[state + SLOTS] + 4 * memory[item]] = slot
        elif operation == RELEASE:
            _release(memory, state, memory[item])
        else:
            count = _leave(memory, state, memory[plan + RECORD], origin >> ROW_BITS)
            if count == 0:
                return python.free_chunk(origin >> ROW_BITS)
            slot, previous, base = origin, origin & ~ROW_MASK | count, previous_base
            if slot == previous:
                return FINISHED
        step += STEP_SIZE


def _plan_for(memory: Any, python: Any, state: int, form: int, slot: int) -> Any:
    partition = memory[memory[state + OWNERS] + 4 * (slot >> ROW_BITS)] if slot >= 0 else -1
    record = memory[memory[state + DIRECTORY] + 4 * (partition + 1)]
    plan = memory[record + FIRST_PLAN] if record else 0
    while plan and memory[plan + PLAN_FORM] != form:
        plan = memory[plan + NEXT_PLAN]
    return plan or python.plan(form, partition)


def _list_owner_last(memory: Any, state: int, listed: int, length: int) -> None:
    """The group, as `destroy` and `set_enabled` take it."""
    owner, count = memory.longs[state + MEMBERS], 0
    for place in range(length):
        if memory.longs[listed + 8 * place] != owner:
            memory.longs[state + 8 * count + MEMBERS] = memory.longs[listed + 8 * place]
            count += 1
    memory.longs[state + 8 * count + MEMBERS], memory[state + MEMBER_COUNT] = owner, count + 1


def _list_to_copy(memory: Any, python: Any, state: int, form: int, listed: int, length: int) -> int:
    """The group, as `instantiate` takes it. Copying cannot stop half way, so this looks for all that could stop it."""
    if length == 0 or memory.longs[listed] != memory.longs[state + MEMBERS]:
        return NEEDS_PYTHON
    for place in range(1, length):
        member, slot = memory.longs[listed + 8 * place], _slot_of(memory, state, listed + 8 * place)
        if slot < 0 or memory[_plan_for(memory, python, state, form, slot) + STEPS] == REFUSE:
            return NEEDS_PYTHON
        for earlier in range(place):
            if memory.longs[listed + 8 * earlier] == member:
                return NEEDS_PYTHON
        memory.longs[state + 8 * place + MEMBERS] = member
    memory[state + MEMBER_COUNT] = length
    return NEEDS_ROOM if length > 1 and memory[state + FREE_CHUNKS] < length else FINISHED


def _play_one(memory: Any, python: Any, state: int, row: int) -> Any:
    memory.longs[state + MEMBERS], memory[state + MEMBER_COUNT] = memory.longs[row + TARGET], 1
    memory[state + LIVING_BEFORE] = memory[state + LIVING]
    if not _resolve(memory, state, state + MEMBERS):
        return NEEDS_PYTHON
    if memory[state + MEMBERS + 4] == 0 and memory[row + RESULT] == 0:  # Python reports a command for Entity.NULL.
        return NEEDS_PYTHON
    form, slot = memory[row + FORM], _slot_of(memory, state, state + MEMBERS)
    plan, reason = _plan_for(memory, python, state, form, slot), FINISHED
    if memory[plan + GROUP]:
        chunk = memory[state + POOL] + (slot >> ROW_BITS) * STRIDE
        group = chunk + memory[plan + GROUP] + (slot & ROW_MASK) * GROUP_SIZE
        if memory[group + 8] >= SMALL_GROUP:
            reason = NEEDS_PYTHON
        elif memory[plan + COPIES]:
            reason = _list_to_copy(memory, python, state, form, _elements(memory, group), memory[group + 8])
        else:
            _list_owner_last(memory, state, _elements(memory, group), memory[group + 8])
    member, count = 0, memory[state + MEMBER_COUNT]
    while reason == FINISHED and member < count:
        member += 1
        if count > 1:
            slot = _slot_of(memory, state, state + 8 * (member - 1) + MEMBERS)
            if slot < 0:
                continue
            plan = _plan_for(memory, python, state, form, slot)
        reason = _follow(memory, python, state, row, plan, slot)
    memory[plan + COMMANDS] += reason == FINISHED
    return reason


def play(memory: Any, python: Any, state: int, start: int, stop: int) -> None:
    """Plays the commands at these positions of the order, until one needs something that would move an array."""
    position, reason = start, FINISHED
    while position < stop:
        place = memory[memory[state + ORDER] + 4 * position]
        reason = _play_one(memory, python, state, memory[state + ROWS] + ROW_SIZE * place)
        if reason != FINISHED:
            break
        position += 1
    memory[state + REASON], memory[state + POSITION] = reason, position
