"""Entity command buffers: structural changes recorded now and made later."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from minidots._entities.changes import Target
from minidots._entities.command_stream import LAST, Command, CommandStream
from minidots._entities.entity_manager import EntityManager, parse_components, require_values
from minidots._entities.playback import Playback
from minidots._errors import EngineError, SafetyError, call_site, message
from minidots._queries.buffer import DynamicBuffer, loose_buffer
from minidots._queries.context import store_of
from minidots._queries.lookup import require_enableable
from minidots._queries.query import EntityQuery
from minidots._safety.guard import Guard, Guarded, undeclared_error
from minidots._safety.handle import Running
from minidots._types.components import component_type, type_and_value
from minidots._types.entity import Entity, EntityArray, as_batch


class _Recorder(Guarded):
    is_temp = False  # C# names an allocator, and no job may be given a buffer from Allocator.Temp.

    def __init__(self) -> None:
        self._stream = CommandStream()
        self._guard = Guard("EntityCommandBuffer")
        self._in_job = False
        self._site = call_site()

    def _twin(self, cls: type[Any], in_job: bool) -> Any:
        twin = object.__new__(cls)
        vars(twin).update(vars(self), _in_job=in_job)
        return twin

    def _for_job(self, writes: bool) -> Any:
        return self._twin(type(self), True)

    def _record(self, sort_key: int, action: str, target: Any, arguments: tuple[Any, ...]) -> Any:
        if not self._in_job and (self._guard.jobs or self._guard.gone or Running.job):
            if Running.job:
                raise undeclared_error("a command buffer")
            self._guard.check(True, "record into")
        if not isinstance(sort_key, int | np.integer):
            raise TypeError(
                f"A parallel writer's first argument is the sort key, but got {sort_key!r}. "
                "Give the job a ChunkIndexInQuery parameter, and pass that."
            )
        if action != "create" and not isinstance(target, Entity):
            if action in ("instantiate", "append_to_buffer", "set_buffer"):
                raise TypeError(f"{action} takes one entity, but got {target!r}.")
            target = target if isinstance(target, EntityQuery) else as_batch(target)
        if not -(2**63) <= sort_key < 2**63:
            raise OverflowError(f"A sort key has at most 64 bits, but got {sort_key}.")
        return self._stream.add(sort_key, action, target, checked(action, arguments))

    def _set_buffer(self, sort_key: int, entity: Entity, element: type) -> DynamicBuffer[Any]:
        if component_type(element).kind != "buffer":
            raise EngineError(f"set_buffer needs the type of a buffer's element, but got {element.__name__}.")
        contents = loose_buffer(component_type(element))
        self._record(sort_key, "set_buffer", entity, (element, contents))
        return contents


def checked(action: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """Finds mistakes while the line that made them is running, and copies values out of references."""
    if action in ("create", "add", "set"):
        values = parse_components(arguments)
        if action == "set":
            require_values(values)
        return tuple([kind.cls if value is None else value for kind, value in values.items()])
    if action == "append_to_buffer":
        component, element = type_and_value(arguments[0])
        if component.kind != "buffer" or element is None:
            raise EngineError(f"append_to_buffer needs an element of a buffer, but got {arguments[0]!r}.")
        return (element,)
    if action == "set_component_enabled":
        require_enableable(component_type(arguments[0]))
    elif action == "remove":
        for kind in arguments:
            component_type(kind)
    return (*arguments[:-1], bool(arguments[-1])) if action.endswith("enabled") else arguments


class EntityCommandBuffer(_Recorder):
    """Records the world's methods of the same names. A query is evaluated at playback, not when it is recorded."""

    def create(self, *components: object) -> Entity:
        """Returns a placeholder, which this buffer's later commands may use, inside component values too."""
        return self._record(LAST, "create", None, components)  # type: ignore[no-any-return]

    def instantiate(self, prefab: Entity) -> Entity:
        return self._record(LAST, "instantiate", prefab, ())  # type: ignore[no-any-return]

    def destroy(self, target: Target) -> None:
        self._record(LAST, "destroy", target, ())

    def add(self, target: Target, *components: object) -> None:
        self._record(LAST, "add", target, components)

    def remove(self, target: Target, *kinds: type) -> None:
        self._record(LAST, "remove", target, kinds)

    def set(self, target: Target, *components: object) -> None:
        self._record(LAST, "set", target, components)

    def append_to_buffer(self, entity: Entity, element: object) -> None:
        self._record(LAST, "append_to_buffer", entity, (element,))

    def set_buffer(self, entity: Entity, element: type) -> DynamicBuffer[Any]:
        """Returns an empty buffer. Whatever it holds at playback replaces the elements of the entity's."""
        return self._set_buffer(LAST, entity, element)

    def set_component_enabled(self, target: Target, kind: type, enabled: bool) -> None:
        self._record(LAST, "set_component_enabled", target, (kind, enabled))

    def set_enabled(self, target: Target, enabled: bool) -> None:
        self._record(LAST, "set_enabled", target, (enabled,))

    def as_parallel_writer(self) -> "ParallelWriter":
        return self._twin(ParallelWriter, self._in_job)  # type: ignore[no-any-return]

    @property
    def commands(self) -> list[Command]:
        """What has been recorded, in the order of recording."""
        self._guard.check(False)
        return [self._stream.command(place) for place in range(len(self._stream))]

    def playback(self, world: EntityManager) -> None:
        """Makes the changes, in the order of their sort keys. A buffer plays back once."""
        if playback := self._begin(world):
            playback.run()
            self._stream.recycle()

    def playback_steps(self, world: EntityManager) -> Iterator[Command]:
        """Plays back one command at each step, and gives it with real entities in place of placeholders."""
        if playback := self._begin(world):
            yield from playback.steps(0, len(self._stream))
            playback.finish()

    def _begin(self, world: EntityManager) -> Playback | None:
        """Makes the checks and the sync point. An empty buffer has no playback."""
        if not isinstance(world, EntityManager):
            raise TypeError(f"A command buffer plays back into a world, such as state.world, but got {world!r}.")
        if Running.job:
            raise Running.refuse("play back a command buffer", message("remedy_play_later"))
        store = store_of(world)
        if store.iterating:
            raise SafetyError(message("playback_while_iterating"))
        self._guard.check(True, "play back")
        self._guard.gone = message("gone_played_back")
        if not self._stream:
            return None
        store.begin_playback()
        return Playback(self._stream, world, self._site)


