"""The C# library's declarations as plain data. It is kept on disk, so that a build need not import the compiler."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import minidots
from chunkwise.assets.cache import digest_files, recall, remember

if TYPE_CHECKING:
    from minidots.csharp.declarations import LibraryType

_LEADING = ("Unity.Entities", "Unity.Transforms", "Unity.Collections", "Unity.Jobs", "Unity.Burst", "Unity.Mathematics")


@dataclass(frozen=True, eq=False)
class ApiType:
    """A type, together with those that differ from it only in their number of type parameters."""

    namespace: str
    name: str
    """With its outer type, if it is nested: `EntityCommandBuffer.ParallelWriter`."""
    headers: list[str]
    summary: str
    members: dict[str, dict[str, list[str]]]
    """By a member's name and then by their sentence, the signatures of its overloads."""

    @property
    def address(self) -> str:
        return f"{namespace_address(self.namespace)}#{self.name}"

    @property
    def named_members(self) -> list[str]:
        """The members that a reader would look for by name, which leaves out constructors, indexers and operators."""
        return [name for name in self.members if name.isidentifier() and name not in ("this", "new")]


def namespace_address(namespace: str) -> str:
    return f"api/{namespace.lower().replace('.', '-')}/"


@cache
def library() -> dict[str, list[ApiType]]:
    """Each namespace's types by name. The namespaces of DOTS come first, and those of .NET last."""
    folder = Path(minidots.__path__[0])
    key = digest_files(folder, folder.rglob("*.py")) + digest_files(Path(__file__).parent, [Path(__file__)])
    stored = recall("api", key) or remember("api", key, json.dumps(list(_declared())).encode())
    namespaces: dict[str, list[ApiType]] = {}
    for fields in json.loads(stored):
        namespaces.setdefault(fields["namespace"], []).append(ApiType(**fields))
    return namespaces


def _declared() -> Iterator[dict[str, Any]]:
    from minidots.csharp import dotnet, unity
    from minidots.csharp.catalogue import catalogue

    others = sorted(unity.NAMESPACES, key=lambda name: (not name.startswith("Unity"), name))
    for namespace in dict.fromkeys([*_LEADING, *others, *sorted(dotnet.NAMESPACES)]):
        types: dict[str, ApiType] = {}
        for declared in catalogue().declared(namespace).values():
            _add(types, namespace, declared.name, declared)
        yield from (vars(types[name]) for name in sorted(types, key=str.lower))


def _add(types: dict[str, ApiType], namespace: str, name: str, declared: LibraryType) -> None:
    entry = types.setdefault(name, ApiType(namespace, name, [], declared.summary, {}))
    entry.headers.append(declared.header)
    for member_name, members in declared.members.items():
        overloads = entry.members.setdefault("new" if member_name == ".ctor" else member_name, {})
        for member in members:
            signatures = overloads.setdefault(" ".join(member.summary.split()), [])
            if member.signature not in signatures:
                signatures.append(member.signature)
    for nested in declared.nested.values():
        _add(types, namespace, f"{name}.{nested.name}", nested)
