"""How a reference, a dynamic buffer or a chunk finds out that a structural change has made it invalid.

Each holds a lease: a view of the pool's memory. A structural change releases that view, so the next use of it raises a
`ValueError`, and no use has to pay for a check. The holder then asks for a new lease, which is refused if entities may
have moved. Creating an entity moves no other, so, as in Unity, leases from before it are renewed.
"""

from collections.abc import Callable

from minidots._errors import SafetyError, message
from minidots._memory.pool import ChunkPool


class Lender:
    """Hands out a world's leases, and counts the three kinds of change that end one."""

    def __init__(self, pool: ChunkPool, refuse_if_strict: Callable[[Exception], None]) -> None:
        self.pool, self.refuse_if_strict = pool, refuse_if_strict
        self.moves = self.creations = self.playbacks = 0
        self.current: Lease | None = None

    def lease(self) -> "Lease":
        if self.current is None:
            self.current = Lease(self)
        return self.current

    def take_back(self) -> None:
        if self.current is not None:
            self.current.memory.release()
            self.current = None


class Lease:
    __slots__ = ("_creations", "_lender", "_moves", "_playbacks", "memory")

    def __init__(self, lender: Lender) -> None:
        self.memory: memoryview = lender.pool.bytes.data
        self._lender = lender
        self._moves, self._creations, self._playbacks = lender.moves, lender.creations, lender.playbacks

    @property
    def address(self) -> int:
        """Where the memory starts, for compiled code."""
        return self._lender.pool.address

    @property
    def has_ended(self) -> bool:
        return self is not self._lender.current

    def renewed(self, what: str) -> "Lease":
        """The world's current lease, if this one's holder is still valid. `what` names the holder in the error."""
        lender = self._lender
        played_back = lender.playbacks != self._playbacks
        if lender.moves != self._moves or (played_back and lender.creations != self._creations):
            raise SafetyError(message("expired", what=what))
        if played_back:  # It only set values, so nothing has moved, but Unity does not look at what the commands were.
            lender.refuse_if_strict(SafetyError(message("expired_by_playback", what=what)))
        return lender.lease()
