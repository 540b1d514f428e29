"""A loaded course as frozen data. Everything that renders or checks a course starts from these types.

An `address` is a path on the site, such as `/lessons/intro/`, without the base URL. Lines count from 1.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from markdown_it.token import Token

from chunkwise.language import Words

if TYPE_CHECKING:
    import labkit

QuizKind = Literal["single", "multiple", "number", "text", "order"]
Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, order=True)
class Problem:
    """Something that the author should mend. The message gives the cause and the fix."""

    path: Path
    line: int
    message: str
    severity: Severity = "error"

    def __str__(self) -> str:
        return self.relative_to(Path.cwd())

    def relative_to(self, folder: Path) -> str:
        """`path:line: severity: message`, with the path from `folder` if it lies there."""
        shown = self.path.relative_to(folder) if self.path.is_relative_to(folder) else self.path
        return f"{shown}:{self.line}: {self.severity}: {self.message}"


@dataclass(frozen=True)
class Markdown:
    """A parsed stretch of Markdown, which `Prose.html` renders. False when it is empty."""

    tokens: tuple[Token, ...] = field(default=(), repr=False, compare=False)
    text: str = ""
    """Its words without markup, with each `{calc}` worked out."""

    def __bool__(self) -> bool:
        return bool(self.tokens)


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str
    line: int


@dataclass(frozen=True)
class Section:
    """The plain text under one heading, for search. It leaves out quiz answers and solutions."""

    heading: Heading | None
    text: str


@dataclass(frozen=True)
class Fence:
    """A code fence. `csharp outdated file=A.cs` has the options `{"outdated": "", "file": "A.cs"}`."""

    language: str
    options: Mapping[str, str]
    code: str
    line: int
    """The line of the opening backticks: the code starts on the next."""
    inside: Literal["prose", "quiz", "exercise"] = "prose"
    origins: tuple[int, ...] = ()
    """For code that was joined from several fences, the line in the Markdown file of each of its lines."""

    def line_at(self, number: int | None) -> int:
        """Where a line of the code stands in the Markdown file. No line stands for the fence itself."""
        if not number:
            return self.line
        return self.origins[min(number, len(self.origins)) - 1] if self.origins else self.line + number


@dataclass(frozen=True)
class Option:
    """One item of a quiz's list."""

    content: Markdown
    correct: bool
    """Marked `[x]`. Always true in an `order` quiz, whose options are listed in the right order."""
    reason: Markdown
    line: int
    value: str | float | None = None
    """The normalised key: a float in a `number` quiz, lower-case text in a `text` quiz, else None."""


@dataclass(frozen=True, kw_only=True)
class Practice:
    """What a quiz and an exercise have in common: all that their opening line says."""

    id: str
    rev: int
    path: Path
    line: int
    section: Heading | None
    """The heading in its own file that `section=` names, else the one above it."""
    topic: str
    """`section=` as written when it points to another lesson (`baking#prefabs`): see `Course.topic`."""


@dataclass(frozen=True)
class Quiz(Practice):
    kind: QuizKind
    question: Markdown
    options: tuple[Option, ...]
    reason: Markdown
    """Whatever follows the list: shown once the question is answered."""
    tolerance: float


@dataclass(frozen=True)
class Step:
    """What one exercise adds to a program that is built in steps."""

    id: str
    """Empty for a `file=` fence that a step builds on."""
    starter: Fence
    solution: Fence


@dataclass(frozen=True)
class Version:
    """An exercise in one language. Each answer is whole: what the `given` fence holds is part of it."""

    language: str
    task: Markdown
    starter: Fence
    solutions: tuple[Fence, ...]
    """Readers see the first. The others prove that the check accepts other fair answers."""
    wrong: tuple[Fence, ...]
    tests: Fence | None
    """The `csharp check`."""
    check: Fence | None
    """The `python check`, which runs after the tests."""
    hints: tuple[Markdown, ...]
    steps: tuple[Step, ...] = ()
    """The steps that it comes `after=`, from the first, and then its own. Its answers include the earlier solutions."""


