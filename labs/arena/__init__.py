"""A whole networked game: a server, your client and a bot's, joined by a model of a link."""

import math
from typing import ClassVar

from labkit import Button, Checkbox, Lab, Picture, Pointer, Readout, Slider, Tabs
from minidots.netcode import LinkSettings

from .client import NOTICE_SECONDS, CameraSystem, WatchSystem
from .game import Game, is_playing
from .level import DEPTH, WIDTH
from .overlays import BAR, draw_banner, draw_inventory, draw_scoreboard, draw_timeline, match_of, scores, verdict
from .protocol import BOT, LOBBY, NAMES, PLAYER_RADIUS, RESULTS, TICK_RATE, YOU
from .scene import WHOLE_LEVEL, Figure, Scene, Sight, draw_figure, figures

TITLES = ("Client 1: you", "Server", "Client 2: the bot")
METRES_IN_VIEW = 11


class Arena(Lab):
    """How can a game answer at once when its server is far away?

    Race a bot for a minute's loot, in three worlds at once. Make the link worse, then switch prediction off.
    """

    view = Tabs({"you": "Your client", "others": "Server and bot"}, only_narrow=True)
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
    frame = Readout("Frame")

    game: Game

    def setup(self) -> None:
        if hasattr(self, "game"):
            for world in self.game.worlds.worlds:
                world.dispose()
        self.game = Game(self._link())
        self.game.set_prediction(self.prediction)
        self.scenes = [Scene(world) for world in (*self.game.clients, self.game.server)]
        self.finger: tuple[float, float] | None = None  # In metres from the middle of your view.
        self.frame = 0

    def _link(self) -> LinkSettings:
        return LinkSettings(latency_ms=self.latency, jitter_ms=self.jitter, loss=self.loss / 100)

    def on_prediction(self) -> None:
        self.game.set_prediction(self.prediction)

    def on_leave(self) -> None:
        self.game.present[YOU] = False

    def on_rejoin(self) -> None:
        self.game.present[YOU] = True

    def on_key(self, key: str) -> None:
        if key == "space":
            controller, match = self.game.controllers[YOU], match_of(self.game.clients[YOU])
            controller.ready, controller.dash = bool(match and match[0] == LOBBY), True

    def on_pointer(self, pointer: Pointer) -> None:
        camera = self.game.clients[YOU].get_system(CameraSystem).camera
        self.finger = None if pointer.kind == "up" else (pointer.x - camera.x, pointer.y - camera.z)

    def step(self, dt: float) -> None:
        game = self.game
        game.network.settings, game.present[BOT] = self._link(), self.bot
        game.controllers[YOU].x, game.controllers[YOU].z = self._direction()
        game.update(dt)
        self.frame += 1

    def _direction(self) -> tuple[float, float]:
        """The keys, or else towards a finger on your view."""
        held, client = self.held, self.game.clients[YOU]
        x, z = float(("right" in held) - ("left" in held)), float(("up" in held) - ("down" in held))
        if self.finger and not (x or z):
            camera = client.get_system(CameraSystem).camera
            for figure in figures(client):
                if figure.seat == YOU:
                    x, z = camera.x + self.finger[0] - figure.x, camera.z + self.finger[1] - figure.z
        size = max(1.0, math.hypot(x, z))
        return x / size, z / size

    def draw(self, picture: Picture) -> None:
        game, client = self.game, self.game.clients[YOU]
        delays, playing = client.get_system(WatchSystem).delays, is_playing(client)
        self.input_delay_ms = round(sum(delays) / len(delays), 1) if delays else None
        self.replayed_ticks = client.statistics.replayed_ticks
        self.bytes_per_second = client.statistics.bytes_per_second

        truth = figures(game.server)
        if not picture.narrow:
            weights, names = (1.7, 1.15, 1), ("you", "", "")
            yours, server, bots = picture.panels(
                TITLES, height=330, weights=weights, names=names, fill="panel", min_width=0
            )
            self._draw_client(yours, YOU, truth)
            self._draw_others(server, bots, truth)
        elif self.view == "you":
            self._draw_client(picture.area(290, name="you", fill="panel"), YOU, truth)
        else:
            server, bots = picture.panels(TITLES[1:], height=266, fill="panel", min_width=0)
            self._draw_others(server, bots, truth)
        reach = round((self.latency / 2 + self.jitter) * TICK_RATE / 1000) + 12
        draw_timeline(picture.area(66), game.server, client, reach)
        picture.describe(self._describe(playing))

    def _draw_others(self, server: Picture, bots: Picture, truth: list[Figure]) -> None:
        self._draw_server(server, truth)
        self._draw_client(bots, BOT, truth)

    def _draw_server(self, view: Picture, truth: list[Figure]) -> None:
        scale = min(view.width / WIDTH, (view.height - BAR) / DEPTH)
        view.camera(0, BAR / 2 / scale, view.width / scale, y_up=True)
        self.scenes[-1].draw(view, WHOLE_LEVEL, False)
        for figure in truth:
            draw_figure(view, figure, False)
        view.reset_camera()
        draw_scoreboard(view, self.game.server)

    def _draw_client(self, view: Picture, seat: int, truth: list[Figure]) -> None:
        client, scene = self.game.clients[seat], self.scenes[seat]
        camera, watch = client.get_system(CameraSystem).camera, client.get_system(WatchSystem)
        scale = max(max(view.width, view.height - 2 * BAR) / METRES_IN_VIEW, 19)
        view.camera(camera.x, camera.z, view.width / scale, y_up=True)
        scene.draw(view, Sight(camera.x, camera.z, view.width / scale / 2, (view.height / 2 - BAR) / scale), True)
        shown = figures(client)
        # The rings are the one thing here that this client cannot know.
        for figure in truth if shown else ():
            view.circle(figure.x, figure.z, PLAYER_RADIUS + 0.08, stroke="ink", dashed=True, stroke_width=1.5)
        view.rects(
            [(x - 0.08, z - 0.08, 0.16, 0.16) for x, z in watch.trail], fill="red", stroke="paper", stroke_width=0.6
        )
        for figure in sorted(shown, key=lambda figure: -figure.z):
            draw_figure(view, figure, True)
        for notice in watch.notices:
            (x, z), age = notice.place, (client.elapsed_time - notice.since) / NOTICE_SECONDS
            z, colour, size = (z - 0.9, "bad", 12) if notice.is_correction else (z + 1.7 + age, "good", 16)
            view.text(x, z, notice.words, colour=colour, size=size, anchor="middle", bold=True, halo=True)
        view.reset_camera()
        draw_scoreboard(view, client)
        draw_inventory(view, client)
        draw_banner(view, client, self.game.present[seat])
        for figure in shown:
            if figure.seat == seat:
                view.describe(f"{NAMES[seat]} at x = {figure.x:.1f}, z = {figure.z:.1f} metres from the middle.")

    def _describe(self, playing: bool) -> str:
        match, points = match_of(self.game.server), scores(self.game.server)
        if not self.game.present[YOU]:
            return "You have left. The server destroys your player with its connection, and your client has no ghosts."
        if not playing:
            return "Your client is shaking hands with the server and asking for a player."
        if match and match[0] == RESULTS:
            return f"{verdict(points)}, with {max(points.values(), default=0)} points."
        if self.prediction:
            return (
                "Dashed rings show where the server has each player now. You run ahead of yours, over red ticks "
                "that are replayed after every snapshot, and you see the bot behind its own."
            )
        return "Prediction is off, so you trail your own ring: a key goes to the server and back before you move."
