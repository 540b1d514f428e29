"""Gives each reference its meaning in the whole course, or reports why it has none."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from urllib.parse import unquote

from chunkwise.course.drawings import read_drawing
from chunkwise.course.files import FileError
from chunkwise.course.glossary import TermIndex
from chunkwise.course.labs import included_code
from chunkwise.course.links import Links, is_external
from chunkwise.course.media import player_for
from chunkwise.course.model import LabSource, Meaning, Problem, Reference, Table
from chunkwise.course.report import Report, quote, suggest
from chunkwise.course.tables import read_table


class Resolver:
    def __init__(
        self,
        terms: TermIndex,
        labs: Mapping[str, LabSource],
        links: Links,
        bundled_links: Links,
        borrowed: Collection[Path],
    ) -> None:
        """`borrowed` are the lessons taken from the bundled course, whose paths `bundled_links` resolves."""
        self._terms, self._labs, self._links, self._bundled_links = terms, labs, links, bundled_links
        self._borrowed = set(borrowed)
        self.allow_broken_links = False
        self.resolved: dict[tuple[Path, str, str], Meaning] = {}
        self.remote_images: list[tuple[Path, Reference]] = []
        self.problems: list[Problem] = []

    def resolve(self, path: Path, references: Iterable[Reference]) -> list[str]:
        """Resolve one file's references. Returns the slugs of the terms that it uses, in order."""
        report = Report(path)
        used: list[str] = []
        for reference in references:
            if report.is_full:
                break
            try:
                meaning = self._meaning(reference, path, used)
            except FileError as error:
                if reference.kind == "link" and path in self._borrowed:
                    continue  # It leads to a bundled lesson that was left out, so it becomes plain text.
                is_allowed = self.allow_broken_links and reference.kind in ("link", "image")
                (report.warning if is_allowed else report.error)(reference.line, str(error))
                continue
            if meaning is not None:
                self.resolved[path, reference.kind, reference.target] = meaning
        self.problems += report.problems
        return list(dict.fromkeys(used))

    def resolve_borrowed(self, path: Path, references: Iterable[Reference]) -> list[str]:
        """Resolve a bundled definition. Its links to the bundled course's own pages and files become plain text."""
        portable = (found for found in references if found.kind in ("term", "include") or is_external(found.target))
        count = len(self.problems)
        used = self.resolve(path, portable)
        del self.problems[count:]
        return used

    def _meaning(self, reference: Reference, path: Path, used: list[str]) -> Meaning | None:
        target = reference.target
        links = self._bundled_links if path in self._borrowed else self._links
        match reference.kind:
            case "term":
                used.append(self._term(target))
                return used[-1]
            case "link":
                return target if is_external(target) else links.link(target, path)
            case "image" if target.lower().startswith("data:"):
                return target
            case "image" if is_external(target):
                self.remote_images.append((path, reference))
                return None
            case "image":
                return self._image(target, path, links)
            case "include":
                return included_code(target, self._labs)
            case "table":
                return self._table(target, path, used, links)

    def _image(self, target: str, path: Path, links: Links) -> Meaning:
        address = links.image(target, path)
        if player_for(address):
            return links.media(address)
        if not address.lower().endswith(".svg"):
            return address
        drawing, problems = read_drawing(links.files[unquote(address)])
        self.problems += problems
        return drawing or address

    def _term(self, spelling: str) -> str:
        if entry := self._terms.find(spelling):
            return entry.term.slug
        fix = suggest(spelling, self._terms.spellings(), "Define it in glossary/, or write \\[[ for plain brackets.")
        raise FileError(f"unknown term {quote(spelling)}. {fix}")

    def _table(self, target: str, path: Path, used: list[str], links: Links) -> Table:
        name, _, columns = target.partition("\n")
        try:
            file = links.find_file(f"/{name}", path)
        except FileError:
            file = links.find_file(name, path)
        if path in self._borrowed:
            self._borrowed.add(file)
        source = read_table(file)
        self.problems += source.problems
        used += self.resolve(file, source.references)
        return source.select(columns)
