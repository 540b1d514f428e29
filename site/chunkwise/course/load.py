"""Loading a course: read each file (or recall it, if unchanged), then join the files up."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from chunkwise.course.catalogue import read_language
from chunkwise.course.config import Config, bundled_course_dir, read_config
from chunkwise.course.contents import LessonFile, lesson_files, markdown_files
from chunkwise.course.document import read_document
from chunkwise.course.fences import packages_used
from chunkwise.course.files import FileCache, FileError
from chunkwise.course.glossary import Entry, GlossaryFile, TermIndex, assemble_glossary, read_glossary_file
from chunkwise.course.labs import find_labs
from chunkwise.course.links import FIXED_ADDRESSES, Links
from chunkwise.course.model import Course, LabSource, Lesson, Page, Part, Practice, Problem
from chunkwise.course.names import slugify
from chunkwise.course.report import Report, quote, suggest
from chunkwise.course.resolve import Resolver

_MAX_LESSONS = 2000
_RESERVED_PAGES = ("lessons", "labs", "glossary", "review", "progress", "healthz", "files", "assets", "content")
_WORDS_PER_MINUTE = 200

_read_page = FileCache(read_document)
_read_glossary = FileCache(read_glossary_file)


def load_course(folder: str | Path, *, drafts: bool = True) -> Course:
    """Load a course without running any of its code. Whatever is wrong is in `problems`: nothing is raised."""
    root = Path(folder).resolve()
    settings = Report(root / "course.toml")
    config = read_config(root, settings)
    problems, bundled = settings.problems, bundled_course_dir()
    files = {file.path: file for file in lesson_files(root, config.parts, bundled, settings)}
    lessons, pages = _read_lessons(root, list(files.values()), problems), _read_pages(root, problems)
    borrowed = {path for path, file in files.items() if file.bundled}
    has_csharp = any(fence.language == "csharp" for page in (*lessons, *pages) for fence in page.fences)
    has_api = has_csharp and all(page.slug != "api" for page in pages)
    lent_versions = read_config(bundled, Report(bundled / "course.toml")).packages if borrowed else {}
    if has_csharp and all(page.slug != "errors" for page in pages):
        pages.append(_page("errors", "/errors/", bundled / "pages" / "errors.md"))
        borrowed.add(pages[-1].path)
    glossary = [_read_glossary(path) for path in markdown_files(root, "glossary", problems)]
    labs, lent_glossary = _own_labs(root, problems), []
    if bundled != root:
        labs |= {name: lab for name, lab in find_labs(bundled, [], bundled=True).items() if name not in labs}
        lent_glossary = [_read_glossary(path) for path in markdown_files(bundled, "glossary", [])]

    everything = [*lessons, *pages]
    terms = TermIndex(glossary, lent_glossary)
    unity = config.texts.get("unity", "")
    links = _links(root, everything, glossary, terms, labs, ["/api/"] * has_api + ["/unity-project.zip"] * bool(unity))
    language, words = read_language(root, config.texts.get("language", "en"), config.lines.get("language", 1), settings)
    logo = _logo(config, links, settings)
    resolver = Resolver(terms, labs, links, links.for_bundled(bundled), borrowed)
    resolver.allow_broken_links = config.switches.get("allow_broken_links", False)
    shown = [page for page in everything if drafts or not page.draft]
    uses = {page.path: resolver.resolve(page.path, page.document.references) for page in shown}
    uses |= {file.document.path: resolver.resolve(file.document.path, file.document.references) for file in glossary}
    problems += [*resolver.problems, *terms.problems, *(problem for file in glossary for problem in file.problems)]
    problems += [problem for page in shown for problem in page.document.problems]
    problems += _check_blocks(shown, lessons, labs, borrowed)

    if not unity:
        message = 'download= needs the version of the Editor. Add a line such as unity = "6000.2.10f1" to course.toml.'
        wanting = (each for page in shown for each in page.exercises if each.download and page.path not in borrowed)
        problems += [Problem(each.path, each.line, message) for each in wanting]

    users: dict[str, list[str]] = {}
    numbered = [
        _lesson(page, files[page.path], number, uses[page.path], users, lent_versions | config.packages)
        for number, page in enumerate((page for page in lessons if page.path in uses), 1)
    ]
    entries_shown = _entries_shown(terms, resolver, uses.values())
    if len(shown) == len(everything):
        problems += _unused_terms(entries_shown, users)
    else:
        if lessons and not numbered:
            message = "every lesson is a draft, so the site has none. Remove `draft: true` from those that are ready."
            problems.append(Problem(lessons[0].path, 1, message, "warning"))
        problems += _unlink_drafts(resolver, [page for page in everything if page.draft], shown)
    documents = [page.document for page in shown] + [file.document for file in glossary]
    return Course(
        root,
        id=config.texts.get("id") or slugify(root.name) or "course",
        title=config.texts.get("title") or root.name,
        description=config.texts.get("description", ""),
        language=language,
        words=words,
        logo=logo,
        accent=config.accent,
        lessons=tuple(numbered),
        parts=tuple(
            Part(part.title if part else "", part.summary if part else "", tuple(members))
            for part, members in groupby(numbered, lambda lesson: files[lesson.path].part)
        ),
        pages={page.slug: page for page in pages if page.path in uses},
        glossary=assemble_glossary(glossary, entries_shown, users),
        labs=labs,
        files=links.files,
        resolved=resolver.resolved,
        has_diagrams=any(fence.language == "mermaid" for document in documents for fence in document.fences),
        remote_images=tuple(resolver.remote_images),
        problems=tuple(sorted(set(problems))),
        compile_csharp=config.switches.get("compile_csharp", False),
        has_api=has_api,
        unity=unity,
        packages=lent_versions | config.packages,
    )


def _logo(config: Config, links: Links, settings: Report) -> str:
    try:
        return links.image(config.texts["logo"], settings.path) if config.texts.get("logo") else ""
    except FileError as error:
        settings.error(config.lines["logo"], str(error))
        return ""


def _own_labs(root: Path, problems: list[Problem]) -> dict[str, LabSource]:
    try:
        return find_labs(root, problems)
    except FileError as error:
        problems.append(Problem(root / "labs", 1, str(error)))
        return {}


def _read_lessons(root: Path, files: Sequence[LessonFile], problems: list[Problem]) -> list[Page]:
    if root.is_file() or (not files and root.name == "lessons" and root.is_dir()):
        problems.append(Problem(root, 1, "this is not a course's folder. Name the folder that holds lessons/."))
    elif not root.is_dir():
        problems.append(Problem(root, 1, "there is no such folder. Name a course, or run `chunkwise new course DIR`."))
    elif not files:
        fix = "Add a Markdown file to lessons/, or run `chunkwise new lesson TITLE`."
        problems.append(Problem(root / "lessons", 1, f"this course has no lessons. {fix}"))
    elif len(files) > _MAX_LESSONS:
        message = f"{len(files):,} lessons pass the limit of {_MAX_LESSONS:,}. Split the course."
        problems.append(Problem(root / "lessons", 1, message))
        return []
    slugs = _distinct(((file.slug, file.path) for file in files), problems)
    return [_page(slug, f"/lessons/{slug}/", path) for slug, path in slugs.items()]


def _read_pages(root: Path, problems: list[Problem]) -> list[Page]:
    files = markdown_files(root, "pages", problems)
    pages = []
    for slug, path in _distinct(((slugify(path.stem), path) for path in files), problems).items():
        if slug in _RESERVED_PAGES:
            problems.append(Problem(path, 1, f"the site itself uses the address /{slug}/. Rename this page."))
        else:
            pages.append(_page(slug, "/" if slug == "index" else f"/{slug}/", path))
    return pages


def _distinct(files: Iterable[tuple[str, Path]], problems: list[Problem]) -> dict[str, Path]:
    slugs: dict[str, Path] = {}
    for slug, path in files:
        if not slug:
            problems.append(Problem(path, 1, "this file's name gives no address. Put a letter or digit in it."))
        elif slugs.setdefault(slug, path) != path:
            problems.append(Problem(path, 1, f"duplicate slug {quote(slug)}: {slugs[slug].name} has it. Rename one."))
            problems += _read_page(path).problems
    return slugs


def _page(slug: str, address: str, path: Path) -> Page:
    document = _read_page(path)
    values = document.front_matter
    summary = values.get("summary") or values.get("description")
    title = document.title or slug.replace("-", " ").capitalize()
    return Page(slug, address, title, summary if isinstance(summary, str) else "", bool(values.get("draft")), document)


def _lesson(
    page: Page,
    file: LessonFile,
    number: int,
    terms: list[str],
    users: dict[str, list[str]],
    versions: Mapping[str, str],
) -> Lesson:
    """Number a lesson, and add it to `users`, the lessons that use each term."""
    values = page.document.front_matter
    new_terms = tuple(slug for slug in terms if slug not in users)
    for slug in terms:
        users.setdefault(slug, []).append(page.slug)
    files = {fence.options["file"]: fence.code for fence in page.fences if "file" in fence.options}
    for exercise in (each for each in page.exercises if each.download):
        files = {"Game.cs": exercise.versions[0].solutions[0].code}
    packages, minutes = values.get("packages"), values.get("minutes")
    needed = packages if isinstance(packages, dict) else packages_used(files.values())
    reading = page.body.text.count(" ") / _WORDS_PER_MINUTE
    estimate = reading + 2 * len(page.labs) + 3 * len(page.exercises) + len(page.quizzes) / 2
    return Lesson(
        page.slug,
        page.address,
        page.title,
        page.summary,
        page.draft,
        page.document,
        number=number,
        checked=str(values.get("checked", "")),
        minutes=minutes if isinstance(minutes, int) else max(1, round(estimate)),
        files=files,
        packages={name: version or versions.get(name, "") for name, version in needed.items()},
        terms=tuple(terms),
        new_terms=new_terms,
        part=file.part.title if file.part else "",
        bundled=file.bundled,
    )


def _links(
    root: Path,
    pages: Sequence[Page],
    glossary: Sequence[GlossaryFile],
    terms: TermIndex,
    labs: Mapping[str, LabSource],
    generated: Sequence[str],
) -> Links:
    addresses = {page.path: page.address for page in pages} | {file.document.path: "/glossary/" for file in glossary}
    anchors: dict[str, Collection[str] | None] = dict.fromkeys((*FIXED_ADDRESSES, *generated))
    anchors |= {f"/labs/{lab}/{view}": None for lab in labs for view in ("", "embed/")}
    anchors |= {page.address: page.document.anchors for page in pages if page.address != "/"}
    anchors["/glossary/"] = terms.entries.keys() | {slugify(title) for file in glossary for title in file.notes}
    return Links(root, addresses, anchors)


def _entries_shown(terms: TermIndex, resolver: Resolver, uses: Iterable[list[str]]) -> list[Entry]:
    """The course's own terms, the bundled ones that it uses, and those that their definitions mention."""
    waiting = [slug for slugs in uses for slug in slugs]
    addresses = (meaning for (_, kind, _), meaning in resolver.resolved.items() if kind == "link")
    waiting += [link[11:] for link in addresses if isinstance(link, str) and link.startswith("/glossary/#")]
    borrowed: set[str] = set()
    while waiting:
        entry = terms.entries.get(waiting.pop())
        if entry and entry.term.bundled and entry.term.slug not in borrowed:
            borrowed.add(entry.term.slug)
            waiting += resolver.resolve_borrowed(entry.term.path, entry.references)
    return [entry for slug, entry in terms.entries.items() if not entry.term.bundled or slug in borrowed]


