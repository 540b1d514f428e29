"""Turns a C# job struct into one of the engine's jobs, and starts it.

The struct's fields become the job's arguments, so the engine's safety system sees each container with the access that
its attributes ask for. When the job runs, they are put together again into the one copy that `Execute` gets as `this`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from minidots import JobHandle, SafetyError
from minidots._errors import EngineError, message, message_of
from minidots._jobs.job import Job
from minidots._jobs.plain import PlainExecutor
from minidots._jobs.signature import JobKind, Parameter, Signature, parameter_for, refuse_aliases
from minidots._types.layout import find_layout
from minidots.burst._capture import CONTAINERS
from minidots.burst._fallback import burst_if_possible
from minidots.values import Cell, Record, make

from ...binding.rules.burst import burst_attribute, reorders_floats
from ...binding.symbols import Field, Method
from ...runtime.exceptions import InvalidOperationException
from ...runtime.notes import IS_BURST, note_uncompiled
from .. import running

# How to put a value together from the arguments: an argument's position, or a class followed by a plan for each field.
Plan = Any

_RESERVED = ("depends_on", "length", "query")
_MUST_BE_ASSIGNED = ("Native", "Lookup", "TypeHandle", "CommandBuffer", "DynamicBuffer", "ParallelWriter")


def _take_apart(value: Any, leaves: list[Any]) -> tuple[Any, ...]:
    """Adds a struct's fields to `leaves`, those of its Records too. Returns their types, which decide the job."""
    shape: list[Any] = []
    for part in tuple.__iter__(value):
        if isinstance(part, Record):
            shape.append(_take_apart(part, leaves))
        else:
            leaves.append(part)
            shape.append(type(part))
    return tuple(shape)


def _assemble(plan: Plan, values: tuple[Any, ...]) -> Any:
    if isinstance(plan, tuple):
        return make(plan[0], *[_assemble(part, values) for part in plan[1:]])
    return None if plan is None else values[plan]


class _Fields:
    """Works out the job's parameters from the struct's fields, in the order in which `_take_apart` finds them.

    A field may hold the `Parameter` for a container in the place of the container itself.
    """

    def __init__(self, job: str) -> None:
        self._job = job
        self.parameters: list[Parameter] = []
        self.to_dispose: list[int] = []

    def plan(self, value: Any, type: Any, path: str = "", outer: Sequence[Field] = ()) -> Plan:
        """`outer` are the fields that lead to the value. An attribute on any of them applies to all inside."""
        is_own = type is not None and not type.definition.library and len(type.fields) == len(value)
        plans = []
        for place, part in enumerate(tuple.__iter__(value)):
            symbol = type.fields[place] if is_own else None
            fields = [*outer, symbol] if symbol else outer
            name = f"{path}.{symbol.name if symbol else place}".lstrip(".")
            if isinstance(part, Record):
                plans.append(self.plan(part, symbol and symbol.type, name, fields))
            else:
                self.parameters.append(self._parameter(part, f"this.{name}" if name in _RESERVED else name, fields))
                plans.append(None if part is None else len(self.parameters) - 1)
        return (value.__class__, *plans)

    def _parameter(self, value: Any, name: str, fields: Sequence[Field]) -> Parameter:
        def has(attribute: str) -> bool:
            return any(each.attributes_named(attribute) for each in fields)

        declared, unguarded = fields[-1].type, has("NativeDisableContainerSafetyRestriction")
        if declared.is_reference:
            raise InvalidOperationException(
                f"{self._job}.{name} is a {declared}, which is not a value type, and a job's struct may hold no "
                "reference types. Copy what the job needs into a struct or a native container."
            )
        kind = declared.full_name.rpartition(".")[2]
        if value is None and not unguarded and any(word in kind for word in _MUST_BE_ASSIGNED):
            raise InvalidOperationException(
                f"The {declared} {self._job}.{name} has not been assigned or constructed. "
                "Set it before the job is scheduled: all of a job's containers must be valid."
            )
        if not isinstance(value, (*CONTAINERS, Parameter)):
            return Parameter(name, "argument", find_layout(type(value)))
        if has("DeallocateOnJobCompletion"):
            self.to_dispose.append(len(self.parameters))
        # Each chunk goes to one thread only, so a type handle may always write in parallel.
        unrestricted = unguarded or has("NativeDisableParallelForRestriction") or kind.endswith("TypeHandle")
        writes = not has("ReadOnly") and kind not in ("EntityTypeHandle", "EntityStorageInfoLookup")
        parameter = value if isinstance(value, Parameter) else Parameter("", "container", *parameter_for(value, writes))
        return replace(parameter, name=name, writes=writes, unrestricted=unrestricted, unguarded=unguarded)


