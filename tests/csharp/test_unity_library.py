"""Unity's API, used from C#. Each file in `unity/` is a program whose NUnit tests all have to pass."""

from pathlib import Path

import pytest

from minidots import csharp
from minidots.csharp.unity.testing import run_tests

FOLDER = Path(__file__).parent / "unity"


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*Tests.cs")))
def test_the_nunit_tests_pass(name):
    program = csharp.compile({each: (FOLDER / each).read_text(encoding="utf-8") for each in (name, "Fixture.cs")})
    outcomes = list(run_tests(program))
    failures = [f"{each.file}:{each.line} {each.name}: {each.failure}" for each in outcomes if each.failure]
    assert outcomes and not failures, "\n".join(failures)
