"""The note for code that Burst would compile and that runs uncompiled here."""

from typing import Any

from ..binding import tree
from ..binding.rules.burst import reached_from
from ..binding.symbols import Method
from . import console

# The attribute of a lowered function that says whether Burst is to compile it.
IS_BURST = "is_burst"
_CAUSES = {
    "recursion": "a method calls itself, and this site's compiler puts each method's body in the place of its call",
    "size": "it is too large, or too deeply nested, for this site's compiler",
    "choice": "which container, string or `ref` variable is meant is decided only while it runs",
    "read_only": "it may write to something that it has only read access to",
    "static": "it reads a static field that may change",
}


def _reason(method: Method, refusal: Any) -> str:
    if refusal.cause in _CAUSES:
        return _CAUSES[refusal.cause]
    for each, nodes in reached_from(method):
        for node in nodes if each.file == refusal.filename else ():
            member = node.method if isinstance(node, tree.Call) else getattr(node, "property", None)
            member = member or getattr(node, "constructor", None)
            if member and member.library and refusal.inside in (member.library.call, member.library.set or False):
                name = f"new {member.owner}" if member.name == ".ctor" else f"{member.owner}.{member.name}"
                return f"this site's compiler cannot compile {name.replace('.this', '[…]')}"
    return "this site's compiler cannot compile something on this line"


def why_uncompiled(what: str, method: Method, refusal: Any) -> str:
    """`refusal` is the compiler's `BurstError`, whose own words are for Python programmers."""
    return (
        f"{what} runs uncompiled here, because {_reason(method, refusal)}. "
        "It gives the same results, but slowly. In Unity, Burst compiles it."
    )


def note_uncompiled(what: str, method: Method, refusal: Any) -> None:
    console.note(f"{refusal.filename}({refusal.line}): note CW0300: {why_uncompiled(what, method, refusal)}")
