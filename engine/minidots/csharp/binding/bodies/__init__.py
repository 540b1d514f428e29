"""Binds expressions and statements: turns their syntax into the typed tree, and reports what is wrong with them.

`Binder` is one class, built up in layers that each inherit the one before. In order, they are `context`, `converting`,
`variables`, `names`, `calls`, `operators`, `assignments`, `creation`, `patterns`, `lambdas`, `expressions`,
`loops`, `statements` and `members`. `expressions.py` and `statements.py` are the places to start reading.
"""

from .members import Binder

__all__ = ["Binder"]
