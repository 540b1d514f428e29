"""Changing entities: Unity's `EntityManager`, and the command buffers that make its changes later.

Start with `entity_manager.py`. It checks each request, and `changes.py` and `cloning.py` turn it into moves of the
storage layer. `command_buffer.py` records into a `command_stream.py`, and `playback.py` plays it. `snapshot.py` copies
entities from one world to another, for baking and scenes.
"""
