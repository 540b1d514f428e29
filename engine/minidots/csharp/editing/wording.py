"""How a symbol is shown in an editor: its kind, its signature and its one sentence."""

from typing import NamedTuple

from ..binding.symbols import Definition, Field, Local, Member, Method, NamedType, Property, Type


class Card(NamedTuple):
    """`kind` is one of CodeMirror's, such as "method", "property" or "variable"."""

    kind: str
    signature: str
    summary: str


def summary_of(definition: Definition) -> str:
    if definition.library:
        return definition.library.summary
    return next((node.summary for _, node in definition.declarations if node.summary), "")


def card_of(symbol: Local | Member | Type) -> Card:
    if isinstance(symbol, Local):
        return Card("variable", f"{symbol.ref_kind} {symbol.type} {symbol.name}".lstrip(), _summary(symbol.type))
    if isinstance(symbol, Type):
        return Card("type", f"{symbol.keyword} {symbol}".lstrip(), _summary(symbol))
    summary = symbol.summary
    type = f"{symbol.ref_kind} {symbol.type}".lstrip()
    if isinstance(symbol, Method):
        return Card("method", f"new {symbol}" if symbol.name == ".ctor" else f"{type} {symbol}", summary)
    if isinstance(symbol, Property):
        accessors = "get; " * bool(symbol.getter) + "set; " * bool(symbol.setter)
        return Card("property", f"{type} {symbol} {{ {accessors}}}", summary)
    if isinstance(symbol, Field) and symbol.constant:
        return Card("constant", f"{type} {symbol} = {getattr(symbol.constant(), 'value', '?')}", summary)
    return Card("property", f"{type} {symbol}", summary or _summary(symbol.type))


def _summary(type: Type) -> str:
    return summary_of(type.definition) if isinstance(type, NamedType) else ""
