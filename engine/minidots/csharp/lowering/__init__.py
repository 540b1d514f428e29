"""Turns the typed tree into Python syntax trees, which run as they are or go on to the Burst compiler.

Every conversion and rounding is spelt out, so both ways give C#'s result. A generic method is lowered once for each set
of type arguments. A lambda or a local function becomes a function of its own, which takes the variables that it
captures as cells. Start at `linker.py`. `Lowering` is one class in layers: `emitter`, `locations`, `calls`,
`expressions` and `statements`.
"""
