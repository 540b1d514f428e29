"""The executors that `@burst` gives a job: one that runs it compiled, and one that only checks that it could."""

import warnings
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from minidots._containers.sequences import NativeArray
from minidots._jobs.job import Job, executor_of
from minidots._jobs.launch import Kernel
from minidots._jobs.plain import visiting_order
from minidots._jobs.signature import Parameter
from minidots._memory.linear import address_of, why_unavailable
from minidots._safety.guard import is_parallel_writer
from minidots._storage.selection import Selection

from ._arguments import ArgumentBlock, chunk_table, columns_of
from ._threads import Threads

if TYPE_CHECKING:
    from ._instance import Instance

_SHUFFLED_BATCHES = 16


@cache
def _say_that_jobs_run_plain() -> None:
    warnings.warn(
        "@burst jobs run as plain Python here, with the same results but slowly, since wasmtime did not load: "
        f"{why_unavailable()}",
        RuntimeWarning,
        stacklevel=1,
    )


class BurstExecutor:
    """Where there is nothing to run WebAssembly on, the job is checked once and then runs plain."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._checked = False

    def prepare(self, selection: Selection | None, parallel: bool) -> Kernel:
        if not self._checked:
            from ._frontend.entry import Variant, translate

            translate(self._job.function, self._job.signature, Variant())
            self._checked = True
            _say_that_jobs_run_plain()
        return executor_of(self._job).prepare(selection, parallel)


class Plan:
    """What running a job over one selection needs, kept for as long as the selection lasts."""

    __slots__ = ("chunk_count", "instance", "kept", "table", "table_address")

    def __init__(self, instance: "Instance", columns: list[Parameter], selection: Selection) -> None:
        self.instance = instance
        self.table, self.kept = chunk_table(columns, selection)
        self.table_address, self.chunk_count = address_of(self.table), len(self.table)


class CompiledExecutor(BurstExecutor):
    """Compiles each variant of the job when it is first needed."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        signature = job.signature
        self._layout, self._columns = ArgumentBlock(signature), columns_of(signature)
        self._pack, self._is_flat = self._layout.packer.pack_into, self._layout.is_flat
        self._restrictable = any(
            each.container is NativeArray and each.writes and not each.unrestricted for each in signature.arguments
        )
        # A chunk component can change while the selection stays the same.
        self._cacheable = not any(each.component and each.component.kind == "chunk" for each in self._columns)
        self._instances: dict[tuple[bool, bool], Instance] = {}
        self.threads, self.was_parallel = Threads(signature, self._layout), False

    @property
    def worker_spans(self) -> list[tuple[int, float, float]]:
        return self.threads.spans if self.was_parallel else []

    def instance(self, masked: bool, parallel: bool) -> "Instance":
        key = (masked, parallel and self._restrictable)
        if key not in self._instances:
            from ._frontend.entry import Variant
            from ._instance import Instance, has_simd
            from ._program import compile_job

            program = compile_job(self._job.function, self._job.signature, Variant(*key), simd=has_simd())
            self._instances[key] = Instance(program)
        return self._instances[key]

    def _plan(self, selection: Selection, parallel: bool) -> Plan:
        return Plan(self.instance(selection.mask is not None, parallel), self._columns, selection)

    def _run(
        self, selection: Selection | None, plan: Plan | None, parallel: bool, values: list[Any], length: int
    ) -> None:
        if selection is None:
            instance, address, table = self.instance(False, parallel), 0, None
        else:
            plan = plan or self._plan(selection, parallel)
            instance, address, length, table = plan.instance, plan.table_address, plan.chunk_count, plan.table
        self.was_parallel = parallel
        instance.filled_by = None
        if self._is_flat:
            self._pack(instance.block, 0, address, length, *values)
        else:
            self._pack(instance.block, 0, address, length, *self._layout.numbers(values))
            if parallel and any(map(is_parallel_writer, values)):
                self._run_shuffled(instance, length, [*values, selection])
                return
        if parallel:
            self.threads.runs_to_skip -= 1
            if self.threads.runs_to_skip < 0 and self.threads.run(instance, length, table, [*values, selection]):
                return
        if instance.run_all:
            instance.run_all()
        else:
            instance.run(0, length, [*values, selection])

    def prepare(self, selection: Selection | None, parallel: bool) -> Kernel:
        plan = self._plan(selection, parallel) if selection is not None and self._cacheable else None
        general = partial(self._run, selection, plan, parallel)
        if plan is None or not self._is_flat or plan.instance.run_all is None:
            return general
        instance, run_all, pack, threads = plan.instance, plan.instance.run_all, self._pack, self.threads
        mark = object()

        def kernel(values: list[Any], length: int) -> None:
            """For a job that takes only numbers and cannot fail. It leaves timing the threads to `_run`."""
            if parallel:
                if threads.runs_to_skip < 1:
                    general(values, length)
                    return
                threads.runs_to_skip -= 1
            if values or instance.filled_by is not mark:
                pack(instance.block, 0, plan.table_address, plan.chunk_count, *values)
                instance.filled_by, self.was_parallel = mark, parallel
            run_all()

        return kernel

    def _run_shuffled(self, instance: "Instance", length: int, arguments: list[Any]) -> None:
        """Reaches a parallel writer in no fixed order, as threads would."""
        batches = min(length, _SHUFFLED_BATCHES)
        for batch in visiting_order(batches, True, arguments):
            instance.run(length * batch // batches, length * (batch + 1) // batches, arguments)
