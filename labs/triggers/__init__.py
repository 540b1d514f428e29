"""Lesson 12's lab: a player walks through portals, teleports and coins while its event buffer is recorded."""

from typing import ClassVar

from labkit import Button, Checkbox, Lab, Picture, Pointer, Readout, Select
from minidots import World
from minidots.mathematics import clamp, float3
from minidots.physics import PhysicsSystemGroup, SimulationSingleton

from .._portals import CollectSystem, DeleteCollectedSystem, Paint, PortalSystem, Score, TeleportSystem, Traveller
from .drawing import LOG_HEIGHT, draw_log, draw_yard
from .yard import (
    COLOURS,
    DEPTH,
    WIDTH,
    CoinSystem,
    ForgetArrivalSystem,
    RecordingSystem,
    SaveAndRestoreSystem,
    SteeringSystem,
    build_yard,
    player_shape,
)

_LONGEST_WAIT = 600


class Triggers(Lab):
    """When does a player enter a portal?

    Steer through portals, teleports and coins, and read Enter, Stay and Exit step by step.
    """

    keys: ClassVar = {"left": "Walk left", "up": "Walk up", "down": "Walk down", "right": "Walk right"}

    rule = Select({"derived": "Work it out each step", "saved": "Save and restore"}, label="Colour rule")
    guard = Checkbox(True, label="Teleport guard", restarts=False)
    senses_triggers = Checkbox(True, label="Filter allows triggers")
    autopilot = Checkbox(True, restarts=False)
    next_event = Button("Next Enter or Exit", primary=True)
    reset = Button()

    steps = Readout("Physics step")
    raw_events = Readout("Raw events")
    colour = Readout("Colour")
    trips = Readout("Teleports")
    score = Readout("Score")

    world: World

    def setup(self) -> None:
        if hasattr(self, "world"):
            self.world.dispose()
        self.world = world = World()
        world.add_system(PhysicsSystemGroup)
        world.add_system(PortalSystem if self.rule == "derived" else SaveAndRestoreSystem)
        world.add_systems(TeleportSystem, CollectSystem, DeleteCollectedSystem, CoinSystem)
        self.steering = world.add_system(SteeringSystem)
        self.forgetting = world.add_system(ForgetArrivalSystem)
        self.record = world.add_system(RecordingSystem)
        self.player = build_yard(world, self.senses_triggers)

    def on_rule(self) -> None:
        self.on_reset()

    def on_reset(self) -> None:
        self.autopilot = True  # A fresh start walks the route again, even if the reader had taken over.
        self.setup()

    def on_senses_triggers(self) -> None:
        self.world.set(self.player, player_shape(self.senses_triggers))

    def on_next_event(self) -> None:
        self.paused = True
        for _ in range(_LONGEST_WAIT):
            self.step(1 / 60)
            if self.record.entries[-1].is_change:
                self.say(self._summary())
                return
        self.say("Ten seconds passed with no Enter or Exit. Turn on the autopilot, and let the filter allow triggers.")

    def on_key(self, key: str) -> None:
        self.autopilot, self.steering.target = False, None

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.area == "yard" and pointer.kind != "up":
            limit = float3(WIDTH / 2 - 0.4, 1, DEPTH / 2 - 0.4)
            self.autopilot, self.steering.target = False, clamp(float3(pointer.x, 1, pointer.y), -limit, limit)

    def step(self, dt: float) -> None:
        held = self.held
        self.steering.heading = float3(("right" in held) - ("left" in held), 0, ("up" in held) - ("down" in held))
        self.steering.follows_route = self.autopilot
        self.forgetting.state.enabled = not self.guard
        self.world.update(dt)

    def _summary(self) -> str:
        latest = self.record.entries[-1]
        events = " and ".join(f"{state.name.title()} {name}" for name, state in latest.events)
        return f"The player is {COLOURS[latest.colour]}, and its buffer {f'holds {events}' if events else 'is empty'}."

    def draw(self, picture: Picture) -> None:
        world = self.world
        self.steps = self.record.steps
        self.raw_events = len(world.get_singleton(SimulationSingleton).trigger_events)
        self.colour = COLOURS[world.get(self.player, Paint).worn]
        self.trips = world.get(self.player, Traveller).trips
        self.score = world.get(self.player, Score).points

        titles = ["The yard from above", "The player's event buffer, newest first"]
        if picture.width > 700:
            field, log = picture.panels(titles, height=310, weights=[5, 3], names=["yard", "buffer"])
        else:  # The yard comes last, to lie against the on-screen keys.
            log = picture.area(LOG_HEIGHT, title=titles[1])
            field = picture.area(min(picture.width * (DEPTH + 0.3) / (WIDTH + 0.3), 260), name="yard")
        draw_yard(field, world, self.player)
        draw_log(log, self.record.entries)
        picture.describe(self._summary())
