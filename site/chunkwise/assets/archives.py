"""Zip files as dictionaries from path to content."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


def read_archive(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def archive_bytes(files: Mapping[str, bytes]) -> bytes:
    """Equal files give equal bytes. Nothing is deflated: compressing the whole does better, and unpacking is free."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def write_archive(path: Path, files: Mapping[str, bytes]) -> None:
    path.write_bytes(archive_bytes(files))


def module_name(path: str) -> str | None:
    """The module that a file in an archive provides, if it is one."""
    if not path.endswith((".py", ".pyc", ".so")):
        return None
    *folders, file = path.split("/")
    parts = [*folders, file.partition(".")[0]]
    return ".".join(part for part in parts if part not in ("__init__", "__pycache__"))
