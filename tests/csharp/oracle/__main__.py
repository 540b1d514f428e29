"""`python dev.py oracle`: records again what .NET makes of the test programs."""

import sys

from . import dotnet
from .recordings import MISTAKES, PROGRAMS, name_of, record_errors, record_output, source_of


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


def main():
    failures = list(record())
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