@dataclass(eq=False)
class _Variant:
    """The engine's job for one list of argument types. Its query's options may differ from world to world."""

    names: list[str]
    to_dispose: list[int]
    job: Job
    by_options: dict[Any, Job] = field(default_factory=dict)


class JobType:
    """One of a program's job structs.

    `function` takes the job's `this` and then the parameters in `supplied`. `extras` are further arguments, which
    follow the struct's fields; with any, `function` gets a tuple of `this` and their values in the place of `this`.
    """

    def __init__(
        self,
        info: Any,
        kind: JobKind,
        execute: Method,
        supplied: Sequence[Parameter] = (),
        wrap: Callable[[Any], Any] = lambda execute: execute,
    ) -> None:
        self.name, self._info, self._kind, self.execute = info.name, info, kind, execute
        self._supplied, self._own = supplied, info.function(execute)
        self._function = wrap(self._own)
        self._variants: dict[object, _Variant] = {}
        self.is_burst = bool(burst_attribute(info.symbol.definition)) and getattr(self._own, IS_BURST)
        self.last: Job | None = None  # The engine's job that was started last.

    def variant(self, value: Any, extras: Sequence[Any]) -> _Variant:
        fields = _Fields(self.name)
        plan = fields.plan(value, self._info.symbol)
        count, parameters = len(fields.parameters), fields.parameters
        for extra in extras:
            name = f"<{len(parameters)}>"
            parameters.append(
                Parameter(name, "container", *parameter_for(extra, False))
                if isinstance(extra, CONTAINERS)
                else Parameter(name, "argument", find_layout(type(extra)))
            )
        self._refuse_aliases(parameters)

        def setup(*values: Any) -> Any:
            this = Cell(_assemble(plan, values))
            return (this, *values[count:]) if len(values) > count else this

        use = burst_attribute(self._info.symbol.definition)
        all_parameters = (*self._supplied, *parameters)
        signature = Signature(self.name, self._kind, all_parameters, setup, self._own, reorders_floats(use))
        job = Job(self._function, signature, {}, PlainExecutor(self._function, signature))
        # The compiler takes it that two containers never share memory, which only the safety system makes sure of.
        may_alias = any(each.unguarded and not each.component for each in parameters) and _shares_memory(value)
        if self.is_burst and not may_alias:
            job = burst_if_possible(job, lambda refusal: note_uncompiled(self.name, self.execute, refusal))
        return _Variant([each.name for each in parameters], fields.to_dispose, job)

    def _refuse_aliases(self, parameters: Sequence[Parameter]) -> None:
        for parameter in parameters:
            try:
                refuse_aliases(parameter, [] if parameter.unguarded else [*self._supplied])
            except EngineError as error:
                why = message("bad_parameter", parameter=parameter.name, job=self.name, reason=message_of(error))
                raise SafetyError(why) from None

    def start(
        self,
        value: Any,
        how: str,
        context: Any,
        after: JobHandle | None,
        options: tuple[tuple[str, Any], ...] = (),
        extras: Sequence[Any] = (),
        **given: Any,
    ) -> Any:
        """`how` is the name of the engine's method: "run", "schedule" or "schedule_parallel".

        Without `after`, the job joins the dependency of `context`, which is a system's state or a world.
        """
        leaves: list[Any] = []
        shape = _take_apart(value, leaves)
        variant = self._variants.get(shape)
        if variant is None:
            variant = self._variants[shape] = self.variant(value, extras)
        self.last = job = variant.job
        if options:
            if options not in variant.by_options:
                variant.by_options[options] = job._with_options(dict(options))  # type: ignore[arg-type]
            job = variant.by_options[options]
        leaves += extras
        given.update(zip(variant.names, leaves, strict=True))
        running.session.job_run_here = self.name if how == "run" else None
        handle = getattr(job, how)(context, *([] if how == "run" else [after]), **given)
        for place in variant.to_dispose:
            leaves[place].dispose(handle)
        return handle


def _containers(value: Any) -> Iterator[Any]:
    leaves: list[Any] = []
    _take_apart(value, leaves)
    return (each for each in leaves if isinstance(each, CONTAINERS))


def _shares_memory(value: Any) -> bool:
    guards = [each._guard for each in _containers(value) if hasattr(each, "_guard")]
    return len(set(guards)) < len(guards)


def job_type(info: Any, make_one: Callable[[Any], JobType]) -> JobType:
    """The job type that `make_one` gives for a program's struct. It is kept on the class, so that it goes with it."""
    made: dict[object, JobType] | None = vars(info.python).get("_job_types")
    if made is None:
        made = info.python._job_types = {}
    if make_one not in made:
        made[make_one] = make_one(info)
    return made[make_one]
