"""Compiled jobs on CPython: wasmtime's memory, forks and threads, and a machine without wasmtime."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from minidots._memory.arena import PAGE, Arena
from minidots.burst import backend

JOBS = """
from minidots import Allocator, NativeArray, burst, parallel_for
from minidots.burst import backend

@burst
@parallel_for
def double(i: int, xs: NativeArray[int]):
    xs[i] *= 2

@burst
@parallel_for
def negate(i: int, xs: NativeArray[int]):
    xs[i] = -xs[i]

xs = NativeArray(int, [1, 2, 3], Allocator.PERSISTENT)
"""


def run_script(folder, before, after):
    script = folder / "script.py"
    script.write_text(before + JOBS + textwrap.dedent(after) + "\nxs.dispose()\n")
    return subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=True)


def test_jobs_are_compiled_on_cpython():
    assert backend() == "simd"


def test_without_wasmtime_jobs_run_plain_and_say_so_once(tmp_path):
    done = run_script(
        tmp_path,
        "import sys; sys.modules['wasmtime'] = None",
        "double.run(length=3, xs=xs); negate.run(length=3, xs=xs); print(backend(), list(xs))",
    )
    assert done.stdout == "python [-2, -4, -6]\n"
    assert done.stderr.count("@burst jobs run as plain Python here") == 1


def test_a_forked_child_compiles_jobs_and_keeps_its_changes_to_itself(tmp_path):
    done = run_script(
        tmp_path,
        "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'",
        """
        double.run(length=3, xs=xs)
        if os.fork() == 0:
            double.run(length=3, xs=xs)
            negate.run(length=3, xs=xs)
            NativeArray(int, 5_000_000, Allocator.PERSISTENT).dispose()
            print(list(xs), flush=True)
            os._exit(0)
        os.wait()
        print(list(xs))
        """,
    )
    assert (done.stdout, done.stderr) == ("[-4, -8, -12]\n[2, 4, 6]\n", "")


def test_arrays_start_as_zeros_never_overlap_and_give_their_memory_back():
    arena, chance = Arena(), np.random.default_rng(1)
    live = {}
    for step in range(1, 400):
        array = arena.zeros(int(chance.choice([0, 3, 100, 9_000, 20_000, 300_000, 1_200_000])), np.int32)
        assert not array.any()
        array[:] = step
        live[step] = array
        if len(live) > 8:
            mark = chance.choice(list(live))
            assert (live.pop(mark) == mark).all()
    assert arena.end < 12 * 4_800_000


def test_a_view_keeps_its_array_in_memory():
    arena = Arena()
    view = arena.zeros(PAGE, np.uint8)[10:]
    view[:] = 7
    arena.zeros(PAGE, np.uint8)[:] = 9
    assert (view == 7).all()


def test_threads_get_arrays_of_their_own():
    arena = Arena()
    with ThreadPoolExecutor(4) as pool:
        arrays = list(pool.map(lambda _: arena.zeros(5_000, np.int32), range(200)))
    assert len({array.ctypes.data for array in arrays}) == 200


def test_more_than_webassembly_can_address_is_refused():
    with pytest.raises(MemoryError, match="share the 4 GiB"):
        Arena().zeros(5 << 30, np.uint8)
