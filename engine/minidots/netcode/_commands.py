"""Commands: input stamped with the tick that it is for. The body of a command packet is:

    epoch, the newest snapshot's tick, a mask of the snapshots missed before it
    for each input: ghost ID (0 for the `CommandTarget`), input type, newest tick, how many commands,
        then those commands, newest first, each as its difference from the one before

In a command, an `InputEvent` is the total of all presses so far, so a press in a lost command shows in the next.
"""

import struct
from typing import Any

from minidots import Entity, SystemState, update_after, update_in_group
from minidots._types.components import component_type
from minidots.netcode._base import NetcodeSystem
from minidots.netcode._components import CommandTarget, GhostOwner, InputEvent
from minidots.netcode._connection import Connection
from minidots.netcode._ghost_receive import GhostReceiveSystem
from minidots.netcode._ghost_send import ACK_BITS, GhostSendSystem
from minidots.netcode._groups import GhostInputSystemGroup, GhostSimulationSystemGroup, NetworkReceiveSystemGroup
from minidots.netcode._settings import COMMAND_HISTORY
from minidots.netcode._time import NetworkTimeSystem
from minidots.netcode._wire import MTU, OVERHEAD, DamagedPacketError, PacketKind, Reader, write_delta, write_numbers

_MAX_COMMANDS = 32
_ALL_RECEIVED = (1 << ACK_BITS) - 1


