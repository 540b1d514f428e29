"""Entity command buffers: structural changes recorded now and made later."""

import itertools
from collections.abc import Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from minidots._entities.changes import Target
from minidots._entities.entity_manager import EntityManager, parse_components, require_values
from minidots._errors import EngineError, SafetyError, StaleEntityError, call_site, message, message_of
from minidots._queries.context import store_of
from minidots._queries.lookup import require_enableable
from minidots._queries.query import EntityQuery
from minidots._safety.guard import Guard, undeclared_error
from minidots._safety.handle import Running
from minidots._types.components import component_type, type_and_value
from minidots._types.entity import Entity, EntityArray, as_batch, entity_at
from minidots._types.structs import Struct

_LAST = 2**31 - 1  # The sort key of whatever is recorded without one.
_buffer_numbers = itertools.count(1)


class Command(NamedTuple):
    """`target` is None for `create`. `result` is the placeholder that `create` or `instantiate` returned."""

    sort_key: int
    action: str
    target: Any
    arguments: tuple[Any, ...]
    result: Entity | None = None

    def __str__(self) -> str:
        shown = [getattr(item, "__name__", None) or repr(item) for item in self.arguments]
        listed = ", ".join(shown if self.target is None else [repr(self.target), *shown])
        return f"{self.action}({listed})" + (f" → {self.result}" if self.result else "")


class _Recorder:
    def __init__(self) -> None:
        self._commands: list[Command] = []
        self._guard = Guard("EntityCommandBuffer")
        self._number = next(_buffer_numbers)
        self._placeholders = itertools.count(-1, -1)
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
            if action in ("instantiate", "append_to_buffer"):
                raise TypeError(f"{action} takes one entity, but got {target!r}.")
            target = target if isinstance(target, EntityQuery) else as_batch(target)
        result = entity_at(next(self._placeholders), self._number) if action in ("create", "instantiate") else None
        self._commands.append(Command(sort_key, action, target, _checked(action, arguments), result))
        return result


def _checked(action: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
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
    elif action == "set_component_enabled":
        require_enableable(component_type(arguments[0]))
    elif action == "remove":
        for kind in arguments:
            component_type(kind)
    return arguments


class EntityCommandBuffer(_Recorder):
    """Records the world's methods of the same names. A query is evaluated at playback, not when it is recorded."""

    def create(self, *components: object) -> Entity:
        """Returns a placeholder, which this buffer's later commands may use, inside component values too."""
        return self._record(_LAST, "create", None, components)  # type: ignore[no-any-return]

    def instantiate(self, prefab: Entity) -> Entity:
        return self._record(_LAST, "instantiate", prefab, ())  # type: ignore[no-any-return]

    def destroy(self, target: Target) -> None:
        self._record(_LAST, "destroy", target, ())

    def add(self, target: Target, *components: object) -> None:
        self._record(_LAST, "add", target, components)

    def remove(self, target: Target, *kinds: type) -> None:
        self._record(_LAST, "remove", target, kinds)

    def set(self, target: Target, *components: object) -> None:
        self._record(_LAST, "set", target, components)

    def append_to_buffer(self, entity: Entity, element: object) -> None:
        self._record(_LAST, "append_to_buffer", entity, (element,))

    def set_component_enabled(self, target: Target, kind: type, enabled: bool) -> None:
        self._record(_LAST, "set_component_enabled", target, (kind, enabled))

    def set_enabled(self, target: Target, enabled: bool) -> None:
        self._record(_LAST, "set_enabled", target, (enabled,))

    def as_parallel_writer(self) -> "ParallelWriter":
        return self._twin(ParallelWriter, self._in_job)  # type: ignore[no-any-return]

    @property
    def commands(self) -> list[Command]:
        """What has been recorded, in the order of recording."""
        self._guard.check(False)
        return list(self._commands)

    def playback(self, world: EntityManager) -> None:
        """Makes the changes, in the order of their sort keys. A buffer plays back once."""
        for _ in self.playback_steps(world):
            pass

    def playback_steps(self, world: EntityManager) -> Iterator[Command]:
        """Plays back one command at each step, and gives it with real entities in place of placeholders."""
        if not isinstance(world, EntityManager):
            raise TypeError(f"A command buffer plays back into a world, such as state.world, but got {world!r}.")
        if Running.job:
            raise Running.refuse("play back a command buffer", message("remedy_play_later"))
        store = store_of(world)
        if store.iterating:
            raise SafetyError(message("playback_while_iterating"))
        self._guard.check(True, "play back")
        self._guard.gone = message("gone_played_back")
        if self._commands:
            store.begin_playback()
        made: dict[Entity, Entity] = {}
        for command in sorted(self._commands, key=attrgetter("sort_key")):
            try:
                yield self._play(world, command, made)
            except EngineError as error:
                failure = message("playback_failed", command=command, site=self._site, reason=message_of(error))
                raise type(error)(failure) from None

    def _play(self, world: EntityManager, command: Command, made: dict[Entity, Entity]) -> Command:
        sort_key, action, target, arguments, result = command
        target = _remapped(target, made)
        arguments = tuple([_remapped(item, made) if _holds_entities(item) else item for item in arguments])
        if action in ("destroy", "remove"):
            target = _without_dead(world, target)
        if result is not None:
            made[result] = result = world.create(*arguments) if action == "create" else world.instantiate(target)
        elif action == "append_to_buffer":
            world.buffer(target, type(arguments[0])).add(arguments[0])
        else:
            getattr(world, action)(target, *arguments)
        return Command(sort_key, action, target, arguments, result)


def _without_dead(world: EntityManager, target: Any) -> Any:
    """Two systems often condemn the same entity, so destroying one that is already gone is no error."""
    if isinstance(target, Entity):
        return target if world.exists(target) else EntityArray()
    if isinstance(target, EntityArray):
        return target[store_of(world).entities.alive(target)]
    return target


def _holds_entities(argument: Any) -> bool:
    return isinstance(argument, Struct) and bool(component_type(type(argument)).entity_offsets)


def _remapped(value: Any, made: dict[Entity, Entity]) -> Any:
    if isinstance(value, Entity):
        if value.index < 0 < value.version and value not in made:
            raise StaleEntityError(message("placeholder_of_another_buffer", entity=value))
        return made.get(value, value)
    if isinstance(value, EntityArray) and (value.indices < 0).any():
        return EntityArray(_remapped(entity, made) for entity in value)
    if isinstance(value, Struct) and value._layout.offsets_of(Entity):
        return tuple.__new__(type(value), [_remapped(field, made) for field in value])
    return value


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

    def set_component_enabled(self, sort_key: int, entity: Entity, kind: type, enabled: bool) -> None:
        self._record(sort_key, "set_component_enabled", entity, (kind, enabled))

    def set_enabled(self, sort_key: int, entity: Entity, enabled: bool) -> None:
        self._record(sort_key, "set_enabled", entity, (enabled,))
