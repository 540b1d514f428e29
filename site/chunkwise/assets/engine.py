"""`minidots` and `labkit` as packs. They keep their source, since the compiler reads it and tracebacks show it."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from .archives import archive_bytes
from .bytecode import PYTHON_VERSION, compile_in_pyodide
from .cache import digest, recall, remember
from .tools import step

_PACKAGES = ("engine/minidots", "site/labkit")
_ON_DEMAND = (
    "minidots/baking",
    "minidots/netcode",
    "minidots/physics",
    "minidots/scenes",
    "labkit/exercise",
    "labkit/rooms",
)
_CSHARP = ("minidots/csharp", "labkit/csharp")
# No compiled job calls into the binder, so it ships as bytecode alone. Each worker then imports it sooner.
_SOURCELESS = "minidots/csharp/binding/"
_CSHARP_PACK = "csharp.zip"
_TAG = "cpython-{}{}".format(*PYTHON_VERSION)


def engine_packs(root: Path, library: Path) -> dict[str, bytes]:
    """The pack `engine.zip`, which loads at start-up, and one for each part that few pages need."""
    sources = {
        path.relative_to((root / package).parent).as_posix(): path.read_bytes()
        for package in _PACKAGES
        for path in sorted((root / package).rglob("[!.]*.py"))
    }
    # Browsers run WebAssembly themselves, so the modules that do it on CPython stay behind.
    sources = {name: source for name, source in sources.items() if b"\nimport wasmtime" not in source}
    packs: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, source in sources.items():
        packs[_pack_of(name)][name] = source
    sourceless = {name: source for name, source in sources.items() if name.startswith(_SOURCELESS)}
    for name, bytecode in _bytecode(library, sourceless, small=True).items():
        del packs[_CSHARP_PACK][name]
        packs[_CSHARP_PACK][f"{name}c"] = bytecode
    # The rest of the C# pack needs its source, and bytecode beside that would take longer to download than to compile.
    precompiled = {name: source for name, source in sources.items() if _pack_of(name) != _CSHARP_PACK}
    for name, bytecode in _bytecode(library, precompiled).items():
        path = PurePosixPath(name)
        packs[_pack_of(name)][f"{path.parent}/__pycache__/{path.stem}.{_TAG}.pyc"] = bytecode
    return {name: archive_bytes(files) for name, files in packs.items()}


def _bytecode(library: Path, sources: Mapping[str, bytes], *, small: bool = False) -> dict[str, bytes]:
    """Compiles only the files that the cache has not seen. `small` leaves out docstrings, assertions and columns."""
    # The runtime's folder is named by a hash of Pyodide's library and of the scripts that compile.
    keys = {name: digest(library.parent.name, name + "c" * small, source) for name, source in sources.items()}
    compiled = {name: bytecode for name, key in keys.items() if (bytecode := recall("bytecode", key))}
    if changed := {name: source for name, source in sources.items() if name not in compiled}:
        with step("Precompiling minidots and labkit"):
            for name, bytecode in compile_in_pyodide(library, changed, optimise=2 * small, columns=not small).items():
                compiled[name] = remember("bytecode", keys[name], bytecode)
    return compiled


def _pack_of(path: str) -> str:
    package = "/".join(path.removesuffix(".py").split("/")[:2])
    if package in _CSHARP:
        return _CSHARP_PACK
    return f"{package.replace('/', '-')}.zip" if package in _ON_DEMAND else "engine.zip"
