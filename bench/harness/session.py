"""What one benchmark may ask for. Each thing starts when first used, and stops when the benchmark ends."""

import json
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from starlette.types import ASGIApp

from bench._driver import Driver
from chunkwise.assets import Assets
from chunkwise.assets.pipeline import ROOT
from chunkwise.assets.tools import ensure_node_modules, node, run

from .chromium import launch_chromium
from .server import BLANK_PAGE, serving
from .timing import Contender
from .workers import Worker, WorkerContender, build_bench_assets

_BUNDLE = """
const [source, outfile] = process.argv.slice(1);
const define = { "process.env.NODE_ENV": '"production"' };
require("esbuild").buildSync({ entryPoints: [source], outfile, bundle: true, format: "esm", define });
"""


class Bench:
    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        """Whatever is entered here is closed when the benchmark ends."""

    def python(self, name: str, /, **settings: object) -> Contender:
        """A class, named as `module:Class`, made with these settings in the browser's runtime.

        It has `step()`, `result()` and, for work before each batch of steps that is not to be timed, `prepare()`.
        Its module may import anything under `bench/contenders/` and `labs/`.
        """
        return WorkerContender(self._python, self._python.call("addPython", name, json.dumps(settings)))

    def cpython(self, name: str, /, **settings: object) -> Contender:
        """Like `python`, but in this process."""
        return Driver(name, json.dumps(settings))

    def javascript(self, name: str, /, **settings: object) -> Contender:
        """A function, named as `file.js:export` under `bench/contenders/`, in a worker of its own.

        It takes the settings as an object, and returns `{step, result, prepare?}`.
        """
        file, _, export = name.partition(":")
        ensure_node_modules(ROOT / "bench")
        source = ROOT / "bench/contenders" / file
        run([node(), "-e", _BUNDLE, source, self.folder / file], f"Could not bundle {source}.", cwd=ROOT)
        worker = self._worker()
        return WorkerContender(worker, worker.call("addJavaScript", f"/contenders/{file}", export, settings))

    def evaluate(self, source: str) -> Any:
        """Runs Python in the browser's runtime, and returns its last expression by way of JSON. It may `await`."""
        return self._python.call("evaluate", source)

    def tool(self, script: str, /, *arguments: str) -> str:
        """Runs a package of `bench/tools/`, such as `autocannon/autocannon.js`, and returns what it prints."""
        ensure_node_modules(ROOT / "bench/tools")
        return run([node(), ROOT / "bench/tools/node_modules" / script, *arguments], f"{script} failed.")

    def serve(self, folders: Mapping[str, Path], site: ASGIApp | None = None) -> str:
        """Serves each folder under its prefix, and `site` at every other address. Returns the origin."""
        return self.stack.enter_context(serving(folders, site))

    def note(self, text: str) -> None:
        """Shows a finding that is not a timing."""
        print(f"  {text}", file=sys.stderr)

    @cached_property
    def folder(self) -> Path:
        """An empty temporary folder."""
        return Path(self.stack.enter_context(tempfile.TemporaryDirectory()))

    @cached_property
    def browser(self) -> Browser:
        return self.stack.enter_context(launch_chromium(self.stack.enter_context(sync_playwright())))

    @cached_property
    def _assets(self) -> Assets:
        return build_bench_assets()

    @cached_property
    def _page(self) -> Page:
        origin = self.serve({"/assets": self._assets.directory, "/contenders": self.folder})
        page = self.browser.new_page()
        page.on("console", lambda message: self.note(message.text))
        page.goto(origin + BLANK_PAGE)
        return page

    def _worker(self) -> Worker:
        return Worker(self._page, f"/assets/{self._assets['bench.worker.js'].file}")

    @cached_property
    def _python(self) -> Worker:
        paths = [
            path
            for pattern in ("bench/*.py", "bench/contenders/**/*", "labs/**/*")
            for path in ROOT.glob(pattern)
            if path.suffix in (".py", ".cs", ".csv", ".json", ".txt")
        ]
        worker = self._worker()
        worker.call("boot", {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths})
        return worker
