import pytest

from minidots import RO, RW, Allocator, NativeArray, burst, single_job
from minidots.burst import inspect_job
from minidots.mathematics import float2, length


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
    assert "unrolled 4 times" in inspect_job(drift).remarks[0].text
    assert outcome(drift, count, bad) == outcome(drift.without_burst, count, bad)
    assert outcome(drift, count, bad)[1] == ("finished" if bad is None else "failed")
