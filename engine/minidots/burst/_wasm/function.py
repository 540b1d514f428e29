"""Turns a kernel into the instructions of one WebAssembly function.

The function takes the argument block's address, a start and a stop. It returns 0, or one more than the number of the
site at which it failed. It has no state outside its locals and the memory that the argument block points to.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .._ir.nodes import EFFECTS, LIKELY, Kernel, Location, Op, walk
from .selection import Step, load_instruction, steps, store_instruction, value_type

Instruction = tuple[str, Any, Location | None]

_LONGEST_EXPRESSION = 24  # Bounds the recursion that puts an expression on the stack.


class Function:
    """The `instructions` and `local_types` of a kernel, and the bytes of scratch space that it needs."""

    def __init__(self, kernel: Kernel) -> None:
        self.name = kernel.name
        self.instructions: list[Instruction] = []
        self.local_types: list[str] = []
        self.hints: dict[int, bool] = {}  # For the `if` at each of these places, whether it is nearly always taken.
        self.scratch_size = 0
        self.calls_host = self.can_fail = False
        self._kernel = kernel
        self._locals = {value: index for index, value in enumerate(kernel.inputs)}
        self._labels: list[object] = []
        self._location: Location | None = None
        self._steps: dict[Op, list[Step]] = {}
        self._deferred: dict[Op, int] = {}
        self._uses: Counter[Op] = Counter()
        self._use_depths: dict[Op, int] = {}
        self._count_uses()
        self._region(kernel.body, None)
        self._location = None
        self._emit("i32.const", 0)

    def _count_uses(self) -> None:
        for op in walk(self._kernel.body):
            operands = op.args
            if op.name not in EFFECTS and op.name != "load":
                self._steps[op] = steps(op)
                operands = [step for step in self._steps[op] if isinstance(step, Op)]
            elif op.name == "for":
                operands = [*operands, operands[1]]  # The stop is read on every iteration.
            for operand in operands:
                self._uses[operand] += 1
                self._use_depths[operand] = op.depth

    def _emit(self, name: str, immediate: Any = None) -> None:
        self.instructions.append((name, immediate, self._location))

    def _local(self, value: Op) -> int:
        index = self._locals.get(value)
        if index is None:
            index = self._locals[value] = len(self._kernel.inputs) + len(self.local_types)
            self.local_types.append(value_type(value.type))
        return index

    def _push(self, value: Op) -> None:
        if value.name == "const":
            self._emit(value_type(value.type) + ".const", value.detail)
        elif value in self._deferred:
            self._compute(value)
        else:
            self._emit("local.get", self._local(value))

    def _compute(self, op: Op) -> None:
        outer, self._location = self._location, op.location
        for step in self._steps[op]:
            if isinstance(step, Op):
                self._push(step)
            else:
                self._emit(*step)
        self._location = outer

    def _assign(self, targets: Sequence[Op], values: Sequence[Op]) -> None:
        """Assigns all at once, through the stack, since a target may also be one of the values."""
        moves = [(target, value) for target, value in zip(targets, values, strict=True) if target is not value]
        for _, value in moves:
            self._push(value)
        for target, _ in reversed(moves):
            self._emit("local.set", self._local(target))

    def _open(self, name: str, label: object = None) -> None:
        self._emit(name)
        self._labels.append(label)

    def _close(self) -> None:
        self._emit("end")
        self._labels.pop()

    def _branch(self, name: str, label: object) -> None:
        self._emit(name, self._labels[::-1].index(label))

    def _region(self, ops: Sequence[Op], falls_to: Op | None) -> None:
        for op in ops:
            self._location = op.location
            if op in self._steps:
                self._pure(op)
            elif op.name == "jump":
                target = op.detail
                receivers = {"for": target.params[1:], "loop": target.params}.get(target.name, target.results)
                self._assign(receivers, op.args)
                if target is not falls_to:
                    self._branch("br", target)
            else:
                getattr(self, "_" + op.name)(op)

    def _pure(self, op: Op) -> None:
        height = 1 + max([self._deferred.get(arg, 0) for arg in op.args])
        if self._uses[op] == 1 and self._use_depths[op] == op.depth and height < _LONGEST_EXPRESSION:
            self._deferred[op] = height
        elif self._uses[op]:
            self._compute(op)
            self._emit("local.set", self._local(op))

    def _load(self, op: Op) -> None:
        if len(op.args) > 1:
            self._access_lane("load", op)
        else:
            self._push(op.args[0])
            kind = op.detail.kind
            self._emit("v128.load32_zero" if kind == "bytex4" else load_instruction(kind), op.detail.offset)
        self._emit("local.set", self._local(op))

    def _prefetch(self, op: Op) -> None:
        """WebAssembly has no such instruction. Browsers keep a load whose result is dropped, since it might trap."""
        self._push(op.args[0])
        self._emit("i32.load8_u", 0)
        self._emit("drop")

    def _store(self, op: Op) -> None:
        self._push(op.args[0])
        self._push(op.args[1])
        self._emit(store_instruction(op.detail.kind), op.detail.offset)

    def _store_lane(self, op: Op) -> None:
        self._access_lane("store", op)

    def _access_lane(self, verb: str, op: Op) -> None:
        address, vector, lane = op.args
        self._push(address)
        self._push(vector)
        bits = {"byte": 8, "short": 16, "int": 32, "long": 64}[op.detail.kind]
        self._emit(f"v128.{verb}{bits}_lane", (op.detail.offset, lane.detail))

    def _to_scratch(self, values: Sequence[Op]) -> None:
        self.scratch_size = max(self.scratch_size, 8 * len(values))
        for slot, value in enumerate(values):
            self._emit("local.get", 0)
            self._push(value)
            self._emit(value_type(value.type) + ".store", self._kernel.scratch + 8 * slot)

    def _return_failure(self, site: int, values: Sequence[Op]) -> None:
        self.can_fail = True
        self._to_scratch(values)
        self._emit("i32.const", site + 1)
        self._emit("return")

    def _fail(self, op: Op) -> None:
        self._return_failure(op.detail, op.args)

    def _check(self, op: Op) -> None:
        self._push(op.args[0])
        self._emit("i32.eqz")
        self.hints[len(self.instructions)] = False
        self._open("if")
        self._return_failure(op.detail, op.args[1:])
        self._close()

    def _host(self, op: Op) -> None:
        self.calls_host = True
        self._to_scratch(op.args)
        self._emit("i32.const", op.detail)
        self._emit("call", 0)
        self._open("if")
        self._return_failure(op.detail, ())
        self._close()
        self.scratch_size = max(self.scratch_size, 8 * len(op.results))
        for slot, result in enumerate(op.results):
            self._emit("local.get", 0)
            self._emit(value_type(result.type) + ".load", self._kernel.scratch + 8 * slot)
            self._emit("local.set", self._local(result))

    def _block(self, op: Op) -> None:
        self._open("block", op)
        self._region(op.regions[0], op)
        self._close()

    def _if(self, op: Op) -> None:
        self._push(op.args[0])
        if op.detail == LIKELY:
            self.hints[len(self.instructions)] = True
        self._open("if", op)
        self._region(op.regions[0], op)
        self._emit("else")
        length = len(self.instructions)
        self._region(op.regions[1], op)
        if len(self.instructions) == length:
            self.instructions.pop()
        self._close()

    def _loop(self, op: Op) -> None:
        self._assign(op.params, op.args)
        self._open("loop", op)
        self._region(op.regions[0], None)
        self._close()

    def _for(self, op: Op) -> None:
        start, stop, *initial = op.args
        self._assign(op.params, [start, *initial])
        for param, result in zip(op.params, op.results, strict=True):
            self._locals[result] = self._local(param)
        index, test = self._local(op.params[0]), "i32.lt_s" if op.detail > 0 else "i32.gt_s"
        self._emit("local.get", index)
        self._push(stop)
        self._emit(test)
        self._open("if")
        self._open("loop")
        self._block(op)
        self._location = op.location
        self._emit("local.get", index)
        self._emit("i32.const", op.detail)
        self._emit("i32.add")
        self._emit("local.tee", index)
        self._push(stop)
        self._emit(test)
        self._emit("br_if", 0)
        self._close()
        self._close()
