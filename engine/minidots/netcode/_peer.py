"""What netcode's driver and systems need of their world. `_worlds.py` builds the three kinds of world on it."""

from collections.abc import Callable
from typing import ClassVar

from minidots import EngineError, Entity, Prefab, Simulate, World
from minidots._entities.entity_manager import set_unchecked
from minidots.netcode._components import GhostInstance, GhostOwner, GhostOwnerIsLocal, NetworkTime, PredictedGhost
from minidots.netcode._declarations import GhostMode, GhostPrefab
from minidots.netcode._protocol import NetworkProtocol
from minidots.netcode._settings import NetCodeConfig, NetworkStatistics


class TickClock:
    """The engine's side of a world's `NetworkTime`. Game code reads that singleton, and never this."""

    def __init__(self, world: World) -> None:
        self._world, self._entity = world, world.create(NetworkTime)
        self.tick = 0  # On the server, the tick being simulated.
        self.interpolation = 0, 1.0  # The tick that interpolated ghosts show, and how far into it they are.
        self.predicts = True

    def publish(
        self, tick: int, loop: bool = False, first: bool = False, final: bool = False, new: bool = False
    ) -> None:
        """Writes the singleton. The flags are those of `NetworkTime`, in its order."""
        fields = (tick, loop, first, final, new, *self.interpolation)
        set_unchecked(self._world, self._entity, tuple.__new__(NetworkTime, fields))  # type: ignore[type-var]


class Peer(World):
    """A world at one end of the network, before it has a driver or any systems."""

    is_server: ClassVar[bool] = False
    is_client: ClassVar[bool] = False
    is_thin_client: ClassVar[bool] = False

    def __init__(self, protocol: NetworkProtocol, config: NetCodeConfig, name: str, log: Callable[[str], None]) -> None:
        super().__init__(name, log=log)
        self.protocol, self.config = protocol, config
        self.statistics, self.tick_clock = NetworkStatistics(), TickClock(self)
        ghosts = () if self.is_thin_client else protocol.ghosts
        self._prefabs = {prefab: self._create_prefab(index, prefab) for index, prefab in enumerate(ghosts)}

    def _create_prefab(self, index: int, prefab: GhostPrefab) -> Entity:
        extras = list(prefab.server_only if self.is_server else prefab.client_only)
        if self.is_server and prefab.mode is not GhostMode.INTERPOLATED:
            extras.append(PredictedGhost)
        if self.is_client and GhostOwner in prefab.types:
            extras.append(GhostOwnerIsLocal)
        return self.create(Prefab, GhostInstance(0, index), Simulate, *prefab.components, *extras)

    def prefab(self, ghost: GhostPrefab) -> Entity:
        """This world's prefab entity for a kind of ghost. Instantiating it on the server spawns a ghost."""
        if ghost not in self._prefabs:
            remedy = (
                "A thin client has no ghosts." if self.is_thin_client else "List it in NetworkProtocol(ghosts=...)."
            )
            raise EngineError(f"{self.name} has no prefab for {ghost!r}. {remedy}")
        return self._prefabs[ghost]

    def adopt_prefab(self, ghost: GhostPrefab, entity: Entity) -> None:
        """Makes a baked prefab the one that this kind of ghost is copied from, so that ghosts get its children too."""
        old = self.prefab(ghost)
        self.add(entity, *[value for kind, value in self.components(old).items() if not self.has(entity, kind)])
        self.destroy(old)
        self._prefabs[ghost] = entity
