"""Systems, the groups that order them, and the standard groups of a frame.

`system.py` has the classes that a game's code sees. Start with `runner.py`, which updates one system and works out
which jobs its jobs wait for. `group.py` sorts a group's members, and `standard.py` declares Unity's own groups.
"""
