"""Job handles, and the graph of scheduled jobs that they stand for.

A scheduled job does nothing until a handle that stands for it is completed. Then the jobs that it waits for run first.
"""

from collections.abc import Iterator

from minidots._errors import SafetyError, message


class _Running:
    """The name of the job that is running now, if any. A job may not do what only the main thread may."""

    __slots__ = ("job",)

    def __init__(self) -> None:
        self.job: str | None = None

    def refuse(self, action: str, remedy: str) -> SafetyError:
        return SafetyError(message("main_thread_only", job=self.job, action=action, remedy=remedy))


# An instance, because assigning to a class's attribute makes Python forget its quick ways of reading that class.
Running = _Running()


class JobHandle:
    """Stands for a job and everything that it waits for. `JobHandle()` is already complete."""

    __slots__ = ()

    @staticmethod
    def combine(*handles: "JobHandle") -> "JobHandle":
        """One handle that stands for them all."""
        if not all(isinstance(handle, JobHandle) for handle in handles):
            raise TypeError(
                f"combine takes handles one by one, but got {handles!r}. Unpack a list with *, and note that only "
                "schedule and schedule_parallel return a handle."
            )
        return join([*map(node_of, handles)])

    @property
    def is_completed(self) -> bool:
        return next(node_of(self).nearest_jobs(), None) is None

    def complete(self) -> None:
        """Runs the job, after those it waits for, and hands their data back to the main thread."""

    def __repr__(self) -> str:
        return f"JobHandle({', '.join(job.name for job in node_of(self).nearest_jobs()) or 'completed'})"


class Node(JobHandle):
    """A handle as the engine sees it: a node of the graph, which comes `after` other nodes.

    This class only joins other nodes, and has no name. A job is a subclass that does its work in `finish`.
    """

    __slots__ = ("after", "done", "listed_in")

    name = ""
    number: int | None = None  # Identifies a job in a trace.

    def __init__(self, after: tuple["Node", ...]) -> None:
        self.after, self.done = after, not after
        # The lists of unfinished jobs, of guards and of worlds, that a job has to leave when it finishes.
        self.listed_in: tuple[dict[Node, bool], ...] = ()

    def complete(self) -> None:
        if self.done:
            return
        if Running.job:
            raise Running.refuse("complete a job", message("remedy_depend"))
        if len(self.after) == 1 and self.after[0].done:  # As it usually is, since jobs are completed oldest first.
            self.finish()
            return
        # A chain of jobs may be longer than Python's recursion limit, so this keeps its own stack.
        stack = [self]
        while stack:
            for earlier in stack[-1].after:
                if not earlier.done:
                    stack.append(earlier)
                    break
            else:
                stack.pop().finish()

    def finish(self) -> None:
        """Called once, when all the nodes that this one comes after are done."""
        self.after, self.done = (), True

    def follows(self, other: "Node") -> bool:
        """Whether completing this node would complete the other."""
        stack, seen = [self], {self}
        while stack and other not in seen:
            fresh = [earlier for earlier in stack.pop().after if earlier not in seen]
            seen.update(fresh)
            stack += fresh
        return other in seen

    def nearest_jobs(self) -> Iterator["Node"]:
        """The unfinished jobs that this node stands for directly, looking through nodes that only join others."""
        stack, seen = [self], set()
        while stack:
            node = stack.pop()
            if not node.done and node not in seen:
                seen.add(node)
                if node.name:
                    yield node
                else:
                    stack += reversed(node.after)


COMPLETED = Node(())


def node_of(handle: JobHandle) -> Node:
    """The only handles that are not nodes are those made with `JobHandle()`, which are complete."""
    return handle if isinstance(handle, Node) else COMPLETED


def join(nodes: list[Node]) -> Node:
    """One node that comes after all of these."""
    waiting = tuple({node: None for node in nodes if not node.done})
    return Node(waiting) if len(waiting) > 1 else waiting[0] if waiting else COMPLETED
