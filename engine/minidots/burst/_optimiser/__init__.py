"""Passes from IR to IR. Inlining has happened already: a front end expands each call where it stands."""

from .._ir.builder import Builder
from .._ir.nodes import Kernel
from .bounds import find_bounds
from .copier import Copier
from .liveness import remove_dead_code
from .simplify import simplify
from .sums import keep_sums_in_lanes
from .vectorise import vectorise

__all__ = ["optimise"]


def optimise(kernel: Kernel, *, simd: bool) -> None:
    remove_dead_code(kernel.body)
    kernel.body = simplify(kernel.body)
    find_bounds(kernel.body)
    remove_dead_code(kernel.body)
    if vectorise(kernel, simd=simd):
        remove_dead_code(kernel.body)
        # Copying hoists what the vector loops set up out of the loops around them.
        copier = Copier(Builder())
        copier.region(kernel.body)
        kernel.body = copier.builder.ops
        if keep_sums_in_lanes(kernel.body):
            remove_dead_code(kernel.body)
