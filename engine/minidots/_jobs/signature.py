"""What a job's annotations declare."""

import dis
import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from minidots._containers.container import Container, blocks_of
from minidots._containers.hash_map import NativeHashSet
from minidots._containers.multi_hash_map import NativeParallelMultiHashMap
from minidots._containers.sequences import NativeArray, NativeList
from minidots._entities.command_buffer import EntityCommandBuffer, ParallelWriter
from minidots._errors import EngineError, message, message_of
from minidots._queries.buffer import DynamicBuffer, element_type_of
from minidots._queries.chunk import Chunk, require_arrays
from minidots._queries.lookup import ComponentLookup, data_of_lookup
from minidots._queries.terms import Role, Term, term_for
from minidots._types.access import Access, ChunkIndexInQuery, EntityIndexInQuery
from minidots._types.annotations import annotations_of
from minidots._types.components import ComponentType, component_type
from minidots._types.entity import Entity
from minidots._types.layout import Layout, find_layout, layout_of, type_name

JobKind = Literal["entity", "chunk", "single", "parallel_for"]

_CONTAINERS = (
    NativeArray,
    NativeList,
    NativeParallelMultiHashMap,
    ComponentLookup,
    EntityCommandBuffer,
    ParallelWriter,
)

_OWN_INDEX: dict[str, Any] = {"parallel_for": "index", "entity": "entity_index", "chunk": "chunk_index"}

_RESERVED = ("depends_on", "length", "query")
_ARGUMENT_ROLES = ("argument", "container")


@dataclass(frozen=True)
class Parameter:
    """The engine supplies a parameter unless its role is "argument" (a value) or "container"."""

    name: str
    role: Role | Literal["index", "chunk", "chunk_summary", "argument", "container"]
    layout: Layout | None = None  # Of an argument, a component, or a container's elements or values.
    component: ComponentType | None = None  # The type that is visited, or that a lookup reaches.
    container: type | None = None
    key_layout: Layout | None = None
    writes: bool = False
    declared: type | None = None  # `container`, or the class derived from it that the job takes.
    unrestricted: bool = False
    default: Any = inspect.Parameter.empty
    unguarded: bool = False  # The safety system is switched off for this container.


@dataclass(frozen=True)
class Signature:
    name: str
    kind: JobKind
    parameters: tuple[Parameter, ...]
    # If there is one, it is called with the arguments once in each run. The job's function is then given its result,
    # followed by the parameters that the engine supplies. This is how a C# job's struct lasts from call to call.
    setup: Callable[..., Any] | None = None
    declared_by: Callable[..., Any] | None = None  # The user's own function, if the job's is a wrapper around it.
    reorders_floats: bool = True  # Whether compiled code may add up floats in another order.

    @cached_property
    def own_index(self) -> str:
        """The role of the parameter that says which element of a writable array belongs to one call, if any does."""
        roles = {parameter.role for parameter in self.parameters}
        candidates = [_OWN_INDEX.get(self.kind), "chunk_index" if self.setup else None]
        return next((role for role in candidates if role and role in roles), "")

    @cached_property
    def arguments(self) -> tuple[Parameter, ...]:
        """The parameters that the caller gives, in the order in which an executor receives their values."""
        return tuple(parameter for parameter in self.parameters if parameter.role in _ARGUMENT_ROLES)

    @property
    def terms(self) -> list[Term]:
        return [
            Term(parameter.role, parameter.component, parameter.writes)  # type: ignore[arg-type]
            for parameter in self.parameters
            if parameter.role not in (*_ARGUMENT_ROLES, "index", "chunk", "chunk_summary")
        ]


def read_signature(function: Callable[..., None], kind: JobKind) -> Signature:
    if function.__code__.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise TypeError(
            f"The job {function.__name__} uses yield or async, so its body would never run. "
            "A job runs from start to end; keep what has to last between frames in a component."
        )
    annotations = annotations_of(function)
    parameters: list[Parameter] = []
    for name, declared in inspect.signature(function).parameters.items():
        try:
            if name not in annotations or declared.kind is not declared.POSITIONAL_OR_KEYWORD:
                raise TypeError("Give it a name and a type, such as `health: RW[Health]` or `dt: float`.")
            parameters.append(_parameter(name, annotations[name], declared.default, kind, parameters))
            _check(parameters[-1], kind, parameters[:-1])
        except (TypeError, EngineError) as error:
            raise type(error)(
                message("bad_parameter", parameter=name, job=function.__name__, reason=message_of(error))
            ) from None
    if kind == "parallel_for" and not parameters:
        raise TypeError(f"The parallel-for job {function.__name__} needs a first parameter `index: int`.")
    _refuse_rebinding(function, parameters)
    return Signature(function.__name__, kind, tuple(parameters))


def _refuse_rebinding(function: Callable[..., None], parameters: list[Parameter]) -> None:
    """In C#, `transform = …` writes through a `ref` parameter. In Python it would silently change only the name."""
    written = {each.name: each for each in parameters if each.writes and each.role in ("component", "enabled")}
    for instruction in dis.get_instructions(function) if written else ():
        for name in _stored_names(instruction):
            if name in written:
                raise TypeError(
                    f"The job {function.__name__} assigns to its parameter '{name}', which in Python changes only "
                    f"the name, and not the entity. Assign to a part of it, as in `{_first_part(written[name])} = ...`."
                )


