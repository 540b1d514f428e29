"""All that crosses the link: three RPCs, one input and four kinds of ghost."""

from typing import Any

from minidots import component, fixed_string
from minidots.mathematics import float3
from minidots.netcode import (
    GhostField,
    GhostMode,
    GhostOwner,
    GhostPrefab,
    GhostVariant,
    InputEvent,
    NetworkProtocol,
    Smoothing,
    ghost_fields,
    input_component,
    rpc,
)
from minidots.physics import (
    Material,
    PhysicsCollider,
    PhysicsDamping,
    PhysicsMass,
    PhysicsVelocity,
    StatefulTriggerEvent,
)
from minidots.transforms import LocalTransform

from .._portals import TRIGGER, Available, Collectible, Paint, Score, Traveller

TICK_RATE = 60
YOU, BOT = range(2)  # Seats. A network ID cannot name a player, because IDs are given out again.
NAMES = ("You", "Bot")
COIN, GEM, STAR, BOLT = range(4)
POINTS = (10, 30, 100, 0)
LOBBY, COUNTDOWN, PLAYING, RESULTS = range(4)
PLAYER_RADIUS, PLAYER_HEIGHT, CRATE_SIDE = 0.42, 1.6, 1.4

LONGEST_NAME = 12

_EXACT = GhostField()
Name: Any = fixed_string(32)


def to_name(text: str) -> Any:
    """As much of the text as is printable and fits."""
    words = "".join(letter for letter in " ".join(text.split()) if letter.isprintable())[:LONGEST_NAME]
    return Name(words.encode()[: Name.CAPACITY].decode(errors="ignore").strip())


@rpc
class Join:
    seat: int  # A wish. The server gives the first free seat if this one is taken.
    name: Name


@rpc
class Rename:
    name: Name


@rpc
class Ready:
    pass


@input_component
class Steering:
    """`sampled_ms` is the client's clock. It comes back in `Runner`, which is how input delay is measured."""

    x: float = 0.0
    z: float = 0.0
    dash: InputEvent = InputEvent()
    sampled_ms: int = 0


@ghost_fields(seat=_EXACT, ready=_EXACT)
@component
class Player:
    seat: int = YOU
    ready: bool = False


@ghost_fields(text=_EXACT)
@component
class Nickname:
    text: Name


@ghost_fields(dashing=_EXACT, waiting=_EXACT, obeyed_ms=_EXACT)
@component
class Runner:
    """The timers count ticks. They are ghost fields because nothing else is rolled back."""

    dashing: int = 0
    waiting: int = 0
    obeyed_ms: int = 0


@ghost_fields(coins=_EXACT, gems=_EXACT, stars=_EXACT, bolts=_EXACT)
@component
class Inventory:
    coins: int = 0
    gems: int = 0
    stars: int = 0
    bolts: int = 2


@ghost_fields(kind=_EXACT, colour=_EXACT)
@component
class Loot:
    kind: int = COIN
    colour: int = 0


@component
class Crate:
    pass


@ghost_fields(phase=_EXACT, ends_at=_EXACT)
@component
class Match:
    phase: int = LOBBY
    ends_at: int = 0  # A tick, so that the clock runs on clients with nothing more sent.


_CAPSULE = PhysicsCollider.capsule(PLAYER_RADIUS, PLAYER_HEIGHT, material=Material(friction=0))
_BOX = PhysicsCollider.box(float3(CRATE_SIDE, 1, CRATE_SIDE), material=Material(friction=0.3))
_SOLID = PhysicsMass.create_dynamic(_BOX, 40)
_UPRIGHT = PhysicsMass(_SOLID.inverse_mass, float3(0, _SOLID.inverse_inertia.y, 0))  # It may turn, but not tip.

PLAYER = GhostPrefab(
    "Player",
    *(LocalTransform, _CAPSULE, PhysicsVelocity, PhysicsMass.create_dynamic(_CAPSULE, 70, lock_rotation=True)),
    *(Player, Steering, Runner, GhostOwner, StatefulTriggerEvent, Paint, Traveller, Score, Inventory, Nickname),
    mode=GhostMode.OWNER_PREDICTED,
    importance=10,
)
# Whatever a predicted player touches has to be predicted too, or it would be met a round trip out of date.
CRATE = GhostPrefab(
    "Crate",
    *(Crate, LocalTransform, _BOX, PhysicsVelocity, _UPRIGHT, PhysicsDamping(2, 4)),
    mode=GhostMode.PREDICTED,
    importance=5,
    static=True,
)
PICK_UP = GhostPrefab(
    "Pick-up",
    *(Loot, Collectible, Available, LocalTransform, PhysicsCollider.sphere(0.35, material=TRIGGER)),
    mode=GhostMode.PREDICTED,
    static=True,
)
MATCH = GhostPrefab("Match", Match, static=True)

_SMOOTH = GhostField(1000, Smoothing.INTERPOLATE_AND_EXTRAPOLATE, max_smoothing_distance=3)  # A teleport snaps.
PROTOCOL = NetworkProtocol(
    ghosts=[PLAYER, CRATE, PICK_UP, MATCH],
    rpcs=[Join, Rename, Ready],
    variants=[
        GhostVariant(LocalTransform, {"position": _SMOOTH, "rotation": GhostField(10_000, Smoothing.INTERPOLATE)}),
        GhostVariant(PhysicsVelocity, {"linear": GhostField(1000), "angular": GhostField(1000)}),
        GhostVariant(Paint, {"own": _EXACT, "worn": _EXACT}),
        GhostVariant(Traveller, {"arrived_at": _EXACT, "trips": _EXACT}),
        GhostVariant(Score, {"points": _EXACT, "items": _EXACT}),
        GhostVariant(Collectible, {"points": _EXACT}),
        GhostVariant(Available, enabled_bit=True),
    ],
)
