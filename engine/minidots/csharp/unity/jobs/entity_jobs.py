"""`IJobEntity`. As Unity's source generator does, this reads the job's query from the parameters of its `Execute`."""

from collections.abc import Sequence
from typing import Any

from minidots import RO, Entity
from minidots._jobs.signature import Parameter
from minidots._queries.query import data_of
from minidots._types.components import component_type
from minidots._types.layout import layout_of
from minidots.values import Cell, load

from ...binding import symbols
from ...binding.rules.jobs import INDEX_ATTRIBUTES
from ...declarations import Implementation, Namespace
from ...runtime.exceptions import InvalidOperationException
from .. import running
from .._declaring import attribute, itself
from ..entities.queries import Description, options_for
from .job_types import MAKERS, declare_starter
from .launching import JobType, job_type

api = Namespace("Unity.Entities")

_CLAUSES = {
    "WithAll": ("with_all", "The job visits only entities that have all of these, enabled."),
    "WithAny": ("with_any", "The job visits only entities that have at least one of these, enabled."),
    "WithNone": ("with_none", "The job visits only entities that lack these, or have them disabled."),
    "WithDisabled": ("with_disabled", "The job visits only entities that have all of these, disabled."),
    "WithPresent": ("with_present", "The job visits only entities that have all of these, enabled or not."),
    "WithAbsent": ("with_absent", "The job visits only entities that lack all of these."),
    "WithChangeFilter": ("changed", "The job visits only chunks in which one of these was open to writing."),
}
_ROLES = dict(zip(INDEX_ATTRIBUTES, ("entity_index", "chunk_index", "row_index"), strict=True))

api.type(
    "interface IJobEntity", "A job whose `Execute` is called for each entity that has what its parameters ask for."
)
for _name, (_, _summary) in _CLAUSES.items():
    attribute(api, _name, _summary, ["params System.Type[] types"])
attribute(api, "WithOptions", "Sets the options of the job's query.", ["params EntityQueryOptions[] options"])
attribute(api, "EntityIndexInQuery", "Fills an int with the entity's place among all that the job visits.")
attribute(api, "ChunkIndexInQuery", "Fills an int with the chunk's place among all that match. The usual sort key.")
attribute(api, "EntityIndexInChunk", "Fills an int with the entity's place in its chunk.")


def _supplied(info: Any, declared: symbols.Parameter) -> tuple[Parameter, Implementation]:
    """What the engine has to supply for a parameter of `Execute`, and the function that makes it what C# expects."""
    type: Any = declared.type
    name, as_value = declared.name, Cell if declared.modifier else itself
    for index, role in _ROLES.items():
        if declared.attributes_named(index):
            return Parameter(name, role, layout_of(int)), as_value  # type: ignore[arg-type]
    if type.full_name == "Unity.Entities.Entity":
        return Parameter(name, "entity", layout_of(Entity)), as_value
    wrapper = type.name if type.definition.library and type.parts else ""
    component = component_type(info.info_of(type.parts[0] if wrapper else type).python)
    writes = not wrapper.endswith("RO") and declared.modifier != "in" and component.kind != "shared"
    if wrapper.startswith("Enabled"):
        return Parameter(name, "enabled", component.layout, component, writes=writes), itself
    parameter = Parameter(name, "component", component.layout, component, writes=writes)
    wants_place = bool(declared.modifier) or wrapper.startswith("Ref")
    if component.kind == "data":  # The engine supplies a reference, which is a place.
        return parameter, itself if wants_place else load
    return parameter, Cell if wants_place else itself


def _adapting(adapters: Sequence[Implementation]) -> Implementation:
    def wrap(execute: Any) -> Any:
        def call(this: Any, *supplied: Any) -> None:
            execute(this, *[adapt(each) for adapt, each in zip(adapters, supplied, strict=True)])

        return execute if all(each is itself for each in adapters) else call

    return wrap


