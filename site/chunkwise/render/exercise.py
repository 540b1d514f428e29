"""An exercise's editor, the playground's, and the buttons of a program in a lesson."""

from __future__ import annotations

import json
import zlib
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from chunkwise.course.model import Exercise, Fence
from chunkwise.render._engine_names import engine_names
from chunkwise.render.download import exercise_project
from chunkwise.render.highlight import code_block, highlight, language_name

if TYPE_CHECKING:
    from chunkwise.render.context import RenderContext

_EXAMPLES = Path(__file__).parent.parent / "playground"


@dataclass(frozen=True)
class Example:
    """A program to start from in the playground. Its title is its first line, a comment or a docstring."""

    name: str
    title: str
    code: str


def playground_examples(language: str = "python") -> list[Example]:
    """The examples in order. A reader's own draft begins as the first."""
    examples = []
    for path in sorted(_EXAMPLES.glob("*.cs" if language == "csharp" else "*.py")):
        code = path.read_text(encoding="utf-8").rstrip()
        title = code.partition("\n")[0].strip('/". ')
        examples.append(Example(path.stem.partition("_")[2].replace("_", "-"), title, code))
    return examples


def render_exercise(exercise: Exercise, context: RenderContext) -> Markup:
    versions = {
        each.language: {
            "starter": each.starter.code.rstrip("\n"),
            "check": each.check.code if each.check else "",
            "tests": each.tests.code if each.tests else "",
        }
        for each in exercise.versions
    }
    first = exercise.versions[0]
    *before, own = first.steps
    steps = {"starter": own.starter.code, "before": [{"id": each.id, "code": each.solution.code} for each in before]}
    is_offered = exercise.download and context.course.unity
    project = (
        context.publish(f"{exercise.download}.zip", exercise_project(context.course, exercise)) if is_offered else ""
    )
    return context.template(
        "exercise.html",
        exercise=exercise,
        name=exercise.id.replace("-", " "),
        versions=json.dumps(versions, ensure_ascii=False),
        steps=json.dumps(steps, ensure_ascii=False) if any(each.id for each in before) else "",
        code_block=code_block,
        project=project,
        **_editor(first.starter.code.rstrip("\n"), first.language, context),
    )


def render_playground(context: RenderContext) -> Markup:
    examples = {language: playground_examples(language) for language in ("csharp", "python")}
    first = examples["csharp"][0].code
    return context.template("playground-editor.html", examples=examples, **_editor(first, "csharp", context))


def render_program(program: Fence, context: RenderContext) -> Markup:
    """Edit is a link in the format of `site/web/editor/share.ts`."""
    data = urlsafe_b64encode(zlib.compress(program.code.rstrip("\n").encode(), wbits=-15)).decode().rstrip("=")
    return context.template(
        "program.html",
        link=context.url(f"labs/playground/#csharp=1.{data}"),
        frames=program.options.get("frames", 60),
        explained=_explained_errors(context),
    )


def _editor(starter: str, language: str, context: RenderContext) -> dict[str, object]:
    return {
        "language": language,
        "language_name": language_name,
        "highlighted": Markup(highlight(starter, language).rstrip("\n")),
        "names": context.publish("engine-names.json", engine_names()),
        "explained": _explained_errors(context),
    }


def _explained_errors(context: RenderContext) -> str:
    """The codes that `/errors/` has an entry for."""
    page = context.course.pages.get("errors")
    return " ".join(sorted(each for each in page.document.anchors if each[-3:].isdigit())) if page else ""
