"""Sets up, serves, tests and measures a checkout. Each command installs whatever it finds missing.

python dev.py setup                     make .venv, and build what the browser downloads
python dev.py serve [OPTIONS]           serve the course, with two rooms; the options are those of `chunkwise serve`
python dev.py test [CHECK...]           run every check, or only those named
python dev.py bench [NAME...] [--json]  run every benchmark, or only those named; --help has more options
python dev.py oracle                    record what the real .NET makes of the C# test programs
"""

import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this message, not a traceback.
    sys.exit(f"error: Chunkwise needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
CHUNKWISE = [PYTHON, "-m", "chunkwise"]
NODE = [PYTHON, "-c", "from chunkwise.assets.tools import run_node; run_node()"]
COVER = ["--cov", "--cov-report=", "--cov-fail-under=0"]  # The floor applies to both runs together.
CHECKS = {
    "ruff": [PYTHON, "-m", "ruff", "check"],
    "format": [PYTHON, "-m", "ruff", "format", "--check"],
    "mypy": [PYTHON, "-m", "mypy"],
    "imports": [PYTHON, "-c", "from importlinter.cli import lint_imports_command as lint; lint()", "--no-logo"],
    "biome": [*NODE, "node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
    "tsc": [*NODE, "node_modules/typescript/bin/tsc"],
    "browsers": [*NODE, "tests/support/oldest_browsers.mjs"],
    "course": [*CHUNKWISE, "check"],
    "pyodide": [PYTHON, "tests/in_pyodide.py", "-q", *COVER],
    "pytest": [PYTHON, "-m", "pytest", "-q", "-n2", "--dist=loadfile", "--durations=10", *COVER, "--cov-append"],
    "coverage": [PYTHON, "-m", "coverage", "report"],
}
# For each of Debian's browser packages: the variable that names another browser, and the commands that would do.
BROWSERS = {
    "chromium": ("CHUNKWISE_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    "firefox-esr": ("CHUNKWISE_FIREFOX", ["firefox-esr", "firefox"]),
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def require(command: list[str], failure: str | None = None) -> None:
    """Runs a set-up step. It prints to standard error, since standard output is kept for `bench --json`."""
    if status := subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"error: {failure}" if failure else status)


def is_debian() -> bool:
    with suppress(OSError):
        return platform.freedesktop_os_release()["ID"] == "debian"
    return False


def install_debian_packages(*browsers: str) -> None:
    """On Debian, installs those of these browsers that are missing, and the part of Python that makes `.venv`."""
    missing = [
        package
        for package, (variable, commands) in BROWSERS.items()
        if package in browsers and variable not in os.environ and not any(map(shutil.which, commands))
    ]
    if not importlib.util.find_spec("ensurepip") and not any(VENV.glob("*/pip*")):
        missing.append("python3-venv")
    if not missing or not is_debian():
        return
    failure = (
        f"Could not install {', '.join(missing)}. As root, run `apt-get install {' '.join(missing)}`, then try again."
    )
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if as_root and not shutil.which("sudo"):
        sys.exit(f"error: {failure}")
    say(f"Installing {', '.join(missing)} with apt-get ...")
    apt = [*as_root, "/usr/bin/env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    require([*apt, "update"], failure)
    require([*apt, "install", "--yes", "--no-install-recommends", *missing], failure)


def install(*extras: str) -> None:
    """Makes `.venv` hold the project's dependencies and these extras, with the sources importable in place."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + [each for extra in extras for each in project["optional-dependencies"][extra]]
    if not Path(PYTHON).exists() or not any(VENV.glob("*/pip*")):
        say("Making .venv ...")
        failure = "Could not make .venv. On Debian and Ubuntu, install the package python3-venv first."
        # A .venv that only lacks pip is kept. One whose Python has gone is of no use.
        clear = [] if Path(PYTHON).exists() else ["--clear"]
        require([sys.executable, "-m", "venv", *clear, str(VENV)], failure)
    packages = next(path for pattern in ("lib/*/site-packages", "Lib/site-packages") for path in VENV.glob(pattern))
    write_if_changed(packages / "chunkwise-source.pth", f"{ROOT / 'engine'}\n{ROOT / 'site'}\n")
    if sys.platform != "win32":
        write_if_changed(VENV / "bin/chunkwise", f'#!/bin/sh\nexec "{PYTHON}" -m chunkwise "$@"\n')
        (VENV / "bin/chunkwise").chmod(0o755)
    record = VENV / "satisfied-requirements.txt"
    satisfied = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    if set(wanted) <= set(satisfied):
        return
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *wanted]
    if subprocess.run([*pip, "--no-index"], capture_output=True).returncode:
        say("Installing Python packages ...")
        require(
            pip,
            "Could not download the Python packages. "
            "Check your connection and your pip settings, then run the command again: it resumes from here.",
        )
    record.write_text("\n".join(sorted({*wanted, *satisfied})), encoding="utf-8")


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def setup(*extras: str) -> None:
    install(*extras)
    require([PYTHON, "-m", "chunkwise.assets"])


def need_chromium() -> None:
    require([PYTHON, "-c", "from bench.harness.chromium import ensure_chromium; ensure_chromium()"])


def hand_over(command: list[str]) -> int:
    """Becomes `command` where the system allows, so that a signal to this process reaches it."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    return subprocess.run(command).returncode


def test(names: list[str]) -> int:
    """Carries on after a failure, so that one run shows everything that is wrong."""
    if unknown := [name for name in names if name not in CHECKS]:
        sys.exit(f"error: There is no check called {unknown[0]!r}. The checks are: {', '.join(CHECKS)}.")
    needed = ("pytest", "pyodide") if "coverage" in names else ()
    names = [name for name in CHECKS if not names or name in names or name in needed]
    install_debian_packages(*(BROWSERS if "pytest" in names else ()))
    setup("dev")
    if "pytest" in names:
        need_chromium()
    lines, failures = [], 0
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as held:
        # Pyodide uses one core for minutes, so it starts beside the checks before it. Its output waits for its turn.
        early = {}
        if "pyodide" in names[1:]:
            early["pyodide"] = subprocess.Popen(CHECKS["pyodide"], cwd=ROOT, stdout=held, stderr=held)
        for name in names:
            say(f"\n== {name}")
            started = time.monotonic()
            failed = (early.get(name) or subprocess.Popen(CHECKS[name], cwd=ROOT)).wait() != 0
            if name in early:
                held.seek(0)
                print(held.read(), end="", flush=True)
            failures += failed
            lines.append(f"{name:8} {'FAILED' if failed else 'passed'} {time.monotonic() - started:5.0f} s")
    say("\n" + "\n".join(lines))
    return 1 if failures else 0


def main(arguments: list[str]) -> int:
    command, rest = (arguments[0] if arguments else ""), arguments[1:]
    if command == "setup" and not rest:
        setup("dev")
        say("Ready. `python dev.py serve` opens the course.")
        return 0
    if command == "serve":
        setup()
        return hand_over([*CHUNKWISE, "serve", "--rooms", "2", *rest])
    if command == "test":
        return test(rest)
    if command == "bench":
        install_debian_packages("chromium")
        setup("dev", "bench")
        need_chromium()
        os.chdir(ROOT)
        return hand_over([PYTHON, "-m", "bench", *rest])
    if command == "oracle" and not rest:
        install()
        os.chdir(ROOT / "tests")
        return hand_over([PYTHON, "-m", "csharp.oracle"])
    say(__doc__)
    return 0 if command in ("-h", "--help") else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
