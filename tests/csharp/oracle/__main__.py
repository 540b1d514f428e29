"""`python dev.py oracle`: records again what .NET makes of the test programs, and compares generated ones with it."""

import sys

from . import dotnet, generator, ours
from .recordings import MISTAKES, PROGRAMS, name_of, record_errors, record_output, source_of

GENERATED = 200


def record():
    """Gives a line for each file that is not what its folder says."""
    paths = PROGRAMS + MISTAKES
    for path, result in zip(paths, dotnet.run(map(source_of, paths)), strict=True):
        if path in MISTAKES:
            record_errors(path, result.errors)
            if not result.errors:
                yield f"{name_of(path)} has no mistake."
        elif result.errors or result.exception:
            yield f"{name_of(path)} fails in .NET: {result.exception or result.errors[0]}"
        else:
            record_output(path, result.output)
    print(f"Recorded {len(PROGRAMS)} programs and {len(MISTAKES)} mistakes. `git diff` shows what changed.")


def compare_generated():
    """Gives a line for each generated program that prints something else here, plain or compiled."""
    sources = [generator.program(seed) for seed in range(GENERATED)]
    for seed, (source, result) in enumerate(zip(sources, dotnet.run(sources), strict=True)):
        for how, text in (("plain", ours.without_burst(source)), ("compiled", source)):
            if result.errors or result.exception or ours.output_of(text) != result.output:
                yield f"generator.program({seed}), run {how}, does not print what .NET prints."
    print(f"Compared {GENERATED} generated programs, plain and compiled, with .NET.")


def main():
    failures = [*record(), *compare_generated()]
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
