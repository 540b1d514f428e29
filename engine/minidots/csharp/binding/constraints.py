"""Checks type arguments against the `where` clauses of their parameters."""

from .builtin import inside_nullable
from .conversions import standard
from .hierarchy import inherits, is_broken, managed_part
from .symbols import NamedType, Type, TypeArguments, TypeParameter


def unmet_constraint(
    arguments: TypeArguments, subject: str, outer: TypeArguments | None = None
) -> tuple[str, str] | None:
    """The code and the message for the first argument that does not fit. `outer` fills in other parameters."""
    for parameter, argument in arguments.items():
        if argument.is_error or argument is parameter or is_broken(argument):
            continue
        keywords, types = parameter.constraints
        start = f"'{subject}' needs its '{parameter}' to"
        if "class" in keywords and not argument.is_reference:
            return "CS0452", f"{start} be a class, and '{argument}' is not one."
        if "unmanaged" in keywords and (part := managed_part(argument)):
            cause = "is a managed type" if part is argument else f"holds a '{part}', which is managed"
            fix = "Use a FixedString for text, a DynamicBuffer for a list, and an Entity for an object."
            return "CS8377", f"{start} be unmanaged, but '{argument}' {cause}. {fix}"
        if parameter.is_value and (not argument.is_value or inside_nullable(argument)):
            return "CS0453", f"{start} be a struct, and '{argument}' is not one."
        for type in types:
            needed = type.substitute({**(outer or {}), **arguments})
            if standard(argument, needed) not in ("same", "box") and not needed.is_error:
                code = "CS0314" if isinstance(argument, TypeParameter) else "CS0315" if argument.is_value else "CS0311"
                is_own = isinstance(argument, NamedType) and not argument.definition.library
                fix = f" Add ': {needed}' to its declaration." if is_own else ""
                fix = _advice(argument, needed) or fix
                verb = "implement" if needed.keyword == "interface" else "derive from"
                return code, f"{start} {verb} '{needed}', and '{argument}' does not.{fix}"
        if "new" in keywords and not can_be_made(argument):
            return "CS0310", f"{start} have a public constructor without parameters, and '{argument}' has none."
    return None


def _advice(argument: Type, needed: Type) -> str:
    """For the mix-ups of Entities, where adding the interface would be the wrong fix."""
    is_element = inherits(argument, "Unity.Entities.IBufferElementData")
    if needed.full_name == "Unity.Entities.IQueryTypeParameter" and argument.full_name == "Unity.Entities.Entity":
        return " Leave it out, and add '.WithEntityAccess()' after the query."
    if is_element and needed.full_name in ("Unity.Entities.IComponentData", "Unity.Entities.IQueryTypeParameter"):
        return f" It is a buffer's element, so ask for DynamicBuffer<{argument}>, or use GetBuffer."
    if needed.full_name == "Unity.Entities.IBufferElementData" and inherits(argument, "Unity.Entities.IComponentData"):
        return " A type is either a component or a buffer's element. Declare another struct for the elements."
    if needed.full_name == "UnityEngine.Component" and argument.is_value:
        return " Name the MonoBehaviour here, and not the struct."
    return ""


def can_be_made(type: Type) -> bool:
    """Whether `new T()` works for it."""
    if type.is_value:
        return True
    if isinstance(type, TypeParameter):
        return "new" in type.constraints[0]
    if not isinstance(type, NamedType) or type.keyword != "class" or "abstract" in type.definition.modifiers:
        return False
    constructors = type.members(".ctor")
    return not constructors or any(not each.parameters and "public" in each.modifiers for each in constructors)
