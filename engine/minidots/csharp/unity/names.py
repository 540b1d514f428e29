"""Which names are real in Unity, whether or not they are declared here."""

from collections.abc import Sequence
from functools import cache

from . import _name_list


@cache
def _types() -> dict[str, list[str]]:
    """Each namespace, with the lines that list its types."""
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in _name_list.TYPES.strip().splitlines():
        if line[0] == " ":
            lines.append(line + " ")
        else:
            lines = found[line] = []
    return found


@cache
def _members() -> frozenset[str]:
    return frozenset(_name_list.MEMBERS.split())


@cache
def _homes() -> dict[str, list[str]]:
    homes: dict[str, list[str]] = {}
    for namespace, lines in _types().items():
        for name in "".join(lines).split():
            homes.setdefault(name, []).append(namespace)
    return homes


def namespaces_of(name: str) -> Sequence[str]:
    """The namespaces in which Unity has a type of this name. An attribute may be named without `Attribute`."""
    return [*_homes().get(name, ()), *_homes().get(name + "Attribute", ())]


def is_namespace(name: str) -> bool:
    """Whether this dotted name is one of Unity's namespaces, or the start of one."""
    return any(f"{known}.".startswith(f"{name}.") for known in (*_types(), "UnityEditor"))


def unity_has(name: str) -> bool:
    """Whether some type, member or namespace of Unity's has this name."""
    return bool(namespaces_of(name)) or name in _members() or any(name in known.split(".") for known in _types())
