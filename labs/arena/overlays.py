"""What lies over a view, in pixels: the scoreboard, the lobby and the inventory. And the timeline beneath."""

from labkit import Picture, soft, text_width
from minidots.netcode import ClientWorld, GhostOwnerIsLocal, NetworkTime

from .._portals import Paint
from .level import SEATS
from .protocol import (
    BOLT,
    COIN,
    COUNTDOWN,
    GEM,
    LOBBY,
    NAMES,
    PLAYING,
    RESULTS,
    STAR,
    YOU,
    Inventory,
)
from .scene import COLOUR_NAMES, PALETTE, draw_loot
from .state import Figure, State

BAR = 26  # The height of the scoreboard, and of the inventory.


def verdict(state: State, in_room: bool) -> str:
    ranking = state.ranking
    if not ranking or (len(ranking) > 1 and ranking[0].points == ranking[1].points):
        return "A draw"
    return f"{ranking[0].name} wins" if in_room else "You win" if ranking[0].seat == YOU else "The bot wins"


def draw_scoreboard(picture: Picture, state: State, shown: list[Figure] | None) -> None:
    """The clock, between the scores of up to two `shown` players. None stands for you and the bot."""
    picture.rect(-1, -1, picture.width + 2, BAR + 1, fill="night")
    size = 13 if picture.width > 200 else 11
    if shown is None:
        points = {figure.seat: figure.points for figure in state.figures}
        entries = [(name, str(points.get(seat, "–"))) for seat, name in enumerate(NAMES)]
    else:
        entries = [(figure.name, str(figure.points)) for figure in shown]
    for place, (name, score) in enumerate(entries):
        while len(name) > 3 and text_width(f"{name} {score}", size) > picture.width / 2 - 36:
            name = f"{name[:-2]}…"
        x, words = picture.width - 7 if place else 7, f"{name} {score}"
        picture.text(x, BAR / 2, words, colour="snow", size=size, bold=True, anchor="end" if place else "start")
    clocks = {LOBBY: "Lobby", COUNTDOWN: "Ready", PLAYING: f"{state.seconds} s", RESULTS: "Over", None: ""}
    picture.text(picture.width / 2, BAR / 2, clocks[state.phase], colour="snow", size=size, anchor="middle")


def draw_roll(picture: Picture, state: State, own: int | None) -> None:
    """Everyone in a room, best first. In the lobby they keep their places, and it shows who is ready."""
    pitch = min(28.0, (picture.height - 8) / len(SEATS))
    for place, figure in enumerate(sorted(state.figures) if state.phase == LOBBY else state.ranking):
        y, is_own = 4 + (place + 0.5) * pitch, figure.seat == own
        if is_own:
            picture.rect(3, y - pitch / 2, picture.width - 6, pitch, radius=5, fill=soft("blue"))
        words = ("ready" if figure.ready else "–") if state.phase == LOBBY else str(figure.points)
        picture.text(9, y, figure.name, size=12, bold=is_own, fit=picture.width - 24 - text_width(words, 12))
        picture.text(picture.width - 9, y, words, size=12, bold=True, anchor="end")
        picture.describe(f"{figure.name} has {figure.points} points.")


def draw_inventory(picture: Picture, client: ClientWorld) -> None:
    top = picture.height - BAR
    for inventory, paint in client.query(Inventory, Paint, with_all=GhostOwnerIsLocal):
        picture.rect(-1, top, picture.width + 2, BAR + 1, fill="panel")
        pitch, middle = min(46.0, picture.width / 4), top + BAR / 2
        counts = {COIN: inventory.coins, GEM: inventory.gems, STAR: inventory.stars, BOLT: inventory.bolts}
        for place, (kind, count) in enumerate(counts.items()):
            colour = {STAR: "yellow", BOLT: "red"}.get(kind, PALETTE[paint.own])
            draw_loot(picture, kind, 12 + place * pitch, middle, 6.5, colour, up=-1)
            picture.text(24 + place * pitch, middle, str(count), size=12, bold=True)
        if picture.width > 300:
            words = f"{COLOUR_NAMES[paint.own].capitalize()} scores double" if paint.own else "No colour yet"
            picture.text(picture.width - 7, middle, words, size=12, anchor="end")


