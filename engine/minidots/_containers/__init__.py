"""Native containers: memory that jobs can share, with an allocator that says how long it lasts."""
