"""Builds IR. As each pure operation is added it is folded, shared with an equal one, and hoisted out of loops."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .folding import fold
from .nodes import LOOPS, TRUE, Access, Location, Op, constant, loaded_type


class Builder:
    """Appends operations to a stack of open regions. `depth` is how deep its outermost region lies."""

    def __init__(self, depth: int = 0, location: Location | None = None) -> None:
        self.ops: list[Op] = []
        self.location = location
        self.depth = self._base = depth
        self._regions = [self.ops]
        self._keys: list[list[object]] = [[]]
        self._known: dict[object, Op] = {}
        self._loop_depths: list[int] = []

    @property
    def region(self) -> list[Op]:
        return self._regions[-1]

    @property
    def is_in_loop(self) -> bool:
        return bool(self._loop_depths)

    @contextmanager
    def outermost(self) -> Iterator[None]:
        """Adds to the outermost region for a while, before the control operation that is being built there."""
        opened = self.depth, self._regions, self._keys, self._loop_depths
        self.depth, self._regions, self._keys, self._loop_depths = self._base, [self.ops], self._keys[:1], []
        try:
            yield
        finally:
            self.depth, self._regions, self._keys, self._loop_depths = opened

    def pure(self, name: str, type: str, *args: Op, detail: Any = None) -> Op:
        """A value that depends only on its operands, and whose evaluation cannot fail."""
        key = (name, type, args, detail)
        op = self._known.get(key) or fold(self.pure, name, type, args)
        if op is not None:
            return op
        needed = max([arg.depth for arg in args])
        depth = self.depth
        for loop_depth in self._loop_depths:
            if loop_depth > needed:
                depth = loop_depth - 1
                break
        op = self._known[key] = Op(name, type, args, detail, self.location, depth)
        self._regions[depth - self._base].append(op)
        self._keys[depth - self._base].append(key)
        return op

    def effect(self, name: str, type: str, args: Sequence[Op], detail: Any = None) -> Op:
        """An operation that stays where it is put."""
        op = Op(name, type, args, detail, self.location, self.depth)
        self._regions[-1].append(op)
        return op

    def element(self, base: Op, index: Op, stride: int) -> Op:
        return self.pure("element", "int", base, index, detail=stride)

    def offset(self, value: Op, amount: int) -> Op:
        return self.pure("add", "int", value, constant("int", amount))

    def load(self, address: Op, access: Access) -> Op:
        return self.effect("load", loaded_type(access.kind), (address,), access)

    def load_at(self, depth: int, address: Op, access: Access) -> Op:
        """A load in an enclosing region, before the control operation that is being built there."""
        op = Op("load", loaded_type(access.kind), (address,), access, self.location, depth)
        self._regions[depth - self._base].append(op)
        return op

    def store(self, address: Op, access: Access, value: Op) -> None:
        self.effect("store", "", (address, value), access)

    def check(self, condition: Op, site: int, values: Sequence[Op] = ()) -> None:
        """Fails at `site`, reporting `values`, unless `condition` holds."""
        key = ("check", condition)
        if condition is not TRUE and key not in self._known:
            self._known[key] = self.effect("check", "", (condition, *values), site)
            self._keys[-1].append(key)

    def jump(self, target: Op, args: Sequence[Op] = ()) -> Op:
        return self.effect("jump", "", args, target)

    def control(self, name: str, args: Sequence[Op] = (), detail: int | None = None) -> Op:
        """Starts a `block`, `if`, `loop` or `for`. Fill its regions between `enter` and `leave`, then `finish` it."""
        op = Op(name, "", args, detail, self.location, self.depth)
        if name in LOOPS:
            initial = [args[0], *args[2:]] if name == "for" else args
            op.params = [Op("param", arg.type, (), None, self.location, self.depth + 1) for arg in initial]
        if name == "for":
            op.results = [self.result(param.type) for param in op.params]
        return op

    def result(self, type: str) -> Op:
        """A value for the `results` of an operation at the current depth."""
        return Op("result", type, (), None, self.location, self.depth)

    def enter(self, op: Op) -> None:
        region: list[Op] = []
        op.regions = [*op.regions, region]
        self._regions.append(region)
        self._keys.append([])
        self.depth += 1
        if op.name in LOOPS:
            self._loop_depths.append(self.depth)

    def leave(self) -> None:
        if self._loop_depths and self._loop_depths[-1] == self.depth:
            self._loop_depths.pop()
        self.depth -= 1
        self._regions.pop()
        for key in self._keys.pop():
            del self._known[key]

    def finish(self, op: Op) -> None:
        """Appends a control operation, after whatever was hoisted out of it."""
        self._regions[-1].append(op)
