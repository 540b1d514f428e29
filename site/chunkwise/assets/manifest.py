"""The list of built files, from logical name to hashed file."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

BUILT = Path(__file__).resolve().parent.parent / "_built"
_VERSION = 2
_REBUILD = "Run `python dev.py setup` in the checkout, or install Chunkwise again."


class AssetsError(Exception):
    """The assets are missing or could not be built. The message says what to do."""


@dataclass(frozen=True)
class Asset:
    file: str
    """The name in `Assets.directory`. It changes whenever the content does, except for the service worker's."""
    size: int
    encodings: Mapping[str, int]
    """The sizes of the compressed copies, `br` at `<file>.br` and `gzip` at `<file>.gz`, where they are smaller."""
    imports: tuple[str, ...] = ()
    """The files that this script imports statically, directly or not."""


@dataclass(frozen=True)
class Assets:
    directory: Path
    release: str
    """Changes whenever any asset does."""
    files: Mapping[str, Asset]
    modules: frozenset[str]
    """The dotted name of every module that Python can import in the browser."""
    checksums: Mapping[str, int] = field(default_factory=dict)
    """The CRC-32 of each file in `directory`."""

    def read(self, file: str) -> bytes:
        """The bytes of a file in `directory`, if they are still those that were built."""
        data = (self.directory / file).read_bytes()
        if file in self.checksums and zlib.crc32(data) != self.checksums[file]:
            raise AssetsError(f"{self.directory / file} is damaged. {_REBUILD}")
        return data

    def verify(self) -> None:
        """Raises `AssetsError` if any file is missing or damaged."""
        for file in self.checksums:
            if not (self.directory / file).is_file():
                raise AssetsError(f"{self.directory / file} is missing. {_REBUILD}")
            self.read(file)

    def __getitem__(self, name: str) -> Asset:
        if name not in self.files:
            raise AssetsError(f"No asset is called {name!r}. If its source is new, run `python dev.py setup`.")
        return self.files[name]

    def can_import(self, module: str) -> bool:
        """Whether `import module` works in the browser."""
        # JavaScript objects can be imported to any depth.
        return module in self.modules or module.startswith(("js.", "pyodide_js."))


def load_assets(built: Path = BUILT) -> Assets:
    """Reads the manifest of the assets that were last built."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        manifest = json.loads((built / "manifest.json").read_bytes())
        if manifest["version"] == _VERSION:
            files = {
                name: Asset(entry["file"], entry["size"], entry["encodings"], tuple(entry["imports"]))
                for name, entry in manifest["files"].items()
            }
            modules = frozenset(manifest["modules"])
            return Assets(built / "assets", manifest["release"], files, modules, manifest["checksums"])
    raise AssetsError(f"The browser's files have not been built, or their list is damaged. {_REBUILD}")


def save_assets(assets: Assets) -> None:
    """Replaces the manifest in one step, so that a running server never reads half of one."""
    manifest = {
        "version": _VERSION,
        "release": assets.release,
        "files": {name: asdict(asset) for name, asset in sorted(assets.files.items())},
        "modules": sorted(assets.modules),
        "checksums": assets.checksums,
    }
    draft = assets.directory.parent / "manifest.draft"
    draft.write_text(json.dumps(manifest, indent=1), encoding="utf-8")
    draft.replace(draft.with_name("manifest.json"))
