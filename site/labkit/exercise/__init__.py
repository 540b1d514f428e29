"""Runs a learner's code and an author's check, the same way on CPython and in the browser."""

from labkit.exercise._outcome import Outcome, Remark
from labkit.exercise._runner import check, run
from labkit.exercise._warming import load_csharp

__all__ = ["Outcome", "Remark", "check", "load_csharp", "run"]