def draw_banner(picture: Picture, state: State, present: bool, in_room: bool) -> None:
    """The lobby, the countdown or the result, as this client knows it."""
    if not present:
        lines = ["Not connected"]
    elif state.phase is None:
        lines = ["Joining…"]
    elif state.phase == LOBBY:
        players = sorted(state.figures)
        roll = "  ·  ".join(f"{figure.name}: {'ready' if figure.ready else 'warming up'}" for figure in players)
        if in_room:
            roll = f"{sum(figure.ready for figure in players)} ready, and it takes {len(players) // 2 + 1}"
        lines = ["Press Start, or Space, to race", roll] if picture.width > 225 else []
    elif state.phase == COUNTDOWN:
        lines = [str(state.seconds) if state.seconds else "Go"]
    else:
        lines = [verdict(state, in_room)] if state.phase == RESULTS else []
    if lines:
        width, size = (
            min(picture.width - 16, 240 if len(lines) > 1 else max(170, 12 * len(lines[0]))),
            13 if len(lines) > 1 else 17,
        )
        picture.rect((picture.width - width) / 2, BAR + 7, width, 40, radius=8, fill="night", opacity=0.88)
        for place, line in enumerate(lines):
            y, first = BAR + 27 + 17 * (place - (len(lines) - 1) / 2), place == 0
            picture.text(
                picture.width / 2, y, line, colour="snow", size=size if first else 11, bold=first, anchor="middle"
            )


def draw_timeline(picture: Picture, now: int, client: ClientWorld, reach: int, *, in_room: bool = False) -> None:
    """The ticks that your view shows, within `reach` either side of the server's tick, `now`."""
    time = client.get_singleton(NetworkTime)
    pitch, top = (picture.width - 16) / (2 * reach), 24

    def across(tick: float) -> float:
        return picture.width / 2 + max(-reach, min(reach, tick - now)) * pitch

    def boxes(first: int, last: int) -> list[tuple[float, float, float, float]]:
        ticks = range(max(first, now - reach + 1), min(last, now + reach) + 1)
        return [(across(tick - 1) + 0.75, top, pitch - 1.5, 16) for tick in ticks]

    picture.rect(8, top, picture.width - 16, 16, radius=3, fill="line", opacity=0.6)
    replayed = client.statistics.replayed_ticks if time.server_tick else 0
    picture.rects(boxes(time.server_tick - replayed + 1, time.server_tick), fill=soft("red"), stroke="red")
    picture.line(across(now), top - 4, across(now), top + 24, stroke="ink", stroke_width=2)
    picture.text(across(now), top + 33, f"Server: {'about ' * in_room}tick {now:,}", size=12, anchor="middle")
    if not time.server_tick:
        return
    past = time.interpolation_tick - 1 + time.interpolation_tick_fraction
    marks = [
        (past, "Others, interpolated" if in_room else "Bot, interpolated", -1),
        (time.server_tick, "You, predicted", 1),
    ]
    if not client.prediction:
        marks = [
            (past, "All, interpolated" if in_room else "Both, interpolated", -1),
            (time.server_tick, "Your command", 1),
        ]
    for tick, words, side in marks:
        x = across(tick)
        picture.polygon([(x - 5, top - 8), (x + 5, top - 8), (x, top)], fill="ink")
        label_x = picture.width / 2 + side * max(82, min(side * (x - picture.width / 2), picture.width / 2 - 84))
        picture.text(label_x, 7, f"{words}: {round(tick - now):+}".replace("-", "−"), size=12, anchor="middle")
