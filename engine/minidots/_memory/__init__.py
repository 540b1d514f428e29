"""Raw memory: the pool that chunks come from, the heap for what does not fit in a chunk, and the allocators.

This layer hands out bytes and addresses, and does not know which entities are in them. Start with `pool.py`.
"""
