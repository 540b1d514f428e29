"""Bundling `site/web/` with esbuild. Entry points are found by their names."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from .cache import digest, digest_files
from .manifest import AssetsError
from .tools import SCRIPTS, node, run, step

_PAGE_ENTRIES = ("main.ts", "main.css", "reference/reference.css")


class Bundled(TypedDict):
    file: str
    imports: list[str]


def web_sources(root: Path) -> list[Path]:
    return [path for path in (root / "site/web").rglob("[!.]*") if path.is_file()]


def bundle_web(
    root: Path,
    out: Path,
    addresses: Mapping[str, tuple[str, int]],
    on_demand: Mapping[str, Sequence[str]],
    extra_workers: Sequence[Path] = (),
) -> dict[str, Bundled]:
    """Writes the bundles to `out` and lists them by logical name.

    `addresses` holds the other assets' files and sizes. It is compiled in, so that no script has to fetch a manifest.
    """
    web = root / "site/web"
    # Workers start one another, so their names cannot wait for their contents: they come from the inputs instead.
    inputs = digest_files(root, [*web_sources(root), *root.glob("package*.json"), SCRIPTS / "bundle.mjs"])
    stamp = digest(inputs, json.dumps([addresses, on_demand]), *(path.read_bytes() for path in extra_workers))
    workers: dict[str, Path] = {}
    for path in [*sorted(web.rglob("[!.]*.worker.ts")), *extra_workers]:
        if (other := workers.setdefault(path.stem, path)) != path:
            raise AssetsError(f"{other} and {path} would both become {path.stem}.js. Rename one of them.")
    table = {**addresses, **{f"{name}.js": (f"{name}-{stamp}.js", 0) for name in workers}}
    plan = {
        "out": str(out),
        "stamp": stamp,
        "pages": [str(path) for path in (web / name for name in _PAGE_ENTRIES) if path.exists()],
        "workers": [str(path) for path in workers.values()],
        "serviceWorkers": [str(path) for path in web.rglob("service-worker.ts")],
        "define": {"BUILT_ASSETS": json.dumps(table), "BUILT_ON_DEMAND": json.dumps(on_demand)},
    }
    plan_file = out / "plan.json"
    plan_file.write_text(json.dumps(plan), encoding="utf-8")
    with step("Bundling scripts and styles"):
        listing = run([node(), SCRIPTS / "bundle.mjs", plan_file], "The scripts or styles have an error.", cwd=root)
    plan_file.unlink()
    bundles: dict[str, Bundled] = json.loads(listing)
    return bundles
