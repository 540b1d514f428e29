"""Playing a command buffer back, through the world's own methods.

This file defines what playback means. A long buffer is handed to `burst/_playback`, which leaves the world in exactly
the same state, and comes back here for each command that it cannot carry out.
"""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import numpy as np

from minidots._entities.command_stream import NUMBER, PLACEHOLDERS, Command, CommandStream
from minidots._entities.entity_manager import EntityManager
from minidots._errors import EngineError, StaleEntityError, message, message_of
from minidots._memory.linear import zeros
from minidots._queries.context import store_of
from minidots._types.components import component_type
from minidots._types.entity import Entity, EntityArray, entity_at
from minidots._types.structs import Struct

_FEWEST_COMPILED = 100  # Below this, playback takes a few milliseconds at most, and is not worth loading a compiler.


class Playback:
    """`order` has the commands' places in the stream. `made` has the entity for each placeholder, or zeros so far."""

    # `minidots.burst`, a higher layer, supplies this. It returns False where nothing can be compiled.
    compiled: ClassVar["Callable[[Playback], bool]"] = lambda _: False

    def __init__(self, stream: CommandStream, world: EntityManager, site: str) -> None:
        self._filled: list[tuple[Entity, type]] = []  # The buffers that `set_buffer` gave elements to.
        self.stream, self.world, self._site = stream, world, site
        self.order = stream.order()
        self.made = zeros((stream.header[PLACEHOLDERS], 2), np.int32)

    def run(self) -> None:
        store = store_of(self.world)
        # A trace and a journal list each change, which only the world's methods record.
        if len(self.order) < _FEWEST_COMPILED or store.trace or store.journal or not Playback.compiled(self):
            for _ in self.steps(0, len(self.order)):
                pass
        self.finish()

    def finish(self) -> None:
        """A buffer's elements may name entities that later commands made, so they are remapped last."""
        for entity, kind in self._filled:
            buffer: Any = self.world.buffer(entity, kind) if self.world.has(entity, kind) else ()
            for index, element in enumerate(buffer):
                buffer[index] = self._remapped(element)

    def steps(self, start: int, stop: int) -> Iterator[Command]:
        """Plays a stretch of the order, and gives each command with real entities in place of placeholders."""
        for place in self.order[start:stop].tolist():
            command = self.stream.command(place)
            try:
                yield self._play(command)
            except EngineError as error:
                failure = message("playback_failed", command=command, site=self._site, reason=message_of(error))
                raise type(error)(failure) from None

    def _play(self, command: Command) -> Command:
        world, (sort_key, action, target, arguments, result) = self.world, command
        target = self._remapped(target)
        arguments = tuple([self._remapped(item) if _holds_entities(item) else item for item in arguments])
        if action in ("destroy", "remove"):
            target = _without_dead(world, target)
        if result is not None:
            place = -1 - result.index
            result = world.create(*arguments) if action == "create" else world.instantiate(target)
            self.made[place] = result.index, result.version
        elif action == "append_to_buffer":
            world.buffer(target, type(arguments[0])).add(arguments[0])
        elif action == "set_buffer":
            buffer: Any = world.buffer(target, arguments[0])
            buffer.clear()
            buffer.add_range(arguments[1])
            self._filled.append((target, arguments[0]))
        else:
            getattr(world, action)(target, *arguments)
        return Command(sort_key, action, target, arguments, result)

    def _remapped(self, value: Any) -> Any:
        if isinstance(value, Entity):
            return self._entity_for(value) if value.index < 0 < value.version else value
        if isinstance(value, EntityArray) and (value.indices < 0).any():
            return EntityArray(map(self._remapped, value))
        if isinstance(value, Struct) and value._layout.offsets_of(Entity):
            return tuple.__new__(type(value), map(self._remapped, value))
        return value

    def _entity_for(self, placeholder: Entity) -> Entity:
        place = -1 - placeholder.index
        if placeholder.version != self.stream.header[NUMBER] or place >= len(self.made) or not self.made[place, 1]:
            raise StaleEntityError(message("placeholder_of_another_buffer", entity=placeholder))
        return entity_at(*self.made[place].tolist())


def _without_dead(world: EntityManager, target: Any) -> Any:
    """Two systems often condemn the same entity, so destroying one that is already gone is no error."""
    if isinstance(target, Entity):
        if not target:
            store_of(world).refuse_if_strict(StaleEntityError(message("null_command")))
        return target if world.exists(target) else EntityArray()
    if isinstance(target, EntityArray):
        return target[store_of(world).entities.alive(target)]
    return target


def _holds_entities(argument: Any) -> bool:
    return isinstance(argument, Struct) and bool(component_type(type(argument)).entity_offsets)
