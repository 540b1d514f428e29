from contextlib import ExitStack

import pytest

from minidots import RO, RW, Allocator, NativeArray, burst, byte, short, single_job, ushort
from minidots.burst import inspect_job
from minidots.mathematics import float2, length, sqrt


@burst
@single_job
def drift(points: RW[NativeArray[float2]], cells: RO[NativeArray[int]], field: RO[NativeArray[float2]]) -> None:
    for i in range(len(points)):
        moved = points[i] + field[cells[i] * 2]
        moved /= max(length(moved), 1.0)
        points[i] = moved + field[int(abs(moved.x) * 3)] * cells[i]


def outcome(job, count, bad):
    with (
        NativeArray(float2, [float2(i, -i / 3) for i in range(count)], Allocator.TEMP_JOB) as points,
        NativeArray(int, [99 if i == bad else i % 5 for i in range(count)], Allocator.TEMP_JOB) as cells,
        NativeArray(float2, [float2(i / 7, 1 - i) for i in range(9)], Allocator.TEMP_JOB) as field,
    ):
        try:
            job.run(points=points, cells=cells, field=field)
        except IndexError:
            return list(points), "failed"
        return list(points), "finished"


@pytest.mark.parametrize(("count", "bad"), [(3, None), (16, None), (55, None), (55, 0), (55, 29), (55, 50), (55, 54)])
def test_interleaved_gathers_give_the_plain_result_and_fail_at_the_same_element(count, bad):
    assert "unrolled 8 times" in inspect_job(drift).remarks[0].text
    assert outcome(drift, count, bad) == outcome(drift.without_burst, count, bad)
    assert outcome(drift, count, bad)[1] == ("finished" if bad is None else "failed")


@burst
@single_job
def look_up(
    found: RW[NativeArray[float]],
    keys: RO[NativeArray[int]],
    bytes_: RO[NativeArray[byte]],
    flags: RO[NativeArray[bool]],
    shorts: RO[NativeArray[short]],
    ushorts: RO[NativeArray[ushort]],
    floats: RO[NativeArray[float]],
) -> None:
    for i in range(len(found)):
        key = keys[i]
        whole = bytes_[key] * 3 - shorts[key] * 5 + ushorts[key] * 7 + (11 if flags[key] else 13)
        found[i] = sqrt(abs(whole * floats[key])) / 3 + sqrt(key + 2.0) / 7


def test_gathers_of_every_size_fill_the_right_lanes():
    columns = {
        "found": (float, [0.0] * 70),
        "keys": (int, [i * 5 % 7 for i in range(70)]),
        "bytes_": (byte, [255 - 40 * i for i in range(7)]),
        "flags": (bool, [i % 3 == 0 for i in range(7)]),
        "shorts": (short, [9_000 * (i - 3) for i in range(7)]),
        "ushorts": (ushort, [65_535 - 9_000 * i for i in range(7)]),
        "floats": (float, [i - 2.5 for i in range(7)]),
    }

    def found_by(job):
        with ExitStack() as stack:
            arrays = {name: stack.enter_context(NativeArray(*it, Allocator.TEMP_JOB)) for name, it in columns.items()}
            job.run(**arrays)
            return list(arrays["found"])

    assert inspect_job(look_up).vectorised
    assert found_by(look_up) == found_by(look_up.without_burst)


@burst
@single_job
def slope(slopes: RW[NativeArray[int]], heights: RO[NativeArray[int]], first: int, back: int) -> None:
    for i in range(first, len(slopes)):
        slopes[i] = heights[i - 1] - heights[i - back]


@pytest.mark.parametrize(("first", "back"), [(3, 3), (3, 0), (3, 4), (0, 0), (1, -1)])
def test_an_index_that_trails_the_loops_needs_no_gather_and_is_still_checked(first, back):
    def outcome_of(job):
        with (
            NativeArray(int, 50, Allocator.TEMP_JOB) as slopes,
            NativeArray(int, [i * i for i in range(50)], Allocator.TEMP_JOB) as heights,
        ):
            try:
                job.run(slopes=slopes, heights=heights, first=first, back=back)
            except IndexError:
                return list(slopes), "failed"
            return list(slopes), "finished"

    assert inspect_job(slope).vectorised
    assert not any("_lane" in line.text for line in inspect_job(slope).wasm)
    assert outcome_of(slope) == outcome_of(slope.without_burst)
    assert outcome_of(slope)[1] == ("finished" if first == 3 and back < 4 else "failed")
