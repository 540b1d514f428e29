"""Shared fixtures live in `support/`. Inside Pyodide there is no server or browser, so none of them is loaded."""

import sys
from pathlib import Path

import pytest

if sys.platform != "emscripten":
    pytest_plugins = ["support.servers", "support.browser", "support.audit", "support.wheel"]
    collect_ignore = ["pyodide_only"]

# Measuring costs little in Pyodide, but triples a test's time on CPython 3.11. So CPython measures only the tests of
# what Pyodide does not run: C#, and compiled jobs on wasmtime.
MEASURED = [Path(__file__).parent / name for name in ("csharp", "minidots/burst")]


def pytest_collection_modifyitems(config, items):
    if sys.platform != "emscripten" and config.getoption("cov_source", None):
        for item in items:
            if not any(map(item.path.is_relative_to, MEASURED)) or item.path.name == "test_fuzz.py":
                item.add_marker(pytest.mark.no_cover)
