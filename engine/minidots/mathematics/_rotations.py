"""Quaternions and matrices, with Unity's conventions: left-handed, y up, z forward, angles in radians."""

from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, overload

from minidots._types.structs import struct

from ._functions import acos, cos, cross, dot, length_sq, normalize, sin, sqrt
from ._vectors import float3, float4


@struct
class quaternion:
    """`quaternion(x, y, z, w)` or `quaternion(float4)`. As in C#, the default is all zeros, not `identity`."""

    value: float4

    identity: ClassVar["quaternion"]

    if TYPE_CHECKING:

        def __init__(self, *parts: Any, value: float4 = ...) -> None: ...

    else:

        def __new__(cls, *parts: Any, value: float4 | None = None) -> "quaternion":
            return cls._layout.build(cls, float4(*parts) if value is None else value)

    def __mul__(self, other: object) -> NoReturn:
        raise TypeError("As in Unity.Mathematics, a quaternion has no * operator. Use mul(a, b).")

    @staticmethod
    def axis_angle(axis: float3, angle: float) -> "quaternion":
        """`axis` must have length 1."""
        return quaternion(axis * sin(0.5 * angle), cos(0.5 * angle))

    @staticmethod
    def rotate_x(angle: float) -> "quaternion":
        return quaternion(sin(0.5 * angle), 0.0, 0.0, cos(0.5 * angle))

    @staticmethod
    def rotate_y(angle: float) -> "quaternion":
        return quaternion(0.0, sin(0.5 * angle), 0.0, cos(0.5 * angle))

    @staticmethod
    def rotate_z(angle: float) -> "quaternion":
        return quaternion(0.0, 0.0, sin(0.5 * angle), cos(0.5 * angle))

    @staticmethod
    def euler(*angles: float3 | float) -> "quaternion":
        """From three angles or a `float3`: about z first, then x, then y, which is Unity's default order."""
        x, y, z = float3(*angles)
        return _compose(quaternion.rotate_y(y), _compose(quaternion.rotate_x(x), quaternion.rotate_z(z)))

    @staticmethod
    def from_axes(right: float3, up: float3, forward: float3) -> "quaternion":
        """The rotation that takes x, y and z to these perpendicular unit vectors."""
        # Each case divides by the largest component, so that none loses precision.
        if right.x + up.y + forward.z > 0:
            parts = float4(up.z - forward.y, forward.x - right.z, right.y - up.x, 1 + right.x + up.y + forward.z)
        elif right.x >= up.y and right.x >= forward.z:
            parts = float4(1 + right.x - up.y - forward.z, up.x + right.y, forward.x + right.z, up.z - forward.y)
        elif up.y >= forward.z:
            parts = float4(up.x + right.y, 1 - right.x + up.y - forward.z, forward.y + up.z, forward.x - right.z)
        else:
            parts = float4(forward.x + right.z, forward.y + up.z, 1 - right.x - up.y + forward.z, right.y - up.x)
        return quaternion(normalize(parts))

    @staticmethod
    def look_rotation(forward: float3, up: float3) -> "quaternion":
        """Both must have length 1, and must not be parallel."""
        right = normalize(cross(up, forward))
        return quaternion.from_axes(right, cross(forward, right), forward)

    @staticmethod
    def look_rotation_safe(forward: float3, up: float3) -> "quaternion":
        """Takes vectors of any length, and gives the identity if they do not fix a rotation."""
        if 1e-35 < length_sq(forward) < 1e35 and 1e-35 < length_sq(up) < 1e35:
            forward, up = normalize(forward), normalize(up)
            if length_sq(cross(up, forward)) > 1e-35:
                return quaternion.look_rotation(forward, up)
        return quaternion.identity


@struct
class float3x3:
    """Three columns: where a rotation or a scaling takes the x, y and z axes."""

    c0: float3 = float3.zero
    c1: float3 = float3.zero
    c2: float3 = float3.zero

    _vector = True


@struct
class float4x4:
    """Four columns. The last holds the translation."""

    c0: float4 = float4.zero
    c1: float4 = float4.zero
    c2: float4 = float4.zero
    c3: float4 = float4.zero

    _vector = True
    identity: ClassVar["float4x4"]

    @staticmethod
    def trs(translation: float3, rotation: quaternion, scale: float3 | float) -> "float4x4":
        """Scales, then rotates, then translates."""
        x, y, z, w = rotation.value
        sx, sy, sz = float3(scale)
        return float4x4(
            float4((1 - 2 * (y * y + z * z)) * sx, 2 * (x * y + w * z) * sx, 2 * (x * z - w * y) * sx, 0.0),
            float4(2 * (x * y - w * z) * sy, (1 - 2 * (x * x + z * z)) * sy, 2 * (y * z + w * x) * sy, 0.0),
            float4(2 * (x * z + w * y) * sz, 2 * (y * z - w * x) * sz, (1 - 2 * (x * x + y * y)) * sz, 0.0),
            float4(translation, 1.0),
        )

    @staticmethod
    def translate(offset: float3) -> "float4x4":
        return float4x4.trs(offset, quaternion.identity, 1.0)

    @staticmethod
    def scale(*factors: float3 | float) -> "float4x4":
        return float4x4.trs(float3.zero, quaternion.identity, float3(*factors))


