"""Ten minutes of a full room in simulated time, with the process's memory after each. For Linux.

Run it as `python -m bench.contenders.rooms_memory`. The players write their packets directly, so that all the memory
which is measured is the server's.
"""

import math
import os
import struct
import sys

from bench.rooms import resident_bytes
from chunkwise.rooms.ticking import Arrival, Ticker
from labs.arena import Arena
from labs.arena.protocol import PROTOCOL, Join, Ready
from labs.arena.state import State
from minidots._types.components import component_type
from minidots.netcode import GhostInstance, GhostOwner, PacketKind
from minidots.netcode._wire import NO_ECHO, Reader, seal, unseal, write_delta, write_numbers

_MINUTE = 3600
_TURNOVER_TICKS = 600  # This often one player leaves for good, and a stranger takes the seat.


class Runner:
    """Joins, says that it is ready, and wanders."""

    def __init__(self, number: int) -> None:
        self.ticket, self.turn = f"player {number}", float(number)
        self.network_id = self.newest = self.rpcs = 0
        self.waiting = [(PacketKind.CONNECT, bytearray())]
        self.waiting.append((PacketKind.VERSION, write_numbers(bytearray(), *PROTOCOL.version)))
        self.call(Join)

    def call(self, rpc: type) -> None:
        header = write_numbers(bytearray(), self.rpcs, PROTOCOL.rpcs.index(rpc))
        self.waiting.append((PacketKind.RPC, header + bytes(component_type(rpc).layout.size)))
        self.rpcs += 1

    def hear(self, data: bytes) -> None:
        packet = unseal(data)
        body = Reader(packet.body)
        if packet.kind is PacketKind.WELCOME:
            self.network_id = body.number()
        elif packet.kind is PacketKind.SNAPSHOT:
            _, self.newest = body.number(), body.number()

    def play(self, ghosts: dict[int, int]) -> list[Arrival]:
        command = write_numbers(bytearray(), 0, self.newest, 0)
        if self.network_id in ghosts:
            self.turn += 0.02 * math.sin(self.newest / 200 + self.network_id)
            words = struct.unpack("<4i", struct.pack("<2f2i", math.cos(self.turn), math.sin(self.turn), 0, 0))
            write_delta(write_numbers(command, ghosts[self.network_id], 0, self.newest + 2, 1), words, [0] * 4)
            if self.newest % 120 == 0:
                self.call(Ready)
        packets, self.waiting = [*self.waiting, (PacketKind.COMMAND, command)], []
        return [(self.ticket, seal(kind, 1, 0, NO_ECHO, body)) for kind, body in packets]


def main() -> None:
    ticker, runners = Ticker(Arena), [Runner(number) for number in range(8)]
    world, ghosts = ticker.server.world, dict[int, int]()
    for tick in range(1, 10 * _MINUTE + 1):
        arrivals: list[Arrival] = []
        if tick % _TURNOVER_TICKS == _TURNOVER_TICKS // 2:
            arrivals.append((runners.pop(0).ticket, None))
            runners.append(Runner(tick))
        if tick % 30 == 0:
            ghosts = {owner.network_id: ghost.ghost_id for owner, ghost in world.query(GhostOwner, GhostInstance)}
        report = ticker.tick(arrivals + [arrival for runner in runners for arrival in runner.play(ghosts)])
        if report.offences:
            raise ValueError(f"A scripted player was dropped: {report.offences}")
        by_ticket: dict[object, Runner] = {runner.ticket: runner for runner in runners}
        for ticket, packet in report.packets:
            by_ticket[ticket].hear(packet)
        if tick % _MINUTE == 0:
            figures = State.of(world).figures
            print(
                f"Minute {tick // _MINUTE}: {resident_bytes(os.getpid()) / 1e6:.1f} MB, {sys.getallocatedblocks():,} "
                f"Python blocks, {len(figures)} players with {sum(figure.points for figure in figures)} points",
                flush=True,
            )


if __name__ == "__main__":
    main()
