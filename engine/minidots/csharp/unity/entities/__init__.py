"""Unity.Entities. `World` and `EntityManager` are both the engine's world, and `SystemState` is the engine's state.

Start with `components.py`, which makes a program's structs into component types, and `systems.py`, which does the same
for its systems.
"""
