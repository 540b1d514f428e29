"""Words the errors about names that are not found, and about C# that is valid in Unity but does not run here.

A name that Unity or .NET has must never be said to not exist. It gets a CW code instead.
"""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from .hierarchy import searched_for_members
from .symbols import ArrayType, Definition, NamedType, TupleType, Type
from .table import Table


class Refusal(NamedTuple):
    code: str
    message: str
    cause: object = None  # Refusals with one cause are reported once.


FEATURES = {
    "async": ("CW0110", "'async' and 'await' are", "Do the work in a system's update, or in a job."),
    "linq": ("CW0111", "LINQ is", "Write a loop, as code under Burst has to."),
    "reflection": ("CW0112", "Reflection is", "Name the types and members directly."),
    "pointers": ("CW0113", "Pointers and stack allocation are", "Use 'ref' or a NativeArray."),
    "goto": (
        "CW0114",
        "A 'goto' to a label, or out of a loop, is",
        "Use a loop with 'break' or 'continue', or return from a method.",
    ),
    "records": ("CW0115", "Records are", "Use a struct or a class."),
    "anonymous": ("CW0116", "Anonymous types are", "Use a tuple, such as (speed: 1f, count: 2)."),
    "accessors": ("CW0117", "Events with 'add' and 'remove' are", "Declare it as 'event Action Name;'."),
    "ranges": ("CW0118", "Index and Range values are", "Write '^1' or '1..3' directly inside the brackets."),
    "native": ("CW0119", "'nint', 'dynamic' and 'extern' are", "Use 'long', 'object' or a method with a body."),
    "boxed tuple": ("CW0100", "Matching an object by position is", "Cast it to its tuple type first."),
    "size": ("CW0120", "The 'sizeof' of a struct is", "Use UnsafeUtility.SizeOf<T>()."),
}


_LINQ = """
    Aggregate All Any Append AsEnumerable Average Cast Concat Contains Count DefaultIfEmpty Distinct ElementAt Except
    First FirstOrDefault GroupBy Intersect Join Last LastOrDefault Max Min OfType OrderBy OrderByDescending Prepend
    Reverse Select SelectMany SequenceEqual Single SingleOrDefault Skip SkipWhile Sum Take TakeWhile ToArray
    ToDictionary ToHashSet ToList ToLookup Union Where Zip
"""
_TYPES_OF_FEATURES = {
    **dict.fromkeys(("Task", "ValueTask", "Awaitable"), "async"),
    **dict.fromkeys(("Activator", "Assembly", "BindingFlags", "FieldInfo", "MethodInfo", "PropertyInfo"), "reflection"),
    **dict.fromkeys(("nint", "nuint", "dynamic"), "native"),
    **dict.fromkeys(("Enumerable", "IQueryable", "IGrouping", "IOrderedEnumerable"), "linq"),
}


# What to use in the place of some names that are often reached for and do not run.
_INSTEAD = {
    "Entities Job": "Use a foreach over SystemAPI.Query, or an IJobEntity.",
    "IAspect": "Aspects are deprecated. Query the components themselves.",
    "Span ReadOnlySpan AsSpan NativeSlice Slice": "Use a NativeArray, and GetSubArray for a part of one.",
    "half half2 half3 half4": "Use floats.",
    "LinkedList SortedList SortedSet SortedDictionary ArrayList": "Use a List or a Dictionary, and Sort if need be.",
    "Stopwatch DateTime TimeSpan": "Use SystemAPI.Time, or Time.realtimeSinceStartupAsDouble to measure real time.",
    "NativeStream": "Use a NativeQueue and its ParallelWriter.",
    "NativeBitArray BitArray": "Use an array of bools.",
    "UnsafeList UnsafeHashMap UnsafeHashSet UnsafeParallelHashMap": "Use the Native container of the same name.",
    "Vector2Int Vector3Int": "Use int2 or int3.",
    "mousePosition ScreenPointToRay ScreenToWorldPoint": "There is no mouse. Use Input.GetKey or Input.GetAxis.",
    "GetEntityQueryMask EntityQueryMask": "Use the query's Matches, or a ComponentLookup's HasComponent in a job.",
    "IJobEntityChunkBeginEnd": "Use an IJobChunk, whose Execute runs once for each chunk.",
    "SortJob": "Call Sort() inside an IJob.",
    "PerlinNoise": "Use Unity.Mathematics' noise.cnoise, which goes from about -1 to 1.",
    "GetComponentTypes": "Ask HasComponent about each type.",
    "Resources": "Make the object in a [Chunkwise.Scene] method.",
}
# What a programmer of MonoBehaviours writes from habit, and what Entities has for it.
_HABITS = {
    "transform": "An entity's place is its LocalTransform component. Query for RefRW<LocalTransform>.",
    "gameObject": "Add WithEntityAccess() to a query, or an Entity parameter to Execute, to get the entity.",
    "Destroy": "Use DestroyEntity, on an EntityCommandBuffer or the EntityManager.",
    "Instantiate": "Call it on an EntityCommandBuffer or the EntityManager.",
    "GetComponent": "Use SystemAPI.GetComponent<T>(entity), or a ComponentLookup<T> in a job.",
}
_KEYWORDS_ELSEWHERE = {
    "True": "true",
    "False": "false",
    "NULL": "null",
    "boolean": "bool",
    "self": "this",
    "let": "var",
}
_VECTOR_HABITS = {"normalized": "normalizesafe", "magnitude": "length", "sqrMagnitude": "lengthsq"}


