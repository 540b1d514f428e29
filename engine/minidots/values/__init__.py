"""C#'s operations on values, as functions: its arithmetic, its structs, and its `ref` variables.

Python's own operators mean something else: `//` rounds down, and a local variable cannot be passed by reference. Code
that needs C#'s meaning, such as the output of the C# compiler, calls these. Each works as plain Python, and `@burst`
compiles each to the bare instruction, load or store. `docs/compiler.md` has a summary.
"""

from minidots._types.source import with_definition
from minidots.values._numbers import convert, divide, float32, int32, quotient, remainder, shift_left, shift_right
from minidots.values._places import Cell, Place, attribute_place, element_place, field_place, load, store
from minidots.values._python import calls_python, compiles_as, makes_object, read_beforehand, while_compiling
from minidots.values._random import RandomState, draw, next_state
from minidots.values._records import Record, make, record, with_field, zero

__all__ = [
    "Cell",
    "Place",
    "RandomState",
    "Record",
    "attribute_place",
    "calls_python",
    "compiles_as",
    "convert",
    "divide",
    "draw",
    "element_place",
    "field_place",
    "float32",
    "int32",
    "load",
    "make",
    "makes_object",
    "next_state",
    "quotient",
    "read_beforehand",
    "record",
    "remainder",
    "shift_left",
    "shift_right",
    "store",
    "while_compiling",
    "with_definition",
    "with_field",
    "zero",
]
