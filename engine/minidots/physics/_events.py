"""What a step reports, and Enter, Stay and Exit worked out from that."""

import enum

from minidots import RO, RW, DynamicBuffer, Entity, NativeList, burst, component, job, struct
from minidots.mathematics import float3


@struct
class TriggerEvent:
    """Raised on every step of an overlap. The trigger may be either entity, or both."""

    entity_a: Entity
    entity_b: Entity


@struct
class CollisionEvent:
    """Raised on every step in which two bodies push on each other. The normal points from B to A."""

    entity_a: Entity
    entity_b: Entity
    normal: float3
    impulse: float


class StatefulEventState(enum.IntEnum):
    ENTER = 1
    STAY = 2
    EXIT = 3


@component(buffer=True, capacity=4)
class StatefulTriggerEvent:
    """Give this buffer to a trigger or to a visitor. After an EXIT, `other` may no longer exist."""

    other: Entity
    state: StatefulEventState = StatefulEventState.ENTER


def _note_overlap(buffer: DynamicBuffer[StatefulTriggerEvent], other: Entity) -> None:
    for index in range(len(buffer)):
        if buffer[index].other == other:
            buffer[index] = StatefulTriggerEvent(other, StatefulEventState.STAY)
            return
    buffer.add(StatefulTriggerEvent(other, StatefulEventState.ENTER))


@burst
@job
def derive_trigger_states(
    entity: Entity, buffer: RW[DynamicBuffer[StatefulTriggerEvent]], events: RO[NativeList[TriggerEvent]]
) -> None:
    """The buffer holds the last step's overlaps. Each becomes an EXIT unless this step reports it again."""
    for index in reversed(range(len(buffer))):
        if buffer[index].state == StatefulEventState.EXIT:
            buffer.remove_at_swap_back(index)
        else:
            buffer[index] = StatefulTriggerEvent(buffer[index].other, StatefulEventState.EXIT)
    for event in events:
        if event.entity_a == entity or event.entity_b == entity:
            _note_overlap(buffer, event.entity_b if event.entity_a == entity else event.entity_a)
