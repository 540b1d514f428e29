"""The three stages in a row: Python to IR, IR to better IR, IR to WebAssembly."""

from dataclasses import dataclass
from typing import Any

from minidots._jobs.signature import Signature

from ._frontend.entry import Variant, translate
from ._frontend.flow import Site
from ._ir.nodes import Kernel
from ._optimiser import optimise
from ._wasm.function import Function


@dataclass(eq=False, repr=False)
class Program:
    """A compiled job that is not yet tied to any memory. `_wasm.module.assemble(function)` gives its bytes."""

    kernel: Kernel
    function: Function
    sites: list[Site]

    @property
    def block_size(self) -> int:
        return self.kernel.scratch + self.function.scratch_size


def compile_job(function: Any, signature: Signature, variant: Variant, *, simd: bool) -> Program:
    return finish(*translate(function, signature, variant), simd=simd)


def finish(kernel: Kernel, sites: list[Site], *, simd: bool) -> Program:
    optimise(kernel, simd=simd)
    return Program(kernel, Function(kernel), sites)
