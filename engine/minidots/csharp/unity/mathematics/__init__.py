"""Unity.Mathematics. The values are the engine's own vectors, quaternions and matrices.

`scalars.py` has what each operation does to one number. `vectors.py` and `functions.py` apply those to each component.
"""
