"""System groups, and the sorting of their members."""

import heapq
from collections.abc import Callable

from minidots._errors import EngineError, message
from minidots._systems.runner import SystemRunner
from minidots._systems.system import System, SystemState, placement_of, runner_of


class SystemGroup(System):
    """Updates its members in order. Override `on_update` and call the base's to run them more or less often."""

    _reported: frozenset[str] = frozenset()

    @property
    def systems(self) -> list[System]:
        """The members in update order. Raises if their constraints form a cycle."""
        return [member.system for member in self._sorted()]

    def _sorted(self) -> list[SystemRunner]:
        group = runner_of(self)
        if group.order is None:
            group.order = _sort(group.name, group.members, self._report)
        return group.order

    def _report(self, text: str) -> None:
        """Logs an ignored constraint once, however often the members are sorted."""
        if text not in self._reported:
            self._reported |= {text}
            self.state.world.log(text)

    def on_update(self, state: SystemState) -> None:
        group = runner_of(self)
        order = group.order or self._sorted()
        for member in order:
            member.update()
            if group.order is not order:
                self._finish_changed(set(order[: order.index(member) + 1]), member)
                return

    def _finish_changed(self, done: set[SystemRunner], last: SystemRunner) -> None:
        """A member added or removed systems. Those that now come after it still run in this frame."""
        while True:
            order = self._sorted()
            later = order[order.index(last) + 1 :] if last in order else order
            upcoming = next((member for member in later if member not in done), None)
            if upcoming is None:
                return
            done.add(last := upcoming)
            upcoming.update()


def _sort(group: str, members: list[SystemRunner], report: Callable[[str], None]) -> list[SystemRunner]:
    """A topological sort. Where the constraints leave a choice, the order of adding decides; in Unity a hash does."""
    kinds = [type(member.system) for member in members]
    earlier = _constraints(group, kinds, report)
    ranks = [(placement_of(kind).bucket, place) for place, kind in enumerate(kinds)]
    ready = [rank for rank, waits_for in zip(ranks, earlier, strict=True) if not waits_for]
    heapq.heapify(ready)
    order = []
    while ready:
        _, place = heapq.heappop(ready)
        order.append(members[place])
        for later, waits_for in enumerate(earlier):
            if place in waits_for:
                waits_for.remove(place)
                if not waits_for:
                    heapq.heappush(ready, ranks[later])
    if len(order) < len(members):
        raise SystemCycleError(group, [kinds[place] for place in _cycle(earlier)])
    return order


def _constraints(group: str, kinds: list[type[System]], report: Callable[[str], None]) -> list[set[int]]:
    """For each member, the places of those that must run before it. What Unity would ignore is reported."""
    places = {kind: place for place, kind in enumerate(kinds)}
    earlier: list[set[int]] = [set() for _ in kinds]
    for kind in kinds:
        for word, others in (("before", placement_of(kind).before), ("after", placement_of(kind).after)):
            for other in others:
                first, second = (kind, other) if word == "before" else (other, kind)
                names = {"word": word, "other": other.__name__, "system": kind.__name__}
                if other is kind:
                    report(message("ordered_against_itself", **names))
                elif other not in places:
                    report(message("ordered_across_groups", group=group, **names))
                elif placement_of(first).bucket > placement_of(second).bucket:
                    report(message("order_outranked", **names))
                else:
                    earlier[places[second]].add(places[first])
    return earlier


def _cycle(earlier: list[set[int]]) -> list[int]:
    """Follows the constraints that the sort could not meet until a member comes up again, and returns that loop."""
    path = [next(place for place, waits_for in enumerate(earlier) if waits_for)]
    while (place := min(earlier[path[-1]])) not in path:
        path.append(place)
    return [place, *reversed(path[path.index(place) + 1 :])]


class SystemCycleError(EngineError):
    """Before and after constraints that no order can meet. Each system of `cycle` must run before the next."""

    def __init__(self, group: str, cycle: list[type[System]]) -> None:
        self.cycle = cycle
        names = " → ".join(kind.__name__ for kind in [*cycle, cycle[0]])
        super().__init__(message("system_cycle", group=group, cycle=names))
