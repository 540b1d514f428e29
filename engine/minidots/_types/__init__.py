"""Values and their bytes: C#'s numbers, `@struct`, `@component`, `Entity`, and the `RO` and `RW` annotations.

Nothing here knows of a world. Start with `layout.py`, which gives every type the size and alignment that it has in C#,
then read `components.py`. `capacity.py` works out from those sizes how many entities fit in a chunk.
"""
