"""What the engine remembers about a place from which jobs are scheduled: a world, or one system of it.

Jobs are ordered by the component types that they use, as Unity's `ComponentDependencyManager` orders them. Each type
remembers its last writer and the readers since. A new reader waits for the writer, and a new writer waits for them all.
"""

from typing import Any

from minidots._memory.pool import TypeTables
from minidots._safety.handle import COMPLETED, Node, join
from minidots._storage.store import Store

Uses = dict[TypeTables, bool]
"""Component types, and whether each is written."""

MAX_KEPT = 512
"""How many queries, and how many launches, a scope keeps. A filter with a new value in each frame would fill it."""


def fence(uses: Uses) -> Node:
    """The earlier writers of whatever is used, and the earlier readers of whatever is written."""
    earlier: list[Node] = []
    for tables in uses:  # Here and below, `items()` would take longer than the rest of the loop.
        if not tables.writer.done:
            earlier.append(tables.writer)
        if tables.readers and uses[tables]:
            earlier += tables.readers
    return COMPLETED if not earlier else earlier[0] if len(earlier) == 1 else join(earlier)


def publish(uses: Uses, node: Node) -> None:
    """Makes later users of these types wait for the node."""
    for tables in uses:
        if uses[tables]:
            tables.writer = node
            if tables.readers:
                tables.readers = []
        elif len(tables.readers) == 1 and tables.readers[0].done:
            tables.readers[0] = node
        elif tables.readers and tables.readers[0].done:
            tables.readers = [reader for reader in tables.readers if not reader.done] + [node]
        else:
            tables.readers.append(node)


class Scope:
    """A world's own scope, which orders each job by itself. A system's is a subclass, `SystemRunner`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.last_version = 0  # The world's version at the last update, which change filters compare with.
        self.launches: dict[object, Any] = {}  # The jobs layer keeps each job's prepared launch here.

    def keep_launch(self, key: object, launch: Any) -> None:
        if len(self.launches) > MAX_KEPT:
            self.launches.clear()
        self.launches[key] = launch

    def declare(self, uses: Uses) -> None:
        """Notes that code in this scope reads or writes some types."""

    def wait_for(self, uses: Uses) -> Node:
        """What a job with these uses follows when it is given no handle."""
        return fence(uses)

    def scheduled(self, uses: Uses, job: Node, chained: bool) -> None:
        """Notes a new job. It is `chained` if it follows what `wait_for` gave, and not a handle of the caller's."""
        publish(uses, job)