def _unused_terms(shown: Iterable[Entry], users: Collection[str]) -> list[Problem]:
    unused = (entry.term for entry in shown if not entry.term.bundled and entry.term.slug not in users)
    fix = "Link it with [[…]], or remove it."
    return [
        Problem(term.path, term.line, f"no lesson uses the term {quote(term.name)}. {fix}", "warning")
        for term in unused
    ]


def _unlink_drafts(resolver: Resolver, drafts: Sequence[Page], shown: Sequence[Page]) -> list[Problem]:
    """Turn links to drafts that are left out into plain text."""
    hidden = {page.address for page in drafts} - {"/"}
    references = {page.path: page.document.references for page in shown}
    problems = []
    for (path, kind, target), meaning in list(resolver.resolved.items()):
        if kind == "link" and re.split("[?#]", unquote(str(meaning)))[0] in hidden:
            del resolver.resolved[path, kind, target]
            line = next((found.line for found in references.get(path, ()) if found.target == target), 1)
            message = f"{quote(target)} is a draft, so this link is built as plain text. Publish it or unlink it."
            problems.append(Problem(path, line, message, "warning"))
    return problems


def _check_blocks(
    pages: Sequence[Page], lessons: Sequence[Page], labs: Mapping[str, LabSource], borrowed: Collection[Path]
) -> list[Problem]:
    """Report unknown labs, names used twice, and sections in other lessons that are not there."""
    problems = []
    anchors = {lesson.slug: [heading.anchor for heading in lesson.headings] for lesson in lessons}
    names: dict[str, Practice] = {}
    # Bundled lessons go first, so that a clash of names is reported in the file that the author can change.
    for page in sorted(pages, key=lambda page: page.path not in borrowed):
        report = Report(page.path)
        for lab in page.labs:
            if lab.name not in labs and not report.is_full:
                fix = suggest(lab.name, labs, f"Create it with `chunkwise new lab {lab.name}`.")
                report.error(lab.line, f"unknown lab {quote(lab.name)}. {fix}")
        blocks: list[Practice] = [*page.quizzes, *page.exercises]
        for block in sorted(blocks, key=lambda block: block.line):
            first = names.setdefault(block.id, block)
            if block.id == "playground":
                report.error(block.line, "the name 'playground' is taken by the playground. Choose another.")
            elif first is not block and block.id:
                place = f"{first.path.name}:{first.line}"
                report.error(block.line, f"duplicate ID {quote(block.id)}: {place} has it already. Rename this one.")
            if page.path in borrowed:
                continue  # Its question may point to a lesson that was left out.
            slug, _, anchor = block.topic.partition("#")
            if block.topic and slug not in anchors:
                report.error(block.line, f"section= names no lesson {quote(slug)}. {suggest(slug, anchors)}")
            elif anchor and anchor not in anchors[slug]:
                report.error(block.line, f"'{slug}' has no section {quote(anchor)}. {suggest(anchor, anchors[slug])}")
        problems += report.problems
    return problems
