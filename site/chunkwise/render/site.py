"""One version of a course as a mapping from address to resource. The server and `build` both read it."""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

from chunkwise.assets import Assets
from chunkwise.assets.compression import SUFFIXES
from chunkwise.course.media import AUDIO_SUFFIXES, VIDEO_SUFFIXES
from chunkwise.course.model import Course, Problem
from chunkwise.language import speaking
from chunkwise.render.context import RenderContext
from chunkwise.render.download import course_project
from chunkwise.render.pages import NOT_FOUND, PageRenderer, course_pages
from chunkwise.render.practice import course_data
from chunkwise.render.previews import previews
from chunkwise.render.resource import SITE_HEADERS, Resource, is_page
from chunkwise.render.search import search_entries

_SERVICE_WORKER = "service-worker.js"
_OFFLINE_LIST = "offline.json"


class Site:
    """Renders each resource once, when it is first asked for. Safe to share between threads.

    `origin`, such as `https://example.org`, makes the addresses in the sitemap and of preview pictures absolute.
    `report` is told what goes wrong only on rendering, such as a lab that raises.
    """

    def __init__(
        self,
        course: Course,
        assets: Assets,
        base_url: str = "/",
        *,
        origin: str = "",
        watch: str | None = None,
        rooms: bool = False,
        report: Callable[[Problem], object] = lambda problem: None,
    ) -> None:
        self.base_url = base_url
        self._report = report
        self._course = course
        self._assets = assets
        self._origin = origin
        self._context = partial(RenderContext, course, assets, base_url, watch, rooms, origin)
        self._previews = dict(previews(course, assets))
        self._made: dict[str, Resource] = {}
        self._recipes: dict[str, Callable[[], bytes]] = {
            **{address: partial(self._render, page) for address, page in course_pages(course)},
            **{address.removeprefix("/"): path.read_bytes for address, path in course.files.items()},
            **self._previews,
            "search.json": partial(search_entries, course),
            **({"unity-project.zip": partial(course_project, course)} if course.unity else {}),
            "sitemap.xml": self._sitemap,
            _SERVICE_WORKER: self._service_worker,
            _OFFLINE_LIST: self._offline_list,
        }
        left_out = {_SERVICE_WORKER} if course.has_diagrams else {_SERVICE_WORKER, "mermaid.js"}
        self._asset_files = {f"assets/{each.file}": each for name, each in assets.files.items() if name not in left_out}
        for address, asset in self._asset_files.items():
            self._recipes[address] = partial(assets.read, asset.file)
        # Where the host does not compress the runtime, the browser asks for these copies and unpacks them itself.
        self._gzipped = {address for address in self._asset_files if address.endswith((".zip", ".wasm"))}
        self._gzipped.remove(f"assets/{assets['probe.zip'].file}")
        for address in self._gzipped:
            self._recipes[f"{address}.gz"] = partial(assets.read, f"{self._asset_files[address].file}.gz")
        self._practice_added = False
        # One lock each, so that a page that waits for its labs holds up no other.
        self._locks = {address: threading.Lock() for address in self._recipes}
        self._practice_lock = threading.Lock()

    def get(self, address: str) -> Resource | None:
        """The resource at an address, if there is one."""
        if address not in self._made and address not in self._recipes:
            self._discover(address)
        if address in self._made or address not in self._recipes:
            return self._made.get(address)
        with self._locks[address]:
            if address not in self._made:
                with speaking(self._course.words):
                    body = self._recipes[address]()
                self._made[address] = Resource(address, body, self._precompressed(address))
            return self._made[address]

    def recording(self, address: str) -> Path | None:
        """The video or sound file at an address. A server sends it from the disk, in ranges."""
        file = self._course.files.get(f"/{address}")
        return file if file and file.suffix.lower() in (*VIDEO_SUFFIXES, *AUDIO_SUFFIXES) and file.is_file() else None

    def has_page(self, address: str) -> bool:
        return is_page(address) and address in self._recipes

    def __iter__(self) -> Iterator[Resource]:
        """Every resource, all rendered."""
        for address in (_OFFLINE_LIST, *self._previews):
            self.get(address)
        return iter(list(self._made.values()))

    def _precompressed(self, address: str) -> dict[str, bytes]:
        asset = self._asset_files.get(address)
        if not asset:
            return {}
        return {coding: self._assets.read(asset.file + SUFFIXES[coding]) for coding in asset.encodings}

    def _discover(self, address: str) -> None:
        """Look for a file whose address is known only after rendering."""
        self._add_practice_data()
        if address.startswith("content/"):
            # Under several workers, another process may have rendered the page that points here.
            for page in filter(is_page, self._recipes):
                if address in self._made:
                    return
                self.get(page)

    def _add_practice_data(self) -> None:
        with self._practice_lock, speaking(self._course.words):
            if not self._practice_added:
                context = self._context()
                self._keep(course_data(context) | context.published)
                self._practice_added = True

    def _keep(self, files: dict[str, bytes]) -> None:
        for address, body in files.items():
            self._made.setdefault(address, Resource(address, body))

    def _render(self, page: PageRenderer) -> bytes:
        context = self._context()
        html = page(context)
        self._keep(context.published)
        for problem in context.problems:
            self._report(problem)
        return html.encode()

    def _sitemap(self) -> bytes:
        pages = [address for address in self._recipes if is_page(address) and not address.endswith("/embed/")]
        urls = "".join(
            f"<url><loc>{escape(self._origin + self.base_url + quote(page))}</loc></url>\n" for page in pages
        )
        return (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n'
        ).encode()

    def _service_worker(self) -> bytes:
        script = self._assets.read(self._assets[_SERVICE_WORKER].file)
        values = f"const SITE_HEADERS = {json.dumps(SITE_HEADERS)}, LANGUAGE = {json.dumps(self._course.language)};\n"
        return values.encode() + self._course.words.script + script

    def _offline_list(self) -> bytes:
        """What "save for offline" downloads. The hashes let the browser refuse a mixture of two releases.

        Nothing compresses a saved course, so of the runtime it holds only the gzipped copies.
        """
        self._add_practice_data()
        for address in self._recipes:
            if address != _OFFLINE_LIST and address not in self._previews:
                self.get(address)
        unpacked = {f"{address}.gz": {"unpacked": self._made[address].digest} for address in self._gzipped}
        files = [
            {"address": quote(address), "sha256": resource.digest, "size": len(resource.body)}
            | unpacked.get(address, {})
            for address, resource in sorted(self._made.copy().items())
            if address not in (NOT_FOUND, _SERVICE_WORKER, "sitemap.xml", *self._gzipped)
            and address not in self._previews
        ]
        release = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]
        return json.dumps({"version": 1, "release": release, "files": files}, separators=(",", ":")).encode()
