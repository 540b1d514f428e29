"""A program of 100 lines, from its text to the end of its first frame, beside the same program in Python.

Each step starts from the text again, and compiles the same three loops to WebAssembly. The modules of both languages
are already imported, as they are from the second press of Run. The first press is noted apart.
"""

from bench.harness import Bench, Target, Timings, race

TARGETS = [Target(against="python_twin", times=1 / 2)]


def measure(bench: Bench) -> Timings:
    contenders = {
        "python_twin": bench.python("bench.contenders.first_frame:InPython"),
        "chunkwise": bench.python("bench.contenders.first_frame:InCSharp"),
    }
    first = [f"{name} {contender.time(1):,.0f} ms" for name, contender in contenders.items()]
    bench.note(f"The first run, with its imports; Python's includes the compiler that both use: {', '.join(first)}")
    return race(contenders, steps=1, rounds=21, tolerance=1e-3)
