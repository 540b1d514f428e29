"""A client's view and the server's, each put together from a scene and its overlays."""

from collections.abc import Sequence

from labkit import Picture
from minidots.netcode import ClientWorld

from .client import NOTICE_SECONDS, CameraSystem, WatchSystem
from .level import DEPTH, WIDTH
from .overlays import BAR, draw_banner, draw_inventory, draw_scoreboard
from .protocol import PLAYER_RADIUS
from .scene import WHOLE_LEVEL, Scene, Sight, draw_figure
from .state import Figure, State, own_seat

METRES_IN_VIEW = 11


def draw_server(view: Picture, scene: Scene, state: State, *, in_room: bool = False) -> None:
    scale = min(view.width / WIDTH, (view.height - BAR) / DEPTH)
    view.camera(0, BAR / 2 / scale, view.width / scale, y_up=True)
    scene.draw(view, state, WHOLE_LEVEL, False)
    for figure in state.figures:
        # There is room for three letters over each head.
        draw_figure(view, figure._replace(name=figure.name.replace("Player ", "P")[:3]), False)
    view.reset_camera()
    draw_scoreboard(view, state, [] if in_room else None)


def draw_client(
    view: Picture,
    scene: Scene,
    client: ClientWorld,
    state: State,
    truth: Sequence[Figure],
    *,
    present: bool,
    in_room: bool = False,
) -> None:
    camera, watch, seat = client.get_system(CameraSystem).camera, client.get_system(WatchSystem), own_seat(client)
    scale = max(max(view.width, view.height - 2 * BAR) / METRES_IN_VIEW, 19)
    view.camera(camera.x, camera.z, view.width / scale, y_up=True)
    scene.draw(view, state, Sight(camera.x, camera.z, view.width / scale / 2, (view.height / 2 - BAR) / scale), True)
    # The rings are the one thing here that this client cannot know.
    for figure in truth if state.figures else ():
        view.circle(figure.x, figure.z, PLAYER_RADIUS + 0.08, stroke="ink", dashed=True, stroke_width=1.5)
    view.rects([(x - 0.08, z - 0.08, 0.16, 0.16) for x, z in watch.trail], fill="red", stroke="paper", stroke_width=0.6)
    for figure in sorted(state.figures, key=lambda figure: -figure.z):
        draw_figure(view, figure._replace(name="You") if in_room and figure.seat == seat else figure, True)
    for notice in watch.notices:
        (x, z), age = notice.place, (client.elapsed_time - notice.since) / NOTICE_SECONDS
        z, colour, size = (z - 0.9, "bad", 12) if notice.is_correction else (z + 1.7 + age, "good", 16)
        view.text(x, z, notice.words, colour=colour, size=size, anchor="middle", bold=True, halo=True)
    view.reset_camera()

    own = [figure for figure in state.figures if figure.seat == seat]
    others = [figure for figure in state.ranking if figure.seat != seat]
    if in_room:
        own = [figure._replace(name="You") for figure in own]
    draw_scoreboard(view, state, own + others[:1] if in_room else None)
    draw_inventory(view, client)
    draw_banner(view, state, present, in_room)
    for figure in own + others if in_room else own:
        view.describe(f"{figure.name} at x = {figure.x:.1f}, z = {figure.z:.1f} metres from the middle.")
