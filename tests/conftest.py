"""Shared fixtures live in `support/`. Inside Pyodide there is no server or browser, so none of them is loaded."""

import sys
from pathlib import Path

import pytest

if sys.platform != "emscripten":
    pytest_plugins = ["support.servers", "support.browser", "support.audit", "support.wheel"]
    collect_ignore = ["pyodide_only"]

ENGINE_TESTS = [Path(__file__).parent / name for name in ("minidots", "csharp", "pyodide_only")]


def pytest_collection_modifyitems(config, items):
    """Only the engine's own tests count towards its coverage. Measuring would just slow the others down."""
    for item in items if config.getoption("cov_source", None) else ():
        if not any(map(item.path.is_relative_to, ENGINE_TESTS)):
            item.add_marker(pytest.mark.no_cover)
