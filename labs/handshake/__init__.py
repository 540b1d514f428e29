"""Steps the packets that take a client from nothing to a player of its own."""

from labkit import Button, Checkbox, Lab, Picture, Readout, Tabs
from labkit.views import note
from minidots.netcode import (
    ClientServerBootstrap,
    ConnectionState,
    DisconnectReason,
    Flight,
    GhostInstance,
    LinkSettings,
    NetCodeConfig,
    ReceiveRpcCommandRequest,
)

from .game import AdmitSystem, AskToPlaySystem, protocol
from .views import LINK_HEIGHT, ROWS, draw_link, draw_world, packet_name

FRAME = 0.1  # Seconds of game time. A packet takes one frame to cross.
SECONDS_SHOWN = 0.5  # Real time for each frame.
LAST_FRAME = 200
CONFIG = NetCodeConfig(simulation_tick_rate=10, disconnect_timeout_ms=750)

STATES = {
    ("Client", ConnectionState.CONNECTING): "The client asks to connect.",
    ("Server", ConnectionState.HANDSHAKE): "The server makes an entity for the connection, and accepts.",
    ("Client", ConnectionState.HANDSHAKE): "The client sends its protocol version.",
    ("Server", ConnectionState.CONNECTED): "The versions match, so the server gives the client a network ID.",
    ("Client", ConnectionState.CONNECTED): "The client is connected. It tags its end and asks to go in game.",
}
REASONS = {
    DisconnectReason.CONNECTION_CLOSE: "closes its connection",
    DisconnectReason.CLOSED_BY_REMOTE: "hears the goodbye, and destroys the connection with all that is linked to it",
    DisconnectReason.BAD_PROTOCOL_VERSION: "ends the connection, because the protocol versions differ",
}


class Handshake(Lab):
    """What does it take to join a game?

    Step the packets between a client world and a server world, then leave out a line of the server's code.
    """

    view = Tabs({"packets": "The packets", "worlds": "The two worlds"}, only_narrow=True)
    tag_connection = Checkbox(True, label="Tag the connection", group="The server's code")
    link_player = Checkbox(True, label="Link the player", group="The server's code")
    destroy_request = Checkbox(True, label="Destroy the request", group="The server's code")
    old_client = Checkbox(False, label="Outdated client", group="The client and the network")
    cut = Checkbox(False, label="Cut the cable", group="The client and the network")
    leave = Button("Leave")
    restart = Button("Start again")

    frame = Readout("Frame")
    players = Readout("Players on the server")
    ghosts = Readout("Ghosts on the client")
    requests = Readout("Requests alive")

    resting = False  # Whether the lab paused itself, in which case a change sets it going again.

    def setup(self) -> None:
        self.console: list[str] = []
        systems = [AskToPlaySystem, AdmitSystem]
        self.game = ClientServerBootstrap(protocol(2), systems, clients=0, config=CONFIG, log=self.console.append)
        self.client = self.game.add_client(protocol=protocol(1 if self.old_client else 2))
        admit = self.game.server.get_system(AdmitSystem)
        admit.tag_connection, admit.link_player = self.tag_connection, self.link_player
        admit.destroy_request = self.destroy_request
        self.sent: list[list[Flight]] = []
        self.story = "The client has an entity for its connection. The server knows nothing of it yet."
        self.waited = 0.0
        self.play(ROWS if self.destroy_request else ROWS + 1)  # The warning comes in frame 9.

    def play(self, frames: int) -> None:
        self.rest_at = len(self.sent) + frames
        if self.resting:
            self.paused = self.resting = False

    def on_cut(self) -> None:
        self.play(9)

    def on_leave(self) -> None:
        self.client.driver.disconnect()
        self.advance()
        self.play(1)

    def step(self, dt: float) -> None:
        self.waited += dt
        if self.paused or self.waited >= SECONDS_SHOWN:
            self.waited = 0.0
            self.advance()
            if not self.paused and len(self.sent) in (self.rest_at, LAST_FRAME):
                self.paused = self.resting = True

    def advance(self) -> None:
        if len(self.sent) == LAST_FRAME:
            self.story = f"The lab stops at frame {LAST_FRAME}. Start again for another run."
            return
        game, network = self.game, self.game.network
        before = self.counts()
        network.settings = LinkSettings(latency_ms=2000 * FRAME, loss=float(self.cut))
        game.update(FRAME)
        self.sent.append(list(network.history))
        network.history.clear()
        self.story = self.narrate(*before)

    def counts(self) -> tuple[int, int]:
        return len(self.game.server.query(GhostInstance)), len(self.client.query(GhostInstance))

    def narrate(self, players_before: int, ghosts_before: int) -> str:
        for world, side in ((self.game.server, "Server"), (self.client, "Client")):
            for event in world.driver.connection_events[-1:]:
                if event.reason is None:
                    return STATES[side, event.state]
                return (
                    f"The {side.lower()} {REASONS.get(event.reason, 'has heard nothing for too long, and gives up')}."
                )
        players, ghosts = self.counts()
        if players > players_before:
            if players_before:
                return f"The request is still there, so the server handles it again. That makes {players} players."
            return "The request has become an entity on the server, which spawns a player for it."
        if ghosts > ghosts_before:
            return "A snapshot names a ghost that the client does not know, so the client spawns it."
        if self.cut:
            return "Every packet is lost, and neither end can tell."
        if players and not self.client.network_id:
            return "The client has gone, but its player remains: nothing linked it to the connection."
        if players and not ghosts:
            return "The player exists, but the server's end of the connection is not in game, so no snapshot leaves."
        if ghosts:
            return "In game: snapshots flow one way, and commands that acknowledge them flow back."
        return "Nothing new arrives in this frame."

    def draw_worlds(self, client: Picture, server: Picture) -> None:
        draw_world(client, self.client, LINK_HEIGHT)
        draw_world(server, self.game.server, LINK_HEIGHT)

    def draw(self, picture: Picture) -> None:
        self.frame, (self.players, self.ghosts) = len(self.sent), self.counts()
        self.requests = len(self.game.server.query(ReceiveRpcCommandRequest))
        self.enable("leave", self.client.network_id > 0)
        titles, height = ["Client world", "Packets (a model link)", "Server world"], LINK_HEIGHT
        if not picture.narrow:
            weights = [1, 2 if picture.width > 700 else 1.3, 1]
            client, link, server = picture.panels(titles, height=height, weights=weights, min_width=150, fill="panel")
            draw_link(link, self.sent)
            self.draw_worlds(client, server)
        elif self.view == "packets":
            draw_link(picture.area(height, title=titles[1], fill="panel"), self.sent)
        else:
            self.draw_worlds(*picture.panels(titles[::2], height=height, min_width=150, fill="panel"))
        message = f"Console: {self.console[-1]}" if self.console else "Console: no warnings."
        picture.add(
            note(
                message,
                colour="warning" if self.console else "line",
                lines=4 if picture.narrow else 2 if picture.width > 700 else 3,
            )
        )
        packets = ", ".join(map(packet_name, self.sent[-1])) if self.sent else ""
        self.say(self.story)
        picture.describe(f"Frame {self.frame}. {self.story} Packets sent in this frame: {packets or 'none'}.")