def feature(key: str) -> Refusal:
    code, subject, instead = FEATURES[key]
    return Refusal(code, f"{subject} valid in Unity, but cannot run here. {instead}", key)


def unsupported(subject: object, nearby: Iterable[str] = ()) -> Refusal:
    name = str(subject).rpartition(".")[2]
    # A name that merely looks alike would mislead, so the two have to start alike too.
    close = get_close_matches(name, [each for each in nearby if each[:4] == name[:4]], 1, 0.75)
    instead = f"The nearest thing that does is '{close[0]}'." if close else "The API page lists what does."
    instead = next((advice for names, advice in _INSTEAD.items() if name in names.split()), instead)
    return Refusal("CW0100", f"'{subject}' is valid in Unity, but does not run here. {instead}", str(subject))


def _guess(name: str, nearby: Iterable[str]) -> str:
    by_lower = {each.lower(): each for each in nearby if each.isidentifier() and each != name}
    close = get_close_matches(name.lower(), by_lower, 1, 0.75)
    return f" Did you mean '{by_lower[close[0]]}'?" if close else ""


def wrong_arity(definition: Definition) -> Refusal:
    if not definition.own_parameters:
        return Refusal("CS0308", f"'{definition.name}' is not generic. Leave out the angle brackets.")
    count = len(definition.own_parameters)
    return Refusal("CS0305", f"'{definition.type}' needs {count} type argument{'s' * (count > 1)} in angle brackets.")


def _perhaps_in(table: Table, name: str, imported: Sequence[str]) -> Refusal | None:
    places = [each for each in imported if table.is_unlisted(each)]
    if not places or not name[0].isupper():
        return None
    where = " or ".join(places[:3])
    return Refusal("CW0101", f"'{name}' is not known here. If it is in {where}, it is valid in Unity only.", name)


def name(table: Table, name: str, *, is_type: bool, nearby: Sequence[str], imported: Sequence[str]) -> Refusal:
    """For a name that stands alone. `imported` are the namespaces whose types can be named there."""
    code = "CS0246" if is_type else "CS0103"
    if name in _TYPES_OF_FEATURES and (is_type or name[0].isupper()):
        return feature(_TYPES_OF_FEATURES[name])
    if "_Generated_" in name:  # Netcode's source generator names its namespaces in this way.
        return unsupported(name)
    if is_type and name == "var":
        return Refusal("CS0825", "'var' is only for local variables. Write the type's name.")
    everything = table.everything()
    homes = [namespace for namespace, each in everything if each in (name, f"{name}Attribute") and namespace]
    if any(each in imported and each not in homes for each in table.homes_of(name)):
        return unsupported(name, [each for _, each in everything if each != name])
    if homes:
        home = min(homes, key=lambda each: not each.startswith("Unity."))
        return Refusal(code, f"'{name}' is in the namespace {home}. Add 'using {home};' at the top of the file.", home)
    # A lone name in an expression is far more often a misspelt variable than a type.
    if (is_type or name[0].isupper()) and table.is_real(name):
        return unsupported(name, [each for _, each in everything])
    if name.lower() not in map(str.lower, nearby) and (perhaps := _perhaps_in(table, name, imported)):
        return perhaps
    guess = _guess(name, nearby) or _guess(name, [each for _, each in everything])
    if name in _KEYWORDS_ELSEWHERE:
        guess = f" In C# it is '{_KEYWORDS_ELSEWHERE[name]}'."
    if name in _HABITS and "Unity.Entities" in imported and not is_type:
        guess = f" Only a MonoBehaviour has that. {_HABITS[name]}"
    subject = "There is no type called" if is_type else "Nothing here is called"
    return Refusal(code, f"{subject} '{name}'.{guess or ' Check the spelling, or declare it.'}", name)


