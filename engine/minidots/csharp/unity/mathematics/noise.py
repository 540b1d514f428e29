"""Perlin and simplex noise. The method and its constants are those of Ashima Arts' webgl-noise, which Unity uses.

Each corner of the cell around a point gets a slope from a hash of its position, and the slopes are blended.
"""

from typing import Any

from minidots.mathematics import dot, float2, float3, floor, frac, lerp

from ...declarations import Namespace
from .._declaring import rounded

api = Namespace("Unity.Mathematics")
noise = api.type("static class noise", "Smooth randomness: near points get near values, from about -1 to 1.")


def _wrapped(x: Any) -> Any:
    return x - floor(x * (1.0 / 289.0)) * 289.0


def _shuffled(x: Any) -> Any:
    return _wrapped((34.0 * x + 1.0) * x)


def _hash3(corner: Any) -> Any:
    return _shuffled(_shuffled(_shuffled(corner[0]) + corner[1]) + corner[2])


def _height(slope: Any, offset: Any) -> Any:
    """The slope is first brought to a length of about 1, without a square root."""
    return dot(slope, offset) * (1.7928429 - 0.85373473 * dot(slope, slope))


def _on_diamond(hashed: Any) -> Any:
    x = frac(hashed * (1.0 / 41.0)) * 2.0 - 1.0
    return float2(x - floor(x + 0.5), abs(x) - 0.5)


def _on_octahedron(x: Any, y: Any, size: float) -> Any:
    z = size - abs(x) - abs(y)
    fold = size if z <= 0.0 else 0.0
    return float3(x - (fold if x >= 0.0 else -fold), y - (fold if y >= 0.0 else -fold), z)


def _eased(t: Any) -> Any:
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0)


def _falloff(offset: Any, reach: float) -> Any:
    near = max(reach - dot(offset, offset), 0.0)
    return near * near * near * near


def _square_corner(point: Any, x: float, y: float) -> Any:
    corner = _wrapped(floor(point) + float2(x, y))
    return _height(_on_diamond(_shuffled(_shuffled(corner.x) + corner.y)), frac(point) - float2(x, y))


def _cube_corner(point: Any, step: Any) -> Any:
    seventh = _hash3(_wrapped(floor(point) + step)) * (1.0 / 7.0)
    return _height(_on_octahedron(frac(seventh), frac(floor(seventh) * (1.0 / 7.0)) - 0.5, 0.5), frac(point) - step)


@noise.member("static float cnoise(float2 P)")
@rounded
def _perlin2(point: Any) -> Any:
    """Classic Perlin noise, which is 0 at whole numbers."""
    t, total = _eased(frac(point)), 0.0
    for x in range(2):
        edge = lerp(_square_corner(point, float(x), 0.0), _square_corner(point, float(x), 1.0), t.y)
        total += edge * (t.x if x == 1 else 1.0 - t.x)
    return 2.3 * total


@noise.member("static float cnoise(float3 P)")
@rounded
def _perlin3(point: Any) -> Any:
    """Classic Perlin noise, which is 0 at whole numbers."""
    t, total = _eased(frac(point)), 0.0
    for corner in range(8):
        step = float3(float(corner & 1), float(corner >> 1 & 1), float(corner >> 2))
        share = step * t + (1.0 - step) * (1.0 - t)
        total += _cube_corner(point, step) * share.x * share.y * share.z
    return 2.2 * total


@noise.member("static float snoise(float2 v)")
@rounded
def _simplex2(point: Any) -> Any:
    """Simplex noise, which has no grid to be seen in it."""
    cell, total = floor(point + dot(point, float2(0.36602542, 0.36602542))), 0.0
    inside = point - cell + dot(cell, float2(0.21132487, 0.21132487))
    rank = float2(0.0, 1.0) if inside.x > inside.y else float2(1.0, 0.0)
    for steps in range(3):  # From one corner of the triangle to the next, along the axis with the most to go.
        step = float2(1.0 if rank.x < steps else 0.0, 1.0 if rank.y < steps else 0.0)
        corner, offset = _wrapped(cell) + step, inside - step + 0.21132487 * steps
        total += _falloff(offset, 0.5) * _height(_on_diamond(_shuffled(_shuffled(corner.y) + corner.x)), offset)
    return 130.0 * total


@noise.member("static float snoise(float3 v)")
@rounded
def _simplex3(point: Any) -> Any:
    """Simplex noise, which has no grid to be seen in it."""
    cell, total = floor(point + dot(point, float3(1.0 / 3.0))), 0.0
    inside = point - cell + dot(cell, float3(1.0 / 6.0))
    leads = float3(*[1.0 if inside[axis] >= inside[(axis + 1) % 3] else 0.0 for axis in (0, 1, 2)])
    rank = 1.0 - leads + float3(leads.z, leads.x, leads.y)
    for steps in range(4):
        step = float3(*[1.0 if rank[axis] < steps else 0.0 for axis in (0, 1, 2)])
        corner, offset = _wrapped(cell) + step, inside - step + steps / 6.0
        hashed = _hash3((corner.z, corner.y, corner.x))
        row, column = floor(hashed % 49.0 / 7.0), hashed % 7.0
        slope = _on_octahedron(row * (2.0 / 7.0) + (0.5 / 7.0 - 1.0), column * (2.0 / 7.0) + (0.5 / 7.0 - 1.0), 1.0)
        total += _falloff(offset, 0.6) * _height(slope, offset)
    return 42.0 * total
