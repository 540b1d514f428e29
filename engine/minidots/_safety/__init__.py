"""Job handles, the guards that find races between jobs, and the trace that records what ran when.

This is Unity's safety system, apart from what it protects. Start with `handle.py`, the graph of scheduled jobs. Then
read `guard.py`: each container and each component type has one guard, which lists the jobs that use it.
"""