def _first_part(parameter: Parameter) -> str:
    component = parameter.component
    if parameter.role == "enabled" or component is None or not component.layout.fields:
        return f"{parameter.name}.value"
    return parameter.name + ("[0]" if component.kind == "buffer" else f".{component.layout.fields[0].name}")


def _stored_names(instruction: dis.Instruction) -> tuple[str, ...]:
    """From Python 3.13, one instruction may stand for a store and the load or store that follows it."""
    if instruction.opname in ("STORE_FAST", "STORE_DEREF"):
        return (instruction.argval,)
    count = instruction.opname.count("STORE_FAST") if instruction.opname.startswith("STORE_FAST_") else 0
    return instruction.argval[:count] if count else ()


def _parameter(name: str, annotation: Any, default: Any, kind: JobKind, earlier: list[Parameter]) -> Parameter:
    if kind == "parallel_for" and not earlier:
        if annotation is not int:
            raise TypeError("The first parameter of a parallel-for job is its index, an int.")
        return Parameter(name, "index", layout_of(int))
    if annotation is Chunk and kind == "chunk":
        return Parameter(name, "chunk")

    access = annotation if isinstance(annotation, Access) else None
    target = access.target if access else annotation
    container = typing.get_origin(target) or target
    if isinstance(container, type) and issubclass(container, _CONTAINERS):
        return _container(name, container, typing.get_args(target), access)

    # An entity job's first Entity is the current one. Any later Entity is an argument.
    own_entity = annotation is Entity and kind in ("entity", "chunk") and all(p.role != "entity" for p in earlier)
    if access or own_entity or annotation in (EntityIndexInQuery, ChunkIndexInQuery):
        term = term_for(annotation)
        layout = term.component.layout if term.component else layout_of(Entity if own_entity else int)
        return Parameter(name, term.role, layout, term.component, writes=term.writes)

    found = find_layout(annotation)
    if found is None:
        raise TypeError(
            f"{type_name(annotation)} is managed, and a job takes only numbers, structs, native containers, lookups "
            "and command buffers. Copy the data into a NativeArray; for random numbers, pass a seed."
        )
    return Parameter(name, "argument", found, default=default)


def base_of(container: type) -> type:
    """The container whose memory this one has, such as `NativeList` for `NativeQueue`."""
    return next((each for each in _CONTAINERS if issubclass(container, each)), container)


def _container(name: str, container: type, held: tuple[Any, ...], access: Access | None) -> Parameter:
    writes, unrestricted = access is None or access.writes, access is not None and access.unrestricted
    if container in (EntityCommandBuffer, ParallelWriter):
        return Parameter(name, "container", container=container, writes=True, declared=container)
    if not held:
        raise TypeError(f"Say what the {container.__name__} holds, in square brackets.")
    held = (*held, bool) if container is NativeHashSet else held
    component = component_type(held[0]) if container is ComponentLookup else None
    layout = component.layout if component else layout_of(held[-1])
    key = layout_of(held[0]) if len(held) == 2 else None
    return Parameter(name, "container", layout, component, base_of(container), key, writes, container, unrestricted)


def parameter_of_type(annotation: Any) -> Parameter | None:
    """The parameter that takes a container of this type, such as `NativeArray[int]`. None if it is no container."""
    container = typing.get_origin(annotation) or annotation
    is_container = isinstance(container, type) and issubclass(container, _CONTAINERS)
    return _container("", container, typing.get_args(annotation), None) if is_container else None


def parameter_for(value: Any, writes: bool) -> tuple[Any, ...]:
    """The fields of the `Parameter` that takes this container, from `layout` to `declared`."""
    if isinstance(value, ComponentLookup):
        component = data_of_lookup(value).component
        return component.layout, component, ComponentLookup, None, writes, ComponentLookup
    if isinstance(value, DynamicBuffer):
        component = element_type_of(value)
        return component.layout, component, DynamicBuffer, None, writes, DynamicBuffer
    layouts = [block.layout for block in blocks_of(value)] if isinstance(value, Container) else [None]
    key, element = layouts[:2] if len(layouts) > 1 else (None, layouts[0])
    return element, None, base_of(type(value)), key, writes, type(value)


def _check(parameter: Parameter, kind: JobKind, earlier: list[Parameter]) -> None:
    role, component = parameter.role, parameter.component
    if role in _ARGUMENT_ROLES and parameter.name in _RESERVED:
        raise TypeError("run and schedule use that name themselves. Choose another.")
    if role not in (*_ARGUMENT_ROLES, "index") and kind in ("single", "parallel_for"):
        raise TypeError("Only @job and @chunk_job visit entities. Here, use a ComponentLookup or a NativeArray.")
    if component is None:
        return
    if component.kind == "managed":
        raise EngineError(message("managed_in_job", component=component.name))
    if kind == "chunk" and role == "component" and component.kind not in ("shared", "chunk"):
        require_arrays(component)
    refuse_aliases(parameter, earlier)


def refuse_aliases(parameter: Parameter, earlier: list[Parameter]) -> None:
    role, component = parameter.role, parameter.component
    for other in earlier:
        aliased = other.component is component and (other.writes or parameter.writes)
        if component and aliased and (role == other.role or "container" in (role, other.role)):
            raise EngineError(message("aliased_component", other=other.name, component=component.name))