quaternion.identity = quaternion(0, 0, 0, 1)
float4x4.identity = float4x4(float4(1, 0, 0, 0), float4(0, 1, 0, 0), float4(0, 0, 1, 0), float4(0, 0, 0, 1))


def _compose(a: quaternion, b: quaternion) -> quaternion:
    ax, ay, az, aw = a.value
    bx, by, bz, bw = b.value
    # The brackets make the sums round as Unity's do.
    return quaternion(
        aw * bx + (ax * bw + ay * bz) - az * by,
        aw * by + (ay * bw + az * bx) - ax * bz,
        aw * bz + (az * bw + ax * by) - ay * bx,
        aw * bw - (ax * bx + ay * by) - az * bz,
    )


def _apply(m: float4x4, v: float4) -> float4:
    x, y, z, w = v
    return float4(*[a * x + b * y + c * z + d * w for a, b, c, d in zip(m.c0, m.c1, m.c2, m.c3, strict=True)])


@overload
def mul(a: quaternion, b: quaternion) -> quaternion: ...
@overload
def mul(a: quaternion, b: float3) -> float3: ...
@overload
def mul(a: float4x4, b: float4x4) -> float4x4: ...
@overload
def mul(a: float4x4, b: float4) -> float4: ...
def mul(a: Any, b: Any) -> Any:
    """Applies `b`, then `a`; or applies `a` to a vector."""
    if isinstance(a, quaternion):
        return _compose(a, b) if isinstance(b, quaternion) else rotate(a, b)
    if isinstance(b, float4x4):
        return float4x4(_apply(a, b.c0), _apply(a, b.c1), _apply(a, b.c2), _apply(a, b.c3))
    return _apply(a, b)


def rotate(by: quaternion | float4x4, direction: float3) -> float3:
    """Turns a direction. A matrix's translation is ignored."""
    if isinstance(by, float4x4):
        return by.c0.xyz * direction.x + by.c1.xyz * direction.y + by.c2.xyz * direction.z
    axis = by.value.xyz
    twist = cross(axis, direction) * 2.0
    return direction + twist * by.value.w + cross(axis, twist)


def transform(by: float4x4, point: float3) -> float3:
    return rotate(by, point) + by.c3.xyz


def forward(rotation: quaternion) -> float3:
    return rotate(rotation, float3.forward)


def conjugate(rotation: quaternion) -> quaternion:
    x, y, z, w = rotation.value
    return quaternion(-x, -y, -z, w)


def transpose(m: float4x4) -> float4x4:
    return float4x4(*[float4(*row) for row in zip(m.c0, m.c1, m.c2, m.c3, strict=True)])


@overload
def inverse(x: quaternion) -> quaternion: ...
@overload
def inverse(x: float4x4) -> float4x4: ...
def inverse(x: Any) -> Any:
    if isinstance(x, quaternion):
        return quaternion(conjugate(x).value * (1.0 / dot(x, x)))
    # The adjugate over the determinant, with the 2×2 minors gathered into four vectors.
    a, b, c, d = x.c0.xyz, x.c1.xyz, x.c2.xyz, x.c3.xyz
    s, t = cross(a, b), cross(c, d)
    u, v = a * x.c1.w - b * x.c0.w, c * x.c3.w - d * x.c2.w
    scale = 1.0 / (dot(s, v) + dot(t, u))
    rows = float4x4(
        float4(cross(b, v) + t * x.c1.w, -dot(b, t)) * scale,
        float4(cross(v, a) - t * x.c0.w, dot(a, t)) * scale,
        float4(cross(d, u) + s * x.c3.w, -dot(d, s)) * scale,
        float4(cross(u, c) - s * x.c2.w, dot(c, s)) * scale,
    )
    return transpose(rows)


def nlerp(start: quaternion, end: quaternion, t: float) -> quaternion:
    """Blends the short way round. Cheaper than `slerp`, but its speed is not constant."""
    target = -end.value if dot(start, end) < 0 else end.value
    return quaternion(normalize(start.value + (target - start.value) * t))


def slerp(start: quaternion, end: quaternion, t: float) -> quaternion:
    """Turns the short way round, at a constant speed."""
    cosine = dot(start, end)
    if abs(cosine) >= 0.9995:
        return nlerp(start, end, t)
    target = -end.value if cosine < 0 else end.value
    angle = acos(abs(cosine))
    sine = sqrt(1.0 - cosine * cosine)
    return quaternion(start.value * (sin(angle * (1.0 - t)) / sine) + target * (sin(angle * t) / sine))