class _Format:
    """One input type as 32-bit words."""

    def __init__(self, kind: type) -> None:
        self._layout = component_type(kind).layout
        self.zero = [0] * -(-self._layout.size // 4)
        self._words = struct.Struct(f"<{len(self.zero)}i")
        self.events = [offset // 4 for offset in self._layout.offsets_of(InputEvent)]

    def words(self, value: object) -> list[int]:
        memory = bytearray(self._words.size)
        self._layout.write(memory, 0, value)
        return list(self._words.unpack(memory))

    def value(self, words: list[int], presses: list[int]) -> Any:
        words = words.copy()
        for place, count in zip(self.events, presses, strict=True):
            words[place] = count
        return self._layout.read(self._words.pack(*words), 0)


class _Outgoing:
    """A client's history of one input of one entity."""

    def __init__(self, kind: type) -> None:
        self.kind, self.format = kind, _Format(kind)
        self.commands: dict[int, list[int]] = {}
        self.values: dict[int, Any] = {}  # What the prediction loop sees at each tick.
        self.newest = 0
        self._none = [0] * len(self.format.events)
        self._totals, self._pending = self._none, self._none
        self.blank = self.held = self.format.value(self.format.zero, self._none)

    def sample(self, value: object, tick: int) -> int:
        """Stores the input for each tick up to this one, and says how many those were. Presses wait for a tick."""
        words, events = self.format.words(value), self.format.events
        self.held = self.format.value(words, self._none)
        self._pending = [count + (words[place] > 0) for count, place in zip(self._pending, events, strict=True)]
        if tick == self.newest:
            return 0
        first = max(self.newest + 1, tick - COMMAND_HISTORY) if 0 < self.newest < tick else tick
        self._totals = [total + count for total, count in zip(self._totals, self._pending, strict=True)]
        for place, total in zip(events, self._totals, strict=True):
            words[place] = total
        for each in range(first, tick + 1):
            self.commands[each], self.values[each] = words, self.held
        if any(self._pending):
            self.values[first] = self.format.value(words, self._pending)
        self.newest, self._pending = tick, self._none
        while len(self.commands) > 2 * COMMAND_HISTORY:
            oldest = next(iter(self.commands))
            del self.commands[oldest], self.values[oldest]
        return tick + 1 - first


@update_in_group(GhostSimulationSystemGroup)
@update_after(GhostInputSystemGroup)
class CommandSendSystem(NetcodeSystem):
    """Files this frame's input under its tick, and sends it with the last few. The packet goes even with no input."""

    def on_create(self, state: SystemState) -> None:
        self._receiver, self._time = self.world.get_system(GhostReceiveSystem), self.world.get_system(NetworkTimeSystem)
        self.inputs: dict[tuple[Entity, type], _Outgoing] = {}
        self._sent_tick = 0

    def _targets(self, connection: Connection) -> list[tuple[int, Entity, type]]:
        world = self.world
        targets = [
            (replica.id, replica.entity, kind)
            for replica in self._receiver.replicas.values()
            if replica.local and replica.entity
            for kind in replica.kind.inputs
        ]
        if world.is_thin_client and world.exists(connection.entity):
            target = world.get(connection.entity, CommandTarget).target_entity
            targets += [(0, target, kind) for kind in world.protocol.inputs]
        return [(ghost_id, entity, kind) for ghost_id, entity, kind in targets if world.has(entity, kind)]

    def on_update(self, state: SystemState) -> None:
        world, receiver, tick = self.world, self._receiver, self._time.input_tick
        connection, earlier, self.inputs = receiver.connection, self.inputs, {}
        if connection is None or not connection.in_game:
            return
        body = write_numbers(bytearray(), receiver.epoch, receiver.newest_tick, receiver.received_mask ^ _ALL_RECEIVED)
        header, bodies = bytes(body), [body]
        repeats = max(0, world.config.target_command_slack + world.config.num_additional_commands_to_send - 1)
        for ghost_id, entity, kind in self._targets(connection) if tick else ():
            history = self.inputs[entity, kind] = earlier.get((entity, kind)) or _Outgoing(kind)
            wanted = min(history.sample(world.get(entity, kind), tick) + repeats, _MAX_COMMANDS)
            world.set(entity, history.held)
            part = self._encode(ghost_id, history, wanted)
            if OVERHEAD + len(bodies[-1]) + len(part) > MTU:
                bodies.append(bytearray(header))
            bodies[-1] += part
        if tick != self._sent_tick or not tick:
            self._sent_tick = tick
            for body in bodies:
                self.connections.send(connection, PacketKind.COMMAND, body)

    def _encode(self, ghost_id: int, history: _Outgoing, wanted: int) -> bytearray:
        commands, count, previous = bytearray(), 0, history.format.zero
        while count < wanted and len(commands) < MTU // 2 and (words := history.commands.get(history.newest - count)):
            write_delta(commands, words, previous)
            count, previous = count + 1, words
        index = self.world.protocol.inputs.index(history.kind)
        return write_numbers(bytearray(), ghost_id, index, history.newest, count) + commands


class _Incoming:
    """The server's queue of one input of one entity, from one connection."""

    def __init__(self, layout: _Format) -> None:
        self.format = layout
        self.commands: dict[int, list[int]] = {}
        self.newest_used = 0
        self._words, self._totals = layout.zero, [0] * len(layout.events)

    def take(self, tick: int) -> Any:
        """The newest command at or before the tick. The server never waits: with none, the last one repeats."""
        if due := [each for each in self.commands if each <= tick]:
            self.newest_used = max(due)
            self._words = self.commands[self.newest_used]
            for each in due:
                del self.commands[each]
        totals = [max(seen, self._words[place]) for seen, place in zip(self._totals, self.format.events, strict=True)]
        presses, self._totals = [now - before for now, before in zip(totals, self._totals, strict=True)], totals
        return self.format.value(self._words, presses)


@update_in_group(NetworkReceiveSystemGroup)
class CommandReceiveSystem(NetcodeSystem):
    """Reads acknowledgements and commands, and puts this tick's input in each owned ghost's component."""

    def on_create(self, state: SystemState) -> None:
        self._sender = self.world.get_system(GhostSendSystem)
        self._formats = [_Format(kind) for kind in self.world.protocol.inputs]
        self._queues: dict[tuple[Connection, int, int], _Incoming] = {}

    def on_update(self, state: SystemState) -> None:
        world, tick = self.world, self.world.tick_clock.tick
        for connection in self.connections:
            for body in connection.inbox:
                try:
                    if connection.in_game:  # An earlier packet of this frame may have had it dropped.
                        self._read(connection, Reader(body))
                except DamagedPacketError:
                    self.connections.note_damage(connection.address)
        for key, queue in list(self._queues.items()):
            connection, ghost_id, index = key
            entity = self._target(connection, ghost_id, index)
            if entity and connection.in_game:
                world.set(entity, queue.take(tick))
                world.statistics.missing_commands += 0 < queue.newest_used < tick
                continue
            del self._queues[key]
            ghost = self._sender.ghosts.get(ghost_id)
            if ghost and world.has(ghost.entity, kind := world.protocol.inputs[index]):
                world.set(ghost.entity, kind())  # Its owner has gone, so nobody holds the keys down.

    def _target(self, connection: Connection, ghost_id: int, index: int) -> Entity | None:
        """The entity that takes the input, provided that this connection may drive it."""
        world = self.world
        if ghost := self._sender.ghosts.get(ghost_id):
            entity = ghost.entity
            if not world.has(entity, GhostOwner) or world.get(entity, GhostOwner).network_id != connection.network_id:
                return None
        elif ghost_id == 0 and world.exists(connection.entity):
            entity = world.get(connection.entity, CommandTarget).target_entity
        else:
            return None
        return entity if world.has(entity, world.protocol.inputs[index]) else None

    def _read(self, connection: Connection, body: Reader) -> None:
        epoch, newest, missed = body.number(), body.number(), body.number(ACK_BITS)
        inputs = []
        while body:
            ghost_id, index, tick, count = body.number(), body.number(), body.number(), body.number()
            if index >= len(self._formats) or count > _MAX_COMMANDS:
                raise DamagedPacketError
            commands, words = {}, self._formats[index].zero
            for age in range(count):
                commands[tick - age] = words = body.delta(words)
            inputs.append((ghost_id, index, commands))
        self._sender.acknowledge(connection, epoch, newest, missed ^ _ALL_RECEIVED)
        horizon = self.world.tick_clock.tick + COMMAND_HISTORY
        for ghost_id, index, commands in inputs:
            queue = self._queues.get((connection, ghost_id, index))
            if queue is None:
                if not self._target(connection, ghost_id, index):
                    continue
                queue = self._queues[connection, ghost_id, index] = _Incoming(self._formats[index])
            queue.commands.update({at: words for at, words in commands.items() if queue.newest_used < at < horizon})
