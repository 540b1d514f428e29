"""From a checkout to `_built/`: fetch, precompile, bundle, compress, and list the result."""

import shutil
import tempfile
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from .archives import archive_bytes
from .cache import digest, digest_files
from .compression import SUFFIXES, compress_once
from .manifest import BUILT, Asset, Assets, AssetsError, load_assets, save_assets
from .notices import notices
from .python_files import python_files
from .tools import ensure_node_modules, step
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
# The browser asks for this first, and sees from the answer whether the host compresses packs. Some hosts leave very
# small files alone, so it is a few kilobytes long.
_PROBE = archive_bytes({"padding": bytes(2048)})


def build_assets(built: Path = BUILT, extra_workers: Sequence[Path] = ()) -> Assets:
    """Brings `built` up to date with the checkout. A failure leaves the last build in place."""
    if not (ROOT / "package-lock.json").exists():
        raise AssetsError("Assets can only be built in a checkout of Chunkwise. An installed copy has them already.")
    built.mkdir(parents=True, exist_ok=True)
    with FileLock(built / "build.lock"):
        ensure_node_modules(ROOT)
        inputs = [path for pattern in _INPUTS for path in ROOT.glob(pattern)]
        release = digest_files(ROOT, [*inputs, *web_sources(ROOT), *extra_workers])
        with suppress(AssetsError):
            last = load_assets(built)
            if last.release == release:
                last.verify()
                return last
        with tempfile.TemporaryDirectory(dir=built) as name:
            draft = Path(name)
            files, modules = _build(draft, extra_workers)
            checksums = {path.name: zlib.crc32(path.read_bytes()) for path in sorted(draft.iterdir())}
            assets = Assets(built / "assets", release, files, modules, checksums)
            _publish(draft, assets)
    return assets


def _build(draft: Path, extra_workers: Sequence[Path]) -> tuple[dict[str, Asset], frozenset[str]]:
    python = python_files(ROOT)
    static = {path.name: path.read_bytes() for path in sorted((ROOT / "site/web/static").glob("[!.]*"))}
    static["mermaid.js"] = (ROOT / "node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js").read_bytes()
    contents = python.files | static | {"notices.txt": notices(ROOT).encode(), "probe.zip": _PROBE}
    addresses = {}
    for name, data in contents.items():
        file = Path(name).with_stem(f"{Path(name).stem}-{digest(data)}").name
        (draft / file).write_bytes(data)
        addresses[name] = (file, len(data))
    listing = {name: Bundled(file=file, imports=[]) for name, (file, _) in addresses.items()}
    listing |= bundle_web(ROOT, draft, addresses, python.on_demand, extra_workers)
    # Both compressors release the interpreter's lock, so threads use every core.
    with step("Compressing"), ThreadPoolExecutor() as threads:
        copies = {
            name: {coding: threads.submit(_write_copy, draft / entry["file"], coding) for coding in SUFFIXES}
            for name, entry in listing.items()
        }
    files = {}
    for name, entry in listing.items():
        encodings = {coding: size for coding, copy in copies[name].items() if (size := copy.result())}
        files[name] = Asset(entry["file"], (draft / entry["file"]).stat().st_size, encodings, tuple(entry["imports"]))
    return files, python.modules


def _write_copy(path: Path, coding: str) -> int | None:
    """Puts a compressed copy beside the file and returns its size, unless it would be no smaller."""
    data = path.read_bytes()
    copy = compress_once(data, coding)
    return Path(f"{path}{SUFFIXES[coding]}").write_bytes(copy) if len(copy) < len(data) else None


def _publish(draft: Path, assets: Assets) -> None:
    """New files first, then the manifest, then the clearing up: at no time does the manifest name a missing file."""
    assets.directory.mkdir(exist_ok=True)
    current = {path.replace(assets.directory / path.name) for path in list(draft.iterdir())}
    save_assets(assets)
    for path in set(assets.directory.iterdir()) - current:
        path.unlink()
    for abandoned in set(draft.parent.glob("tmp*")) - {draft}:
        shutil.rmtree(abandoned)
