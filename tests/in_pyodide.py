"""Runs tests or a script in Pyodide under Node, on the same packs that browsers get.

python tests/in_pyodide.py [PYTEST ARGUMENTS]     by default, tests/minidots and tests/pyodide_only
python tests/in_pyodide.py --script FILE [ARGUMENTS]
"""

import json
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from chunkwise.assets import AssetsError
from chunkwise.assets.pipeline import ROOT
from chunkwise.assets.python_files import python_files
from chunkwise.assets.runtime import FOR_PYODIDE
from chunkwise.assets.tools import node, pip_install

TOOLS = ("pytest", "pytest-timeout", "pytest-cov", "coverage", "hypothesis")
DEFAULT_FOLDERS = ("tests/minidots", "tests/pyodide_only")
# Pyodide cannot duplicate file descriptors or set alarms.
PYTEST_OPTIONS = ("--capture=sys", "--timeout=0", "-p", "no:faulthandler", "-p", "no:cacheprovider")


def main(arguments, folder):
    python = python_files(ROOT)
    packs = {name: data for name, data in python.files.items() if name.endswith(".zip")}
    for name, data in packs.items():
        (folder / name).write_bytes(data)
    plan = {"packs": {name: str(folder / name) for name in packs}, "onDemand": python.on_demand}
    if arguments[:1] == ["--script"]:
        script = Path(arguments[1]).resolve()
        mounts = {"/checkout": ROOT, "/script": script.parent}
        plan |= {"argv": [f"/script/{script.name}", *arguments[2:]], "path": ["/script", "/checkout"]}
    else:
        requirements = [f"{name}=={version(name)}" for name in TOOLS]
        mounts = {"/checkout": ROOT, "/tools": pip_install(requirements, "pytest for Pyodide", FOR_PYODIDE)}
        if not any(argument.startswith("tests") for argument in arguments):
            arguments = [*arguments, *DEFAULT_FOLDERS]
        plan |= {"argv": ["/tools/pytest/__main__.py", *PYTEST_OPTIONS, *arguments], "path": ["/tools"]}
    plan["mounts"] = {inside: str(outside) for inside, outside in mounts.items()}
    return subprocess.run([node(), ROOT / "tests/support/pyodide.mjs"], input=json.dumps(plan), text=True).returncode


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as name:
            sys.exit(main(sys.argv[1:], Path(name)))
    except AssetsError as error:
        sys.exit(f"error: {error}")