class ParallelWriter(_Recorder):
    """A command buffer as a parallel job uses it. Playback follows the sort keys, whichever thread came first."""

    _adds_only = True

    def create(self, sort_key: int, *components: object) -> Entity:
        return self._record(sort_key, "create", None, components)  # type: ignore[no-any-return]

    def instantiate(self, sort_key: int, prefab: Entity) -> Entity:
        return self._record(sort_key, "instantiate", prefab, ())  # type: ignore[no-any-return]

    def destroy(self, sort_key: int, entity: Entity | EntityArray) -> None:
        self._record(sort_key, "destroy", entity, ())

    def add(self, sort_key: int, entity: Entity | EntityArray, *components: object) -> None:
        self._record(sort_key, "add", entity, components)

    def remove(self, sort_key: int, entity: Entity | EntityArray, *kinds: type) -> None:
        self._record(sort_key, "remove", entity, kinds)

    def set(self, sort_key: int, entity: Entity, *components: object) -> None:
        self._record(sort_key, "set", entity, components)

    def append_to_buffer(self, sort_key: int, entity: Entity, element: object) -> None:
        self._record(sort_key, "append_to_buffer", entity, (element,))

    def set_buffer(self, sort_key: int, entity: Entity, element: type) -> DynamicBuffer[Any]:
        return self._set_buffer(sort_key, entity, element)

    def set_component_enabled(self, sort_key: int, entity: Entity, kind: type, enabled: bool) -> None:
        self._record(sort_key, "set_component_enabled", entity, (kind, enabled))

    def set_enabled(self, sort_key: int, entity: Entity, enabled: bool) -> None:
        self._record(sort_key, "set_enabled", entity, (enabled,))


def stream_of(commands: EntityCommandBuffer | ParallelWriter) -> CommandStream:
    return commands._stream
