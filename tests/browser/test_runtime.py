"""`site/web/runtime/`, booted by the benchmark worker, under a sub-path."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import Error
from support.browser import allow_errors

from bench.harness.server import BLANK_PAGE, serving
from bench.harness.workers import Worker, build_bench_assets
from chunkwise.assets.archives import module_name, read_archive


@pytest.fixture(scope="module")
def built():
    return build_bench_assets()


@pytest.fixture(scope="module")
def start(built):
    with ExitStack() as stack:
        origin = stack.enter_context(serving({"/prefix/assets": built.directory}))

        def start(page):
            page.goto(origin + BLANK_PAGE)
            worker = Worker(page, f"/prefix/assets/{built['bench.worker.js'].file}")
            worker.call("boot", {})
            return worker

        yield start


@pytest.fixture(scope="module")
def python(module_page, start):
    return start(module_page)


def test_the_engine_and_labkit_need_no_second_download_and_fit_the_budget(page, start, built):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
    modules = set(map(module_name, read_archive(built.directory / built["engine.zip"].file)))
    start(page).call("evaluate", f"import {', '.join(sorted(modules))}, importlib; importlib.invalidate_caches()")
    fetched = {name: asset for name, asset in built.files.items() if {asset.file, f"{asset.file}.gz"} & {*requested}}
    assert {name for name in fetched if name.endswith(".zip")} == {"probe.zip", "stdlib.zip", "numpy.zip", "engine.zip"}
    assert sum(asset.encodings["br"] for asset in fetched.values()) < 7_000_000


def test_csharp_is_one_pack_of_at_most_500_kb_that_needs_no_rare_module(page, start, built):
    pack = built["csharp.zip"]
    modules = set(map(module_name, read_archive(built.directory / pack.file)))
    assert {"minidots.csharp", "labkit.csharp"} <= modules
    assert pack.encodings["gzip"] <= 500_000
    python = start(page)
    requested = []
    page.context.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
    python.call("evaluate", f"import {', '.join(sorted(modules))}")
    assert requested.count(f"{pack.file}.gz") == 1
    assert [file for file in requested if not file.startswith(("csharp-", "minidots-", "labkit-"))] == []


def test_rare_modules_load_when_imported(python):
    source = """
import email.message, numpy.fft
[len(numpy.random.default_rng(1).random(3)), list("é".encode("cp1252")), abs(numpy.fft.fft([1, 1])).tolist()]
"""
    assert python.call("evaluate", source) == [3, [233], [2, 0]]


def test_a_module_that_is_not_shipped_is_not_found(python):
    with pytest.raises(Error, match="No module named 'pandas'"):
        python.call("evaluate", "import pandas")


def test_the_engine_has_both_source_and_bytecode(python):
    source = "import inspect, os, minidots\n[inspect.getsource(minidots), os.path.exists(minidots.__spec__.cached)]"
    text, cached = python.call("evaluate", source)
    assert "import" in text
    assert cached


def test_a_failed_download_of_a_rare_module_is_explained_and_tried_again(module_page, python):
    allow_errors(module_page, "labkit-exercise")
    module_page.context.route("**/labkit-exercise-*", lambda route: route.fulfill(status=503), times=1)
    with pytest.raises(Error, match=r"labkit\.exercise could not be loaded.*the server answered 503"):
        python.call("evaluate", "import labkit.exercise")
    assert python.call("evaluate", "import labkit.exercise; labkit.exercise.__name__") == "labkit.exercise"


@pytest.mark.parametrize(
    ("pattern", "answer", "message"),
    [
        ("*.wasm.gz", lambda route: route.abort(), "Could not download pyodide.wasm: the connection failed"),
        ("*.wasm.gz", lambda route: route.fulfill(body=b"\x1f\x8b and no more"), "pyodide.wasm: it arrived damaged"),
        ("numpy-*.zip.gz", lambda route: route.fulfill(status=404), "no longer has numpy.zip.*reload the page"),
        ("pyodide-core-*", lambda route: route.fulfill(status=500), "Could not download pyodide-core.js"),
    ],
    ids=["cut off", "replaced", "gone", "script"],
)
def test_a_failed_start_says_why(page, start, pattern, answer, message):
    allow_errors(page, "Failed to load resource")
    page.context.route(f"**/{pattern}", answer)
    with pytest.raises(Error, match=message):
        start(page)


def test_the_test_browser_has_webgl2(module_page):
    assert module_page.evaluate("document.createElement('canvas').getContext('webgl2') !== null")
