"""Loop vectorisation: does four iterations at once, one in each lane."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from .._ir.builder import Builder
from .._ir.nodes import LANES, NARROW_SIZES, TRUE, Access, Op, constant, vector_of, zero
from .flatten import Iteration

_WORDS = ("int", "uint", "float")


def shuffle(builder: Builder, a: Op, b: Op, *lanes: int) -> Op:
    return builder.pure("shuffle", a.type, a, b, detail=lanes)


def splat(builder: Builder, value: Op) -> Op:
    return builder.pure("splat", vector_of(value.type), value)


def from_lanes(builder: Builder, values: Sequence[Op]) -> Op:
    vector = splat(builder, values[0])
    for lane, value in enumerate(values):
        if value is not values[0]:
            vector = builder.pure("with_lane", vector.type, vector, value, detail=lane)
    return vector


def store_lane(builder: Builder, address: Op, access: Access, vector: Op, lane: int) -> None:
    builder.effect("store_lane", "", (address, vector, constant("int", lane)), access)


def load_lane(builder: Builder, address: Op, access: Access, vector: Op, lane: int) -> Op:
    return builder.effect("load", vector.type, (address, vector, constant("int", lane)), access)


def lane_numbers(builder: Builder) -> Op:
    return from_lanes(builder, [constant("int", lane) for lane in range(LANES)])


def _transpose(builder: Builder, a: Op, b: Op, c: Op, d: Op) -> list[Op]:
    halves = [
        (shuffle(builder, a, b, *lanes), shuffle(builder, c, d, *lanes)) for lanes in ((0, 4, 1, 5), (2, 6, 3, 7))
    ]
    return [shuffle(builder, x, y, *lanes) for x, y in halves for lanes in ((0, 1, 4, 5), (2, 3, 6, 7))]


class Widener:
    """Emits the four iterations that begin `skip` after `index`. `fixed` maps what does not vary to its copy."""

    def __init__(self, builder: Builder, iteration: Iteration, fixed: dict[Op, Op], index: Op, skip: int) -> None:
        self.builder = builder
        self.iteration = iteration
        self._fixed = fixed
        self._index = index
        self._skip = skip
        self._vectors: dict[Op, Op] = {}
        self._windows: dict[tuple[Op, Op, int], list[Op]] = {}
        self._offsets: dict[Op, set[int]] = defaultdict(set)
        for op in iteration.ops:
            if op.name == "load" and op.detail.kind in _WORDS:
                self._offsets[op.args[0]].add(op.detail.offset)

    def scalar(self, value: Op) -> Op:
        """A value that does not vary, or the address that the iteration at `index` uses."""
        if value is self.iteration.index:
            return self._index
        if value not in self.iteration.varying:
            return self._fixed.get(value, value)
        return self.builder.pure(value.name, value.type, *map(self.scalar, value.args), detail=value.detail)

    def vector(self, value: Op) -> Op:
        return self._vectors[value] if value in self.iteration.varying else splat(self.builder, self.scalar(value))

    def compute(self, indices: Op, active: Op | None) -> Iterator[Op]:
        """Emits the loads and the arithmetic, pausing before each. Lanes outside `active` follow no pointers."""
        self._vectors[self.iteration.index] = indices
        for op in self.iteration.ops:
            if op in self.iteration.varying:
                yield op
                self.builder.location = op.location
                self._vectors[op] = self._load(op, active) if op.name == "load" else self._arithmetic(op)

    def _lane(self, value: Op, lane: int) -> Op:
        if value not in self.iteration.varying:
            return self.scalar(value)
        return self.builder.pure("lane", value.type, self._vectors[value], detail=lane)

    def _times(self, type: str, value: Op, factor: int) -> Op:
        """Multiplying lanes of integers is slow, and browsers do not turn it into a shift as they do for scalars."""
        builder, vector = self.builder, self.vector(value)
        if factor > 0 and factor.bit_count() == 1:
            return builder.pure("shl", type, vector, constant("int", factor.bit_length() - 1)) if factor > 1 else vector
        return builder.pure("mul", type, vector, splat(builder, constant("int", factor)))

    def _arithmetic(self, op: Op) -> Op:
        builder, type, args = self.builder, vector_of(op.type), op.args
        if op.name == "element":
            return builder.pure("add", type, self.vector(args[0]), self._times(type, args[1], op.detail))
        if op.name == "mul" and op.type == "int" and args[1].name == "const":
            return self._times(type, args[0], args[1].detail)
        if op.name == "not" and args[0].name == "lt" and args[0].args[0].type == "uint":  # A bounds check that fails.
            return builder.pure("le", type, *map(self.vector, reversed(args[0].args)))
        if op.name in ("shl", "shr") and args[1] not in self.iteration.varying:
            return builder.pure(op.name, type, self.vector(args[0]), self.scalar(args[1]))
        if op.name in ("shl", "shr", "quotient"):  # WebAssembly has no instruction for these.
            lanes = [[self._lane(arg, lane) for arg in args] for lane in range(LANES)]
            return from_lanes(builder, [builder.pure(op.name, op.type, *each) for each in lanes])
        return builder.pure(op.name, type, *map(self.vector, args))

    def _places(self, address: Op, mask: Op, active: Op | None) -> list[tuple[Op, int]]:
        """For each lane, an address and a further offset."""
        builder = self.builder
        if stride := self.iteration.stride(address):
            return [(self.scalar(address), (self._skip + lane) * stride) for lane in range(LANES)]
        addresses, nowhere = self.vector(address), splat(builder, constant("int", 0))
        for condition in (None if mask is TRUE else self.vector(mask), active):
            if condition is not None:  # Address 0 can always be read.
                addresses = builder.pure("select", "intx4", condition, addresses, nowhere)
        return [(builder.pure("lane", "int", addresses, detail=lane), 0) for lane in range(LANES)]

    def _load(self, op: Op, active: Op | None) -> Op:
        builder, address, access = self.builder, op.args[0], op.detail
        mask, stride = self.iteration.masks[op], self.iteration.stride(address)
        places, type = self._places(address, mask, active), vector_of(op.type)

        def place(lane: int, offset: int, kind: str) -> tuple[Op, Access]:
            return places[lane][0], Access(access.region, places[lane][1] + offset, kind)

        def load(lane: int, offset: int, kind: str) -> Op:
            return builder.load(*place(lane, offset, kind))

        if access.kind in _WORDS:
            if stride == 4:
                return load(0, access.offset, type)
            # Neighbouring fields of a struct are loaded together, one struct to a vector, and then transposed.
            offsets = sorted(self._offsets[address])
            first = offsets[0]
            for offset in offsets:
                first = offset if first + 16 <= offset <= access.offset else first
            if sum(first <= offset < first + 16 for offset in offsets) > 1:
                key = (address, mask, first)
                if key not in self._windows and offsets == [first, first + 4]:
                    a, b = load(0, first, "floatx4"), load(2, first, "floatx4")
                    if stride != 8:  # Otherwise they hold all four pairs already.
                        a = load_lane(builder, *place(1, first, "long"), a, 1)
                        b = load_lane(builder, *place(3, first, "long"), b, 1)
                    self._windows[key] = [shuffle(builder, a, b, 0, 2, 4, 6), shuffle(builder, a, b, 1, 3, 5, 7)]
                elif key not in self._windows:
                    self._windows[key] = _transpose(builder, *[load(lane, first, "floatx4") for lane in range(LANES)])
                return builder.pure("bitcast", type, self._windows[key][(access.offset - first) // 4])
        if stride == 1 and access.kind != "sbyte":
            numbers = builder.pure("widen_bytes", "intx4", load(0, access.offset, "bytex4"))
        elif access.kind in ("sbyte", "short"):  # Only a scalar load extends the sign.
            numbers = from_lanes(builder, [load(lane, access.offset, access.kind) for lane in range(LANES)])
        else:
            size = NARROW_SIZES.get(access.kind, 4)
            numbers = splat(builder, zero(op.type if size == 4 else "int"))
            for lane in range(LANES):
                where = place(lane, access.offset, {1: "byte", 2: "short", 4: "int"}[size])
                numbers = load_lane(builder, *where, numbers, 4 // size * lane)
        if access.kind == "bool":
            return builder.pure("ne", type, numbers, splat(builder, constant("int", 0)))
        return numbers

    def store(self) -> None:
        groups: dict[Op, dict[int, tuple[Access, Op]]] = defaultdict(dict)
        for (address, access), value in self.iteration.stores.items():
            groups[address][access.offset] = (access, value)
        for address, fields in groups.items():
            places = self._places(address, TRUE, None)
            while fields:
                first = min(fields)
                access, value = fields.pop(first)
                run = [value]
                while access.kind in _WORDS and len(run) < LANES and first + 4 * len(run) in fields:
                    if fields[first + 4 * len(run)][0].kind not in _WORDS:
                        break
                    run.append(fields.pop(first + 4 * len(run))[1])
                self.builder.location = self.iteration.locations[address]
                self._store_run(places, access, [self.vector(value) for value in run])

    def _store_run(self, places: list[tuple[Op, int]], access: Access, columns: list[Op]) -> None:
        """Stores up to four adjacent fields of four elements."""
        builder, address = self.builder, places[0][0]

        def at(lane: int, kind: str, field: int = 0) -> Access:
            return Access(access.region, places[lane][1] + access.offset + 4 * field, kind)

        if access.kind in NARROW_SIZES:
            size, numbers = NARROW_SIZES[access.kind], builder.pure("convert", "intx4", columns[0])
            for lane in range(LANES):
                store_lane(builder, address, at(lane, "byte" if size == 1 else "short"), numbers, 4 // size * lane)
        elif places[1][1] - places[0][1] == 4:
            builder.store(address, at(0, columns[0].type), columns[0])
        elif len(columns) == 2 and places[1][1] - places[0][1] == 8:
            for lane, lanes in ((0, (0, 4, 1, 5)), (2, (2, 6, 3, 7))):
                builder.store(address, at(lane, columns[0].type), shuffle(builder, columns[0], columns[1], *lanes))
        elif len(columns) == LANES:
            for lane, row in enumerate(_transpose(builder, *columns)):
                builder.store(address, at(lane, row.type), row)
        else:
            for lane in range(LANES):
                if len(columns) > 1:
                    pairs = shuffle(builder, columns[0], columns[1], *((0, 4, 1, 5), (2, 6, 3, 7))[lane // 2])
                    store_lane(builder, address, at(lane, "long"), pairs, lane % 2)
                if len(columns) % 2:
                    store_lane(builder, address, at(lane, "int", len(columns) - 1), columns[-1], lane)
