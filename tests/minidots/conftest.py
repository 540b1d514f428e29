import sys

import pytest

from minidots.burst import _launcher


@pytest.fixture(params=["compiled", "plain"] if sys.platform == "emscripten" else ["compiled"])
def engine_jobs_both_ways(request, monkeypatch):
    """Runs a test again with every `@burst` job as plain Python. That is slow, so only Pyodide's run does it."""
    if request.param == "plain":
        monkeypatch.setattr(_launcher.CompiledExecutor, "prepare", _launcher.BurstExecutor.prepare)
        monkeypatch.setattr(_launcher, "_say_that_jobs_run_plain", lambda: None)
