"""The ways to reach components without moving them: queries, lookups, references, dynamic buffers and chunks.

Start with `query.py`. `context.py` has the methods that a world and a system's state share, and `scope.py` has what
the engine remembers about each of them, such as the jobs that its next job has to wait for.
"""
