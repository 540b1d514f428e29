"""Where each entity is: archetypes, their chunks, the entity table, and the moves between chunks.

Start with `archetype.py`, which lays out a chunk, and `store.py`, which holds all of a world's entities. `single.py`
moves one entity, and `batch.py` moves many. `matching.py` finds the chunks that a query asks for, as a `Selection`.
"""
