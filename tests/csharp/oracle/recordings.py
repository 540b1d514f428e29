"""The test programs, and what .NET made of them.

A file in `programs/` has what it prints beside it, in a `.out` file. A file in `mistakes/` has Roslyn's errors in
comments, each on the line that it is about.
"""

import re
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent
PROGRAMS = sorted(FOLDER.glob("programs/*/*.cs"))
MISTAKES = sorted(FOLDER.glob("mistakes/*/*.cs"))
_ERRORS = re.compile(r" *// error (CS\d{4}(?: CS\d{4})*)$", re.MULTILINE)


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


def source_of(path):
    """The program, without its recorded errors."""
    return _ERRORS.sub("", path.read_text(encoding="utf-8"))


def output_of(path):
    return path.with_suffix(".out").read_text(encoding="utf-8")


def errors_of(path):
    """The line and code of each recorded error."""
    lines = enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
    return [(number, code) for number, line in lines if (found := _ERRORS.search(line)) for code in found[1].split()]


def record_output(path, output):
    path.with_suffix(".out").write_text(output, encoding="utf-8", newline="\n")


def record_errors(path, errors):
    lines = source_of(path).split("\n")
    for number in {line for line, _, _ in errors}:
        codes = dict.fromkeys(code for line, code, _ in errors if line == number)
        lines[number - 1] = f"{lines[number - 1]} // error {' '.join(codes)}"
    path.write_text("\n".join(lines), encoding="utf-8", newline="\n")
