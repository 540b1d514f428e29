"""The licences of everything that is bundled, as one text that ships with the site."""

import json
from pathlib import Path

from .archives import read_archive
from .manifest import AssetsError
from .runtime import NUMPY_VERSION, numpy_wheel


def notices(root: Path) -> str:
    sections = [("Chunkwise", _read(root / "LICENSE"))]
    # Pyodide's npm package has no licence files, so the repository keeps them.
    sections += [(path.stem, _read(path)) for path in sorted((root / "licenses").glob("*.txt"))]
    sections += [
        (f"NumPy {NUMPY_VERSION}: {path.partition('/licenses/')[2]}", data.decode())
        for path, data in read_archive(numpy_wheel()).items()
        if ".dist-info/licenses/" in path
    ]
    for place, entry in json.loads((root / "package-lock.json").read_bytes())["packages"].items():
        name = place.rpartition("node_modules/")[2]
        if name and name != "pyodide" and not entry.get("dev") and not name.startswith("@types/"):
            files = sorted((root / place).iterdir())
            texts = [_read(path) for path in files if path.name.upper().startswith(("LICEN", "THIRD_PARTY"))]
            if not texts:
                raise AssetsError(f"The npm package {name} has no licence file, so it cannot be shipped.")
            sections.append((f"{name} {entry['version']}", "\n".join(texts)))
    rule = "=" * 79
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
