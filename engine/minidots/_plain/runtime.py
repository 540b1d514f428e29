"""`as_32_bit`, and the helpers that rewritten functions call."""

import operator
from collections.abc import Callable
from functools import partial
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType
from typing import Any, TypeVar

from minidots._errors.origin import Origin, origin_of
from minidots._types.arithmetic import COMPOSED, OPERATOR_NAMES
from minidots._types.structs import Struct

from . import numbers
from .rewrite import PREFIX, rewrite

F = TypeVar("F", bound=Callable[..., Any])

_rewritten: dict[tuple[str, CodeType], CodeType | None] = {}


def as_32_bit(function: F) -> F:
    """`function` as a job runs it: floats round to 32 bits, ints wrap, and `a.b.c = v` works on structs.

    The same goes for the functions that it calls, except those of the standard library, NumPy and the engine's core.
    A function whose source cannot be found is returned as it is.
    """
    if not isinstance(function, FunctionType):
        return function
    original, converted = function.__dict__.get("_as_32_bit", (None, None))
    if original is not function:  # `functools.wraps` copies attributes from one function to another.
        converted = _convert(function)
        function.__dict__["_as_32_bit"] = (function, converted)
    return converted  # type: ignore[no-any-return]


def _convert(function: FunctionType) -> FunctionType:
    old = function.__code__
    if any(name.startswith(PREFIX) for name in old.co_freevars):
        return function
    key = (old.co_filename, old)
    if key not in _rewritten:
        _rewritten[key] = rewrite(function, list(_HELPERS))
    code = _rewritten[key]
    cells = _CELLS | dict(zip(old.co_freevars, function.__closure__ or (), strict=True))
    if code is None or not cells.keys() >= set(code.co_freevars):
        return function
    closure = tuple(cells[name] for name in code.co_freevars)
    defaults = numbers.from_outside(function.__defaults__)
    converted = FunctionType(code, function.__globals__, function.__name__, defaults, closure)
    named_defaults = function.__kwdefaults__ or {}
    converted.__kwdefaults__ = {name: numbers.from_outside(value) for name, value in named_defaults.items()}
    return converted


def _callee(function: Any) -> Any:
    """What to call in place of `function`."""
    kind = type(function)
    if kind is FunctionType:
        pair = function.__dict__.get("_as_32_bit")
        if pair is None or pair[0] is not function:
            if origin_of(function.__globals__) not in (Origin.FOREIGN, Origin.CORE):
                return as_32_bit(function)
            pair = function.__dict__["_as_32_bit"] = (function, _SUBSTITUTES.get(function, function))
        return pair[1]
    if kind is MethodType:
        inner = _callee(function.__func__)
        return function if inner is function.__func__ else MethodType(inner, function.__self__)
    if kind is BuiltinFunctionType:
        return as_32_bit(COMPOSED[function]) if function in COMPOSED else _SUBSTITUTES.get(function, function)
    if kind is type:
        if not issubclass(function, Struct):
            return _SUBSTITUTES.get(function, function)
        constructor = _callee(function.__new__)
        return function if constructor is function.__new__ else partial(constructor, function)
    return function


def _attribute(owner: Any, name: str) -> Any:
    member = getattr(type(owner), name, None)
    if isinstance(member, property) and isinstance(owner, Struct):
        return _callee(member.fget)(owner)
    return getattr(owner, name)


def _overloaded(symbol: str, native: numbers.Operator) -> numbers.Operator:
    forward, reflected = f"__{symbol}__", f"__r{symbol}__"

    def apply(a: Any, b: Any) -> Any:
        result = NotImplemented
        if isinstance(a, Struct) and hasattr(a, forward):
            result = _callee(getattr(type(a), forward))(a, b)
        elif isinstance(b, Struct) and isinstance(a, int | float) and hasattr(b, reflected):
            result = _callee(getattr(type(b), reflected))(b, a)
        return native(a, b) if result is NotImplemented else result

    return apply


def _unary(name: str) -> Callable[[Any], Any]:
    native, method = getattr(operator, name), f"__{name}__"

    def otherwise(a: Any) -> Any:
        return _callee(getattr(type(a), method))(a) if isinstance(a, Struct) and hasattr(a, method) else native(a)

    return numbers.unary(native, otherwise)


def _set(owner: Any, step: Any, value: Any) -> None:
    if type(step) is str:
        setattr(owner, step, value)
    else:
        owner[step[0]] = value


def _updated(owner: Any, path: tuple[Any, ...], value: Any, in_place: bool = False) -> Any:
    """Stores `value` at the end of `path`, in which a step is an attribute's name or a key inside a list.

    Gives `owner`, or its replacement if it is a struct.
    """
    step = path[0]
    if len(path) > 1:
        child = getattr(owner, step) if type(step) is str else owner[step[0]]
        value = _updated(child, path[1:], value)
        if value is child:
            return owner
    if isinstance(owner, Struct) and not in_place:
        return owner.replace(**{step if type(step) is str else owner._layout.fields[step[0]].name: value})
    _set(owner, step, value)
    return owner


def _chain(value: Any, *steps: tuple[numbers.Operator, Any]) -> Any:
    for apply, operand in steps:
        value = apply(value, operand)
    return value


class _Key:
    """`key[1:3]` is the slice itself, so that any subscript can be kept in a variable."""

    def __getitem__(self, key: object) -> object:
        return key


_HELPERS: dict[str, Any] = {
    "callee": _callee,
    "attribute": _attribute,
    "from_outside": numbers.from_outside,
    "declared": numbers.declared,
    "updated": _updated,
    "update_in_place": partial(_updated, in_place=True),
    "key": _Key(),
    "chain": _chain,
    "neg": _unary("neg"),
    "invert": _unary("invert"),
    **{
        prefix + symbol: numbers.binary(symbol, _overloaded(symbol, getattr(operator, f"__{prefix}{symbol}__")))
        for symbol in OPERATOR_NAMES.values()
        for prefix in ("", "i")
    },
}
_CELLS = {PREFIX + name: CellType(helper) for name, helper in _HELPERS.items()}


def _power(*args: Any) -> Any:
    return _HELPERS["pow"](*args) if len(args) == 2 else pow(*args)


_SUBSTITUTES = numbers.SUBSTITUTES | {abs: _unary("abs"), pow: _power}
