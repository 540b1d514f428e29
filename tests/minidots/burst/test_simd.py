"""What the vectoriser makes of typical kernels, what it says of the rest, and that the results are unchanged."""

import textwrap
from pathlib import Path

import numpy as np
import pytest
from support.jobs import define

from minidots import RO, RW, NativeArray, World, burst, component, job, parallel_for, single_job
from minidots.burst import inspect_job
from minidots.mathematics import distance, float3, mul, quaternion
from minidots.transforms import LocalTransform


@component
class Velocity:
    value: float3


@component
class Heat:
    value: float


@burst
@job
def move(transform: RW[LocalTransform], velocity: RO[Velocity], dt: float):
    transform.position += velocity.value * dt


@burst
@job
def scale(heat: RW[Heat], dt: float):
    heat.value *= 2


@burst
@job
def limit(heat: RW[Heat], dt: float):
    if heat.value > dt:
        heat.value = dt
    elif heat.value < -1:
        heat.value = -1


@burst
@job
def spin(transform: RW[LocalTransform], heat: RO[Heat], dt: float):
    transform.rotation = mul(transform.rotation, quaternion.rotate_y(heat.value * dt))


@burst
@single_job
def sum_distances(points: RO[NativeArray[float3]], origin: float3, out: NativeArray[float]):
    total = 0.0
    for point in points:
        total += distance(point, origin)
    out[0] = total


@burst
@parallel_for
def neighbours(i: int, xs: RO[NativeArray[float]], starts: RO[NativeArray[int]], out: NativeArray[float3]):
    pull, count, nearest = 0.0, 0, 9.0
    for row in range(len(starts) - 1):
        for j in range(starts[row], starts[row + 1]):
            offset = xs[j] - xs[i]
            if abs(offset) > 0.5 or j == i:
                continue
            pull += offset
            count += 1
            nearest = min(nearest, abs(offset))
    out[i] = float3(pull, count, nearest)


def instructions(listing):
    return {line.text.split()[0] for line in listing}


@pytest.mark.parametrize(
    ("kernel", "how", "instruction"),
    [
        (move, "the fields of a struct share one instruction, unrolled 4 times", "f32x4.mul"),
        (scale, "four iterations at a time, unrolled 8 times", "f32x4.mul"),
        (limit, "branches turned into masks", "v128.bitselect"),
        (spin, "four iterations at a time", "f32x4.nearest"),
        (sum_distances, "totals kept per lane, checks moved before the loop", "f32x4.sqrt"),
        (neighbours, "the last few masked", "f32x4.pmin"),
    ],
)
def test_kernel_is_simd_unless_the_browser_has_none(kernel, how, instruction):
    inspection, scalar = inspect_job(kernel), inspect_job(kernel, simd=False)
    assert inspection.vectorised and how in inspection.remarks[-1].text
    assert instruction in instructions(inspection.wasm)
    assert not any("x4" in name or "v128" in name for name in instructions(scalar.wasm))
    assert scalar.remarks[-1].text == "Not vectorised: SIMD is switched off, or this browser lacks it."


@pytest.mark.parametrize("kernel", [move, scale, limit, spin])
def test_entity_kernels_match_the_plain_run(kernel):
    def after(job):
        world = World()
        entities = world.create(LocalTransform, Velocity, Heat, count=128 + 23)
        wave = 3 * np.sin(np.arange(len(entities) * 3.0)).reshape(-1, 3)
        world.write(entities, Velocity, value=wave)
        world.write(entities, Heat, value=wave[:, 0])
        job.run(world, dt=0.7)
        job.run(world, dt=0.3)
        return np.concatenate([np.asarray(world.read(entities, kind)).view("f4") for kind in (LocalTransform, Heat)])

    np.testing.assert_allclose(after(kernel), after(kernel.without_burst), rtol=0, atol=1e-6 * (kernel is spin))


@pytest.mark.parametrize("count", [0, 1, 3, 4, 5, 101])
def test_sum_of_distances(way, array, count):
    points, out = np.arange(count * 3.0).reshape(-1, 3), array(float, 1)
    way(sum_distances).run(points=array(float3, points), origin=float3(1), out=out)
    assert out[0] == pytest.approx(np.linalg.norm(points - 1, axis=1).sum(), rel=1e-5)


def test_sums_across_short_inner_loops(way, array):
    xs, out = np.sin(np.arange(40.0)).astype("f4"), array(float3, 40)
    way(neighbours).run(length=40, xs=array(float, xs), starts=array(int, [0, 0, 1, 7, 15, 40]), out=out)
    offsets = xs[None, :] - xs[:, None]
    near = (abs(offsets) <= 0.5) & ~np.eye(40, dtype=bool)
    expected = [(offsets * near).sum(1), near.sum(1), np.where(near, abs(offsets), 9).min(1)]
    np.testing.assert_allclose(out.view().T, expected, atol=1e-5)
    with pytest.raises(IndexError, match="Index 40 is outside"):
        way(neighbours).run(length=1, xs=array(float, xs), starts=array(int, [30, 41]), out=out)


