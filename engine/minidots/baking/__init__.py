"""Baking: turning GameObjects and their authoring components into entities, in a world of its own.

Start with `_baker.py`, where a baker records what it reads and adds. `_world.py` runs the bakers whose inputs have
changed, and applies the difference to the entities. `_authoring.py` has the GameObjects.
"""

from minidots.baking._authoring import Authoring, GameObject, SceneSection, SceneSectionComponent, SubScene
from minidots.baking._baker import Baker
from minidots.baking._flags import TransformUsageFlags
from minidots.baking._spawner import Spawner, SpawnerAuthoring, SpawnerBaker, SpawnerSystem
from minidots.baking._world import BakerRun, BakingWorld

__all__ = [
    "Authoring",
    "Baker",
    "BakerRun",
    "BakingWorld",
    "GameObject",
    "SceneSection",
    "SceneSectionComponent",
    "Spawner",
    "SpawnerAuthoring",
    "SpawnerBaker",
    "SpawnerSystem",
    "SubScene",
    "TransformUsageFlags",
]
