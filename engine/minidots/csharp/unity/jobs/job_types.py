"""Unity.Jobs: handles, the jobs that visit no entities, and the attributes that a job's fields can have."""

from collections.abc import Callable
from typing import Any

from minidots import JobHandle
from minidots._jobs.signature import Parameter
from minidots._safety.handle import COMPLETED, node_of
from minidots._types.layout import layout_of
from minidots.values import load

from ...binding.hierarchy import implementation, inherits
from ...binding.symbols import Method
from ...declarations import Implementation, LibraryType, Namespace
from .. import running
from .._declaring import attribute, nothing
from .launching import JobType, job_type

api, collections, unsafe = (
    Namespace("Unity.Jobs"),
    Namespace("Unity.Collections"),
    Namespace("Unity.Collections.LowLevel.Unsafe"),
)

attribute(collections, "ReadOnly", "The job only reads this container, so other jobs may read it at the same time.")
attribute(collections, "WriteOnly", "The job only writes this container.")
attribute(collections, "DeallocateOnJobCompletion", "Disposes of this array once the job is done.")
attribute(
    collections,
    "NativeDisableParallelForRestriction",
    "Lets a parallel job write anywhere in this container. It is up to you that no two threads touch one element.",
)
attribute(unsafe, "NativeDisableContainerSafetyRestriction", "Switches the safety system off for this container.")
attribute(unsafe, "NativeSetThreadIndex", "Fills this int with the number of the job's thread, which is 0 here.")


def _combined(*handles: JobHandle) -> JobHandle:
    return JobHandle.combine(*handles)


def _complete_all(*places: Any) -> None:
    for place in places:
        load(place).complete()


handle = api.type(
    "struct JobHandle : System.IEquatable<JobHandle>",
    "Stands for a scheduled job and all that it waits for. The default one is complete.",
    python=JobHandle,
    handle=True,
    default=lambda: COMPLETED,
)
handle.add(
    "void Complete()", "Waits for the job, and gives its data back to the main thread.", lambda this: this.complete()
)
handle.add(
    "bool IsCompleted { get; }",
    "Whether the job has run. Here a job runs only when it is completed, so asking runs it.",
    lambda this: this.complete() or True,
)
for _names in ("JobHandle job0, JobHandle job1", "JobHandle job0, JobHandle job1, JobHandle job2"):
    handle.add(f"static JobHandle CombineDependencies({_names})", "One handle that stands for them all.", _combined)
    handle.add(
        f"static void CompleteAll({_names.replace('JobHandle', 'ref JobHandle')})", "Completes each.", _complete_all
    )
handle.add("static void ScheduleBatchedJobs()", "Lets the worker threads start on the jobs so far.", nothing)
handle.add(
    "static bool CheckFenceIsDependencyOrDidSyncFence(JobHandle jobHandle, JobHandle dependsOn)",
    "Whether completing the second would complete the first.",
    lambda earlier, later: node_of(earlier).done or node_of(later).follows(node_of(earlier)),
)
for _signature in ("bool Equals(JobHandle other)", "static bool operator ==(JobHandle a, JobHandle b)"):
    handle.add(_signature, "Whether they are one handle.", lambda a, b: a is b)
handle.add("static bool operator !=(JobHandle a, JobHandle b)", "Whether they differ.", lambda a, b: a is not b)


def execute_of(info: Any, interface: str) -> Method:
    """The struct's method for the `Execute` of an interface, which it may implement explicitly."""
    declared: Any = inherits(info.symbol, interface)
    return implementation(info.symbol, declared.members("Execute")[0])


def declare_starter(owner: LibraryType, signature: str, interface: str, summary: str, call: Implementation) -> None:
    """Declares an extension method, and its twin that takes the job by reference.

    `signature` leaves out the job, and `call` is given its `TypeInfo`, the job, and the other arguments.
    """
    result, _, rest = signature.partition(" ")
    name, _, parameters = rest.partition("(")
    parameters = f"{parameters if parameters == ')' else ', ' + parameters} where T : struct, {interface}"
    owner.add(f"static {result} {name}<T>(this T jobData{parameters}", summary, call, described=True)
    owner.add(
        f"static {result} {name}ByRef<T>(this ref T jobData{parameters}",
        summary,
        lambda info, place, *others: call(info, load(place), *others),
        described=True,
    )


