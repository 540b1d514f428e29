"""Unity.Transforms: where entities are, and how they hang from one another.

Start with `_components.py`. `_systems.py` has the two systems that keep `Child` and `LocalToWorld` up to date.
"""

from minidots.transforms._components import Child, LocalToWorld, LocalTransform, Parent, PostTransformMatrix
from minidots.transforms._systems import LocalToWorldSystem, ParentSystem, TransformSystemGroup

__all__ = [
    "Child",
    "LocalToWorld",
    "LocalToWorldSystem",
    "LocalTransform",
    "Parent",
    "ParentSystem",
    "PostTransformMatrix",
    "TransformSystemGroup",
]
