"""What came of one run."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["passed", "failed", "stopped"]


@dataclass(frozen=True)
class Remark:
    """An error or a warning from the C# compiler. `line` is None if it is about the check's use of the code."""

    code: str
    message: str
    line: int | None
    severity: str = "error"


@dataclass(frozen=True)
class Outcome:
    """The result of running, and perhaps checking, a learner's code. Every field is plain text."""

    status: Status
    """`stopped` means that the code ran into a limit: time, depth or memory."""
    message: str = ""
    """What went wrong. Empty after a pass."""
    expected: str = ""
    actual: str = ""
    traceback: str = ""
    """The learner's own lines, outermost first."""
    line: int | None = None
    """The line of the learner's code at fault."""
    check_line: int | None = None
    """The line of the check that did not hold."""
    tips: list[str] = field(default_factory=list)
    """How to write in Python what was written as C#."""
    output: str = ""
    remarks: list[Remark] = field(default_factory=list)
    thrown: str = ""
    """The type of the C# exception that nothing caught."""
    test_line: int | None = None
    """The line of the C# check that did not hold."""

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def summary(self) -> str:
        """The failure on one line, for a terminal."""
        values = f" Expected: {self.expected}. Got: {self.actual}." if self.expected else ""
        errors = "".join(f" {each.code}: {each.message}" for each in self.remarks if each.severity == "error")
        return " ".join(f"{self.message}{values}{errors}".split())
