"""Chunkwise as its users get it: built into a wheel and installed away from the checkout."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from filelock import FileLock

from support.servers import ROOT


@pytest.fixture(scope="session")
def installed_chunkwise(assets, tmp_path_factory):
    """The `chunkwise` command of a fresh environment. The wheel that it came from is in `../../../dist/`."""
    base = tmp_path_factory.getbasetemp()
    home = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "installed"
    scripts = home / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    home.mkdir(exist_ok=True)
    with FileLock(home / "lock"):
        if not (home / "ready").exists():
            _install(home, scripts / "python")
            (home / "ready").touch()
    return scripts / "chunkwise"


def _install(home, python):
    _run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home / "dist", ROOT)
    _run(sys.executable, "-m", "venv", "--without-pip", home / "environment")
    _run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *(home / "dist").glob("*.whl"))
    # The dependencies are borrowed to save a minute. The checkout stays out of reach, as it is only named by a
    # `.pth` file in the borrowed folder, and Python does not follow those.
    packages = Path(_run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))


def _run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
