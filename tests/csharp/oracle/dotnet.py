"""The real C# compiler and runtime, installed from conda-forge into the user's cache."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PREFIX = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "chunkwise" / "dotnet"
HOME = PREFIX / "lib" / "dotnet"
RUNTIME = {"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}
# The first keeps numbers from being printed for the user's locale.
SETTINGS = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_CLI_TELEMETRY_OPTOUT": "1"}


@dataclass
class Result:
    """What .NET made of one program. Each error is a line, a code and a message."""

    errors: list[tuple[int, str, str]]
    output: str
    exception: str | None


def install():
    if any(HOME.glob("sdk/*/Roslyn")):
        return
    if not shutil.which("micromamba"):
        sys.exit("error: The oracle installs .NET with micromamba. Put micromamba on your PATH, then run it again.")
    print(f"Installing .NET (675 MB) in {PREFIX} ...", file=sys.stderr)
    if subprocess.run(["micromamba", "create", "-y", "-p", PREFIX, "-c", "conda-forge", "dotnet-sdk=10"]).returncode:
        sys.exit("error: Could not install .NET from conda-forge. Check your connection, then run it again.")


def run(sources):
    """Compiles each text as C# 9, and runs it if it has no errors. One process does them all."""
    install()
    roslyn = next(HOME.glob("sdk/*/Roslyn/bincore"))
    library = next(HOME.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net10.0"))
    analysis = [roslyn / "Microsoft.CodeAnalysis.dll", roslyn / "Microsoft.CodeAnalysis.CSharp.dll"]
    with tempfile.TemporaryDirectory() as folder:
        recorder = Path(folder) / "Recorder.dll"
        references = [f"-r:{path}" for path in (*library.glob("*.dll"), *analysis)]
        _dotnet(roslyn / "csc.dll", "-nologo", f"-out:{recorder}", *references, Path(__file__).with_name("Recorder.cs"))
        recorder.with_suffix(".runtimeconfig.json").write_text(json.dumps(RUNTIME))
        for path in analysis:
            shutil.copy(path, folder)
        results = json.loads(_dotnet(recorder, library, given=json.dumps(list(sources))))
    return [
        Result([tuple(error.values()) for error in result["Errors"]], result["Output"], result["Exception"])
        for result in results
    ]


def _dotnet(*arguments, given=""):
    done = subprocess.run(
        [HOME / "dotnet", *arguments], input=given, capture_output=True, encoding="utf-8", env=os.environ | SETTINGS
    )
    if done.returncode:
        sys.exit(f"error: .NET failed.\n{done.stdout}{done.stderr}")
    return done.stdout
