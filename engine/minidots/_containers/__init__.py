"""Native containers and blob assets: memory outside any chunk, which jobs can be given.

Start with `container.py`, which has the checks that all containers share, and then read `sequences.py`.
"""
