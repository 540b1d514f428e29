"""What only a browser's WebAssembly engine can show."""

import gc

import js
from pyodide.ffi import to_js
from support.jobs import define, formula

from minidots.burst import _in_pyodide
from minidots.burst._frontend.entry import Variant
from minidots.burst._program import compile_job
from minidots.burst._wasm.module import assemble


def test_a_kernel_runs_on_part_of_a_range_in_a_shared_memory():
    job = formula("x + y")
    module = assemble(compile_job(job.function, job.signature, Variant(), simd=True).function, shared=True)
    options = to_js({"initial": 1, "maximum": 1, "shared": True}, dict_converter=js.Object.fromEntries)
    memory = js.WebAssembly.Memory.new(options)
    imports = to_js({"env": {"memory": memory}}, dict_converter=js.Object.fromEntries)
    run = js.WebAssembly.Instance.new(js.WebAssembly.Module.new(to_js(module)), imports).exports.run
    js.Int32Array.new(memory.buffer, 64).set(to_js([0, 0, 256, 8, 256, 8, 512, 8]))
    js.Float32Array.new(memory.buffer, 256).set(to_js(list(range(8))))
    assert run(64, 1, 7) == 0
    assert list(js.Float32Array.new(memory.buffer, 512, 8)) == [0, 2, 4, 6, 8, 10, 12, 0]


def test_jobs_that_are_thrown_away_give_back_their_table_slots():
    def run_one():
        define("@burst\n@single_job\ndef nothing(): pass")["nothing"].run()
        gc.collect()
        return _in_pyodide._runtime.wasmTable.length

    assert run_one() == run_one() == run_one()