@dataclass(frozen=True)
class Exercise(Practice):
    """Its properties are those of its Python version, if it has one, as they were before there were two languages."""

    versions: tuple[Version, ...]
    """C# comes first."""
    download: str = ""
    """The name under which readers can save their own C# as a Unity project; may be empty."""

    @property
    def task(self) -> Markdown:
        return self.versions[-1].task

    @property
    def starter(self) -> Fence:
        return self.versions[-1].starter

    @property
    def solution(self) -> Fence:
        return self.versions[-1].solutions[0]

    @property
    def wrong(self) -> tuple[Fence, ...]:
        return self.versions[-1].wrong

    @property
    def check(self) -> Fence | None:
        return self.versions[-1].check

    @property
    def hints(self) -> tuple[Markdown, ...]:
        return self.versions[-1].hints


@dataclass(frozen=True)
class LabReference:
    """One `:::lab` block. Settings are the author's strings, which `labkit` validates."""

    name: str
    settings: Mapping[str, str]
    caption: Markdown
    path: Path
    line: int


@dataclass(frozen=True)
class LabSource:
    """A lab on disk: `labs/cache_line.py`, or the folder `labs/cache_line/` with an `__init__.py`."""

    name: str
    path: Path
    files: Mapping[str, Path]
    """Its code, its data and the helpers that it imports, by POSIX path relative to `labs/`."""
    source: labkit.LabSource = field(repr=False, compare=False)
    """What imports it, checks its settings and gives its first frame."""
    bundled: bool = False
    """True when it is lent by the bundled course to another."""


@dataclass(frozen=True)
class Reference:
    """Something in a document that only the whole course can resolve."""

    kind: Literal["term", "link", "image", "table", "include"]
    target: str
    line: int


@dataclass(frozen=True, eq=False)
class Document:
    """One parsed Markdown file. It stays the same object until the file changes, so it makes a cache key."""

    path: Path
    title: str
    title_anchor: str
    """The anchor of an opening `# Title`, which the body leaves out; else empty."""
    front_matter: Mapping[str, object]
    body: Markdown
    headings: tuple[Heading, ...] = ()
    anchors: frozenset[str] = frozenset()
    """Every fragment that a link to this file may name."""
    sections: tuple[Section, ...] = ()
    quizzes: tuple[Quiz, ...] = ()
    exercises: tuple[Exercise, ...] = ()
    labs: tuple[LabReference, ...] = ()
    fences: tuple[Fence, ...] = ()
    references: tuple[Reference, ...] = ()
    problems: tuple[Problem, ...] = ()
    programs: tuple[Fence, ...] = ()
    """Each C# fence that can be compiled, hidden ones too, with its context and its `with=` files around it."""


@dataclass(frozen=True)
class Term:
    name: str
    slug: str
    definition: Markdown
    also: tuple[str, ...]
    avoid: Markdown
    """The rest of the `Avoid:` line: render it with `Prose.inline`."""
    path: Path
    line: int
    lessons: tuple[str, ...] = ()
    """Slugs of the lessons that use it, in order."""
    bundled: bool = False

    @property
    def address(self) -> str:
        return f"/glossary/#{self.slug}"


@dataclass(frozen=True)
class GlossarySection:
    title: str
    anchor: str
    note: Markdown
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Glossary:
    """The course's own terms, then those bundled terms that it uses."""

    note: Markdown = Markdown()
    sections: tuple[GlossarySection, ...] = ()

    @cached_property
    def terms(self) -> Mapping[str, Term]:
        """Every term by its slug."""
        return {term.slug: term for section in self.sections for term in section.terms}


@dataclass(frozen=True)
class Page:
    """`pages/<slug>.md`. The page `index` opens the home page."""

    slug: str
    address: str
    title: str
    summary: str
    draft: bool
    document: Document

    @property
    def path(self) -> Path:
        return self.document.path

    @property
    def body(self) -> Markdown:
        return self.document.body

    @property
    def headings(self) -> tuple[Heading, ...]:
        return self.document.headings

    @property
    def quizzes(self) -> tuple[Quiz, ...]:
        return self.document.quizzes

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        return self.document.exercises

    @property
    def labs(self) -> tuple[LabReference, ...]:
        return self.document.labs

    @property
    def fences(self) -> tuple[Fence, ...]:
        return self.document.fences


