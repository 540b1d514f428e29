"""The parts of UnityEngine that DOTS code meets: GameObjects for authoring, vectors, input, time and the Console.

`Vector3`, `Quaternion`, `Color` and `Matrix4x4` have the engine's `float3`, `float4` and `float4x4` as their values.
"""
