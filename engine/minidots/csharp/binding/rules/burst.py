"""Which code Burst compiles, and what it refuses there: the BC errors.

Burst starts at each job, system method and static method that is marked [BurstCompile], and follows every call. An
error is reported where a managed object first comes from, and not at each later use of it.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ...syntax import tree as syntax
from .. import tree
from ..hierarchy import inherits, supertypes
from ..symbols import ArrayType, Attributed, AttributeUse, Field, Member, Method, NamedType

_FAST = 3  # FloatMode.Fast
_SYSTEM_METHODS = ("OnCreate", "OnUpdate", "OnDestroy", "OnStartRunning", "OnStopRunning")
# Burst formats the arguments of these itself, so their text, boxes and arrays are no managed objects.
_FORMATTERS = ("Debug", "Console", "Assert")  # And string.Format.
_OR_REMOVE = "or remove [BurstCompile] from {root}."

Problem = tuple[str, str] | None  # A code, and a message in which {root} stands for what is marked [BurstCompile].


def burst_attribute(marked: Attributed) -> AttributeUse | None:
    return next(iter(marked.attributes_named("BurstCompile")), None)


def reorders_floats(use: AttributeUse | None) -> bool:
    return use is not None and _FAST in (use.named.get("FloatMode"), *use.arguments[1:])


def is_discarded(method: Member) -> bool:
    return bool(method.attributes_named("BurstDiscard"))


def is_direct_call(method: Method) -> bool:
    """Whether plain code that calls this static method runs it compiled."""
    use = method.is_static and burst_attribute(method)
    return bool(use and not use.named.get("DisableDirectCall") and burst_attribute(method.owner.definition))


def entry_attribute(method: Method) -> AttributeUse | None:
    """The [BurstCompile] that makes Burst start at this method, if there is one."""
    owner = method.owner
    if method.name == "Execute" and owner.is_value:
        is_job = any(each.keyword == "interface" and "Job" in each.full_name for each in supertypes(owner))
        return burst_attribute(owner.definition) if is_job else None
    is_system = method.name in _SYSTEM_METHODS and inherits(owner, "Unity.Entities.ISystem")
    return burst_attribute(method) if is_system or is_direct_call(method) else None


def _used(node: tree.Node) -> Iterable[Member | None]:
    """The methods that a node may run."""
    if isinstance(node, tree.Call):
        return [node.method]
    if isinstance(node, tree.New):
        return [node.constructor]
    return [node.property.getter, node.property.setter] if isinstance(node, tree.PropertyAccess) else []


def _callees(nodes: Iterable[tree.Node]) -> Iterator[Method]:
    for node in nodes:
        for method in _used(node):
            callee: Any = method and method.definition
            if callee and callee.body and (callee.is_static or callee.enclosing or callee.owner.is_value):
                yield callee


def reached_from(root: Method) -> Iterator[tuple[Method, list[tree.Node]]]:
    """The method and each of the program's own that it may come to call, with all the nodes of its body."""
    pending, seen = [root.definition], {root.definition}
    while pending:
        method: Any = pending.pop()
        nodes = list(tree.walk(method.body))
        yield method, nodes
        found = [each for each in dict.fromkeys(_callees(nodes)) if each not in seen and not is_discarded(each)]
        seen.update(found)
        pending += found


def _static_field(field: Field, is_written: bool) -> Problem:
    name = field.property or field
    if field.type.is_reference and not ("readonly" in field.modifiers and isinstance(field.type, ArrayType)):
        return "BC1042", (
            f"{name} holds a {field.type}, which is a managed object, and Burst cannot reach those. "
            f"Keep the data in a component or a native container, {_OR_REMOVE}"
        )
    if "readonly" in field.modifiers:
        return None
    if is_written:
        return "BC1034", f"Burst cannot write the static field {name}. Keep the value in a singleton component."
    return "BC1040", (
        f"Burst reads a static field once, while it compiles, so it refuses {name}, which may change. "
        "Make it 'const' or 'static readonly', or keep the value in a singleton component."
    )


def _library_member(member: Member, node: tree.Expression) -> Problem:
    library = member.library
    if library and (library.managed or node.type.is_reference):
        name = member.name if member.name != "this" else "indexer"
        return "BC1016", (
            f"{member.owner}.{name} needs managed objects, which Burst cannot use. "
            f"Do that in code that Burst does not compile, {_OR_REMOVE}"
        )
    return None


def _prints_array(node: tree.Node) -> bool:
    if isinstance(node, tree.Convert):
        return node.type.full_name == "System.Object" and isinstance(node.operand.type, ArrayType)
    return isinstance(node, tree.Text) and any(isinstance(each.value.type, ArrayType) for each in node.parts)


