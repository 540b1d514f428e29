"""The version traps in `traps.csv`, which the resources page and the course's tests also read.

`Old` lists names in backticks. `Era` is the last run of Entities releases in which a tutorial would
use them. `Lesson` is a slug. `Where` narrows the match, for names that current code also uses:

- `anywhere`: any use. `Owner.Member` also matches through a variable that holds an Owner.
- `type`: only as a type, so `Rotation` but not `transform.Rotation`.
- `attribute`: only in square brackets, with or without the `Attribute` ending.
- `chain`: `Entities.ForEach`, with any `.With…()` calls between the two.
- `command`: only inside an `ICommandData` struct.
- `early type`: as `type`, for a name so common that the code must also show no sign of a later era.
- `injection`: as `early type`, for an attribute on a field of a system.
- `system`: a member that a system uses as its own, with nothing before it.
- `managed`: a call whose result is used as the system itself.
- `baker`: a baker's own method, called with just the arguments shown.
- `call`: a call whose only argument has the type shown, and is not passed by `ref`.
- `method`: the declaration of a method whose parameters have the types shown.

`Namespace` is given for a name that other code may declare too. A file that has `using` lines must have that one.
"""

import csv
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ERAS = ("0.0 previews", "0.x", "1.0 previews", "1.0 to 1.3")


@dataclass(frozen=True)
class Trap:
    """One outdated name. `now` is inline Markdown."""

    old: str
    era: str
    now: str
    lesson: str
    where: str
    namespace: str

    @cached_property
    def words(self) -> list[str]:
        """The name, after its owner if it has one."""
        return re.findall(r"\w+", re.split("[<(]", self.old)[0])

    @cached_property
    def arguments(self) -> list[str]:
        return re.findall(r"\w+", self.old.partition("(")[2])


def _read() -> list[Trap]:
    with Path(__file__).with_name("traps.csv").open(encoding="utf-8-sig", newline="") as file:
        return [
            Trap(old, row["Era"], row["Now"], row["Lesson"], row["Where"], row["Namespace"])
            for row in csv.DictReader(file)
            for old in re.findall(r"`([^`]+)`", row["Old"])
        ]


TRAPS = _read()
