"""What Unity's source generators and analysers refuse: the EA, SGSG, SGFE and SGQC errors.

`SystemAPI` has no code of its own in Unity. A generator rewrites each use into fields of the system around it, which is
why it works only in certain places, and why that system has to be `partial`.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from .. import tree
from ..hierarchy import implementation, inherits
from ..report import Report
from ..symbols import Definition, Method, NamedType, Type

_GENERATED = ("ISystem", "SystemBase", "IJobEntity")
_CLAUSES = ("WithAll", "WithAny", "WithNone", "WithDisabled", "WithPresent", "WithAbsent")
_BLOB_PARTS = ("Unity.Entities.BlobArray", "Unity.Entities.BlobString")


def _is(type: Type, name: str) -> bool:
    return inherits(type, f"Unity.Entities.{name}") is not None


def _check_partial(definition: Definition, report: Report) -> None:
    kind = next((name for name in _GENERATED if _is(definition.type, name)), None)
    if not kind or definition.keyword == "interface":
        return
    file, node = definition.declarations[0]
    if kind == "ISystem" and definition.keyword == "class":
        fix = f"Write 'partial struct {definition.name}', or derive the class from SystemBase."
        report.error(file, node, "CW0201", f"An ISystem runs only as a struct. {fix}")
        return
    reason = f"Unity generates the other half of every {kind}"
    if "partial" not in definition.modifiers:
        fix = f"Write 'partial {definition.keyword} {definition.name}'."
        report.error(file, node, "EA0007", f"{reason}, so {definition.name} has to be partial. {fix}")
    outer = definition.outer
    while outer:
        if "partial" not in outer.modifiers:
            fix = f"Write 'partial {outer.keyword} {outer.name}'."
            message = f"{reason}, so the type around {definition.name} has to be partial too. {fix}"
            report.error(file, node, "EA0008", message)
        outer = outer.outer


def _check_hooks(definition: Definition, report: Report) -> None:
    """ISystem's methods are all optional, so C# accepts one that is written wrongly, and nothing ever calls it."""
    system = inherits(definition.type, "Unity.Entities.ISystem")
    for name in ("OnCreate", "OnUpdate", "OnDestroy") if system and definition.keyword == "struct" else ():
        own = [each for each in definition.type.all_members() if each.name.lower() == name.lower()]
        (hook,) = system.members(name) if system else ()
        is_default = isinstance(hook, Method) and implementation(definition.type, hook).library
        if is_default and own and isinstance(own[0], Method):
            message = f"Nothing calls this method. Write it as 'public void {name}(ref SystemState state)'."
            report.warning(own[0].file, own[0].at, "CW0203", message)


def _api_member(node: tree.Node) -> Any:
    """The member of `SystemAPI` that a node uses, if it does."""
    member = (
        node.method if isinstance(node, tree.Call) else node.property if isinstance(node, tree.PropertyAccess) else None
    )
    return (
        member
        if member and member.owner.full_name.startswith("Unity.Entities.SystemAPI") and member.is_static
        else None
    )


def _misplaced(method: Method, name: str) -> tuple[str, str] | None:
    """The code and the message if `SystemAPI` cannot be used in this method."""
    owner, used = method.owner, f"SystemAPI.{name}"
    if not _is(owner, "ISystem") and not _is(owner, "SystemBase"):
        is_job = any("Job" in each.name for each in owner.interfaces)
        fix = "Read it in the system, and pass it in a field of the job." if is_job else "Use an EntityManager here."
        return "EA0004", f"{used} works only inside a system, and {owner.name} is not one. {fix}"
    if method.is_static:
        return "EA0006", f"{used} needs the system itself, so a static method cannot use it. Remove 'static'."
    has_state = any(
        each.type.full_name == "Unity.Entities.SystemState" and each.modifier == "ref" for each in method.parameters
    )
    if owner.is_value and not has_state and name not in _NEED_NO_STATE:
        fix = "Add the parameter 'ref SystemState state', and pass it on from OnUpdate."
        return "SGSG0002", f"In an ISystem, {used} needs the system's state. {fix}"
    return None


# A generator turns these into a use of a query that the system keeps, and nothing else.
_NEED_NO_STATE = (
    "QueryBuilder",
    "HasSingleton",
    *(f"{verb}Singleton{what}" for verb in ("Get", "TryGet", "Set") for what in ("", "RW", "Entity", "Buffer")),
)


