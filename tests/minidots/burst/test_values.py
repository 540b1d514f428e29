"""`minidots.values`, compiled and plain, against what C# gives."""

import itertools
import math
import textwrap

import pytest
from support.jobs import define, outcome

from minidots import World, double, long, uint, ulong, values
from minidots.burst import inspect_job

HELPERS = """
from minidots.values import *
import operator
from functools import partial
@struct
class Inner:
    position: float3
    small: byte
@struct
class Outer:
    inner: Inner
    count: int = 4
Pair = record("Pair", ["items", "count"])
twice, small, second = partial(operator.mul, 2), operator.attrgetter("inner.small"), operator.itemgetter(1)
def bump(place): store(place, load(place) + 1)
def alias(a, b):
    store(a, 5)
    return load(b)
def count_of(outer): return field_place(outer, "count")
def fresh(start): return Cell(start)
@calls_python(returns=float2)
def halves(text): return float2(len(text), 0.5)
@makes_object
def spelt(number): return "x" * number
@compiles_as(operator.neg)
def negated(number): return [-number][0]
"""

# `one` is 1 and `half` is 0.5, as arguments, so that the compiler cannot work the answer out beforehand.
CASES = {
    "c = Cell(one)\nbump(c)\nr = c.value": 2,
    "c = Cell(0)\nfor i in range(5 * one):\n if i % 2: bump(c)\nr = load(c)": 2,
    "c = Cell(0)\nr = alias(c, c)": 5,
    "c = fresh(one)\nd = fresh(7)\nbump(c)\nr = c.value * 10 + d.value": 27,
    "c = Cell(Outer())\nbump(count_of(c))\nr = load(c, 'count')": 5,
    "c = Cell(Outer())\nb = load(c)\nstore(c, half, 'inner', 'position', 'y')\n"
    "r = c.value.inner.position.y - b.count": -3.5,
    "r = zero(Outer).count + zero(int) + make(Outer, zero(Inner), one).count": 1,
    "r = with_field(Outer(), 'count', 9 * one).count": 9,
    "p = element_place(out, one - 1)\nstore(p, double(3))\nr = out[0] + load(p)": 6,
    "c = Cell(make(Pair, out, one))\nfor _ in range(3 * one): bump(count_of(c))\n"
    "r = c.value.count + len(c.value.items)": 5,
    "c = Cell(RandomState(Random(1234 * one).state))\ncopy = Cell(c.value)\ndraw(c, Random.next_int, 100)\n"
    "r = draw(c, Random.next_int, 100) * 100 + draw(copy, Random.next_int, 100)": 4307,
    "r = operator.add(one, 2) * twice(one) + small(Outer())": 6,
    "r = second(float2(one, 7)) + operator.lt(half, one) + getattr(Outer(), 'count')": 12,
    "r = halves(spelt(3 * one)).x + negated(one)": 2,
}


def build(body):
    source = "@burst\n@single_job\ndef example(out: NativeArray[double], one: int, half: float):\n"
    return define(source + textwrap.indent(body + "\nout[0] = r\n", "    ") + HELPERS)["example"]


@pytest.mark.parametrize("body", CASES)
def test_meaning(way, array, body):
    out = array(double, 1)
    way(build(body)).run(out=out, one=1, half=0.5)
    assert out[0] == CASES[body]


SAMPLES = {
    int: [0, 1, -1, 2, -7, 8, 33, 2**31 - 1, -(2**31)],
    uint: [0, 1, 2, 7, 33, 2**31, 2**32 - 1],
    long: [0, -1, 8, -7, 65, 2**53 + 2**29 + 1, 2**63 - 1, -(2**63)],
    ulong: [0, 1, 8, 65, 2**63, 2**64 - 1],
    float: [0.0, -0.0, 1.0, -7.5, 2.0, 0.1, 1e-45, 3e10, -3e38, math.inf, math.nan],
    double: [0.0, -0.0, 1.0, -7.5, 2.0, 0.1, 5e-324, 3e19, -1e308, -math.inf, math.nan],
}


@pytest.mark.parametrize("kind", SAMPLES)
def test_arithmetic_agrees_with_the_plain_run_on_awkward_numbers(array, kind):
    whole = kind not in (float, double)
    results = ["remainder(a, T(8))", "quotient(a, T(8))" if whole else "divide(a, b)"]
    results += ["shift_left(a, convert(b, int))", "shift_right(a, convert(b, int))"] if whole else []
    results += [f"convert(convert(a, {other.__name__}), T)" for other in SAMPLES]
    results += ["remainder(a, b)", "quotient(a, b)" if whole else "a"]
    body = "".join(f"    out[{place}] = {result}\n" for place, result in enumerate(results))
    head = "from minidots.values import *\n@burst\n@single_job\ndef work(out: NativeArray[T], a: T, b: T):\n"
    work, out = define(head + body, T=kind)["work"], array(kind, len(results))
    for a, b in itertools.product(SAMPLES[kind], repeat=2):
        compiled, plain = [
            (outcome(lambda job=job, a=a, b=b: job.run(out=out, a=a, b=b)), repr(list(out)))
            for job in (work, work.without_burst)
        ]
        assert compiled == plain, (a, b)


def test_division_is_c_sharp_s():
    assert [values.quotient(-7, 2), values.remainder(-7, 2), values.remainder(7, -2)] == [-3, -1, 1]
    assert values.remainder(-7.5, 2.0) == -1.5


def test_places_in_a_component_vectorise_like_its_fields(way):
    scope = define("""
        from minidots.values import *
        @component
        class Body:
            position: float3
            mass: float
        def advance(position, step): store(position, load(position) + step)
        @burst
        @job
        def move(body: RW[Body]):
            advance(field_place(body, "position"), float3(1, 2, 3))
            store(body, with_field(load(body), "mass", load(body, "position", "y")))
    """)
    world = World()
    entities = world.create(scope["Body"], count=9)
    way(scope["move"]).run(world)
    assert world.get(entities[8], scope["Body"]) == ((1, 2, 3), 2)
    assert inspect_job(scope["move"]).vectorised
