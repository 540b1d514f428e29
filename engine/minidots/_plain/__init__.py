"""The plain run of a job, which defines its meaning: Python, but with C#'s 32-bit numbers and value types.

`rewrite.py` changes a function's syntax tree so that each operator and assignment calls a helper. Start with
`runtime.py`, which has `as_32_bit` and those helpers. `numbers.py` has the arithmetic that they do.
"""

from .runtime import as_32_bit

__all__ = ["as_32_bit"]