def chain_of(last: tree.Node) -> list[tree.Call]:
    """The calls of `SystemAPI.Query<…>().WithAll<…>()` or of `SystemAPI.QueryBuilder()…`, first to last, or none."""
    calls: list[tree.Call] = []
    node: Any = last
    while isinstance(node, tree.Call):
        calls.insert(0, node)
        node = node.target
    return calls if calls and _api_member(calls[0]) and calls[0].method.name in ("Query", "QueryBuilder") else []


def _clauses(chain: list[tree.Call]) -> Iterator[tuple[str, Type, tree.Call]]:
    for call in chain[1:]:
        clause = call.method.name.removesuffix("RW")
        if clause in _CLAUSES:
            yield from ((clause, each, call) for each in call.method.type_arguments)


def _check_clauses(chain: list[tree.Call], file: str, report: Report) -> None:
    # A type that the loop reads has to be there. Only an enableable one can be asked for under another clause too.
    asked = [each.parts[0] if each.parts else each for each in chain[0].method.type_arguments]
    read = [("WithAll", each, chain[0]) for each in asked if not _is(each, "IEnableableComponent")]
    barred = [each for each in _clauses(chain) if each[0] in ("WithNone", "WithAbsent")]
    pairs = [*combinations(_clauses(chain), 2), *((first, second) for first in read for second in barred)]
    for (first, type, start), (second, other, call) in pairs:
        if type is other and first != second and not type.is_error:
            where = "among the types that the loop reads" if start is chain[0] else f"under {first}"
            message = f"{type} is {where} and also under {second}, and a type may be in one clause only. Remove one."
            report.error(file, call.at, "SGQC004", message, cause=(chain[0].at.line, type))


def _holds_blob_part(type: Type, depth: int = 0) -> bool:
    if type.full_name in _BLOB_PARTS:
        return True
    is_own_struct = isinstance(type, NamedType) and type.keyword == "struct" and not type.definition.library
    return is_own_struct and depth < 16 and any(_holds_blob_part(each.type, depth + 1) for each in type.fields)  # type: ignore[attr-defined]


_OFFSETS = "holds offsets that are right only where it lies in its blob asset, so it must not be copied"


def _check_blobs(method: Method, nodes: list[tree.Node], report: Report) -> None:
    for parameter in method.parameters:
        if parameter.modifier != "ref" and _holds_blob_part(parameter.type):
            message = f"{parameter.type} {_OFFSETS}. Write 'ref {parameter.type} {parameter.name}'."
            report.error(method.file, parameter.at, "EA0009", message)
    for node in nodes:
        if isinstance(node, tree.Declare) and node.local.name and node.local.ref_kind != "ref":
            is_read = isinstance(node.value, tree.PropertyAccess | tree.FieldAccess | tree.Variable | tree.Call)
            if is_read and _holds_blob_part(node.local.type):
                message = f"{node.local.type} {_OFFSETS}. Write 'ref var {node.local.name} = ref …'."
                report.error(method.file, node.at, "EA0001", message)


def _check_method(method: Method, report: Report) -> None:
    nodes = list(tree.walk(method.body))
    _check_blobs(method, nodes, report)
    looped = {chain[0] for node in nodes if isinstance(node, tree.ForEach) and (chain := chain_of(node.collection))}
    # A mistake in a loop's query has been reported, and may have left the loop out of the tree.
    is_sound = not any(isinstance(node, tree.Wrong) for node in nodes)
    checked = set()
    for node in nodes:
        if (chain := chain_of(node)) and chain[0] not in checked:
            checked.add(chain[0])
            _check_clauses(chain, method.file, report)
        if not (member := _api_member(node)):
            continue
        at: Any = node.at  # type: ignore[attr-defined]
        if problem := _misplaced(method, member.name):
            report.error(method.file, at, *problem, cause=(method, member.name))
        elif member.name == "Query" and node not in looped and is_sound:
            message = (
                "SystemAPI.Query can only follow the 'in' of a foreach. To keep a query, use SystemAPI.QueryBuilder()."
            )
            report.error(method.file, at, "SGFE001", message)


def _check_scene(method: Method, report: Report) -> None:
    is_plain = method.is_static and not method.parameters and not method.type_parameters and not method.owner.is_open
    if method.attributes_named("Scene") and not is_plain:
        fix = f"Write 'static void {method.name}()'."
        report.error(method.file, method.at, "CW0200", f"A [Chunkwise.Scene] method is called with nothing. {fix}")


def check(compilation: Any) -> None:
    for definition in compilation.definitions:
        _check_partial(definition, compilation.report)
        _check_hooks(definition, compilation.report)
    for method in compilation.methods:
        _check_scene(method, compilation.report)
        _check_method(method, compilation.report)
