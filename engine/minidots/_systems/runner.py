"""Updates one system, and keeps its chain of jobs.

A system's jobs wait for `state.dependency`, which starts each update as the earlier systems' jobs that conflict with
any type that this system has ever used. What is left in it after the update is published for later systems to wait for.
"""

from contextlib import nullcontext
from typing import Any

from minidots._errors import SafetyError, message
from minidots._queries.scope import Scope, Uses, fence, publish
from minidots._safety.handle import COMPLETED, Node, join
from minidots._storage.matching import Match
from minidots._storage.store import Store


class SystemRunner(Scope):
    """The engine's side of a system. `state` is the `SystemState` that the system's hooks are given."""

    def __init__(self, store: Store, system: Any, state: Any) -> None:
        super().__init__(store)
        self.system, self.state, self.name = system, state, type(system).__name__
        self.required: list[Match] = []  # The system is skipped unless each of these has a chunk.
        self.members: list[SystemRunner] = []  # A group's, in the order of adding.
        self.order: list[SystemRunner] | None = None  # The same in update order, or None until they are sorted again.
        self._running = False
        self._uses: Uses = {}
        self._dependency: Node | None = None  # Worked out when first needed in an update.
        self._unchained: list[Node] = []  # Jobs that the system itself has to get into its dependency.

    def update(self) -> None:
        state, store = self.state, self.store
        if not state.enabled or (self.required and not all(match.has_chunks() for match in self.required)):
            self.stop()
            return
        if self._dependency is not None:
            if not self._dependency.done:
                store.complete([self._dependency], f"{self.name}'s previous update")
            self._dependency = None
        store.version = version = store.version + 1
        if not self._running:
            self._running = True
            self.system.on_start_running(state)
        if store.trace is None and store.journal is None:
            self.system.on_update(state)
        else:
            with (
                store.trace.span("system", self.name) if store.trace else nullcontext(),
                store.journal.acting(self.name) if store.journal else nullcontext(),
            ):
                self.system.on_update(state)
        self.last_version = version
        store.version += 1
        if self._unchained:
            self._check_unchained()
        dependency = self._dependency
        if dependency is not None and not dependency.done:
            publish(self._uses, dependency)
            if dependency not in store.jobs:  # It may stand for jobs that were scheduled without a state.
                for job in dependency.nearest_jobs():
                    store.track(job)

    def stop(self) -> None:
        """Tells a running system that it has stopped. As in Unity, a group is told first, and then its members."""
        if self._running:
            self._running = False
            self.system.on_stop_running(self.state)
            for member in [*(self.order or self.members)]:
                member.stop()

    def declare(self, uses: Uses) -> None:
        for tables, writes in uses.items():
            if tables not in self._uses or self._uses[tables] < writes:
                self._uses[tables] = writes
                if self._dependency is not None:
                    self._dependency = join([self._dependency, *tables.fence(writes)])

    def wait_for(self, uses: Uses) -> Node:
        """The system's dependency, which covers all the types that it has declared, and so those of any one job."""
        if self._dependency is None:
            self._dependency = fence(self._uses) if self.store.jobs else COMPLETED
        return self._dependency

    def scheduled(self, uses: Uses, job: Node, chained: bool) -> None:
        if chained:
            self._dependency = job
        elif uses:
            self._unchained.append(job)

    def replace_dependency(self, node: Node) -> None:
        """The jobs of the old dependency have to be part of the one that the system leaves, so they are noted."""
        if self._dependency is not None:
            self._unchained += [job for job in self._dependency.nearest_jobs() if job in self.store.jobs]
        self._dependency = node

    def _check_unchained(self) -> None:
        unchained, self._unchained = self._unchained, []
        dependency = self.wait_for(self._uses)
        for job in unchained:
            if not job.done and not dependency.follows(job):
                raise SafetyError(message("dependency_dropped", job=job.name, system=self.name))
