"""Types that a component may use without declaring them, as laid out on a 64-bit platform.

The everyday types are listed here, and are known even without their `using` lines. The rest of the packages' public
types are in `package_types.csv`, which `tests/labs/survey_csharp.py` works out from the packages' source. The versions
are Entities 1.4.2, Collections 2.6.6, Mathematics 1.3.3, Physics 1.4.6, Netcode 1.13.0, Transport 2.7.2,
Entities Graphics 1.4.21 and Character Controller 1.3.12.
"""

import csv
import re
from pathlib import Path

POINTER = 8

PRIMITIVES = {
    **dict.fromkeys(("bool", "byte", "sbyte"), 1),
    **dict.fromkeys(("char", "short", "ushort"), 2),
    **dict.fromkeys(("int", "uint", "float"), 4),
    **dict.fromkeys(("long", "ulong", "double", "nint", "nuint"), 8),
}

_MATHEMATICS = {
    f"{element}{rows}{f'x{columns}' if columns > 1 else ''}": (size * rows * columns, size)
    for element, size in (("bool", 1), ("int", 4), ("uint", 4), ("float", 4), ("double", 8))
    for rows in (2, 3, 4)
    for columns in (1, 2, 3, 4)
}
_FIXED_SIZES = (32, 64, 128, 512, 4096)


def _aligned(alignment: int, **sizes: int) -> dict[str, tuple[int, int]]:
    return {name: (size, alignment) for name, size in sizes.items()}


# Namespace, then name, to size and alignment. A bare name means the first that has it.
# None of the generic types here changes size with its argument.
VALUE_TYPES: dict[str, dict[str, tuple[int, int]]] = {
    "Unity.Mathematics": _MATHEMATICS
    | _aligned(2, half=2, half2=4, half3=6, half4=8)
    | _aligned(4, quaternion=16, RigidTransform=28, AffineTransform=48, Random=4)
    | _aligned(4, AABB=24, MinMaxAABB=24),
    "Unity.Collections": {f"FixedString{size}Bytes": (size, 2) for size in _FIXED_SIZES}
    | {f"FixedString{size}": (size, 2) for size in _FIXED_SIZES}  # Their names in Entities 0.x.
    | {f"FixedList{size}Bytes": (size, 8) for size in _FIXED_SIZES}
    | _aligned(4, BitField32=4)
    | _aligned(8, BitField64=8),
    "Unity.Entities": _aligned(4, Entity=8, Hash128=16, UnityObjectRef=4, TypeIndex=4)
    | _aligned(4, BlobArray=8, BlobString=8, BlobPtr=4, SceneSection=20)
    | _aligned(8, BlobAssetReference=8),
    "Unity.Entities.Serialization": _aligned(
        8, EntityPrefabReference=48, EntitySceneReference=48, UntypedWeakReferenceId=48
    ),
    "Unity.Entities.Content": _aligned(8, WeakObjectReference=48, WeakObjectSceneReference=48),
    "Unity.Transforms": _aligned(4, LocalTransform=32, LocalToWorld=64, PostTransformMatrix=64, Parent=8, Child=8),
    "Unity.Physics": _aligned(4, CollisionFilter=12, ColliderKey=4, Aabb=24)
    | _aligned(4, PhysicsVelocity=24, PhysicsMass=48)
    | _aligned(8, PhysicsCollider=8),
    "Unity.NetCode": _aligned(4, NetworkTick=4, InputEvent=4, NetworkId=4, GhostOwner=4),
    "Unity.Burst": _aligned(8, FunctionPointer=8),
    "UnityEngine": _aligned(4, Vector2=8, Vector3=12, Vector4=16, Vector2Int=8, Vector3Int=12)
    | _aligned(4, Quaternion=16, Matrix4x4=64, Color=16, Color32=4, Rect=16, Bounds=24)
    | _aligned(4, LayerMask=4, KeyCode=4)
    | _aligned(8, Hash128=16),
    "System": _aligned(1, Boolean=1, Byte=1, SByte=1)
    | _aligned(2, Char=2, Int16=2, UInt16=2)
    | _aligned(4, Int32=4, UInt32=4, Single=4, Guid=16)
    | _aligned(8, Int64=8, UInt64=8, Double=8, IntPtr=8, UIntPtr=8, TimeSpan=8),
}

# Size and alignment, whether the type is empty, and whether the Editor adds to it.
_Known = tuple[int, int, bool, bool]


def _read_package_types() -> dict[tuple[str, str], _Known]:
    with Path(__file__).with_name("package_types.csv").open(encoding="utf-8", newline="") as file:
        return {
            (row["Namespace"], row["Name"]): (
                int(row["Size"]),
                int(row["Alignment"]),
                row["Note"] == "empty",
                row["Note"] == "varies",
            )
            for row in csv.DictReader(file)
        }


# These are part of the engine, whose source is not in a package.
_ENGINE_TYPES: dict[tuple[str, str], _Known] = {
    ("Unity.Collections", "NativeArray"): (16, 8, False, True),
    ("Unity.Collections", "NativeArray.ReadOnly"): (16, 8, False, True),
    ("Unity.Collections", "NativeSlice"): (16, 8, False, True),
    ("Unity.Collections", "Allocator"): (4, 4, False, False),
    ("Unity.Jobs", "JobHandle"): (16, 8, False, True),
    **{("UnityEngine", name): (size, 4, False, False) for name, size in (("Ray", 24), ("Plane", 16), ("Pose", 28))},
    **{("UnityEngine", name): (size, 4, False, False) for name, size in (("RectInt", 16), ("BoundsInt", 24))},
}
_ALL = _ENGINE_TYPES | _read_package_types()
PACKAGE_TYPES = {(*namespace.split("."), *name.split(".")): known for (namespace, name), known in _ALL.items()}
PACKAGE_TYPES_BY_NAME = {tuple(name.split(".")): known for (_, name), known in reversed(_ALL.items())}

MANAGED = {
    *("string", "String", "object", "Object", "dynamic", "Type", "Delegate", "Action", "Func"),
    *("List", "Dictionary", "HashSet", "Queue", "Stack", "StringBuilder", "UnityEvent"),
    *("GameObject", "Transform", "MonoBehaviour", "ScriptableObject", "Camera", "Light", "Mesh"),
    *("Texture", "Texture2D", "Sprite", "Renderer", "MeshRenderer", "SpriteRenderer", "Material"),
    *("Animator", "AnimationCurve", "AudioClip", "AudioSource", "ParticleSystem", "Rigidbody"),
}

# Unity's interfaces, by the kind of component that they make.
COMPONENT_INTERFACES = {
    "shared": {"ISharedComponentData", "ICleanupSharedComponentData", "ISystemStateSharedComponentData"},
    "buffer": {"IBufferElementData", "ICleanupBufferElementData", "ISystemStateBufferElementData", "ICommandData"},
    "component": {
        *("IComponentData", "ICleanupComponentData", "ISystemStateComponentData", "IInputComponentData"),
        *("IRpcCommand", "IApprovalRpcCommand"),
    },
}
# The interfaces of systems, jobs and aspects. These structs are not data, so their size is of no interest.
CODE_INTERFACE = re.compile(r"ISystem(Base|StartStop|BaseStartStop)?|IAspect|IJob\w*|I\w+Job(Base)?")
