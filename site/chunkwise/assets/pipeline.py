"""From a checkout to `_built/`: fetch, precompile, bundle, compress, and list the result."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .cache import digest, digest_files, locked, prune_cache
from .compression import compress
from .manifest import BUILT, Asset, Assets, AssetsError, load_assets, save_assets
from .notices import notices
from .python_files import python_files
from .tools import ensure_node_modules
from .web import Bundled, bundle_web, web_sources

ROOT = Path(__file__).resolve().parents[3]
_INPUTS = (
    "LICENSE",
    "licenses/*",
    "package*.json",
    "tsconfig.json",
    "engine/minidots/**/[!.]*.py",
    "site/labkit/**/[!.]*.py",
    "site/chunkwise/assets/**/[!.]*.py",
    "site/chunkwise/assets/**/[!.]*.mjs",
)


def build_assets(built: Path = BUILT, extra_workers: Sequence[Path] = ()) -> Assets:
    """Brings `built` up to date with the checkout. A failure leaves the last build in place."""
    if not (ROOT / "package-lock.json").exists():
        raise AssetsError("Assets can only be built in a checkout of Chunkwise. An installed copy has them already.")
    with locked(built / "build.lock"):
        ensure_node_modules(ROOT)
        inputs = [path for pattern in _INPUTS for path in ROOT.glob(pattern)]
        release = digest_files(ROOT, [*inputs, *web_sources(ROOT), *extra_workers])
        with suppress(AssetsError):
            last = load_assets(built)
            if last.release == release and all((last.directory / each.file).exists() for each in last.files.values()):
                return last
        with tempfile.TemporaryDirectory(dir=built) as name:
            draft = Path(name)
            files, modules = _build(draft, extra_workers)
            assets = Assets(built / "assets", release, files, modules)
            _publish(draft, assets)
    prune_cache()
    return assets


def _build(draft: Path, extra_workers: Sequence[Path]) -> tuple[dict[str, Asset], frozenset[str]]:
    python = python_files(ROOT)
    copied = python.files | {path.name: path for path in sorted((ROOT / "site/web/static").glob("[!.]*"))}
    contents = {name: path.read_bytes() for name, path in copied.items()} | {"notices.txt": notices(ROOT).encode()}
    addresses = {}
    for name, data in contents.items():
        file = Path(name).with_stem(f"{Path(name).stem}-{digest(data)}").name
        (draft / file).write_bytes(data)
        addresses[name] = (file, len(data))
    listing = {name: Bundled(file=file, imports=[]) for name, (file, _) in addresses.items()}
    listing |= bundle_web(ROOT, draft, addresses, python.on_demand, extra_workers)
    encodings = compress(draft / entry["file"] for entry in listing.values())
    files = {}
    for name, entry in listing.items():
        path = draft / entry["file"]
        files[name] = Asset(path.name, path.stat().st_size, encodings[path], tuple(entry["imports"]))
    return files, python.modules


def _publish(draft: Path, assets: Assets) -> None:
    """New files first, then the manifest, then the clearing up: at no time does the manifest name a missing file."""
    assets.directory.mkdir(exist_ok=True)
    current = {path.replace(assets.directory / path.name) for path in list(draft.iterdir())}
    save_assets(assets)
    for path in set(assets.directory.iterdir()) - current:
        path.unlink()
    for abandoned in set(draft.parent.glob("tmp*")) - {draft}:
        shutil.rmtree(abandoned)
