"""Game rooms, for any lab that extends `labkit.rooms.RoomLab`.

Read in the order of a player's arrival: `lobby.py` admits a WebSocket, `player.py` holds it to the limits, `room.py`
passes its packets to the room's process, and `ticking.py` is that process.
"""
