"""Functions that carry their own tree, as the C# compiler's do. They may do a little more than Python's."""

import ast
import math
import random
import textwrap

import pytest

from minidots import Allocator, NativeList, double, values
from minidots.burst import BurstError
from minidots.burst._direct import Compiled


def refuse(refusal):
    raise refusal


def generated(source, reorders_floats=True, **names):
    """The last function of the source, compiled. No text is kept, so only its tree can be read."""
    module, scope = ast.parse(textwrap.dedent(source)), {**vars(values), "math": math, "double": double, **names}
    exec(compile(module, "Program.cs", "exec"), scope)
    made = [values.with_definition(scope[each.name], each) for each in module.body]
    return Compiled(made[-1], refuse, reorders_floats=reorders_floats)


@pytest.mark.parametrize(
    ("call", "low", "high"),
    [
        ("sin(x)", -1e5, 1e5),
        ("cos(x)", -10, 10),
        ("tan(x)", -1.5, 1.5),
        ("asin(x)", -1, 1),
        ("acos(x)", -1, 1),
        ("atan2(x, y)", -9, 9),
        ("exp(x)", -700, 700),
        ("log(x)", 0, 3),
        ("log(math.exp(x))", -700, 700),
        ("pow(x, y)", 0, 20),
        ("pow(x, double(7))", -20, 20),
    ],
)
def test_functions_of_doubles_keep_their_precision(call, low, high):
    function, numbers = generated(f"def f(x, y): return double(math.{call})"), random.Random(1)
    for _ in range(200):
        x, y = double(numbers.uniform(low, high)), double(numbers.uniform(low, high))
        assert function(x, y) == pytest.approx(function.without_burst(x, y), rel=1e-13, abs=1e-15)
    assert function.programs


def test_whole_powers_are_exact():
    power = generated("def f(x, y): return math.pow(x, y)")
    assert [power(double(x), double(y)) for x, y in ((2, 10), (10, 15), (-3, 3), (2, -2))] == [1024, 1e15, -27, 0.25]
    assert [power(x, y) for x, y in ((2.0, 10.0), (10.0, 3.0), (-3.0, 3.0))] == [1024, 1000, -27]


def test_a_literal_with_more_digits_than_a_float_is_a_double():
    assert generated("def f(x): return x * 0.1")(double(1)) == 0.1


def test_finally_runs_on_every_way_out():
    function = generated("""
        def f(log, stop):
            try:
                for i in range(5):
                    try:
                        if i == 1: continue
                        if i == 3: break
                        if i == stop: return i
                    finally:
                        log.value = log.value * 10 + i + 1
            finally:
                log.value = log.value * 10 + 9
            return -1
    """)
    for stop, result, trace in ((2, 2, 1239), (7, -1, 12349)):
        log = values.Cell(0)
        assert (function(log, stop), log.value) == (result, trace)


def test_text_is_put_together_only_when_python_needs_it():
    lines = []
    function = generated(
        """
        def f(count):
            for i in range(count):
                line = "at " + f"{i}"
                if i == 2: raise failure(line + "!")
                write(line)
        """,
        write=values.calls_python()(lambda line: lines.append(line)),
        failure=values.makes_object(lambda text: LookupError(text)),
    )
    with pytest.raises(LookupError, match="at 2!"):
        function(5)
    assert lines == ["at 0", "at 1"]
    with pytest.raises(BurstError, match="cannot compare Python's objects"):
        generated("def f(x): return f'{x}' == '1'")(1)


def test_a_variable_may_be_none_on_some_paths():
    function = generated("""
        def f(count):
            found = None
            for i in range(count):
                if i == 3: found = i
            if count == 1: return found + 1
            return -1 if found is None else found + 1
    """)
    assert (function(2), function(9)) == (-1, 4)
    with pytest.raises(AttributeError, match="NoneType"):
        function(1)


@pytest.mark.parametrize("fast", [False, True])
def test_floats_are_added_in_order_unless_that_is_waived(array, fast):
    source = "def f(items):\n total = 0.0\n for item in items: total = float32(total + item)\n return total"
    function, items = generated(source, fast), array(float, [16777216.0] + [1.0] * 15)
    assert function(items) == (16777228 if fast else 16777216)
    assert function.programs[0].kernel.remarks[0].vectorised == fast


def test_a_loop_that_never_comes_round_does_not_stop_vectorising(array):
    function = generated("""
        def f(items):
            for i in range(len(items)):
                while True:
                    if items[i] == 1: break
                    items[i] = quotient(items[i], 4)
                    break
    """)
    items = array(int, [1, -7, 9, 1, 8])
    function(items)
    assert list(items) == [1, -1, 2, 1, 2]
    assert function.programs[0].kernel.remarks[0].vectorised


@pytest.mark.parametrize(("step", "total", "vectorised"), [("pass", 10, True), ("items.resize(3)", 3, False)])
def test_a_loop_that_tests_a_fixed_bound_counts_to_it(kept, step, total, vectorised):
    function = generated(f"""
        def f(items):
            total = 0
            for i in range(0, 2147483647):
                if not i < len(items): break
                total = int32(total + items[i])
                {step}
            return total
    """)
    items = kept(NativeList(int, Allocator.PERSISTENT))
    assert function(items) == 0
    for value in range(5):
        items.add(value)
    assert function(items) == total
    assert function.programs[0].kernel.remarks[0].vectorised == vectorised