def _listed(use: symbols.AttributeUse) -> list[Any]:
    return [each for given in use.arguments for each in (given if isinstance(given, list) else [given])]


class _EntityJob(JobType):
    def __init__(self, info: Any) -> None:
        (execute,) = info.symbol.members("Execute")
        pairs = [_supplied(info, each) for each in execute.parameters]
        super().__init__(
            info, "entity", execute, [each for each, _ in pairs], _adapting(tuple(each for _, each in pairs))
        )
        self.components = [each.component for each, _ in pairs if each.component]
        self.managed = [each.name for each in self.components if each.kind == "managed"]
        definition, clauses = info.symbol.definition, dict[str, Any]()
        for name, (clause, _) in _CLAUSES.items():
            if listed := [each for use in definition.attributes_named(name) for each in _listed(use)]:
                clauses[clause] = tuple([info.info_of(each).python for each in listed])
        for declared, (parameter, _) in zip(execute.parameters, pairs, strict=True):
            if declared.attributes_named("WithChangeFilter") and parameter.component:
                clauses["changed"] = (*clauses.get("changed", ()), parameter.component.layout.type)
        for flags in [each for use in definition.attributes_named("WithOptions") for each in _listed(use)]:
            clauses["flags"] = clauses.get("flags", 0) | flags
        self.clauses = clauses
        self.options = tuple(options_for(clauses).items())

    def require_components(self, query: Any) -> None:
        asked = data_of(query).match.requirements
        for component in self.components:
            if not any(component in clause for clause in (asked.all, asked.present, asked.disabled, asked.any)):
                raise InvalidOperationException(
                    f"{self.name} was scheduled with a query that does not ask for {component.name}, "
                    "which its Execute takes. The query must contain every component that Execute needs."
                )


def description_of(info: Any) -> Description:
    """The query that a job visits unless it is given another."""
    made: Any = job_type(info, _EntityJob)
    return Description(tuple([RO[each.cls] for each in made.components]), made.clauses)  # type: ignore[misc,name-defined]


MAKERS["Unity.Entities.IJobEntity"] = _EntityJob


def _starting(how: str, has_query: bool, has_dependency: bool) -> Implementation:
    def start(info: Any, job: Any, *arguments: Any) -> Any:
        made: Any = job_type(info, _EntityJob)
        state, after = running.session.state, arguments[-1] if has_dependency else None
        if state is None:
            raise InvalidOperationException(f"{made.name} is an IJobEntity, which only a system can schedule or run.")
        if made.managed and how != "run":
            raise InvalidOperationException(
                f"{made.name} takes {made.managed[0]}, a managed component, which only the main thread may touch. "
                "Start it with Run()."
            )
        if not has_query:
            return made.start(job, how, state, after, made.options)
        made.require_components(arguments[0].engine)
        return made.start(job, how, state, after, query=arguments[0].engine)

    return start


extensions = api.type("static class IJobEntityExtensions", "Starts an `IJobEntity`.")
for _name, _how, _does in (
    ("Run", "run", "Runs the job now, on the main thread, after completing the system's dependency."),
    ("Schedule", "schedule", "Schedules the job for one worker thread."),
    ("ScheduleParallel", "schedule_parallel", "Schedules the job to be split among the worker threads, by chunk."),
):
    for _query in ([], ["EntityQuery query"]):
        _joins = "" if _how == "run" else " It follows `state.Dependency`, and then becomes it."
        _signature = f"void {_name}({', '.join(_query)})"
        declare_starter(extensions, _signature, "IJobEntity", _does + _joins, _starting(_how, bool(_query), False))
        if _how != "run":
            _signature = f"JobHandle {_name}({', '.join([*_query, 'JobHandle dependsOn'])})"
            _summary = f"{_does} It is up to you to get the handle into `state.Dependency`."
            declare_starter(extensions, _signature, "IJobEntity", _summary, _starting(_how, bool(_query), True))
