"""Runs a test program with this project's compiler."""

from minidots import csharp


def without_burst(source):
    return source.replace("[BurstCompile]", "")


def output_of(source, frames=60):
    printed = []
    csharp.compile(source).run(frames, output=printed.append, notes=lambda note: None)
    return "".join(printed)


def errors_of(source):
    """The line and code of each error."""
    try:
        csharp.compile(source)
    except csharp.CompileError as refusal:
        return [(found.line, found.code) for found in refusal.diagnostics]
    return []
