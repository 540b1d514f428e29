"""The arena's own rules that the server and the clients both run. A client replays them many times in a frame."""

from minidots import (
    RO,
    RW,
    ComponentLookup,
    DynamicBuffer,
    Simulate,
    System,
    SystemState,
    burst,
    job,
    update_before,
    update_in_group,
)
from minidots.mathematics import INFINITY, float3, length
from minidots.netcode import PredictedFixedStepSimulationSystemGroup
from minidots.physics import AfterPhysicsSystemGroup, PhysicsSystemGroup, PhysicsVelocity, StatefulTriggerEvent

from .._portals import Available, Collectible, Paint, Score, take
from .level import FAST, PLAIN, SLOW
from .protocol import COIN, GEM, STAR, Inventory, Loot, Runner, Steering

SPEED, DASH_SPEED, ACCELERATION = 5.5, 14.0, 70.0
DASH_TICKS = 16


@burst
@job(with_all=Simulate)
def steer(
    steering: RO[Steering],
    runner: RW[Runner],
    inventory: RW[Inventory],
    paint: RO[Paint],
    velocity: RW[PhysicsVelocity],
    dt: float,
) -> None:
    runner.obeyed_ms = steering.sampled_ms
    runner.dashing = max(0, runner.dashing - 1)
    runner.waiting = max(0, runner.waiting - 1)

    # A client may send anything, so the length of its direction is capped here. Infinity and NaN count as none.
    direction = float3(steering.x, 0.0, steering.z)
    effort = length(direction)
    direction = direction / max(1.0, effort) if effort < INFINITY and runner.waiting == 0 else float3.zero
    if steering.dash.is_set and inventory.bolts > 0 and runner.dashing == 0 and length(direction) > 0.0:
        inventory.bolts -= 1
        runner.dashing = DASH_TICKS

    speed = SPEED * (1.5 if paint.worn == FAST else 0.55 if paint.worn == SLOW else 1.0)
    wanted = direction * (DASH_SPEED if runner.dashing > 0 else speed)
    change = wanted - float3(velocity.linear.x, 0.0, velocity.linear.z)
    most = ACCELERATION * dt * (2.0 if runner.dashing > 0 else 1.0)
    velocity.linear += change * (most / max(most, length(change)))


@burst
@job(with_all=Simulate)
def gather(
    score: RW[Score],
    inventory: RW[Inventory],
    paint: RO[Paint],
    events: RO[DynamicBuffer[StatefulTriggerEvent]],
    collectibles: RO[ComponentLookup[Collectible]],
    loots: RO[ComponentLookup[Loot]],
    available: RW[ComponentLookup[Available]],
) -> None:
    """The mark and the score are rolled back together, so a pick-up that is replayed still counts once."""
    for event in events:
        if not take(event, collectibles, available):
            continue
        loot = loots[event.other]
        matches = loot.colour != PLAIN and loot.colour == paint.own
        score.points += collectibles[event.other].points * (2 if matches else 1)
        score.items += 1
        if loot.kind == COIN:
            inventory.coins += 1
        elif loot.kind == GEM:
            inventory.gems += 1
        elif loot.kind == STAR:
            inventory.stars += 1
        else:
            inventory.bolts += 1


@update_in_group(PredictedFixedStepSimulationSystemGroup)
@update_before(PhysicsSystemGroup)
class SteerSystem(System):
    def on_update(self, state: SystemState) -> None:
        steer.run(state, dt=state.delta_time)


@update_in_group(AfterPhysicsSystemGroup)
class GatherSystem(System):
    def on_create(self, state: SystemState) -> None:
        self._lookups = {
            "collectibles": state.lookup(RO[Collectible]),
            "loots": state.lookup(RO[Loot]),
            "available": state.lookup(RW[Available]),
        }

    def on_update(self, state: SystemState) -> None:
        gather.run(state, **self._lookups)
