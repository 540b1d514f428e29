"""What Unity's source generator refuses in an `IJobEntity`: the SGJE errors."""

from typing import Any

from ..hierarchy import inherits, managed_part
from ..symbols import Definition, Method, NamedType, Parameter, Type

INDEX_ATTRIBUTES = ("EntityIndexInQuery", "ChunkIndexInQuery", "EntityIndexInChunk")
_REFERENCES = ("RefRW", "RefRO", "EnabledRefRW", "EnabledRefRO")

Problem = tuple[str, str] | None  # A code and a message.


def _is(type: Type, name: str) -> bool:
    return inherits(type, f"Unity.Entities.{name}") is not None


def _wrapper(type: Type) -> str:
    """The name of a generic type of Unity's that stands for a component, such as RefRW."""
    name = type.full_name.removeprefix("Unity.Entities.")
    return name if name in (*_REFERENCES, "DynamicBuffer") else ""


def _index_problem(parameter: Parameter, attribute: str, earlier: list[Parameter]) -> Problem:
    if str(parameter.type) != "int":
        return "SGJE0006", f"[{attribute}] fills an int, but '{parameter.name}' is a {parameter.type}. Make it an int."
    if any(each.attributes_named(attribute) for each in earlier):
        return "SGJE0007", f"Execute has two parameters marked [{attribute}]. Keep one."
    return None


def _component_problem(parameter: Parameter, type: NamedType) -> Problem:
    name, modifier = parameter.name, parameter.modifier
    if _is(type, "ISharedComponentData"):
        if modifier == "ref":
            reason = f"{type} is a shared component: one value for a whole chunk, which a job cannot write."
            return "SGJE0013", f"{reason} Take '{name}' as 'in'."
    elif type.is_reference:
        if modifier:
            return "SGJE0022", f"{type} is a class, so '{name}' refers to the object already. Remove '{modifier}'."
    elif modifier == "ref" and not type.fields and not _has_bytes(type):
        return "SGJE0016", (
            f"{type} is a tag, so there is nothing to write through 'ref'. "
            f"Remove '{name}', and put [WithAll(typeof({type}))] on the job."
        )
    return None


def _has_bytes(type: NamedType) -> bool:
    """A component of Unity's may have fields that are not declared here."""
    library = type.definition.library
    return library is not None and bool(getattr(getattr(library.python, "_layout", None), "size", 1))


def _problem(parameter: Parameter, earlier: list[Parameter]) -> Problem:
    type, name = parameter.type, parameter.name
    if type.is_error:
        return None
    if index := next((each for each in INDEX_ATTRIBUTES if parameter.attributes_named(each)), None):
        return _index_problem(parameter, index, earlier)
    wrapper = _wrapper(type)
    if wrapper in _REFERENCES and parameter.modifier:
        return "SGJE0018", f"{type} refers to the component already. Remove '{parameter.modifier}' from '{name}'."
    is_component = _is(type, "IComponentData") or _is(type, "ISharedComponentData")
    if not wrapper and _is(type, "IBufferElementData"):
        return "SGJE0012", f"{type} is a buffer's element. Take the whole buffer: DynamicBuffer<{type}> {name}."
    if not (wrapper or is_component or type.full_name == "Unity.Entities.Entity"):
        if inherits(type, "UnityEngine.Object"):
            return "CW0301", f"Unity lets Execute take a {type}, but that does not run here. Hold it in a component."
        fix = f"Make '{name}' a field of the job, and set it when you schedule the job."
        if isinstance(type, NamedType) and type.keyword == "struct" and not type.definition.library:
            fix = f"Make {type} implement IComponentData, or make '{name}' a field of the job."
        elif str(type) == "int":
            fix += " For an index, mark it [EntityIndexInQuery] or [ChunkIndexInQuery]."
        return "SGJE0010", f"Execute is given each entity's components, and '{name}', of type {type}, is none. {fix}"
    if any(_asks_for(each) == _asks_for(parameter) for each in earlier):
        return "SGJE0017", f"Execute takes {_asks_for(parameter)[0]} twice. Remove '{name}'."
    if type.is_value and is_component and (held := managed_part(type)):
        return "CS8377", f"{type} holds a {held}, which is managed, so it cannot lie in a chunk. Use unmanaged fields."
    return _component_problem(parameter, type) if is_component and isinstance(type, NamedType) else None


def _asks_for(parameter: Parameter) -> tuple[Type, bool]:
    """A component, and whether it is its enabled bit that is meant."""
    wrapper = _wrapper(parameter.type)
    return parameter.type.parts[0] if wrapper else parameter.type, wrapper.startswith("Enabled")


def _check_job(job: Definition, report: Any) -> None:
    file, node = job.declarations[0]
    methods = [each for each in job.type.members("Execute") if isinstance(each, Method)]
    if len(methods) != 1:
        misspelt = [name for name in job.loader.member_names() if name.lower() == "execute" and name != "Execute"]
        fix = f"Rename '{misspelt[0]}' to 'Execute'." if misspelt else "Its parameters say which entities it visits."
        found = f"{job.name} has {len(methods) or 'none'}"
        report.error(file, node, "SGJE0008", f"An IJobEntity needs exactly one Execute method, and {found}. {fix}")
    elif job.own_parameters:
        report.error(file, node, "SGJE0020", f"An IJobEntity cannot be generic. Make {job.name} an IJobChunk.")
    else:
        parameters = [*methods[0].parameters]
        for place, parameter in enumerate(parameters):
            if problem := _problem(parameter, parameters[:place]):
                report.error(methods[0].file, parameter.at, *problem)


def check(compilation: Any) -> None:
    for definition in compilation.definitions:
        if definition.keyword == "struct" and _is(definition.type, "IJobEntity"):
            _check_job(definition, compilation.report)
