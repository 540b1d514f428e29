"""Code fences: their options, and the Unity packages that a lesson's whole files need."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal

from markdown_it.token import Token

from chunkwise.course.arguments import parse_arguments
from chunkwise.course.model import Fence
from chunkwise.course.report import Report, closest, quote, suggest
from chunkwise.course.tokens import line_of

LANGUAGES = ("csharp", "python")
EXERCISE_ROLES = ("starter", "solution", "wrong", "check", "given")
_CSHARP_OPTIONS = ("run", "context", "in", "with", "fill", "hidden", "test", "fails", "throws", "prints", "frames")
_EXAMPLES = {"in": "NAME", "with": "Name.cs", "fill": "ReadOnly", "fails": "CS1612", "throws": "ArgumentException"}
_EXAMPLES |= {"prints": '"some text"', "frames": "10"}
_OPTIONS = ("outdated", "file", "title", "include")
_LANGUAGE_ALIASES = {"cs": "csharp", "c#": "csharp", "py": "python", "python3": "python"}
_FILE_NAME = re.compile(r"\w[\w .-]*(/\w[\w .-]*)*")
_PACKAGE_OF_NAMESPACE = {
    "Burst": "com.unity.burst",
    "Collections": "com.unity.collections",
    "Entities": "com.unity.entities",
    "Mathematics": "com.unity.mathematics",
    "NetCode": "com.unity.netcode",
    "Networking": "com.unity.transport",
    "Physics": "com.unity.physics",
    "Rendering": "com.unity.entities.graphics",
    "Scenes": "com.unity.entities",
    "Transforms": "com.unity.entities",
    "UI": "com.unity.ugui",
    "InputSystem": "com.unity.inputsystem",
}


def read_fence(token: Token, inside: Literal["prose", "quiz", "exercise"], report: Report) -> Fence:
    line = line_of(token)
    arguments = parse_arguments(token.info, line, report)
    language = arguments.words[0].lower().partition(",")[0] if arguments.words else ""
    options = dict.fromkeys(arguments.words[1:], "") | arguments.options
    if inside == "exercise" and language in EXERCISE_ROLES:
        language, options = "python", options | {language: ""}
    language = _LANGUAGE_ALIASES.get(language, language)
    known = _OPTIONS + (*EXERCISE_ROLES, "whole") * (inside == "exercise") + _CSHARP_OPTIONS * (language == "csharp")
    for key, value in list(options.items()):
        if key in known:
            if key in _EXAMPLES and not (re.fullmatch("[0-9]{1,6}", value) if key == "frames" else value):
                report.error(line, f"'{key}' needs a value, as in {key}={_EXAMPLES[key]}.")
                del options[key]
        elif key in _CSHARP_OPTIONS:
            report.warning(line, f"'{key}' means nothing here. It is for a fence that opens with ```csharp.")
        elif key in EXERCISE_ROLES:
            report.warning(line, f"'{key}' means nothing outside ':::exercise'. Move this fence into one.")
        elif inside == "exercise" and closest(key, EXERCISE_ROLES):
            report.error(line, f"unknown option {quote(key)} on a code fence. {suggest(key, EXERCISE_ROLES)}")
        elif key.isidentifier():  # Not another site's `{1,3}`.
            report.warning(line, f"unknown option {quote(key)} on a code fence. {suggest(key, known)}")
    if "file" in options and not _FILE_NAME.fullmatch(options["file"]):
        report.error(line, f"{quote(options.pop('file'))} is not a plain file name. Write file=Name.cs.")
    if "include" in options and token.content.strip():
        report.error(line, "a fence with include= shows a lab's code in place of its own. Leave it empty.")
    if token.type == "fence" and token.map and token.content.count("\n") >= token.map[1] - token.map[0] - 1:
        report.warning(line, f"this code fence is unclosed, so it swallows what follows. End it with {token.markup}.")
    code = "".join(f"{text.rstrip()}\n" for text in token.content.removesuffix("\n").split("\n"))
    token.content = code if token.content else ""
    return Fence(language, options, token.content, line, inside)


def packages_used(sources: Iterable[str]) -> dict[str, str]:
    """The packages behind the `using` lines of C# files, without versions."""
    using = re.compile(r"^[ \t]*using (?:static )?Unity(?:Engine)?\.(\w+)", re.MULTILINE)
    found = (match for source in sources for match in using.finditer(source))
    # UnityEngine.Rendering and its like are built in: only the input system and uGUI are packages.
    names = {match[1] for match in found if "UnityEngine" not in match[0] or match[1] in ("InputSystem", "UI")}
    return dict.fromkeys(sorted(_PACKAGE_OF_NAMESPACE[name] for name in names & _PACKAGE_OF_NAMESPACE.keys()), "")
