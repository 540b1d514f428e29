"""C# here does what it does in .NET. `python dev.py oracle` records the expected results."""

import pytest
from csharp.oracle import generator, ours
from csharp.oracle.recordings import MISTAKES, PROGRAMS, errors_of, name_of, output_of, source_of

BURST_PROGRAMS = [path for path in PROGRAMS if "[BurstCompile]" in source_of(path)]
# test_syntax.py has the rest. There Roslyn may give several errors for one mistake, where we give one of them.
BINDING_MISTAKES = [path for path in MISTAKES if path.parent.name != "syntax"]


@pytest.mark.parametrize("path", PROGRAMS, ids=name_of)
def test_a_program_prints_what_dotnet_prints(path):
    assert ours.output_of(ours.without_burst(source_of(path))) == output_of(path)


@pytest.mark.parametrize("path", BURST_PROGRAMS, ids=name_of)
def test_compiled_it_prints_the_same(path):
    assert ours.output_of(source_of(path)) == output_of(path)


@pytest.mark.parametrize("path", BINDING_MISTAKES, ids=name_of)
def test_each_mistake_gets_roslyns_code_and_line(path):
    assert ours.errors_of(source_of(path)) == errors_of(path)


@pytest.mark.parametrize("seed", range(6))
def test_a_generated_program_prints_the_same_plain_and_compiled(seed):
    source = generator.program(seed)
    plain = ours.output_of(ours.without_burst(source))
    assert plain.count("\n") >= 6
    assert ours.output_of(source) == plain
