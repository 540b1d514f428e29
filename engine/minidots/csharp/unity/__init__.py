"""Unity's API for C# programs: each type and member, with its signature, one sentence, and what it does on the engine.

`declarations.py` describes the form. `play.py` runs a program as Unity would, and `running.py` holds its statics.
"""

# The modules that declare each namespace's types. They are imported when a program first looks inside the namespace.
NAMESPACES: dict[str, tuple[str, ...]] = {}