def loop(body):
    head = "@burst\n@single_job\ndef example(a: NativeArray[float], k: RO[NativeArray[int]], n: int):\n    t = 1.0\n"
    return inspect_job(define(head + textwrap.indent(body + "\na[0] = t", "    "))["example"])


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("for i in range(n):\n t = t * 0.5 + a[i]", "each iteration needs the value of `t` from the one before"),
        ("for i in range(n):\n t += a[i]\n a[i] = t", "each iteration needs the value of `t` from the one before"),
        ("for i in range(1, n):\n a[i] += a[i - 1]", "one iteration may use an element of a that another writes"),
        ("for i in range(n):\n a[k[i]] = 1", "the write to a on line 7 does not advance with the loop's index"),
        ("for i in range(n):\n if a[i] < 0: break\n t += 1", "it can stop early on line 7"),
        ("for i in range(n):\n for j in range(n): t += j", "it contains another loop on line 7"),
        ("for i in range(0, n, 2):\n a[i] = 0", "it does not count upwards in steps of 1"),
        ("while t < n:\n t *= 2", "it does not count upwards in steps of 1"),
        ("for i in range(n):\n print(i)", "it can call back into Python on line 7"),
        ("for i in range(n):\n a[i] = double(a[i]) / 3", "it uses 64-bit numbers on line 7"),
    ],
)
def test_remark(body, reason):
    remark = loop(body).remarks[0]
    assert (remark.line, remark.vectorised, remark.text) == (6, False, f"Not vectorised: {reason}.")


def test_listings_point_at_the_users_lines_even_inside_inlined_mathematics():
    inspection = loop("t = length(float3(a[1]))\nt += n")
    assert {line.line for line in inspection.ir if "sqrt" in line.text} == {6}
    assert {line.line for line in inspection.wasm if "f32.sqrt" in line.text} == {6}
    assert {line.line for line in inspection.wasm if "f32.convert" in line.text} == {7}
    assert inspection.module.startswith(b"\0asm")


def test_constants_fold_and_work_is_neither_repeated_nor_wasted():
    body = "unused = sqrt(a[1])\nfor i in range(0, n, 2):\n a[i] = (n / 3 + 2 * 4.0) * a[i] + n / 3"
    text = [line.text for line in loop(body).ir]
    (division,) = [place for place, line in enumerate(text) if "= div" in line]
    assert division < next(place for place, line in enumerate(text) if " for " in line)
    assert any(line.endswith(", 8f") for line in text)
    assert not any("sqrt" in line for line in text)
    assert not any(" for " in line.text for line in loop("for i in range(3): t *= a[i]").ir)


def test_the_manuals_example_runs():
    manual = (Path(__file__).parents[3] / "docs/compiler.md").read_text(encoding="utf-8")
    assert "move" in define(manual.split("```python\n")[1].split("```")[0])


@burst
@single_job
def weigh(values: RO[NativeArray[float]], weights: RO[NativeArray[float]], count: int, out: NativeArray[float]):
    plain = weighted = 0.0
    for index in range(count):
        if weights[index] < 10:
            plain += values[index]
            weighted -= values[index] * weights[index]
    out[0], out[1] = plain, weighted


def test_a_product_masked_through_its_factors_ignores_infinities_in_the_lanes_left_out(way, array):
    values, weights = [1, np.inf, 2, np.nan, 3, np.inf], [2, np.inf, 3, np.nan, 4, 1]
    out = array(float, 2)
    way(weigh).run(values=array(float, values), weights=array(float, weights), count=5, out=out)
    assert list(out) == [6, -20]
    assert inspect_job(weigh).vectorised


@pytest.mark.parametrize(
    ("start", "step", "vectorised"),
    [
        ("0", "if a[i] < 0: t = 1", True),
        ("5", "if a[i] < 0: t = -2", True),
        ("0", "t = t if a[i] >= 0 else 7", True),
        ("0", "t = t or a[i] < 0", True),
        ("False", "t = t or a[i] < 0", True),
        ("True", "t = t and a[i] >= 0", True),
        ("2", "t = t or a[i] < 0", False),
        ("0", "if a[i] < 0: t = i", False),
        ("out[0]", "if a[i] < 0: t = 1", False),
    ],
)
def test_a_flag_is_kept_per_lane(array, start, step, vectorised):
    head = "@burst\n@single_job\ndef example(a: RO[NativeArray[float]], out: NativeArray[int]):\n"
    body = f"t = {start}\nfor i in range(len(a)):\n    {step}\nout[0] = int(t)"
    example = define(head + textwrap.indent(body, "    "))["example"]
    assert inspect_job(example).vectorised == vectorised
    for hits in ([], [0], [3, 4], [21], [38]):
        values = array(float, [-1.0 if place in hits else 1.0 for place in range(39)])
        compiled, plain = array(int, [3]), array(int, [3])
        example.run(a=values, out=compiled)
        example.without_burst.run(a=values, out=plain)
        assert compiled[0] == plain[0]
