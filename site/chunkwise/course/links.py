"""Where links and images lead. They work as on GitHub, by file, and also by an address on the site."""

from __future__ import annotations

import os
import posixpath
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from urllib.parse import quote as escape
from urllib.parse import unquote

from chunkwise.course.files import MARKDOWN_SUFFIXES, FileError, entries, is_inside
from chunkwise.course.media import player_for
from chunkwise.course.model import Media
from chunkwise.course.names import INDEX_NAMES, lesson_slug
from chunkwise.course.report import quote, suggest

FIXED_ADDRESSES = ("/", "/lessons/", "/glossary/", "/labs/", "/labs/playground/", "/review/", "/progress/")
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp", ".ico", ".apng")
_EXTERNAL = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


def is_external(target: str) -> bool:
    return bool(_EXTERNAL.match(target))


class Links:
    """Resolves targets to addresses, and notes in `files` each file that must be served for them."""

    def __init__(
        self, root: Path, addresses: Mapping[Path, str], anchors: Mapping[str, Collection[str] | None]
    ) -> None:
        """`anchors` has every page's address, with the fragments it offers, or None where any will do."""
        self._root, self._addresses, self._anchors = root, addresses, anchors
        self._files_address = "/files/"
        self.files: dict[str, Path] = {}

    def for_bundled(self, root: Path) -> Links:
        """The same site, as seen from the lessons that it takes from the bundled course at `root`."""
        links = Links(root, self._addresses, self._anchors)
        links.files, links._files_address = self.files, "/files/bundled/"
        return links

    def link(self, target: str, source: Path) -> str:
        rest, _, fragment = target.partition("#")
        name, _, query = rest.partition("?")
        name, here = unquote(name), self._addresses.get(source, "/")
        if not name:
            return self._with_anchor(here, query, unquote(fragment))
        if name.startswith("/") and name in self._anchors:
            return self._with_anchor(name, query, unquote(fragment))
        as_address = posixpath.normpath(posixpath.join(here, name)).rstrip("/") + "/"
        if name.startswith("/") and as_address in self._anchors:
            return self._with_anchor(as_address, query, unquote(fragment))
        if address := self._addresses.get(Path(os.path.normpath(source.parent / name))):
            return self._with_anchor(address, query, unquote(fragment))  # The usual case, with no look at the disk.
        try:
            file = self.find_file(name, source)
        except FileError as error:
            if as_address in self._anchors and not Path(name).suffix:
                return self._with_anchor(as_address, query, unquote(fragment))
            if address := self._as_on_other_sites(name, source):
                return self._with_anchor(address, query, unquote(fragment))
            if name.startswith("/") and not Path(name).suffix:
                fix = suggest(as_address, self._anchors, "Link to a lesson's file, as in 02-baking.md.")
                raise FileError(f"broken link: the site has no page {quote(name)}. {fix}") from None
            raise FileError(f"broken link: {error}") from None
        if file in self._addresses:
            return self._with_anchor(self._addresses[file], query, unquote(fragment))
        if self._files_address != "/files/" and file.suffix.lower() in MARKDOWN_SUFFIXES:
            raise FileError(f"{quote(name)} is not in this course.")
        return self._publish(file) + (f"#{fragment}" if fragment else "")

    def _as_on_other_sites(self, name: str, source: Path) -> str | None:
        """The page that a link means if it names a folder, ends in `.html`, or leaves out `.md` and the numbers."""
        name = name.removesuffix(".html")
        if Path(name).suffix.lower() in MARKDOWN_SUFFIXES:
            return None
        # MkDocs and Docusaurus give each page a folder of its own, from which `..` leads only to its neighbours.
        starts = [self._root / "lessons"] if name.startswith("/") else [source.parent, source.with_suffix("")]
        names = [name.lstrip("/"), name.removeprefix("/docs/")]
        places = (self._place(Path(os.path.normpath(start / each))) for start in starts for each in names)
        return next((self._by_place[place] for place in places if place in self._by_place), None)

    @cached_property
    def _by_place(self) -> dict[tuple[str, ...], str]:
        """Each page by its place, and each folder with no index by its first page."""
        pages = {self._place(path.with_suffix("")): address for path, address in self._addresses.items()}
        folders = {place[:end]: pages[place] for place in reversed(pages) for end in range(2, len(place))}
        return {place: address for place, address in (folders | pages).items() if place}

    def _place(self, path: Path) -> tuple[str, ...]:
        parts = self._parts(path) if path.is_relative_to(self._root) else ()
        return tuple(lesson_slug(part) for part in parts if part.lower() not in INDEX_NAMES)

    def image(self, target: str, source: Path) -> str:
        try:
            file = self.find_file(unquote(re.split("[?#]", target)[0]), source)
        except FileError as error:
            raise FileError(f"broken image: {error}") from None
        if file.suffix.lower() not in _IMAGE_SUFFIXES and not player_for(escape(file.name)):
            raise FileError(f"broken image: browsers cannot show {quote(file.name)}. Use PNG, JPEG, SVG or MP4.")
        return self._publish(file)

    def media(self, address: str) -> Media:
        """The recording at an address that `image` gave. `walk.vtt` and `walk.de.vtt` are captions for `walk.mp4`."""
        file = self.files[unquote(address)]
        name = re.compile(rf"{re.escape(file.stem)}(?:\.([a-z]{{2,3}}(?:-\w+)?))?\.vtt", re.IGNORECASE)
        found = ((name.fullmatch(path.name), path) for path in entries(file.parent))
        captions = ((each[1] or "", self._publish(self.find_file(path.name, file))) for each, path in found if each)
        return Media(address, player_for(address), tuple(captions))

    def find_file(self, name: str, source: Path) -> Path:
        """The file that `name` means: beside `source`, or from the course's root if it starts with a slash."""
        name = name.replace("\\", "/").replace("\0", "")
        folder = self._root if name.startswith("/") else source.parent
        # Macs may store an accent apart from its letter.
        forms = [
            Path(os.path.normpath(folder / unicodedata.normalize(form, name.lstrip("/")))) for form in ("NFC", "NFD")
        ]
        file = next((form for form in forms if os.path.isfile(form)), forms[0])  # noqa: PTH113 (never raises)
        if not file.is_relative_to(self._root) or not is_inside(file, self._root):
            raise FileError(f"{quote(name)} lies outside the course, so it is never served. Copy it into the course.")
        if any(part.startswith(".") for path in (file, Path(os.path.realpath(file))) for part in self._parts(path)):
            raise FileError(f"{quote(name)} is a hidden file, so it is never served. Move or rename it.")
        if not os.path.isfile(file):  # noqa: PTH113
            nearby = [entry.name for entry in entries(file.parent)] if is_inside(file.parent, self._root) else []
            fix = suggest(file.name, set(nearby) - {file.name}, f"Give a file's path from {source.parent.name}/.")
            raise FileError(f"there is no file {quote(name)}. {fix}")
        return file

    def _parts(self, file: Path) -> tuple[str, ...]:
        return file.relative_to(self._root).parts

    def _publish(self, file: Path) -> str:
        address = self._files_address + unicodedata.normalize("NFC", "/".join(self._parts(file)))
        self.files[address] = file
        return escape(address)

    def _with_anchor(self, address: str, query: str, fragment: str) -> str:
        known = self._anchors.get(address)
        if address == "/glossary/" and known and fragment not in known:
            # GitHub drops the dot of `SystemAPI.Query` from its anchor, where a term's slug has a hyphen.
            fragment = next((slug for slug in known if slug.replace("-", "") == fragment.replace("-", "")), fragment)
        if fragment and known is not None and fragment not in known and fragment != "top":
            if fragment.lower() not in known:
                fix = suggest(fragment, known, "Use a heading's words in lower case, joined by hyphens.")
                raise FileError(f"broken link: {address} has no anchor {quote('#' + fragment)}. {fix}")
            fragment = fragment.lower()
        return escape(address) + (f"?{query}" if query else "") + (f"#{escape(fragment)}" if fragment else "")
