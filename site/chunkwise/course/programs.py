"""Makes whole programs of fences: a fragment goes into its context, and an answer goes under the code that is given."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from chunkwise.course.fences import EXERCISE_ROLES
from chunkwise.course.model import Fence
from chunkwise.course.report import Report, quote, suggest

_BLANK = re.compile("_{3,}")
_SLOT = re.compile(r"[ \t]*// ?(\.\.\.|…)")
_USING = re.compile(r"using (static )?[\w.]+( = [^;]+)?;")
_DEEPEST_CONTEXT = 8

# A line of code, with its line in the Markdown file.
_Line = tuple[str, int]


def is_hidden(fence: Fence) -> bool:
    return fence.language == "csharp" and bool(fence.options.keys() & {"hidden", "context", "test"})


def joined(above: Sequence[Fence], fence: Fence) -> Fence:
    """The fence with the others' code above its own. C#'s `using` lines move to the top, and each stands once."""
    usings: dict[str, int] = {}
    body: list[_Line] = []
    for part in (*above, fence):
        lines = _lines(part)
        if fence.language == "csharp":
            opening = next((at for at, (text, _) in enumerate(lines) if _ends_usings(text)), len(lines))
            usings |= {text: line for text, line in lines[:opening] if _USING.match(text)}
            lines = [each for each in lines[:opening] if each[0].startswith("//")] + lines[opening:]
        body += [("", part.line), *lines] if lines else []
    return _with_lines(fence, [*sorted(usings.items(), key=lambda each: each[0].rstrip(";")), *body[not usings :]])


def assemble_programs(fences: Sequence[Fence], report: Report) -> dict[int, Fence]:
    """By its line, each C# fence that is meant to compile, or not to, as a whole program."""
    written = [each for each in fences if each.language == "csharp" and not each.options.keys() & EXERCISE_ROLES]
    files = {each.options["file"]: each for each in written if "file" in each.options}
    contexts = _named_contexts(written, report)
    programs: dict[int, Fence] = {}
    waiting: Fence | None = None  # A context without a name, which is for the next fence.
    for fence in written:
        if "context" in fence.options:
            if not fence.options["context"]:
                _report_unused(waiting, report)
                waiting = fence
            continue
        context, waiting = waiting, None
        program = replace(fence, code=_BLANK.sub(lambda blank: fence.options.get("fill", blank[0]), fence.code))  # noqa: B023
        if fence.options.keys() & {"outdated", "include"} or _BLANK.search(program.code):
            continue
        names = fence.options.get("with", "").split(",")
        context = context or _context_named(fence, contexts, report)
        for _ in range(_DEEPEST_CONTEXT):
            if context:
                program = _wrapped(context, program)
                names += context.options.get("with", "").split(",")
                context = _context_named(context, contexts, report)
        if context:
            report.error(context.line, "this context lies inside itself. Take in= off it.")
        wanted = dict.fromkeys(name.strip() for name in names if name.strip())
        for name in wanted.keys() - files.keys():
            report.error(fence.line, f"no fence here has file={name}. {suggest(name, files, 'Add one.')}")
        others = [files[name] for name in wanted if files.get(name, fence) is not fence]
        programs[fence.line] = followed(program, others)
    _report_unused(waiting, report)
    return programs


def followed(program: Fence, others: Sequence[Fence]) -> Fence:
    """The program comes first, since C# allows top-level statements only above all types."""
    if not others:
        return program
    whole = joined([program, *others[:-1]], others[-1])
    return replace(program, code=whole.code, origins=whole.origins)


def _named_contexts(fences: Sequence[Fence], report: Report) -> dict[str, Fence]:
    contexts: dict[str, Fence] = {}
    for fence in fences:
        if "context" in fence.options and not any(_SLOT.fullmatch(text) for text, _ in _lines(fence)):
            report.error(fence.line, "this context has no place for the code that it wraps. Add a line: // ...")
        if (name := fence.options.get("context")) and contexts.setdefault(name, fence) is not fence:
            report.error(fence.line, f"the context {quote(name)} is also at line {contexts[name].line}. Rename one.")
    return contexts


def _context_named(fence: Fence, contexts: dict[str, Fence], report: Report) -> Fence | None:
    name = fence.options.get("in")
    if name and name not in contexts:
        fix = suggest(name, contexts, f"Add a fence that opens with ```csharp context={name}.")
        report.error(fence.line, f"this file has no context {quote(name)}. {fix}")
    return contexts.get(name or "")


def _report_unused(context: Fence | None, report: Report) -> None:
    if context:
        report.error(context.line, "this context wraps nothing. Put it above a C# fence, or name it: context=NAME.")


def _wrapped(context: Fence, fence: Fence) -> Fence:
    outer = _lines(context)
    slot = next((at for at, (text, _) in enumerate(outer) if _SLOT.fullmatch(text)), None)
    if slot is None:
        return fence
    indent = outer[slot][0].partition("/")[0]
    inner = [(indent + text if text else "", line) for text, line in _lines(fence)]
    return _with_lines(fence, [*outer[:slot], *inner, *outer[slot + 1 :]])


def _ends_usings(text: str) -> bool:
    return bool(text) and not text.startswith("//") and not _USING.match(text)


def _lines(fence: Fence) -> list[_Line]:
    return [(text, fence.line_at(number)) for number, text in enumerate(fence.code.split("\n")[:-1], 1)]


def _with_lines(fence: Fence, lines: Sequence[_Line]) -> Fence:
    return replace(fence, code="".join(f"{text}\n" for text, _ in lines), origins=tuple(line for _, line in lines))
