"""A job, and the three ways to start one. Each finds the job's `Launch` and starts that."""

from collections.abc import Callable
from typing import Any

from minidots._errors import EngineError, message
from minidots._jobs.arguments import Arguments
from minidots._jobs.launch import Executor, Launch
from minidots._jobs.signature import Signature
from minidots._queries.context import Context, scope_of
from minidots._queries.query import EntityQuery, QueryData, QueryOptions, data_of
from minidots._safety.handle import JobHandle, Node, node_of

Function = Callable[..., None]


class Job:
    """Start it with a system's `state` or a world, and its arguments by name. A parallel-for also takes `length=`.

    A single or parallel-for job needs neither, unless it should join a system's chain of dependencies.
    """

    def __init__(self, function: Function, signature: Signature, options: QueryOptions, execute: Executor) -> None:
        self.function, self.signature, self.name = function, signature, signature.name
        self.__name__, self.__doc__, self.__wrapped__ = function.__name__, function.__doc__, function
        self.without_burst = self
        self._options, self._executor, self._arguments = options, execute, Arguments(signature)

    def _with_options(self, options: QueryOptions) -> "Job":
        """The same job, with other options for its query. The two share their compiled code."""
        return Job(self.function, self.signature, options, self._executor)

    def __call__(self, *_: object, **__: object) -> None:
        raise TypeError(f"{self.name} is a job. Start it with {self.name}.run(state), .schedule or .schedule_parallel.")

    def __repr__(self) -> str:
        return f"<{self.signature.kind.replace('_', '-')} job {self.name}>"

    def run(self, state: Context | None = None, /, **arguments: Any) -> None:
        """Runs now, on the main thread, after completing the jobs that it has to follow."""
        self._launch(state, arguments).start(arguments, None, False, True)

    def schedule(
        self, state: Context | None = None, /, depends_on: JobHandle | None = None, **arguments: Any
    ) -> JobHandle:
        """Schedules it for one worker. Without `depends_on` it joins `state.dependency` by itself."""
        after = None if depends_on is None else _checked(depends_on)
        return self._launch(state, arguments).start(arguments, after, False)

    def schedule_parallel(
        self, state: Context | None = None, /, depends_on: JobHandle | None = None, **arguments: Any
    ) -> JobHandle:
        """Schedules it to be split among the workers, by chunk or by index."""
        if self.signature.kind == "single":
            raise EngineError(f"{self.name} is a single job, which cannot be split. Use schedule, or @parallel_for.")
        after = None if depends_on is None else _checked(depends_on)
        return self._launch(state, arguments).start(arguments, after, True)

    def _launch(self, state: Any, arguments: dict[str, Any]) -> Launch:
        """The launch that the state's scope keeps for this job. The first start makes it."""
        if "query" not in arguments:
            try:
                return scope_of(state).launches[self]  # type: ignore[no-any-return]
            except (AttributeError, KeyError):
                pass
        visits = self.signature.kind in ("entity", "chunk")
        if state is None and not visits:
            return Launch(self._arguments, self._executor, None, None)
        if not isinstance(state, Context):
            raise TypeError(f"The job {self.name} takes a system's state or a world first, but got {state!r}.")
        custom = arguments.pop("query", None) if visits else None
        if custom is not None and type(custom) is not EntityQuery:
            raise TypeError(f"The job {self.name} takes a state.query(...) as query=, but got {custom!r}.")
        scope, key = scope_of(state), self if custom is None else (self, custom)
        if key not in scope.launches:
            query = self._query(state, custom) if visits else None
            scope.keep_launch(key, Launch(self._arguments, self._executor, scope, query))
        launch: Launch = scope.launches[key]
        return launch

    def _query(self, state: Context, custom: EntityQuery | None) -> QueryData:
        """The job's own query or, given the caller's, one with the job's parameters and the caller's options."""
        scope = scope_of(state)
        if custom is None:
            return QueryData(scope, self.signature.terms, self._options)
        given = data_of(custom)
        if given.store is not scope.store:
            raise EngineError(message("job_query_of_another_world", job=self.name))
        return QueryData(scope, self.signature.terms, given.options, also_requires=given.terms)


def _checked(depends_on: object) -> Node:
    if not isinstance(depends_on, JobHandle):
        raise TypeError(f"depends_on must be a JobHandle, but is {depends_on!r}. Give a job its arguments by name.")
    return node_of(depends_on)


def executor_of(job: Job) -> Executor:
    return job._executor


def with_executor(job: Job, executor: Executor) -> Job:
    """The same job, with another way to do its work. This is how `@burst` makes a job compiled."""
    twin = Job(job.function, job.signature, job._options, executor)
    twin.without_burst = job.without_burst
    return twin