@dataclass(frozen=True)
class Lesson(Page):
    number: int
    """Its place in the course, from 1."""
    checked: str
    """The version that it was checked against, such as `Entities 1.4`; may be empty."""
    minutes: int
    files: Mapping[str, str]
    """The code of its `file=Name.cs` fences, by name. The solution of a `download=` exercise takes their place."""
    packages: Mapping[str, str]
    """The Unity packages that those files need, each with a version or an empty string."""
    terms: tuple[str, ...]
    """Slugs of the terms that it uses."""
    new_terms: tuple[str, ...]
    """Slugs of the terms that no earlier lesson uses."""
    part: str
    """The title of its part, or empty."""
    bundled: bool
    """True when another course has taken it from the bundled one."""


@dataclass(frozen=True)
class Table:
    """A CSV file as `:::table` shows it. Each cell is inline Markdown."""

    header: tuple[Markdown, ...]
    rows: tuple[tuple[Markdown, ...], ...]


@dataclass(frozen=True)
class Drawing:
    """SVG that is safe to put in a page, in the theme's colours."""

    svg: str
    width: float
    label: str
    """What the SVG says that it shows; may be empty."""


@dataclass(frozen=True)
class Media:
    """A video or sound file in the course."""

    address: str
    player: str
    """`video` or `audio`."""
    captions: tuple[tuple[str, str], ...]
    """The language, which may be empty, and the address of each WebVTT file beside it."""


@dataclass(frozen=True)
class Part:
    """A run of lessons, such as a week. The lessons that no part names make one with no title."""

    title: str
    summary: str
    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Accent:
    """The course's own colour, for text and for pale backgrounds, in each theme."""

    light: str
    light_soft: str
    dark: str
    dark_soft: str


Meaning = str | Table | Drawing | Media
"""What a `Reference` stands for: a term's slug, an address, code, a table, a drawing or a recording."""


@dataclass(frozen=True, eq=False)
class Course:
    root: Path
    id: str
    title: str
    description: str
    language: str
    """Its tag, such as `de-CH`."""
    words: Words = field(repr=False)
    logo: str
    """The address of its own logo, or empty."""
    accent: Accent | None
    lessons: tuple[Lesson, ...]
    parts: tuple[Part, ...]
    """Every lesson is in one."""
    pages: Mapping[str, Page]
    glossary: Glossary
    labs: Mapping[str, LabSource]
    """Every lab that it can use, by name: its own, then the bundled ones."""
    files: Mapping[str, Path]
    """The images and downloads that its Markdown points to, by address. Serve these and nothing else."""
    resolved: Mapping[tuple[Path, str, str], Meaning] = field(repr=False)
    """By file, kind and target, each `Reference`'s meaning."""
    has_diagrams: bool
    """Whether any file has a Mermaid fence. Only then does the site hold that library."""
    remote_images: tuple[tuple[Path, Reference], ...]
    """Images on other origins, by file. Pages show each as a link, and `check` reports it."""
    problems: tuple[Problem, ...]
    compile_csharp: bool = False
    """Whether `check` compiles every C# fence, and not only those that run or make a claim."""
    has_api: bool = False
    """Whether the site lists the C# library at `/api/`: it does if the course has C#, and no page of that name."""
    unity: str = ""
    """The version of the Editor that `/unity-project.zip` is for. Without one, the site has no such file."""
    packages: Mapping[str, str] = field(default_factory=dict)
    """The version of each Unity package, which is that project's manifest."""

    @property
    def errors(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.problems if problem.severity == "error")

    @property
    def own_labs(self) -> list[LabSource]:
        return [lab for lab in self.labs.values() if not lab.bundled]

    @cached_property
    def lessons_by_slug(self) -> Mapping[str, Lesson]:
        return {lesson.slug: lesson for lesson in self.lessons}

    @cached_property
    def pages_by_path(self) -> Mapping[Path, Page]:
        """Lessons and pages alike."""
        return {page.path: page for page in (*self.lessons, *self.pages.values())}

    def topic(self, block: Practice) -> tuple[Page, Heading | None]:
        """The lesson and the section that teach what a question asks."""
        slug, _, anchor = block.topic.partition("#")
        if lesson := self.lessons_by_slug.get(slug):
            return lesson, next((heading for heading in lesson.headings if heading.anchor == anchor), None)
        return self.pages_by_path[block.path], block.section
