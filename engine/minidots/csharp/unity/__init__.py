"""Unity's API for C# programs: each type and member, with its signature, one sentence, and what it does on the engine.

`declarations.py` describes the form. `play.py` runs a program as Unity would, and `running.py` holds its statics.
"""

# The modules that declare each namespace's types. They are imported when a program first looks inside the namespace.
NAMESPACES: dict[str, tuple[str, ...]] = {
    "Chunkwise": ("unityengine.game_objects",),
    "NUnit.Framework": ("asserts",),
    "NUnit.Framework.Constraints": ("asserts",),
    "TMPro": ("unityengine.parts",),
    "Unity.Assertions": ("asserts",),
    "Unity.Burst": ("jobs.burst",),
    "Unity.Burst.CompilerServices": ("jobs.burst",),
    "Unity.Burst.Intrinsics": ("jobs.burst",),
    "Unity.Collections": ("collections.allocators", "collections.sequences", "collections.maps", "collections.strings", "jobs.job_types"),
    "Unity.Collections.LowLevel.Unsafe": ("collections.sequences", "collections.maps", "jobs.job_types"),
    "Unity.Core": ("entities.state",),
    "Unity.Entities": (
        "entities.components",
        "entities.queries",
        "entities.manager",
        "entities.systems",
        "entities.state",
        "entities.system_api",
        "entities.lookups",
        "entities.commands",
        "entities.blobs",
        "entities.hashes",
        "entities.bakers",
        "jobs.entity_jobs",
        "jobs.chunks",
        "worlds",
        "scenes",
    ),
    "Unity.Entities.Serialization": ("scenes",),
    "Unity.Jobs": ("jobs.job_types",),
    "Unity.Mathematics": (
        "mathematics.vectors",
        "mathematics.functions",
        "mathematics.rotations",
        "mathematics.random",
    ),
    "Unity.NetCode": ("netcode",),
    "Unity.Rendering": ("transforms", "unityengine.parts"),
    "Unity.Scenes": ("scenes",),
    "Unity.Transforms": ("transforms",),
    "UnityEngine": (
        "unityengine.vectors",
        "unityengine.statics",
        "unityengine.game_objects",
        "unityengine.transform",
        "unityengine.parts",
        "entities.hashes",
    ),
    "UnityEngine.Assertions": ("asserts",),
    "UnityEngine.Scripting": ("unityengine.game_objects",),
    "UnityEngine.UI": ("unityengine.parts",),
}
