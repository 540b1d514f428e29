"""The errors that Unity's source generators, analysers and Burst add to those of C#.

Each module named in `MODULES` has `check(compilation)`. It is called once the program's bodies are bound, and reports
through `compilation.report`.
"""

MODULES: tuple[str, ...] = ("generators", "layouts", "jobs", "burst")
