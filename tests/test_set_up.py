"""What `dev.py` installs on a fresh Debian machine, here with a stand-in for apt-get, and what CI runs."""

import importlib.util
import re

import pytest

import dev


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """`machine(*commands)` runs `dev.py test` where only these exist, and gives the arguments that apt-get got."""
    log = tmp_path / "apt.log"
    log.touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    for variable, _ in dev.BROWSERS.values():
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(dev, "is_debian", lambda: True)
    monkeypatch.setattr(dev, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(dev, "CHECKS", {"pytest": ["/bin/true"], "ruff": ["/bin/true"]})
    monkeypatch.setattr(dev, "setup", lambda *extras: None)
    monkeypatch.setattr(dev, "need_chromium", lambda: None)
    monkeypatch.setattr("os.geteuid", lambda: 0)

    def machine(*commands, checks=(), status=0):
        for name in ("apt-get", *commands):
            (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >> "{log}"\nexit {status}\n')
            (tmp_path / name).chmod(0o755)
        assert dev.main(["test", *checks]) == 0
        return log.read_text().splitlines()

    return machine


def test_a_fresh_machine_gets_both_browsers_and_venv(machine, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert machine() == ["-qq update", "-qq install --yes --no-install-recommends chromium firefox-esr python3-venv"]


def test_nothing_is_installed_that_is_there_or_not_needed(machine, monkeypatch):
    assert machine(checks=["ruff"]) == []
    monkeypatch.setenv("CHUNKWISE_FIREFOX", "/opt/firefox")
    assert machine("google-chrome") == []


def test_a_failed_install_or_a_lack_of_rights_names_the_command_to_run(machine, monkeypatch):
    with pytest.raises(SystemExit, match="As root, run `apt-get install firefox-esr`"):
        machine("chromium", status=100)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match="As root, run `apt-get install firefox-esr`"):
        machine("chromium")


def test_ci_only_calls_dev_py():
    (command,) = (line for line in (dev.ROOT / ".ci/run").read_text().splitlines() if not line.startswith("#"))
    assert command.endswith('dev.py" test')


def test_the_pages_workflow_uses_no_action_that_runs_on_node_20():
    used = dict(re.findall(r"actions/([\w-]+)@v(\d+)", (dev.ROOT / ".github/workflows/pages.yml").read_text()))
    oldest = {"checkout": 6, "setup-python": 6, "configure-pages": 6, "upload-pages-artifact": 5, "deploy-pages": 5}
    assert used.keys() == oldest.keys()
    assert all(int(used[name]) >= version for name, version in oldest.items())
