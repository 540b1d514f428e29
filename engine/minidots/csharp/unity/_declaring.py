"""Shorthands for declarations that come in families."""

from collections.abc import Callable, Iterable
from typing import Any

from minidots._plain import as_32_bit

from ..declarations import Implementation, LibraryType, Namespace


def rounded(function: Implementation) -> Implementation:
    """Runs a `def` with a job's arithmetic, in which each step rounds to 32 bits and nothing divides by zero.

    Python code can then be written as the formula reads. The function is rewritten at its first call, not at import.
    """

    def call(*arguments: Any) -> Any:
        return as_32_bit(function)(*arguments)

    call.__doc__ = function.__doc__
    return call


def nothing(*arguments: Any) -> None:
    """For a member that has no work to do here."""


def itself(value: Any, *others: Any) -> Any:
    """For a member that only changes the C# type."""
    return value


def constant(value: Any) -> Callable[..., Any]:
    return lambda *arguments: value


def attribute(
    api: Namespace, name: str, summary: str, constructors: Iterable[str] = ("",), named: Iterable[str] = ()
) -> LibraryType:
    """Declares `[Name]`. A constructor is given as its parameters, and a named argument as its type and name."""
    declared = api.type(f"class {name}Attribute : System.Attribute", summary)
    for parameters in constructors:
        declared.add(f"{name}Attribute({parameters})", summary, nothing)
    for field in named:
        declared.field(field, f"An option of [{name}].", field.split()[-1])
    return declared


def stored(owner: LibraryType, signature: str, summary: str, name: str) -> None:
    """Declares a property of a class or a handle that reads and writes an attribute of the Python object."""
    owner.add(
        f"{signature} {{ get; set; }}",
        summary,
        lambda this: getattr(this, name),
        set=lambda this, value: setattr(this, name, value),
    )


def type_lists(most: int) -> list[str]:
    """`T1`, `T1, T2` and so on, for a method that has an overload for each number of type arguments."""
    return [", ".join(f"T{number + 1}" for number in range(count)) for count in range(1, most + 1)]
