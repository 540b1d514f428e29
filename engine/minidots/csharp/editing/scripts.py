"""Splits a file as Unity wants it: to be saved in a scene, a MonoBehaviour or ScriptableObject needs its own file."""

import re
from collections.abc import Iterator, Sequence

from ..syntax import parse
from ..syntax import tree as syntax

_COMMENTS_ABOVE = re.compile(r"(?:^[ \t]*//.*\n)*^[ \t]*\Z", re.MULTILINE)

# A type, with the namespaces around it from the outermost in.
_Placed = tuple[syntax.TypeDeclaration, tuple[syntax.Namespace, ...]]


def script_files(name: str, text: str) -> dict[str, str]:
    """The file without such classes, and one file for each under `Behaviours/`. A class with the file's name stays."""
    unit = parse(text, name)
    if any(each.severity == "error" for each in unit.diagnostics):
        return {name: text}
    types = list(_types(unit.members, ()))
    scripts = {"MonoBehaviour", "ScriptableObject"}
    while (
        more := {each.name for each, _ in types if scripts & {getattr(base, "name", "") for base in each.bases}}
        - scripts
    ):
        scripts |= more
    scripts.discard(name.rpartition("/")[2].removesuffix(".cs"))

    usings = "".join(f"{text[each.start : each.end]}\n" for each in unit.usings)
    files: dict[str, str] = {}
    rest, done = "", 0
    for script, spaces in (each for each in types if each[0].name in scripts):
        above = _COMMENTS_ABOVE.search(text, done, script.start)
        start = above.start() if above else script.start
        opening = "".join(
            f"namespace {space.name}\n{{\n" + "".join(f"    {text[each.start : each.end]}\n" for each in space.usings)
            for space in spaces
        )
        path = f"Behaviours/{script.name}.cs"
        files[path] = f"{files.get(path, usings)}\n{opening}{text[start : script.end]}\n" + "}\n" * len(spaces)
        rest += text[done:start]
        done = len(text) - len(text[script.end :].lstrip("\n"))
    return {name: rest + text[done:]} | files


def _types(members: Sequence[syntax.Declaration], spaces: tuple[syntax.Namespace, ...]) -> Iterator[_Placed]:
    for member in members:
        if isinstance(member, syntax.Namespace):
            yield from _types(member.members, (*spaces, member))
        elif isinstance(member, syntax.TypeDeclaration):
            yield member, spaces
