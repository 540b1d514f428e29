import gzip
import re
import shutil
import sys
import tomllib
import zipfile
from itertools import pairwise

import brotli
import pytest
from support.courses import SAMPLE

from chunkwise.assets import AssetsError, load_assets, runtime, tools
from chunkwise.assets.bytecode import compile_in_pyodide
from chunkwise.assets.pipeline import ROOT, build_assets
from chunkwise.cli import main


def test_the_manifest_lists_every_file_with_its_true_size_and_copies(assets):
    listed = set()
    for asset in assets.files.values():
        data = (assets.directory / asset.file).read_bytes()
        assert len(data) == asset.size
        listed.add(asset.file)
        for encoding, suffix, decompress in (("br", ".br", brotli.decompress), ("gzip", ".gz", gzip.decompress)):
            if encoding in asset.encodings:
                copy = (assets.directory / (asset.file + suffix)).read_bytes()
                assert len(copy) == asset.encodings[encoding]
                assert decompress(copy) == data
                listed.add(asset.file + suffix)
        assert all((assets.directory / file).exists() for file in asset.imports)
    assert listed == {path.name for path in assets.directory.iterdir()}


def test_only_the_service_worker_has_a_fixed_name(assets):
    fixed = {name for name, asset in assets.files.items() if name == asset.file and not name.startswith("part-")}
    assert fixed <= {"service-worker.js"}


def test_an_unchanged_checkout_is_not_built_again(assets, capsys):
    assert build_assets() == assets == load_assets()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("module", ["math", "os.path", "email.message", "numpy.fft", "minidots.mathematics", "js"])
def test_shipped_modules_can_be_imported(assets, module):
    assert assets.can_import(module)


@pytest.mark.parametrize("module", ["pandas", "tkinter", "numpy.f2py", "numpy.nothing", "chunkwise", "fastapi"])
def test_other_modules_cannot(assets, module):
    assert not assets.can_import(module)


def test_the_notices_cover_all_that_is_bundled_and_no_tool(assets):
    lines = (assets.directory / assets["notices.txt"].file).read_text(encoding="utf-8").splitlines()
    titles = {title.split()[0] for rule, title in pairwise(lines) if rule == "=" * 79 and title}
    assert {"Chunkwise", "Pyodide", "Python", "NumPy", "@codemirror/view", "minisearch", "ts-fsrs"} <= titles
    assert not {"esbuild", "typescript", "bitecs"} & titles


@pytest.mark.parametrize(
    ("work", "holder", "terms"),
    [
        ("Zstandard", "Meta Platforms", "Redistributions in binary form must reproduce"),
        ("mpdecimal", "Stefan Krah", "Redistributions in binary form must reproduce"),
        ("Expat", "Expat maintainers", "Permission is hereby granted"),
        ("HACL", "HACL* Contributors", "Permission is hereby granted"),
    ],
)
def test_the_licences_of_the_interpreters_parts_are_given_in_full(assets, work, holder, terms):
    parts = assets.read(assets["notices.txt"].file).decode().split("=" * 79 + "\n")
    (text,) = (text for title, text in pairwise(parts) if title == f"{work}\n")
    assert holder in text
    assert terms in " ".join(text.split())


def test_missing_assets_name_the_command_that_builds_them(tmp_path):
    with pytest.raises(AssetsError, match=r"python dev\.py setup"):
        load_assets(tmp_path)


def test_building_needs_only_the_packages_that_a_wheels_build_installs():
    required = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    allowed = {requirement.partition(">")[0] for requirement in required} | sys.stdlib_module_names
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "site/chunkwise/assets").glob("*.py"))
    assert set(re.findall(r"^(?:from|import) (\w+)", sources, re.MULTILINE)) <= allowed


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 2, "files": {"a": null}}'])
def test_a_damaged_manifest_is_plain(tmp_path, text):
    (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(AssetsError, match=r"damaged\. Run `python dev\.py setup`"):
        load_assets(tmp_path)


def test_a_damaged_built_file_is_refused_and_then_built_again(assets, tmp_path, monkeypatch, capsys):
    built = shutil.copytree(assets.directory.parent, tmp_path / "built")
    file = assets["numpy.zip"].file + ".gz"
    (built / "assets" / file).write_bytes(bytes(assets["numpy.zip"].encodings["gzip"]))
    for module in ("build", "server.app"):
        monkeypatch.setattr(f"chunkwise.{module}.load_assets", lambda: load_assets(built))
    for command in (["serve", "--port", "0"], ["build", "--out", str(tmp_path / "out")]):
        assert main([*command, str(SAMPLE)]) == 1
        assert f"{file} is damaged. Run `python dev.py setup`" in capsys.readouterr().err
    assert build_assets(built).read(file) == assets.read(file)


def test_a_syntax_error_is_reported_with_its_file_and_line(assets):
    library = runtime.runtime_packs(ROOT) / "stdlib.zip"
    with pytest.raises(AssetsError, match=r'compile\.\n\s*File "minidots/broken\.py", line 2'):
        compile_in_pyodide(library, {"minidots/broken.py": b"x = 1\ndef (\n"}, optimise=0)


def test_a_failed_download_is_plain_and_a_wheel_with_another_hash_is_not_kept(monkeypatch, tmp_path):
    index = tmp_path / "index"
    index.mkdir()
    monkeypatch.setenv("CHUNKWISE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    with pytest.raises(AssetsError, match=r"Could not download NumPy for Pyodide\..*run the command again"):
        runtime.numpy_wheel()

    version = runtime.NUMPY_VERSION
    with zipfile.ZipFile(index / f"numpy-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            f"numpy-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: numpy\nVersion: {version}\n"
        )
        wheel.writestr(f"numpy-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    for _ in range(2):
        with pytest.raises(AssetsError, match=r"has the SHA-256 \w+, not \w+, so it was not used"):
            runtime.numpy_wheel()


@pytest.mark.parametrize("folder", [".", "bench", "bench/tools"])
def test_lock_files_hold_hashes_and_no_addresses(folder):
    text = (ROOT / folder / "package-lock.json").read_text(encoding="utf-8")
    assert '"resolved"' not in text
    assert text.count('"integrity"') == text.count('"node_modules/')


def test_a_command_that_cannot_start_gives_the_plain_message():
    with pytest.raises(AssetsError, match=r"^It went wrong\."):
        tools.run([ROOT / "no-such-program"], "It went wrong.")
