"""A whole networked game. Alone: a server, your client and a bot's, over a model of a link. In a room: a real one."""

import math
import sys
from typing import ClassVar

from labkit import Button, Checkbox, Picture, Pointer, Readout, Slider, Tabs
from labkit.rooms import RoomLab, RoomServer
from minidots.netcode import ClientWorld, LinkSettings, NetworkTime, Transport

from .client import CameraSystem, Controller, WatchSystem
from .game import Game, compile_jobs, is_playing
from .overlays import draw_roll, draw_timeline, verdict
from .protocol import BOT, LOBBY, RESULTS, TICK_RATE, YOU, Match
from .room import Guest, Server
from .scene import Scene
from .state import State, figures, own_seat
from .views import draw_client, draw_server

TITLES = ("Client 1: you", "Server", "Client 2: the bot")
_SHAKING_HANDS = "Your client is shaking hands with the server and asking for a player."


class Arena(RoomLab):
    """How can a game answer at once when its server is far away?

    Race a bot for a minute's loot, in three worlds at once. Make the link worse, then switch prediction off.
    """

    view = Tabs({"you": "Your client", "others": "Server and others"}, only_narrow=True)
    keys: ClassVar = {"left": "Left", "up": "Up", "down": "Down", "right": "Right", "space": "Start or dash"}

    latency = Slider(0, 500, default=200, unit="ms", label="Round trip", group="The link (a model)", restarts=False)
    jitter = Slider(0, 100, default=0, unit="ms", group="The link (a model)", restarts=False)
    loss = Slider(0, 50, default=0, unit="%", label="Packet loss", group="The link (a model)", restarts=False)
    prediction = Checkbox(True)
    bot = Checkbox(True, label="The bot is connected", restarts=False)
    leave = Button("Leave")
    rejoin = Button("Rejoin")
    reset = Button("Start again")

    input_delay_ms = Readout("Input delay", unit="ms", digits=0)
    replayed_ticks = Readout("Ticks replayed")
    bytes_per_second = Readout("Bytes per second", digits=0)
    round_trip_ms = Readout("Round trip", unit="ms", digits=0)
    corrections = Readout("Corrections")
    frame = Readout("Frame")

    game: Game  # While you play alone.
    guest: Guest | None = None  # While you are in a room.
    client: ClientWorld  # Yours, either way.

    @staticmethod
    def serve(transport: Transport) -> RoomServer:
        return Server(transport)

    def setup(self) -> None:
        if sys.platform == "emscripten":
            # The page still says that the lab is starting, so play never freezes. A first frame needs no jobs.
            compile_jobs()
        if hasattr(self, "client"):
            for world in [self.client] if self.guest else self.game.worlds.worlds:
                world.dispose()
        if self.seat:
            self.guest = Guest(self.seat)
            self.client = self.guest.client
        else:
            self.guest, self.game = None, Game(self._link())
            self.client = self.game.clients[YOU]
        for name in ("bot", "leave", "rejoin", "reset"):
            self.enable(name, not self.guest)
        self.on_prediction()
        self.controller, self.scene = self.client.get_singleton(Controller), Scene(self.client)
        self.finger: tuple[float, float] | None = None  # In metres from the middle of your view.
        self.frame = 0

    def _link(self) -> LinkSettings:
        return LinkSettings(latency_ms=self.latency, jitter_ms=self.jitter, loss=self.loss / 100)

    def on_prediction(self) -> None:
        for client in [self.client] if self.guest else self.game.clients:
            client.prediction = self.prediction
            client.get_system(WatchSystem).delays.clear()

    def on_leave(self) -> None:
        self.game.present[YOU] = False

    def on_rejoin(self) -> None:
        self.game.present[YOU] = True

    def on_key(self, key: str) -> None:
        if key == "space":
            in_lobby = any(match.phase == LOBBY for match in self.client.query(Match))
            self.controller.ready, self.controller.dash = in_lobby, True

    def on_pointer(self, pointer: Pointer) -> None:
        camera = self.client.get_system(CameraSystem).camera
        self.finger = None if pointer.kind == "up" else (pointer.x - camera.x, pointer.y - camera.z)

    def step(self, dt: float) -> None:
        self.controller.x, self.controller.z = self._direction()
        if self.guest:
            self.guest.update(dt, self._link())
        else:
            self.game.network.settings, self.game.present[BOT] = self._link(), self.bot
            self.game.update(dt)
        self.frame += 1

    def _direction(self) -> tuple[float, float]:
        """The keys, or else towards a finger on your view."""
        held, client = self.held, self.client
        x, z = float(("right" in held) - ("left" in held)), float(("up" in held) - ("down" in held))
        if self.finger and not (x or z):
            camera, seat = client.get_system(CameraSystem).camera, own_seat(client)
            for figure in figures(client):
                if figure.seat == seat:
                    x, z = camera.x + self.finger[0] - figure.x, camera.z + self.finger[1] - figure.z
        size = max(1.0, math.hypot(x, z))
        return x / size, z / size

    def draw(self, picture: Picture) -> None:
        delays, statistics = self.client.get_system(WatchSystem).delays, self.client.statistics
        self.input_delay_ms = round(sum(delays) / len(delays), 1) if delays else None
        self.replayed_ticks, self.corrections = statistics.replayed_ticks, statistics.corrections
        self.bytes_per_second = statistics.bytes_per_second
        self.round_trip_ms = round(statistics.rtt_ms, 1) if is_playing(self.client) else None
        if self.guest:
            self._draw_room(picture, self.guest)
        else:
            self._draw_alone(picture)

    def _draw_alone(self, picture: Picture) -> None:
        truth = State.of(self.game.server)
        views: list[Picture | None]
        if not picture.narrow:
            weights, names = (1.7, 1.15, 1), ("you", "", "")
            views = [*picture.panels(TITLES, height=320, weights=weights, names=names, fill="panel", min_width=0)]
        elif self.view == "you":
            views = [picture.area(290, name="you", fill="panel"), None, None]
        else:
            views = [None, *picture.panels(TITLES[1:], height=266, fill="panel", min_width=0)]
        for view, seat in zip(views, (YOU, None, BOT), strict=True):
            if view and seat is not None:
                client, present = self.game.clients[seat], self.game.present[seat]
                draw_client(view, self.scene, client, State.of(client), truth.figures, present=present)
            elif view:
                draw_server(view, self.scene, truth)
        reach = round((self.latency / 2 + self.jitter) * TICK_RATE / 1000) + 12
        draw_timeline(picture.area(66), truth.tick, self.client, reach)
        picture.describe(self._describe_alone(truth))

    def _draw_room(self, picture: Picture, guest: Guest) -> None:
        client, seat, state = self.client, guest.seat, State.of(self.client)
        truth = State.from_json(seat.overview) if seat.overview else None
        weights = {"Your client": 2.0, **({"Server": 1.25} if truth else {}), "Players": 1.0}
        if picture.narrow and self.view == "you":
            views = {"Your client": picture.area(290, name="you", fill="panel")}
        else:
            titles = [*weights][picture.narrow :]
            panels = picture.panels(
                titles,
                height=266 if picture.narrow else 320,
                weights=[weights[title] for title in titles],
                names=["you" if title == "Your client" else "" for title in titles],
                fill="panel",
                min_width=0,
            )
            views = dict(zip(titles, panels, strict=True))
        if view := views.get("Your client"):
            rings = truth.figures if truth else ()
            draw_client(view, self.scene, client, state, rings, present=seat.line > 0, in_room=True)
        if truth and (view := views.get("Server")):
            draw_server(view, self.scene, truth, in_room=True)
        if view := views.get("Players"):
            draw_roll(view, state, own_seat(client))
        # A client cannot see the server's clock. It aims to be half a round trip and the slack ahead of it.
        half_trip = round(client.statistics.rtt_ms / 2 * TICK_RATE / 1000)
        now = client.get_singleton(NetworkTime).server_tick - half_trip - client.config.target_command_slack
        draw_timeline(picture.area(66), max(0, now), client, (half_trip // 4 + 4) * 4, in_room=True)
        picture.describe(self._describe_room(guest, state))

    def _describe_alone(self, truth: State) -> str:
        if not self.game.present[YOU]:
            return "You have left. The server destroys your player with its connection, and your client has no ghosts."
        if not is_playing(self.client):
            return _SHAKING_HANDS
        if truth.phase == RESULTS:
            return f"{verdict(truth, False)}, with {truth.ranking[0].points if truth.figures else 0} points."
        if self.prediction:
            return (
                "Dashed rings show where the server has each player now. You run ahead of yours, over red ticks "
                "that are replayed after every snapshot, and you see the bot behind its own."
            )
        return "Prediction is off, so you trail your own ring: a key goes to the server and back before you move."

    def _describe_room(self, guest: Guest, state: State) -> str:
        if guest.is_outdated:
            return "This room runs another version of the lab than this page. Reload the page, or host a new room."
        if not guest.seat.line:
            return "Your client has no connection to the server, and so no ghosts."
        if not is_playing(self.client):
            return _SHAKING_HANDS
        if state.phase == RESULTS:
            return f"{verdict(state, True)}, with {state.ranking[0].points} points."
        added = (
            f"The model adds {self.latency} ms to your real round trip." if self.latency else "Your link is all real."
        )
        if self.prediction:
            return f"{added} You run ahead of the server, and see the other players as they were a moment ago."
        return f"{added} Prediction is off, so a key goes to the server and back before you move."