def _problem(node: tree.Node, written: set[tree.Node]) -> Problem:
    match node:
        case tree.New() | tree.NewDelegate() if node.type.is_reference:
            return "BC1021", (
                f"{node.type} is a {node.type.keyword}, so making one needs the managed heap, which Burst cannot use. "
                f"Use a struct, or a native container for a collection, {_OR_REMOVE}"
            )
        case tree.Text() | tree.Convert() if _prints_array(node):
            return "BC1016", f"An array is a managed object, so Burst cannot print it. Print its elements, {_OR_REMOVE}"
        case tree.NewArray() if isinstance(node.type, ArrayType):
            fix = f"Use new NativeArray<{node.type.element}>(length, Allocator.Temp)"
            if node.type.element.full_name == "Unity.Entities.ComponentType":
                fix = "Build the query with SystemAPI.QueryBuilder()"
            return (
                "BC1028",
                f"This makes a {node.type} on the managed heap, which Burst cannot use. {fix}, {_OR_REMOVE}",
            )
        case tree.FieldAccess(field=field) if not field.constant and not field.owner.definition.library:
            if field.is_static:
                return _static_field(field, node in written)
            if field.type.is_reference:
                return "BC1042", (
                    f"{field} is a {field.type}, which is a managed object, and Burst cannot reach those. "
                    f"Use a struct, a FixedString or a native container, {_OR_REMOVE}"
                )
        case tree.Call(method=method) if is_discarded(method.definition) and str(method.type) != "void":
            return "BC1015", f"Burst leaves out the call of {method.name}, so it has no result. Return void."
        case tree.Call(method=member) | tree.PropertyAccess(property=member):
            return _library_member(member, node)
        case tree.Text() if not isinstance(node.at, syntax.InterpolatedString):
            return (
                "BC1016",
                'Joining strings with + needs the managed heap. Burst takes one string such as $"x is {x}".',
            )
        case tree.Convert(kind="box"):
            return "BC1020", (
                f"This puts a {node.operand.type} into a box on the managed heap, which Burst cannot use. "
                "Keep it as its own type, or take it as a generic parameter."
            )
        case tree.TypeOf():
            return (
                "BC1025",
                f"typeof gives a managed object. Use a generic method instead, as in Method<{node.operand}>().",
            )
        case tree.Try(catches=[_, *_]):
            return "BC1006", "Burst cannot catch an exception: one that is thrown ends the job. Test with 'if' first."
    return None


def _formatted(call: tree.Call) -> list[tree.Node]:
    """What is left to check of the arguments of a call such as Debug.Log."""
    pending: list[tree.Node] = [*call.arguments]
    left = []
    while pending:
        node = pending.pop(0)
        joins_for_console = isinstance(node, tree.Text) and call.method.owner.name == "Console"
        if (isinstance(node, tree.NewArray | tree.Convert) or joins_for_console) and not _prints_array(node):
            pending += tree.children(node)
        else:
            left.append(node)
    return left


def _formats(method: Method) -> bool:
    return method.library is not None and (method.owner.name in _FORMATTERS or method.name == "Format")


def _check_body(method: Method, root: str, report: Any) -> None:
    pending: list[tree.Node] = [method.body.block]
    written: set[tree.Node] = set()
    while pending:
        node = pending.pop()
        if isinstance(node, tree.Call) and _formats(node.method):
            pending += _formatted(node)
        elif problem := _problem(node, written):
            code, text = problem
            report.error(method.file, node.at, code, text.replace("{root}", root), cause=(method, node.at.line))  # type: ignore[attr-defined]
        # Burst lets code throw, though an exception is an object. What is wrong has been reported already.
        elif not isinstance(node, tree.Throw | tree.Wrong):
            if isinstance(node, tree.Assign):
                written.add(node.target)
            pending += reversed(tree.children(node))


def compiled_methods(methods: Iterable[Method]) -> dict[Method, Method]:
    """Each method that Burst compiles, with the first marked method from which it is reached."""
    found: dict[Method, Method] = {}
    for root in filter(entry_attribute, methods):
        for method, _ in reached_from(root):
            found.setdefault(method, root)
    return found


def check(compilation: Any) -> None:
    compilation.burst = compiled_methods(compilation.methods)
    for method, root in compilation.burst.items():
        owner: NamedType = root.owner
        _check_body(method, owner.name if root.name == "Execute" else f"{owner.name}.{root.name}", compilation.report)
