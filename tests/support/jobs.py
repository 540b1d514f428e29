"""For the compiler's tests: jobs from source text, and running one both ways."""

import itertools
import linecache
import textwrap

# Python's own `pow` and `round` are left in sight, since the compiler has to handle those too.
PRELUDE = (
    "import math; from minidots import *; from minidots import mathematics; from minidots.mathematics import *; "
    "del pow, round\n"
)
_files = itertools.count()


def define(source, **names):
    """Runs `source` as a page does, with its text in linecache. Its line 1 is taken by the imports."""
    text = PRELUDE + textwrap.dedent(source).lstrip("\n")
    filename = f"<typed {next(_files)}>"
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    scope = {"__name__": "typed", **names}
    exec(compile(text, filename, "exec"), scope)
    return scope


def outcome(run):
    """The error's class and message, or None."""
    try:
        run()
    except Exception as error:
        return type(error), str(error)
    return None


def formula(text):
    """A job that works out an expression of `x` and `y` for each pair of elements."""
    return define(f"""
        @burst
        @parallel_for
        def formula(i: int, xs: RO[NativeArray[float]], ys: RO[NativeArray[float]], out: NativeArray[float]):
            x, y = xs[i], ys[i]
            out[i] = {text}
    """)["formula"]