def _single(info: Any) -> JobType:
    return JobType(info, "single", execute_of(info, "Unity.Jobs.IJob"))


# For each interface, what makes the `JobType` of a struct that implements it.
MAKERS: dict[str, Callable[[Any], JobType]] = {"Unity.Jobs.IJob": _single}


def _indexed(interface: str) -> Callable[[Any], JobType]:
    index = Parameter("<index>", "index", layout_of(int))
    name = f"Unity.Jobs.{interface}"
    return MAKERS.setdefault(name, lambda info: JobType(info, "parallel_for", execute_of(info, name), [index]))


def _each_item(execute: Any) -> Any:
    def visit(given: Any) -> None:
        this, items = given
        for item in items:
            execute(this, item)

    return visit


def item_job(interface: str) -> Implementation:
    """A `Schedule(info, job, items, after)` whose job calls the interface's `Execute` for each of the items."""

    def make_one(info: Any) -> JobType:
        return JobType(info, "single", execute_of(info, interface), wrap=_each_item)

    def schedule(info: Any, job: Any, items: Any, after: JobHandle) -> Any:
        return job_type(info, make_one).start(job, "schedule", running.session.state, after, extras=[items])

    return schedule


def _starting(make_one: Callable[[Any], JobType], how: str) -> Implementation:
    """The arguments are a length, a batch size and a dependency, as far as the method has them."""

    def start(info: Any, job: Any, *arguments: Any) -> Any:
        given = {} if make_one is _single else {"length": arguments[0]}
        if how == "run":  # It waits for nothing, not even for the system's own dependency.
            return job_type(info, make_one).start(job, how, None, None, **given)
        return job_type(info, make_one).start(job, how, running.session.state, arguments[-1], **given)

    return start


_RUNS, _AFTER = "Runs the job now, on the main thread.", "JobHandle dependsOn = default"
_SCHEDULES = "Schedules the job for one worker thread. It starts once `dependsOn` is complete."
_SPLITS = "Schedules the job to be split among the worker threads, in batches of indices."

api.type("interface IJob", "A job that runs once.").add("void Execute()", "The work.")
_extensions = api.type("static class IJobExtensions", "Starts an `IJob`.")
declare_starter(_extensions, f"JobHandle Schedule({_AFTER})", "IJob", _SCHEDULES, _starting(_single, "schedule"))
declare_starter(_extensions, "void Run()", "IJob", _RUNS, _starting(_single, "run"))

for _name, _summary, _starters in (
    (
        "IJobParallelFor",
        "A job that runs once for each index, on many threads.",
        [(f"JobHandle Schedule(int arrayLength, int innerloopBatchCount, {_AFTER})", _SPLITS, "schedule_parallel")],
    ),
    (
        "IJobFor",
        "A job that runs once for each index, on one thread or on many.",
        [
            ("JobHandle Schedule(int arrayLength, JobHandle dependency)", _SCHEDULES, "schedule"),
            (
                "JobHandle ScheduleParallel(int arrayLength, int innerloopBatchCount, JobHandle dependency)",
                _SPLITS,
                "schedule_parallel",
            ),
        ],
    ),
):
    api.type(f"interface {_name}", _summary).add("void Execute(int index)", "The work for one index.")
    _extensions, _make = api.type(f"static class {_name}Extensions", f"Starts an `{_name}`."), _indexed(_name)
    for _signature, _sentence, _how in (*_starters, ("void Run(int arrayLength)", _RUNS, "run")):
        declare_starter(_extensions, _signature, _name, _sentence, _starting(_make, _how))

api.type(
    "interface IJobParallelForDefer", "A parallel job over a list whose length is not known until the job runs."
).add("void Execute(int index)", "The work for one index.")
_start_deferred = _starting(_indexed("IJobParallelForDefer"), "schedule_parallel")
api.type("static class IJobParallelForDeferExtensions", "Starts an `IJobParallelForDefer`.").add(
    f"static JobHandle Schedule<T, U>(this T jobData, NativeList<U> list, int innerloopBatchCount, {_AFTER}) "
    "where T : struct, IJobParallelForDefer where U : unmanaged",
    "Schedules one call for each element that the list has when the job runs.",
    lambda info, element, *arguments: _start_deferred(info, *arguments),
    described=True,
)
