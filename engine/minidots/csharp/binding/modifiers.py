"""Checks that a declaration's modifiers suit it and each other, and that an operator has the shape that C# asks for."""

from ..syntax import tree as syntax
from ..syntax.tokens import words
from . import builtin as b
from .headers import ACCESS, Header
from .scopes import Scope
from .symbols import Member, Method, Type

_OVERRIDING = words("virtual abstract override sealed")
_FOR_FUNCTIONS = _OVERRIDING | words("new static extern readonly")
# What each kind of declaration may say, besides its accessibility and `unsafe`.
_ALLOWED = {
    "class": words("new static abstract sealed partial"),
    "struct": words("new readonly ref partial"),
    "interface": words("new partial"),
    "enum": words("new"),
    "delegate": words("new"),
    "field": words("new static readonly const volatile fixed"),
    "event": _FOR_FUNCTIONS | words("event"),
    "method": _FOR_FUNCTIONS | words("partial async"),
    "property": _FOR_FUNCTIONS,
    "indexer": _FOR_FUNCTIONS - words("static"),
    "constructor": words("static extern"),
    "operator": words("static extern"),
    "conversion": words("static extern"),
}
_UNARY, _UNARY_OR_BINARY = words("! ~ ++ -- true false"), words("+ -")

_Problem = tuple[str, str] | None


def check(header: Header) -> None:
    keyword = header.definition.keyword
    for node, scope in header.parts:
        _report(node, scope, _misplaced(node, keyword) or _of_type(node, is_nested=bool(header.definition.outer)))
        for member in node.members if isinstance(node, syntax.TypeDeclaration) else ():
            kind = "event" if "event" in member.modifiers else type(member).__name__.lower()
            if kind in _ALLOWED and not isinstance(member, syntax.Enum | syntax.Delegate):
                _report(member, scope, _misplaced(member, kind) or _of_member(member, kind, keyword))
    for name, members in header.table.items():
        for each in members if name.startswith("operator ") else ():
            if isinstance(each, Method) and (problem := _of_operator(each)):
                header.parts[0][1].table.report.error(each.file, each.at, *problem)


def _report(node: syntax.Node, scope: Scope, problem: _Problem) -> None:
    if problem:
        scope.error(node, *problem)


def _misplaced(node: syntax.Declaration, kind: str) -> _Problem:
    access = ACCESS.intersection(node.modifiers)
    if len(access) > 1 and access not in ({"protected", "internal"}, {"private", "protected"}):
        return "CS0107", f"Choose one of {' and '.join(map(repr, sorted(access)))}."
    for each in node.modifiers:
        if each not in _ALLOWED[kind] and each not in ACCESS and each != "unsafe":
            if each == "abstract" and kind == "field":
                return "CS0681", "A field cannot be 'abstract'. Declare a property instead."
            return "CS0267" if each == "partial" else "CS0106", f"This {kind} cannot be '{each}'. Leave that out."
    return None


def _of_type(node: syntax.Declaration, *, is_nested: bool) -> _Problem:
    said = set(node.modifiers)
    if not is_nested and said & {"private", "protected"}:
        return "CS1527", "Only a type inside another can be private or protected. Write 'public' or 'internal'."
    if "abstract" in said and said & {"sealed", "static"}:
        return "CS0418", "An abstract class is there to be inherited from, so it cannot be sealed or static."
    return ("CS0441", "A static class is sealed already.") if said >= {"sealed", "static"} else None


def _of_member(node: syntax.Declaration, kind: str, owner: str) -> _Problem:
    said = set(node.modifiers)
    if kind in ("operator", "conversion") and not said >= {"public", "static"}:
        return "CS0558", "An operator has to be 'public static'."
    if kind == "constructor" and "static" in said:
        if getattr(node, "parameters", ()):
            return "CS0132", "Nobody calls a static constructor, so it cannot have parameters."
        return ("CS0515", "A static constructor cannot be public or private.") if said & ACCESS else None
    if "const" in said and said & {"static", "readonly"}:
        return "CS0504" if "static" in said else "CS0106", "A constant is static and read-only already."
    if "static" in said and said & {"virtual", "abstract", "override"} and owner != "interface":
        return "CS0112", "A static member belongs to no object, so it cannot be virtual, abstract or an override."
    if "override" in said and said & {"new", "virtual"}:
        return "CS0113", "An override cannot be 'new' or 'virtual' as well."
    if "sealed" in said and "override" not in said and owner == "class":
        return "CS0238", "Only an override can be 'sealed'. Any other member is sealed unless it is virtual."
    if "readonly" in said and kind != "field" and owner != "struct":
        return "CS0106", f"Only in a struct can this {kind} be 'readonly'."
    if said >= {"readonly", "static"} and kind != "field":
        return "CS8657", "A static member has no 'this' to leave unchanged, so it cannot be 'readonly'."
    if "protected" in said and owner == "struct":
        return "CS0666", "Nothing can inherit from a struct, so its members cannot be protected."
    return None


def _of_operator(method: Member) -> _Problem:
    operator, owner = method.name.removeprefix("operator "), method.owner
    types = [each.type for each in method.parameters]

    def is_own(type: Type) -> bool:
        return type.is_error or (b.inside_nullable(type) or type) is owner

    if any(each.modifier in ("ref", "out") for each in method.parameters):
        return "CS0631", "An operator takes its operands by value, or with 'in'."
    if operator in ("implicit", "explicit"):
        if len(types) != 1:
            return "CS1019", "A conversion takes one parameter."
        if types[0] is method.type is owner:
            return "CS0555", f"A '{owner}' needs no conversion to itself."
        is_about_owner = is_own(types[0]) or is_own(method.type)
        return None if is_about_owner else ("CS0556", f"A conversion declared here has to be to or from '{owner}'.")
    if len(types) not in ((1,) if operator in _UNARY else (1, 2) if operator in _UNARY_OR_BINARY else (2,)):
        code = {1: "CS1019", 2: "CS1020"}.get(len(types), "CS1535" if operator in _UNARY else "CS1534")
        return code, f"'{method.name}' takes {'one parameter' if operator in _UNARY else 'two parameters'}."
    if not any(map(is_own, types)):
        code = "CS0559" if operator in ("++", "--") else "CS0562" if len(types) == 1 else "CS0563"
        return "CS0564" if operator in ("<<", ">>") else code, f"An operand of '{method.name}' has to be a '{owner}'."
    if operator in ("++", "--") and owner.is_value and not is_own(method.type):
        return "CS0448", f"'{method.name}' has to return a '{owner}'."
    if operator in ("true", "false") and method.type is not b.BOOL and not method.type.is_error:
        return "CS0215", f"'{method.name}' has to return a 'bool'."
    return None