def in_namespace(table: Table, namespace: str, name: str) -> Refusal:
    full_name = f"{namespace}.{name}".lstrip(".")
    declared = [each for each, _ in table.names_in(namespace)]
    if table.library and table.library.has_namespace(namespace) and table.is_real(name):
        elsewhere = [f"{home}.{each}" for home, each in table.everything() if each == name]
        if not elsewhere or namespace in table.homes_of(name):
            return unsupported(full_name, declared)
        return Refusal("CS0234", f"'{name}' is not in '{namespace}'. Its full name is '{elsewhere[0]}'.", full_name)
    if perhaps := _perhaps_in(table, name, [namespace]):
        return perhaps
    declared += [each.rpartition(".")[2] for each in table.namespace_names() if each.rpartition(".")[0] == namespace]
    message = f"The namespace '{namespace or 'global'}' has nothing called '{name}'.{_guess(name, declared)}"
    return Refusal("CS0234", message, full_name)


def form(member: object, declared: str) -> Refusal:
    return Refusal("CW0100", f"This form of '{member}' is valid in Unity, but does not run here. There is: {declared}.")


def member(type: Type, name: str, code: str) -> Refusal:
    """For a name after a dot. `code` is the one to give if Unity has no such member either."""
    owners = [each for each in searched_for_members(type) if isinstance(each, NamedType)]
    declared = [each for owner in owners for each in owner.definition.loader.member_names()]
    if name in _LINQ.split() and (isinstance(type, ArrayType) or any(each.members("<element>") for each in owners)):
        return feature("linq")
    if type.full_name == "System.Type":
        return feature("reflection")
    if any(each.definition.loader.leaves_out(name) for each in owners):
        return unsupported(f"{type}.{name}", declared)
    return Refusal(code, f"'{type}' has no member called '{name}'.{_hint(type, name, declared)}", (type, name))


def _hint(type: Type, name: str, declared: Sequence[str]) -> str:
    if type.full_name == "Unity.Entities.RefRO" and name == "ValueRW":
        return f" It can only be read, through '.ValueRO'. Ask for RefRW<{type.parts[0]}> to write."
    if type.full_name in ("Unity.Entities.RefRO", "Unity.Entities.RefRW") and type.parts[0].members(name):
        return f" It points at the component, so write '.Value{type.full_name[-2:]}.{name}'."
    if name in _VECTOR_HABITS and type.full_name.startswith("Unity.Mathematics.float"):
        return f" That is Vector3's. Write 'math.{_VECTOR_HABITS[name]}(...)'."
    if name == "Range" and type.full_name == "Unity.Mathematics.Random":
        return " That is UnityEngine.Random's. Make a 'new Random(seed)', and call NextInt or NextFloat on it."
    if name in ("ValueRO", "ValueRW") and isinstance(type, TupleType):
        return " It has a part for each type in the query. Name them: 'foreach (var (a, b) in ...)'."
    if name in ("ValueRO", "ValueRW") and type.is_value:
        return f" It is the component itself, not a RefRO or a RefRW, so leave out '.{name}'."
    sizes = [each for each in ("Length", "Count") if each in declared and name.lower() in ("length", "count", "size")]
    return f" Did you mean '{sizes[0]}'?" if sizes else _guess(name, declared)
