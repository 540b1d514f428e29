"""The flow-field lab's own C#, on its first map, with the horde put back on its graves before each batch of steps."""

from typing import Any

import numpy as np

from labs.flow_field.town import SIDE, Town, game, layout

_ZOMBIES = 50_000
_GOAL = (220, 140)
_DT = 1 / 60
_BLOCK = 1_000


def settings() -> dict[str, Any]:
    """All that the JavaScript needs in order to take the same steps from the same state."""
    town = Town(layout("yards"), _ZOMBIES)
    found = {
        "side": SIDE,
        "ground": town.open.ravel().tolist(),
        "graves": town.positions.ravel().tolist(),
        "goal": _GOAL[1] * SIDE + _GOAL[0],
        "speed": game.FollowJob.Speed,
        "agility": game.FollowJob.Agility,
        "dt": _DT,
        "block": _BLOCK,
    }
    town.dispose()
    return found


class Following:
    """A step is a whole update of the world. With `rebuild`, each one builds the whole field again first."""

    def __init__(self, rebuild: bool) -> None:
        self._town, self._rebuild = Town(layout("yards"), _ZOMBIES), rebuild
        self._town.rebuild(_GOAL)
        self._town.step(_DT)
        self._town.run_only("FollowSystem", *["FieldSystem"] * rebuild)

    def prepare(self) -> None:
        self._town.scatter()

    def step(self) -> None:
        if self._rebuild:
            self._town.rebuild(_GOAL)
        self._town.world.update(_DT)

    def result(self) -> list[float]:
        """The mean direction of each row of cells, and the mean position of each thousand zombies."""
        town = self._town
        moved = town.positions.reshape(-1, _BLOCK, 2).mean(axis=1, dtype=float)
        return list(np.concatenate([town.directions.mean(axis=1, dtype=float), moved]).ravel().tolist())
