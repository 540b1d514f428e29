"""Runs a learner's code, and then an author's check against it."""

import builtins
import sys
from collections.abc import Callable
from dataclasses import replace

from labkit.exercise._assertions import Assertions
from labkit.exercise._failures import explain
from labkit.exercise._outcome import Outcome
from labkit.exercise._output import Output
from labkit.exercise._submission import Submission
from labkit.exercise._tips import tips_for

FRAMES = 60


def run(source: str, *, language: str = "python", frames: int = FRAMES) -> Outcome:
    """Run `source` in this process, with no time limit. It passes when it ends without an error.

    A C# program that has no `Main` is played for so many `frames`.
    """
    return attempt(submit(source, Output(), language, frames=frames), None)


def check(source: str, check_source: str, *, language: str = "python", tests: str = "") -> Outcome:
    """Run `source` and then its check in this process, with no time limit. Neither can make this raise.

    `check_source` is Python, and may be empty. `tests` is C#, which is compiled with a C# `source` and run first.
    """
    return attempt(submit(source, Output(), language, tests=tests), check_source)


def submit(source: str, output: Output, language: str, *, tests: str = "", frames: int = FRAMES) -> Submission:
    if language == "python":
        return Submission(source, output)
    from labkit.exercise._csharp import CSharpSubmission  # The browser fetches the C# compiler only when it is needed.

    return CSharpSubmission(source, output, tests, frames)


def attempt(submission: Submission, check_source: str | None) -> Outcome:
    """Run a submission, and the check if there is one."""

    def work() -> None:
        # Compiled first, so that nothing the learner's code patches can change what the check says.
        assertions = Assertions(submission._spell)
        code = assertions.compile(check_source) if check_source else None
        submission._start(checking=check_source is not None, scripted=bool(code))
        if code:
            # A learner's variable called `sum` or `max` must not break a check that calls the built-in.
            names = {name: value for name, value in submission.names.items() if name not in vars(builtins)}
            tools = {"submission": submission, "expect": assertions.expect, Assertions.NAME: assertions}
            exec(code, names | tools | {"__name__": "__main__"})

    outcome = guarded(submission, work)
    if outcome.passed and submission.language == "python":
        return replace(outcome, tips=tips_for(submission.source, None, None))
    return replace(outcome, remarks=outcome.remarks or submission._warnings())


def guarded(submission: Submission, work: Callable[[], object]) -> Outcome:
    """Do `work`, which calls into the learner's code, and report how it went."""
    main, depth, original = sys.modules["__main__"], sys.getrecursionlimit(), dict(vars(builtins))
    failure: BaseException | None = None
    try:
        with submission._running():
            work()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        failure = error
    finally:
        # The report is written in Python too, and needs these as they were.
        builtins.__dict__.update(original)
        sys.modules["__main__"] = main
        sys.setrecursionlimit(depth)
    if isinstance(failure, MemoryError):
        submission.names.clear()
    outcome = Outcome("passed")
    if failure is not None:
        outcome = submission._explain(failure) or explain(failure, submission.source)
    return replace(outcome, output=submission.output)
