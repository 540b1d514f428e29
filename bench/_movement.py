"""The two fast contenders of `movement` and `movement_frame`."""

from bench.harness import Bench, Contender
from labs.movement.horde import spiral

ENTITIES = 50_000
MOVING = "bench.contenders.movement:Moving"


def ours_and_bitecs(bench: Bench, other_bytes: int = 0) -> dict[str, Contender]:
    horde = {name: column.tolist() for name, column in spiral(ENTITIES)[0]._asdict().items()}
    return {
        "chunkwise": bench.python(MOVING, backend="burst", entities=ENTITIES, other_bytes=other_bytes),
        "bitecs": bench.javascript("movement.js:bitecs", otherBytes=other_bytes, **horde),
    }
