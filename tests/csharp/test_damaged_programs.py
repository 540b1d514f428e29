"""A short run of the fuzzer, and the work that long programs take."""

import sys

import pytest
from csharp.oracle import fuzzer, ours


@pytest.mark.skipif(sys.platform == "win32", reason="The fuzzer's time limit is a Unix signal.")
def test_a_damaged_program_runs_or_gets_diagnostics():
    assert list(fuzzer.faults(range(250))) == []


def test_a_class_that_is_an_isystem_is_refused():
    source = "using Unity.Entities;\npartial class Heal : ISystem { public void OnUpdate(ref SystemState state) { } }"
    assert ours.errors_of(source) == [(2, "CW0201")]
