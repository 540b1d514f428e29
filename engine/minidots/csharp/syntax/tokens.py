"""The words and signs that C# is made of."""

from dataclasses import dataclass

# A keyword's or a sign's kind is its own text. These are the other kinds. Words that are keywords only in some places,
# such as `var` and `partial`, are names.
NAME = "<name>"
LITERAL = "<literal>"
END = "<end>"
# `$"a{x:F2}"` is STRING_START, STRING_TEXT, HOLE_START, the tokens of `x`, HOLE_END with the format, and STRING_END.
STRING_START = "<string start>"
STRING_TEXT = "<string text>"
HOLE_START = "<hole start>"
HOLE_END = "<hole end>"
STRING_END = "<string end>"


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREDEFINED_TYPES = words(
    "bool byte char decimal double float int long object sbyte short string uint ulong ushort void"
)
KEYWORDS = PREDEFINED_TYPES | words(
    """abstract as base break case catch checked class const continue default delegate do else enum event explicit
    extern false finally fixed for foreach goto if implicit in interface internal is lock namespace new null operator
    out override params private protected public readonly ref return sealed sizeof stackalloc static struct switch this
    throw true try typeof unchecked unsafe using virtual volatile while"""
)
QUERY_WORDS = words("ascending by descending equals from group into join let on orderby select where")


@dataclass(slots=True)
class Token:
    """One token. A literal has its decoded `value` and the name of its `type`.

    `>>` and `>>=` are two tokens each, because the same signs also close type arguments.
    """

    kind: str
    text: str
    line: int
    column: int
    start: int
    end: int
    value: int | float | str | None = None
    type: str = ""
    # The `///` comments that stand before it, without their slashes.
    documentation: str = ""
