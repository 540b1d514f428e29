"""Writes a baked scene to a disk: one header, and one file for each section."""

import zlib

import numpy as np

from minidots._containers.blob import blob_fields
from minidots._entities.snapshot import capture
from minidots._errors import EngineError
from minidots._types.entity import Entity, EntityArray
from minidots._world import World
from minidots.baking import BakingWorld, SceneSection
from minidots.scenes._components import SectionMetadata
from minidots.scenes._disk import Disk
from minidots.scenes._format import encode, header_name, section_name
from minidots.transforms import LocalToWorld


def get_scene_section_entity(world: World, section_index: int) -> Entity:
    """For a baking system. Components added to this entity go into the header, and onto the section's meta entity."""
    for entity, metadata in world.query(Entity, SectionMetadata):
        if metadata.section_index == section_index:
            return entity  # type: ignore[no-any-return]
    return world.create(SectionMetadata(section_index))


def _guid(name: str) -> str:
    return "".join(f"{zlib.crc32(f'{name}{salt}{name[::-1]}'.encode()):08x}" for salt in "dots")


def write_scene(baking: BakingWorld, disk: Disk) -> str:
    """Bakes the scene, writes it, and returns its GUID, which follows from the scene's name."""
    baking.bake()
    world, guid = baking.world, _guid(baking.scene.name)
    sections: dict[int, list[Entity]] = {0: []}
    metadata = []
    for entity in baking.entities:
        if world.has(entity, SectionMetadata):
            metadata.append(entity)
        else:
            index = world.get(entity, SceneSection).section if world.has(entity, SceneSection) else 0
            sections.setdefault(index, []).append(entity)
    for entity in metadata:
        sections.setdefault(world.get(entity, SectionMetadata).section_index, [])

    files, facts = {}, []
    for index, entities in sorted(sections.items()):
        files[section_name(guid, index)] = data = encode(capture(world, EntityArray(entities)))
        placed = [entity for entity in entities if world.has(entity, LocalToWorld)]
        points = world.read(placed, LocalToWorld).value[:, 3, :3] if placed else np.zeros((1, 3))
        facts.append([index, len(data), len(entities), points.min(axis=0).tolist(), points.max(axis=0).tolist()])
    groups = capture(world, EntityArray(metadata))
    for component in (component for group in groups for component in group.types):
        if component.kind not in ("data", "tag") or component.entity_offsets or blob_fields(component.layout):
            raise EngineError(f"{component.name} cannot be section metadata, which holds only plain values.")
    files[header_name(guid)] = encode(groups, facts)
    disk.files.update(files)
    return guid
