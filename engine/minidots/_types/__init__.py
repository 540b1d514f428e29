"""A layer of the engine. `docs/engine.md` gives the order."""
