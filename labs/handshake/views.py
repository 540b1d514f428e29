"""The packets between two worlds, and the entities inside each."""

from labkit import Picture, soft, text_width
from minidots import Entity
from minidots.netcode import (
    ConnectionState,
    Flight,
    GhostInstance,
    NetcodeWorld,
    NetworkId,
    NetworkStreamConnection,
    NetworkStreamInGame,
    PacketKind,
    ReceiveRpcCommandRequest,
    packet_kind,
)

ROWS = 8
_ROW, _TOP = 31, 34
LINK_HEIGHT = _TOP + ROWS * _ROW + 14
_COLOURS: dict[PacketKind | None, str] = {
    PacketKind.RPC: "orange",
    PacketKind.SNAPSHOT: "green",
    PacketKind.COMMAND: "grey",
}
_NAMES = {PacketKind.RPC: "GoInGame", PacketKind.RPC_ACK: "ack"}


def packet_name(flight: Flight) -> str:
    kind = packet_kind(flight.data)
    assert kind is not None, "This link damages nothing."
    return _NAMES.get(kind) or kind.name.capitalize()


def draw_link(area: Picture, sent: list[list[Flight]]) -> None:
    """Time runs downwards. `sent` holds each frame's packets, which take one frame to cross."""
    left, right, first = 34.0, area.width - 34.0, max(0, len(sent) - ROWS)
    for x, name in ((left, "Client"), (right, "Server")):
        area.text(x, 14, name, anchor="middle", bold=True)
        area.line(x, _TOP - 6, x, LINK_HEIGHT - 6, stroke="muted", stroke_width=2)
    for row in range(ROWS + 1):
        y, now = _TOP + row * _ROW, first + row + 1 == len(sent)
        area.line(left, y, right, y, stroke="accent" if now else "line", dashed=not now)
        area.text(left - 9, y, str(first + row + 1), anchor="end", size=11, colour="ink" if now else "muted", bold=now)
    if not sent:
        area.text(area.width / 2, _TOP + _ROW / 2, "No packets yet", anchor="middle", colour="muted")
    labels = []
    for row, flights in enumerate(sent[first:]):
        y, flying = _TOP + row * _ROW, first + row + 1 == len(sent)
        for start, end in ((left, right), (right, left)):
            if together := [flight for flight in flights if (flight.source == "Server") == (start == right)]:
                lost = together[0].fate == "lost"
                colour = "red" if lost else _COLOURS.get(packet_kind(together[0].data), "blue")
                share = 0.5 if lost else 1.0
                tip = start + (end - start) * share, y + _ROW * share
                area.arrow(start, y, *tip, stroke=colour, stroke_width=2, dashed=flying)
                names = " + ".join(map(packet_name, together))
                labels.append((f"{names} lost" if lost else names, colour, start, y))
    for label, colour, start, y in labels:  # Last, so that no arrow runs through one.
        width = text_width(label, 12) + 12
        x = start + 14 if start == left else start - 14 - width
        area.rect(x, y + 1, width, 18, radius=9, fill=soft(colour), stroke=colour)
        area.text(x + width / 2, y + 10, label, anchor="middle", size=12)


def draw_world(area: Picture, world: NetcodeWorld, height: float) -> None:
    """A card for the connection and one for a request, then a dot for each player."""
    y = 8.0
    for entity, connection in world.query(Entity, NetworkStreamConnection):
        lines = [ConnectionState(connection.current_state).name.capitalize()]
        if world.has(entity, NetworkId):
            lines.append(f"NetworkId {world.get(entity, NetworkId).value}")
        if world.has(entity, NetworkStreamInGame):
            lines.append("NetworkStreamInGame")
        y = _card(area, y, "Connection", lines, "blue")
    for request in world.query(ReceiveRpcCommandRequest):
        y = _card(area, y, "GoInGame request", [f"still here, age {request.age}"], "orange")
    if players := len(world.query(GhostInstance)):
        across = int((area.width - 32) // 18)
        shown = min(players, across * max(1, int((height - y - 42) // 18)))
        area.rect(8, y, area.width - 16, 32 + 18 * -(-shown // across), radius=6, fill=soft("green"), stroke="green")
        noun = "player" if world.is_server else "ghost"
        area.text(16, y + 15, f"{players} {noun}{'s' * (players > 1)}", bold=True, size=12)
        for place in range(shown):
            area.circle(24 + place % across * 18, y + 35 + place // across * 18, 7, fill="green")
    elif y == 8:
        area.text(area.width / 2, 28, "No connection", anchor="middle", colour="muted")


def _card(area: Picture, y: float, title: str, lines: list[str], colour: str) -> float:
    height = 30 + 16 * len(lines)
    area.rect(8, y, area.width - 16, height, radius=6, fill=soft(colour), stroke=colour)
    area.text(16, y + 15, title, bold=True, size=12)
    for place, line in enumerate(lines):
        area.text(16, y + 32 + 16 * place, line, size=12)
    return y + height + 8
