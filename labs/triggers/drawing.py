"""The yard from above, and the player's event buffer step by step."""

from labkit import Picture, soft, text_width
from minidots import Entity, World
from minidots.physics import PhysicsCollider, PhysicsMass, StatefulEventState, StatefulTriggerEvent
from minidots.transforms import LocalTransform

from .._portals import Collectible, Paint, Portal, Teleport
from .yard import COLOURS, DEPTH, ENDS, WIDTH, Entry, Name, RecordingSystem

_ROW = 23
_STATES = {
    StatefulEventState.ENTER: ("good", "Enter"),
    StatefulEventState.STAY: ("line", "Stay"),
    StatefulEventState.EXIT: ("bad", "Exit"),
}
LOG_HEIGHT = _ROW * (RecordingSystem.KEPT + 1) + 4


def draw_yard(field: Picture, world: World, player: Entity) -> None:
    field.camera(0, 0, max(WIDTH + 0.3, (DEPTH + 0.3) * field.width / field.height), y_up=True)
    field.rect(-WIDTH / 2, -DEPTH / 2, WIDTH, DEPTH, fill="panel", stroke="muted", stroke_width=2)
    field.line(ENDS[0].x, ENDS[0].z, ENDS[1].x, ENDS[1].z, stroke="purple", dashed=True, opacity=0.35)
    inside = {e.other for e in world.buffer(player, StatefulTriggerEvent) if e.state != StatefulEventState.EXIT}

    for entity, transform, shape, portal in world.query(Entity, LocalTransform, PhysicsCollider, Portal):
        (x, _, z), half, colour = transform.position, shape.half_extents, COLOURS[portal.colour]
        box = (x - half.x, z - half.z, 2 * half.x, 2 * half.z)
        field.rect(*box, fill=colour, opacity=0.35 if entity in inside else 0.16)
        field.rect(*box, stroke=colour, stroke_width=3 if entity in inside else 1.5, dashed=not portal.persistent)
        field.text(x, z + 0.85, colour.title(), anchor="middle", size=12, bold=True)
    field.text(-3.1, 4.05, "Temporary", anchor="middle", size=12, colour="muted")
    field.text(2, -4.15, "Persistent", anchor="middle", size=12, colour="muted")

    for entity, transform, shape, name in world.query(Entity, LocalTransform, PhysicsCollider, Name, with_all=Teleport):
        x, _, z = transform.position
        field.circle(x, z, shape.radius, fill="purple-soft", stroke="purple", stroke_width=3 if entity in inside else 1)
        field.text(x, z + (1.45 if z > 0 else -1.45), name.value, anchor="middle", size=12, colour="muted")
    for transform, shape in world.query(LocalTransform, PhysicsCollider, with_all=Collectible):
        field.circle(transform.position.x, transform.position.z, shape.radius, fill="yellow", stroke="ink")
    for transform, shape in world.query(LocalTransform, PhysicsCollider, with_all=PhysicsMass, with_none=Paint):
        corners = [shape.half_extents * sign for sign in ((1, 0, 1), (1, 0, -1), (-1, 0, -1), (-1, 0, 1))]
        outline = [tuple(transform.transform_point(corner).xz) for corner in corners]
        field.polygon(outline, fill="brown-soft", stroke="brown", stroke_width=2)
        field.text(transform.position.x, transform.position.z - 1, "Crate", anchor="middle", size=12, colour="muted")

    x, _, z = world.get(player, LocalTransform).position
    colour, radius = COLOURS[world.get(player, Paint).worn], world.get(player, PhysicsCollider).radius
    field.circle(x, z, radius, fill=colour, stroke="ink", stroke_width=2, tip=f"The player, who is {colour}")


def draw_log(log: Picture, entries: list[Entry]) -> None:
    """The newest entry is on top."""
    left, right = 74, log.width - 44
    for column, heading in ((4, "Steps"), (left, "Events"), (right, "Colour")):
        log.text(column, _ROW / 2, heading, size=12, colour="muted")
    for row, entry in enumerate(reversed(entries), 1):
        y = (row + 0.5) * _ROW
        log.line(0, row * _ROW, log.width, row * _ROW, stroke="line")
        steps = f"{entry.first}" if entry.first == entry.last else f"{entry.first}–{entry.last}"
        log.text(4, y, steps, size=12, bold=row == 1, fit=left - 6)
        x: float = left
        for name, state in entry.events:
            colour, word = _STATES[state]
            width = min(text_width(f"{word} {name}", 12) + 14, (right - left) / len(entry.events) - 4)
            fill = "panel" if state == StatefulEventState.STAY else soft(colour)
            log.rect(x, y - 10, width, 20, radius=10, fill=fill, stroke=colour)
            log.text(x + width / 2, y, f"{word} {name}", anchor="middle", size=12, fit=width - 4)
            x += width + 4
        if not entry.events:
            log.text(left, y, "none", size=12, colour="muted")
        log.circle(right + 4, y, 4, fill=COLOURS[entry.colour])
        log.text(right + 11, y, COLOURS[entry.colour], size=11)
