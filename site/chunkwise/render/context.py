"""What templates and block renderers know about the site that they are part of."""

from __future__ import annotations

import hashlib
from pathlib import PurePosixPath
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from chunkwise.assets import Assets
from chunkwise.course.model import Course, Exercise, Fence, LabReference, Problem, Quiz
from chunkwise.language import TEMPLATE_FUNCTIONS
from chunkwise.render.exercise import render_exercise, render_program
from chunkwise.render.lab import render_lab
from chunkwise.render.prose import Prose
from chunkwise.render.quiz import render_quiz
from chunkwise.render.resource import CONTENT_SECURITY_POLICY

_ENVIRONMENT = Environment(
    loader=PackageLoader("chunkwise"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(TEMPLATE_FUNCTIONS)
_ENVIRONMENT.globals["content_security_policy"] = CONTENT_SECURITY_POLICY


class RenderContext(Prose):
    """Renders one page of a course for one base URL.

    `watch` names the content's version under `serve --watch`, where pages show problems and reload themselves.
    `rooms` says that the server holds game rooms. `origin`, such as `https://example.org`, is empty if it is not known.
    """

    def __init__(
        self,
        course: Course,
        assets: Assets,
        base_url: str = "/",
        watch: str | None = None,
        rooms: bool = False,
        origin: str = "",
    ) -> None:
        super().__init__(course, base_url)
        self.assets = assets
        self.watch = watch
        self.rooms = rooms
        self.origin = origin
        self.published: dict[str, bytes] = {}
        self.problems: list[Problem] = []
        """What went wrong only on rendering, such as a lab that raised. The page shows it; `build` stops."""

    def asset_url(self, name: str) -> str:
        """The address of a built file, such as `main.css`."""
        return self.url(f"assets/{self.assets[name].file}")

    def template(self, name: str, /, **values: object) -> Markup:
        """Render a file of `templates/`, which also sees `context`, `course` and `url`."""
        return Markup(_ENVIRONMENT.get_template(name).render(values, context=self, course=self.course, url=self.url))

    def publish(self, name: str, data: bytes) -> str:
        """Add a file to the site, with a hash of its bytes in its name, and return its URL."""
        path = PurePosixPath(name)
        address = f"content/{path.stem}-{hashlib.sha256(data).hexdigest()[:12]}{path.suffix}"
        self.published[address] = data
        return self.url(quote(address))

    def program_controls(self, program: Fence) -> str:
        return render_program(program, self)

    def rich_block(self, block: Quiz | Exercise | LabReference) -> str:
        if isinstance(block, Quiz):
            return render_quiz(block, self)
        if isinstance(block, Exercise):
            return render_exercise(block, self)
        return render_lab(block, self)
