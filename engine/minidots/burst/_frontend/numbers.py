"""Python's operators on 32-bit numbers, in terms of the IR's. `minidots._plain.numbers` defines what they mean."""

from minidots._types.arithmetic import DIVISION_BY_ZERO

from .._ir.folding import typed_constant
from .._ir.nodes import FLOATS, INTEGERS, NARROW_SIZES, Op, constant, zero
from .flow import Flow, widest
from .values import Refusal, Value, describe

SYMBOLS = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "lshift": "<<",
    "rshift": ">>",
    "and": "&",
    "or": "|",
    "xor": "^",
    "matmul": "@",
}


def number(value: Value, role: str) -> Op:
    if not isinstance(value, Op):
        raise Refusal(f"{role} must be a number, but it is {describe(value)}.", "Use one of its fields, or convert it.")
    return value


def integer(flow: Flow, value: Value, role: str) -> Op:
    if number(value, role).type in FLOATS:
        raise Refusal(f"{role} must be a whole number, but it is a {value.type}.", "Use // to divide, or int(...).")
    return convert(flow, value, "int")


def convert(flow: Flow, value: Op, kind: str) -> Op:
    """A cast, as in `kind(value)`."""
    if value.type == kind:
        return value
    if kind == "bool":
        return flow.pure("ne", "bool", value, zero(value.type))
    if value.type == "bool":
        value = flow.pure("convert", "int", value)
    if kind not in NARROW_SIZES:
        return flow.pure("convert", kind, value)
    value, bits = flow.pure("convert", "int", value), 8 * NARROW_SIZES[kind]
    if kind in ("byte", "ushort"):
        return flow.pure("and", "int", value, constant("int", (1 << bits) - 1))
    unused = constant("int", 32 - bits)
    return flow.pure("shr", "int", flow.pure("shl", "int", value, unused), unused)


def promote(flow: Flow, *values: Op, at_least: str = "int") -> list[Op]:
    kind = widest([*values, zero(at_least)])
    return [convert(flow, value, kind) for value in values]


def negate(flow: Flow, value: Op) -> Op:
    return flow.pure("not", "bool", value)


def _divide_integers(flow: Flow, a: Op, b: Op) -> tuple[Op, Op]:
    """The quotient rounded down, and the remainder with the divisor's sign, as in Python."""
    kind, pure = a.type, flow.pure
    nothing, one = zero(kind), constant(kind, 1)
    if b.name == "const" and b.detail > 0 and b.detail.bit_count() == 1:
        shift, mask = constant(kind, b.detail.bit_length() - 1), constant(kind, b.detail - 1)
        return pure("shr", kind, a, shift), pure("and", kind, a, mask)
    flow.check(pure("ne", "bool", b, nothing), lambda _: ZeroDivisionError(DIVISION_BY_ZERO))
    # The IR's division must never trap, wherever the optimiser moves it: so never by 0, nor the least int by -1.
    divisor = pure("select", kind, pure("eq", "bool", b, nothing), one, b)
    if kind in ("uint", "ulong"):
        quotient = pure("quotient", kind, a, divisor)
        return quotient, pure("sub", kind, a, pure("mul", kind, quotient, b))
    minus_one = pure("eq", "bool", b, constant(kind, -1))
    quotient = pure("quotient", kind, a, pure("select", kind, minus_one, one, divisor))
    quotient = pure("select", kind, minus_one, pure("neg", kind, a), quotient)
    remainder = pure("sub", kind, a, pure("mul", kind, quotient, b))
    signs_differ = pure("lt", "bool", pure("xor", kind, remainder, b), nothing)
    too_high = pure("and", "bool", pure("ne", "bool", remainder, nothing), signs_differ)
    quotient = pure("sub", kind, quotient, convert(flow, too_high, kind))
    return quotient, pure("add", kind, remainder, pure("select", kind, too_high, b, nothing))


def whole_power(flow: Flow, base: Op, exponent: int) -> Op:
    if exponent < 2:
        return base if exponent else typed_constant(base.type, 1)
    half = whole_power(flow, base, exponent // 2)
    square = flow.pure("mul", base.type, half, half)
    return flow.pure("mul", base.type, square, base) if exponent % 2 else square


def arithmetic(flow: Flow, symbol: str, a: Op, b: Op) -> Op:
    """Any binary operator but `**`."""
    if a.type == b.type != "bool" and symbol in ("add", "sub", "mul"):
        return flow.builder.pure(symbol, a.type, a, b)
    if symbol in ("lshift", "rshift", "and", "or", "xor", "matmul"):
        if a.type in FLOATS or b.type in FLOATS or symbol == "matmul":
            raise Refusal(f"{SYMBOLS[symbol]} does not work on {describe(a)} and {describe(b)}.", "Use whole numbers.")
        if symbol.endswith("shift"):
            (a,) = promote(flow, a)
            return flow.pure("shl" if symbol == "lshift" else "shr", a.type, a, convert(flow, b, a.type))
        if a.type == b.type == "bool":
            return flow.pure(symbol, "bool", a, b)
    a, b = promote(flow, a, b, at_least="float" if symbol == "truediv" else "int")
    kind = a.type
    if symbol not in ("floordiv", "mod"):
        return flow.pure("div" if symbol == "truediv" else symbol, kind, a, b)
    if kind in INTEGERS:
        return _divide_integers(flow, a, b)[symbol == "mod"]
    quotient = flow.pure("floor", kind, flow.pure("div", kind, a, b))
    return quotient if symbol == "floordiv" else flow.pure("sub", kind, a, flow.pure("mul", kind, quotient, b))


def compare(flow: Flow, name: str, a: Op, b: Op) -> Op:
    """`name` is `eq`, `ne`, `lt` or `le`. Integers compare by their true values, whatever their types."""
    kind = widest([a, b])
    if kind in ("uint", "ulong"):
        for signed, other, below_holds in ((a, b, name != "eq"), (b, a, name == "ne")):
            if signed.type in ("int", "long"):
                below = flow.pure("lt", "bool", signed, zero(signed.type))
                as_unsigned = flow.pure(name, "bool", *promote(flow, a, b, at_least=other.type))
                return flow.pure("select", "bool", below, typed_constant("bool", below_holds), as_unsigned)
    return flow.pure(name, "bool", *promote(flow, a, b))


def within(flow: Flow, index: Op, length: Op) -> Op:
    """Whether 0 <= index < length, in the one form that the vectoriser knows how to move out of a loop."""
    return flow.pure("lt", "bool", flow.pure("convert", "uint", index), flow.pure("convert", "uint", length))
