"""How near compiled functions come to NumPy's, and what runs where there is no SIMD."""

import numpy as np
import pytest
from support.jobs import formula

from minidots import Allocator, NativeArray
from minidots._jobs.job import executor_of
from minidots.burst import _instance, backend

SPECIAL = [0.0, -0.0, 1.0, -1.0, np.inf, -np.inf, np.nan, 1e-40, 2.0, -3.0, 0.5]


def evaluate(job, xs, ys):
    with (
        NativeArray(float, xs, Allocator.PERSISTENT) as first,
        NativeArray(float, ys, Allocator.PERSISTENT) as second,
        NativeArray(float, len(xs), Allocator.PERSISTENT) as out,
    ):
        job.run(length=len(xs), xs=first, ys=second, out=out)
        return out.view().copy()


@pytest.mark.parametrize(
    ("text", "low", "high", "relative", "absolute"),
    [
        ("sin(x)", -10_000, 10_000, 0, 2e-7),
        ("math.cos(x)", -7, 7, 0, 2e-7),
        ("tan(x)", -1.5, 1.5, 1e-6, 0),
        ("asin(x)", -1.1, 1.1, 1e-6, 0),
        ("acos(x)", -1.1, 1.1, 1e-6, 0),
        ("atan2(x, y)", -9, 9, 1e-6, 0),
        ("exp(x)", -85, 90, 1e-6, 1e-44),
        ("log(x)", -1, 1000, 1e-6, 0),
        ("log(x)", 0.5, 2, 1e-6, 0),
        ("x ** y", 0, 9, 1e-5, 1e-44),
    ],
)
def test_transcendental_functions_are_within_the_stated_tolerance(text, low, high, relative, absolute):
    spread = np.linspace(low, high, 501)
    xs = np.concatenate([spread, np.repeat(SPECIAL, len(SPECIAL))])
    ys = np.concatenate([np.roll(spread, 77)[::-1], np.tile(SPECIAL, len(SPECIAL))])
    job = formula(text)
    np.testing.assert_allclose(evaluate(job, xs, ys), evaluate(job.without_burst, xs, ys), relative, absolute)


def test_without_simd_the_code_is_scalar_and_says_so(monkeypatch):
    assert backend() == "simd"
    monkeypatch.setattr(_instance, "has_simd", lambda: False)
    job = formula("x * y")
    assert backend() == "scalar"
    assert evaluate(job, np.arange(9.0), np.arange(9.0)).tolist() == [n * n for n in range(9)]
    assert "v128" not in executor_of(job).instance(False, False).program.function.local_types


@pytest.mark.parametrize(
    ("text", "expected"), [("mathematics.round(x * 1e10)", 2e10), ("mathematics.pow(10, 10) / x", 5e9)]
)
def test_round_and_pow_give_floats_in_a_job(text, expected):
    compiled = formula(text)
    for job in (compiled, compiled.without_burst):
        assert evaluate(job, [2.0], [0.0]).tolist() == pytest.approx([expected], rel=1e-5)
