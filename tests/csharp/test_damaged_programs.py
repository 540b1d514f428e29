"""A short run of the fuzzer, files as editors save them, and the work that long programs take."""

import sys
from contextlib import suppress

import pytest
from csharp.oracle import fuzzer, ours
from csharp.oracle.recordings import FOLDER, errors_of, output_of, source_of

from minidots import csharp


@pytest.mark.skipif(sys.platform == "win32", reason="The fuzzer's time limit is a Unix signal.")
def test_a_damaged_program_runs_or_gets_diagnostics():
    assert list(fuzzer.faults(range(250))) == []


def test_a_byte_order_mark_crlf_and_tabs_change_no_result_and_no_line():
    def saved_on_windows(path):
        return "\ufeff" + source_of(path).replace("    ", "\t").replace("\n", "\r\n")

    program, mistakes = FOLDER / "programs/structs/operators.cs", FOLDER / "mistakes/several/statements.cs"
    assert ours.output_of(saved_on_windows(program)) == output_of(program)
    assert ours.errors_of(saved_on_windows(mistakes)) == errors_of(mistakes)


def numbered(count, text):
    return "".join(text.replace("#", str(index)) for index in range(count))


LONG = {
    "types": lambda n: numbered(n, "struct S# { public int A; public S# Next() => new S# { A = A + 1 }; }"),
    "methods": lambda n: "class A {" + numbered(n, "int f#; int F#(int a) => F0(a) + f#;") + "}",
    "locals": lambda n: "int v = 0;" + numbered(n, "int v# = v++; if (v# > 3) v -= v#;"),
    "lambdas": lambda n: "int v = 0;" + numbered(n, "System.Func<int> f# = () => v + #;"),
    "local functions": lambda n: "int v = 0;" + numbered(n, "void F#() => v++; F#();"),
    "cases": lambda n: "int v = 0; switch (v) {" + numbered(n, "case #: v += #; break;") + "}",
    "else if": lambda n: "int v = 0;" + numbered(n, "if (v == #) v++; else ") + "v--;",
    "sum": lambda n: "int v = 0; v = v" + numbered(n, " + v * #") + ";",
    "enum": lambda n: "enum E {" + numbered(n, "M#,") + "}",
    "fields": lambda n: "S s = default; struct S {" + numbered(n, "public int F#;") + "}",
    "mistakes": lambda n: numbered(n, "int v# = 0.5;"),
}


def calls_to_compile(text):
    """How many functions the whole compiler calls. Unlike a time, it is the same on a busy machine."""
    count = 0

    def profile(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(profile)
    try:
        with suppress(csharp.CompileError):
            csharp.compile(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("make", LONG.values(), ids=LONG)
def test_ten_times_the_program_is_ten_times_the_work(make):
    assert {code for _, code in ours.errors_of(make(20))} <= {"CS0266"}  # This also loads the library.
    assert calls_to_compile(make(200)) < 12 * calls_to_compile(make(20))
