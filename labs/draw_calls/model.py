"""A model of how Entities Graphics 1.4 turns a world's chunks into draw commands, for one camera and one pass.

The chunks are real. The rules follow the package's source: chunks with the same material property components share a
batch; a chunk's bounds are tested before its entities'; and a draw command holds one batch, mesh and material.
"""

import math
import random
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from minidots import World, component
from minidots.mathematics import float3, float4
from minidots.transforms import LocalToWorld, LocalTransform

HALF_FIELD = 50.0  # Metres from the camera, which stands in the middle, to the edge of the field.
HALF_ZOMBIE = 0.5
FAR_PLANE = 38.0
MOST_INSTANCES = 4096  # In one draw command: the package's kMaxInstancesPerDrawCommand.

Verdict = Literal["out", "partial", "in"]


@component
class MaterialMeshInfo:
    material: int
    mesh: int
    sub_mesh: int


@component
class RenderBounds:
    centre: float3
    extents: float3


@component
class WorldRenderBounds:
    centre: float3
    extents: float3


@component
class URPMaterialPropertyBaseColor:
    value: float4


def make_horde(count: int, meshes: int, materials: int, colour: str, *, by_district: bool) -> World:
    """`colour` says how zombies get colours of their own: "none", "override", "half" or "material"."""
    # `numpy.random` would cost the page another download.
    dice = np.frombuffer(random.Random(15).randbytes(20 * count), dtype="<u4").reshape(5, count) / 2**32
    x, z = (dice[:2] * 2 - 1) * (HALF_FIELD - HALF_ZOMBIE)
    if by_district:  # Strip by strip, and back along the next one, so that a chunk's zombies stand together.
        strip = (dice[1] * max(round(math.sqrt(count) / 10), 1)).astype(int)
        order = np.lexsort((np.where(strip % 2, -x, x), strip))
        x, z = x[order], z[order]
    places = np.stack([x, 0 * x, z], axis=1)
    mesh = (dice[2] * meshes).astype(int)
    material = np.arange(count) if colour == "material" else (dice[3] * materials).astype(int)
    is_tinted = dice[4] < {"override": 1, "half": 0.5}.get(colour, 0)

    world = World()
    for chosen, extra in ((~is_tinted, []), (is_tinted, [URPMaterialPropertyBaseColor])):
        if chosen.any():
            kinds = [LocalTransform, LocalToWorld, RenderBounds, WorldRenderBounds, MaterialMeshInfo, *extra]
            zombies = world.create(*kinds, count=int(chosen.sum()))
            world.write(zombies, LocalTransform, position=places[chosen])
            world.write(zombies, WorldRenderBounds, centre=places[chosen], extents=HALF_ZOMBIE)
            world.write(zombies, MaterialMeshInfo, material=material[chosen], mesh=mesh[chosen])
    return world


def frustum(heading: float, field_of_view: float) -> NDArray[Any]:
    """The three corners of what the camera sees, from above. The angles are in degrees, and heading 0 is along z."""
    ahead = np.array([math.sin(math.radians(heading)), math.cos(math.radians(heading))])
    aside = np.array([ahead[1], -ahead[0]]) * math.tan(math.radians(field_of_view / 2))
    return np.array([(0, 0), (ahead + aside) * FAR_PLANE, (ahead - aside) * FAR_PLANE])


def _test(centres: NDArray[Any], extents: NDArray[Any], corners: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each box: whether it is wholly outside one of the planes, and whether it is wholly inside them all."""
    edges = np.roll(corners, -1, axis=0) - corners
    inwards = np.stack([-edges[:, 1], edges[:, 0]], axis=1)
    distance = centres @ inwards.T - (corners * inwards).sum(axis=1)
    reach = extents @ np.abs(inwards).T
    return (distance < -reach).any(axis=1), (distance >= reach).all(axis=1)


@dataclass(frozen=True)
class Frame:
    """What one camera's culling came to."""

    places: NDArray[Any]  # Each zombie's x and z.
    bins: NDArray[Any]  # For each zombie, the number of its combination of batch, mesh and material, or -1 if culled.
    chunks: list[tuple[Verdict, tuple[float, float, float, float]]]  # With the bounds' x, z, width and depth.
    commands: list[tuple[int, int, int]]  # The batch, the combination and the number of instances.
    batches: int
    entity_tests: int


class Renderer:
    """Reads the world once, since nothing in it moves, and culls it for any camera."""

    def __init__(self, world: World) -> None:
        query = world.query(with_all=[WorldRenderBounds, MaterialMeshInfo])
        bounds, looks = world.read(query, WorldRenderBounds), world.read(query, MaterialMeshInfo)
        self._centres, self._extents = bounds.centre[:, ::2], bounds.extents[:, ::2]
        self._counts = np.array([chunk.count for chunk in query.chunks])
        starts = np.cumsum(self._counts) - self._counts
        self._low = np.minimum.reduceat(self._centres - self._extents, starts)
        self._high = np.maximum.reduceat(self._centres + self._extents, starts)
        overrides = [URPMaterialPropertyBaseColor in chunk.archetype.types for chunk in query.chunks]
        kinds, batch = np.unique(overrides, return_inverse=True)
        self._batches = len(kinds)
        settings = np.stack([batch.repeat(self._counts), looks.mesh, looks.material], axis=1)
        self._settings, bins = np.unique(settings, axis=0, return_inverse=True)
        self._bins = bins.ravel()

    def cull(self, corners: NDArray[Any]) -> Frame:
        is_out, is_in = _test((self._low + self._high) / 2, (self._high - self._low) / 2, corners)
        is_tested = (~is_out & ~is_in).repeat(self._counts)
        is_seen = is_in.repeat(self._counts)
        is_seen[is_tested] = ~_test(self._centres[is_tested], self._extents[is_tested], corners)[0]
        commands = [
            (int(self._settings[number, 0]), number, min(instances - first, MOST_INSTANCES))
            for number, instances in enumerate(np.bincount(self._bins[is_seen]).tolist())
            for first in range(0, instances, MOST_INSTANCES)
        ]
        verdicts = np.where(is_out, "out", np.where(is_in, "in", "partial")).tolist()
        boxes = [(x, z, width, depth) for x, z, width, depth in np.hstack([self._low, self._high - self._low]).tolist()]
        chunks = list(zip(verdicts, boxes, strict=True))
        bins = np.where(is_seen, self._bins, -1)
        return Frame(self._centres, bins, chunks, commands, self._batches, int(is_tested.sum()))
