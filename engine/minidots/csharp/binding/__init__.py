"""Gives the syntax tree its meaning, and finds every error that is not one of syntax.

Start at `compilation.py`, which runs the steps in order. `symbols.py` and `tree.py` are the result: the program's types
and members, and a typed tree for each body. `scopes.py` and `headers.py` resolve what is declared, `bodies/` binds what
runs, `flow.py` checks definite assignment, and `rules/` adds the errors of Unity's generators and of Burst.
"""
