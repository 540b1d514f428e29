"""Runs a program as Unity's Play button does: its worlds with all their systems, its scenes, and then frames."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Self

from minidots import World
from minidots._world import MAXIMUM_DELTA_TIME

from ..binding.hierarchy import inherits
from ..runtime.exceptions import InvalidOperationException
from ..runtime.types import TypeInfo, function_for
from . import objects, running
from .entities.systems import is_system, system_class
from .keys import find_key
from .worlds import concrete_types, default_world, package_used, physics_for

FRAME = 1 / 60
_DEFAULT_NAME = "Default World"
_BEFORE_THE_WORLDS, _AFTER_SCENE_LOAD = (4, 2, 3, 1), 0


class Game:
    """A program in play. Making one creates its systems and loads its scenes; `step` runs one frame.

    `world` is the one that a player sees: the default world, or under netcode the first client's. What the program
    prints goes to the sinks of the `program.running(...)` around these calls.
    """

    def __init__(self, program: Any, session: running.Session | None = None) -> None:
        self.program, self.session = program, session or running.Session(program)
        self.network: Any = None  # Under netcode, it has the `servers`, the `clients` and their `link`.
        self.baking: dict[str, Any] = {}  # Each scene's `BakingWorld`, by the name of its method.
        self._fixed_time = 0.0
        self._in_scenes: set[Any] = set()  # The GameObjects that exist only to be baked.
        with self.resumed():
            self._start()

    @contextmanager
    def resumed(self) -> Iterator[None]:
        """Around any other call into the program while it plays, so that it sees this game's worlds and objects."""
        with self.program.running(), running.resumed(self.session):
            yield

    @property
    def world(self) -> World | None:
        return self.session.default_world

    @property
    def worlds(self) -> list[World]:
        return [*self._played]

    @property
    def objects(self) -> list[Any]:
        """The active GameObjects, apart from those of the scenes that were baked."""
        return [each for each in self.session.objects if each not in self._in_scenes and each.is_active_in_hierarchy]

    def _start(self) -> None:
        program, session = self.program, self.session
        self._initialise(*_BEFORE_THE_WORLDS)
        netcode = package_used(program, "netcode", "Unity.NetCode")
        if netcode:  # Its worlds have to know the ghosts, so the scenes come first.
            scenes = self._bake([netcode.GhostBaker])
            self.network = netcode.Network()
        if not self._bootstrap(netcode):
            default_world(_DEFAULT_NAME)
        self._played = [each for each in session.worlds if hasattr(each, "is_default") or each is self.world]
        scenes = scenes if netcode else self._bake([])
        for world in self._played:
            for scene in scenes:
                renamed = scene.load_into(world)
                if netcode:
                    self.network.adopt_ghosts(world, scene, renamed)
        for root in [each for each in session.objects if not each.parent]:
            objects.refresh_all(root)
        self._initialise(_AFTER_SCENE_LOAD)

    def _initialise(self, *moments: int) -> None:
        """Calls the methods marked `[RuntimeInitializeOnLoadMethod]` for each `RuntimeInitializeLoadType`."""
        methods = [each for each in self.program.compilation.methods if each.is_static and not each.parameters]
        for moment in moments:
            for method in methods:
                for use in method.attributes_named("RuntimeInitializeOnLoadMethod"):
                    if [*use.arguments, _AFTER_SCENE_LOAD][0] == moment:
                        function_for(method)()

    def _bootstrap(self, netcode: Any) -> bool:
        """Whether the worlds have been made in some other way than the default."""
        found = [
            each for each in concrete_types(self.program) if inherits(each.symbol, "Unity.Entities.ICustomBootstrap")
        ]
        if len(found) > 1:
            raise InvalidOperationException(f"Only one class may be an ICustomBootstrap, but {len(found)} are.")
        if found:
            initialize: Any = found[0].method("Initialize")
            return bool(initialize(found[0].new(), _DEFAULT_NAME))
        return bool(netcode and netcode.create_default_worlds())

    def _bake(self, bakers: list[Any]) -> list[Any]:
        """The scenes that load at once. One that an `EntitySceneReference` names waits to be streamed."""
        methods = [each for each in self.program.compilation.methods if each.attributes_named("Scene")]
        if not methods:
            return []
        subscenes = import_module(".subscenes", __package__)
        if physics := physics_for(self.program):
            bakers = [*bakers, *physics.BAKERS]
        others = set(self.session.objects)
        worlds = [subscenes.baking_world(scene, bakers) for scene in subscenes.make_scenes(methods)]
        self._in_scenes = set(self.session.objects) - others
        self.baking = {each.scene.name: each for each in worlds}
        if scenes := package_used(self.program, "scenes", "Unity.Scenes", "Unity.Entities.Serialization"):
            worlds = scenes.set_aside(worlds)
        return [subscenes.Baked(each) for each in worlds]

    def step(self, delta_time: float = FRAME, keys: Iterable[str] = ()) -> None:
        """`keys` are those that are down, named as a `KeyCode` or as a browser's `KeyboardEvent.code`."""
        session = self.session
        session.held_before = session.held
        session.held = frozenset(code for code in map(find_key, keys) if code is not None)
        session.unscaled_delta_time = delta_time
        session.delta_time = delta_time = min(delta_time, MAXIMUM_DELTA_TIME) * session.time_scale
        session.time += delta_time
        session.frame_count += 1
        session.drawn = []
        with self.resumed():
            self._update_behaviours()
            if self.network:
                self.network.advance(delta_time)
            for world in self._played:
                if world in session.worlds:
                    world.update(delta_time)
            self._send("LateUpdate")
            due = [doomed for time, doomed in session.doomed if time <= session.time]
            session.doomed = [each for each in session.doomed if each[0] > session.time]
            for doomed in due:
                objects.destroy(doomed)

    def _send(self, message: str) -> None:
        for behaviour in [*self.session.behaviours]:
            if behaviour._is_running and not behaviour._has_started:
                behaviour._has_started = True
                objects.send(behaviour, "Start")
            if behaviour._is_running and message != "Start":
                objects.send(behaviour, message)

    def _update_behaviours(self) -> None:
        session, frame = self.session, self.session.delta_time
        waiting = [*session.coroutines]  # One that starts in this frame has run its first part already.
        self._send("Start")
        session.delta_time = session.fixed_step
        while self._fixed_time <= session.time:
            self._fixed_time += session.fixed_step
            self._send("FixedUpdate")
        session.delta_time = frame
        self._send("Update")
        for behaviour, coroutine in waiting:
            coroutine.is_running &= objects.is_alive(behaviour) and behaviour._owner.is_active_in_hierarchy
            coroutine.advance()
        session.coroutines = [each for each in session.coroutines if each[1].is_running]

    def close(self) -> None:
        """Stops playing: behaviours get `OnDisable` and `OnDestroy`, and then systems get `OnDestroy`."""
        with self.resumed():
            for behaviour in [*self.session.behaviours]:
                objects.destroy(behaviour)
            while self.session.worlds:
                self.session.worlds.pop().dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self.close()


def play(program: Any, frames: int) -> None:
    with Game(program) as game:
        for _ in range(frames):
            game.step()


def for_python(info: TypeInfo, cls: Any) -> Any:
    """What `program.Name` gives. A system is an engine `System`, so that any world can add it."""
    return system_class(info.python) if is_system(info.symbol) else cls
