"""Unity.Jobs, Unity.Burst, and the job types of Entities.

Start at `launching.py`, which turns a C# job struct into one of the engine's jobs. `job_types.py` and `entity_jobs.py`
declare the interfaces and their `Schedule` methods, `chunks.py` what an `IJobChunk` works with, and `burst.py` the
attributes that steer the compiler. `in_loops.py` lets a compiled `foreach` reach other entities, and
`inspection.py` shows what the compiler makes of a job.
"""
