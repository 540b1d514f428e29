"""Walk over a tiled map whose sections stream in from a slow disk."""

import math
from collections import deque
from typing import ClassVar

from labkit import Button, Checkbox, Lab, Picture, Pointer, Readout, Slider
from minidots import Entity, World
from minidots.mathematics import float3
from minidots.scenes import (
    Disk,
    SceneSectionData,
    SceneSystemGroup,
    SectionStreamingState,
    get_section_streaming_state,
    load_scene_async,
)
from minidots.transforms import LocalTransform

from .county import COLUMNS, ROWS, TILE, Zombie, baked_county
from .drawing import DEPTH, WIDTH, Section, draw_log, draw_map, draw_panel
from .systems import EarlyCensus, LateCensus, RequestTilesSystem, Streamer

KEY_SPEED = 14.0
LAP_SECONDS = 24.0


class Streaming(Lab):
    """What is in memory as the player crosses the map?

    Drag a player over a tiled world with a memory budget and a slow disk, and try to break the section 0 rule.
    """

    keys: ClassVar = {"left": "Walk west", "up": "Walk north", "down": "Walk south", "right": "Walk east"}

    radius = Slider(8, 40, default=14, unit="m", label="Load radius", restarts=False)
    budget = Slider(15, 200, default=70, unit="KiB", label="Memory budget", restarts=False)
    disk_speed = Slider(2, 500, default=30, log=True, unit="KiB/s", label="Disk (a model)", restarts=False)
    patrol = Checkbox(True, label="Walk in a circle", restarts=False)
    request_zero = Checkbox(True, label="Request section 0", restarts=False)
    next_change = Button("Next change")
    restart = Button("Restart")

    frame = Readout("Frame")
    tiles = Readout("Tiles loaded")
    zombies = Readout("Zombies")
    section_zero = Readout("Section 0")

    def setup(self) -> None:
        guid, files = baked_county()
        self.disk = Disk(latency=0.05, files=files)
        self.world = World()
        self.scenes = self.world.add_system(SceneSystemGroup(self.disk))
        self.requests = self.world.add_system(RequestTilesSystem)
        self.early, self.late = self.world.add_system(EarlyCensus), self.world.add_system(LateCensus)
        self.streamer = self.world.create(Streamer)
        self.lap = 0.0
        self.sections: dict[int, Section] = {}
        self.log: deque[tuple[int, int, SectionStreamingState]] = deque(maxlen=9)
        self.player = float3(1.5 * TILE, 0, DEPTH / 2)
        load_scene_async(self.world, guid, disable_auto_load=True)

    def step(self, dt: float) -> None:
        east, south = ("right" in self.held) - ("left" in self.held), ("down" in self.held) - ("up" in self.held)
        if east or south:
            self.place(self.player.x + east * KEY_SPEED * dt, self.player.z + south * KEY_SPEED * dt)
        elif self.patrol:
            self.lap += math.tau * dt / LAP_SECONDS
            self.player = float3(WIDTH / 2 - 1.5 * TILE * math.cos(self.lap), 0, DEPTH / 2 - TILE * math.sin(self.lap))
        self.disk.bytes_per_second = self.disk_speed * 1024
        self.world.set(self.streamer, Streamer(self.player, self.radius, int(self.budget * 1024), self.request_zero))
        self.world.update(dt)

        before, self.sections = self.sections, self.read_sections()
        for index, section in self.sections.items():
            if section.state is not (before[index].state if before else SectionStreamingState.UNLOADED):
                self.log.appendleft((self.world.frame_count, index, section.state))

    def place(self, x: float, z: float) -> None:
        self.patrol = False
        self.player = float3(min(max(x, 0), WIDTH), 0, min(max(z, 0), DEPTH))

    def on_pointer(self, pointer: Pointer) -> None:
        self.place(pointer.x, pointer.y)

    def on_next_change(self) -> None:
        """Pauses on the next frame in which a tile arrives or leaves, looking up to 20 seconds ahead."""
        self.paused = True
        for _ in range(200):
            self.step(0.1)
            if self.early.zombies != self.late.zombies:
                return

    def read_sections(self) -> dict[int, Section]:
        return {
            data.section_index: Section(
                data.file_size,
                get_section_streaming_state(self.world, entity),
                self.scenes.progress(entity),
                entity in self.requests.over_budget,
            )
            for entity, data in self.world.query(Entity, SceneSectionData)
        }

    def draw(self, picture: Picture) -> None:
        sections, zombies = self.sections, self.world.query(Zombie)
        loaded = [
            index for index, section in sections.items() if index and section.state is SectionStreamingState.LOADED
        ]
        self.frame, self.tiles, self.zombies = self.world.frame_count, len(loaded), len(zombies)
        self.section_zero = sections[0].state.value if sections else None

        if picture.narrow:
            panel, field = picture.area(156), picture.area(picture.width * DEPTH / WIDTH, name="map")
        else:
            weights = [5, 3] if picture.width < 700 else [2, 1]
            height = max(picture.width * weights[0] / sum(weights) * DEPTH / WIDTH, 300)
            field, panel = picture.panels(2, height=height, weights=weights, names=["map", "panel"], min_width=100)
        field.camera(WIDTH / 2, DEPTH / 2, WIDTH)
        field.crowd(
            self.world.read(zombies, LocalTransform).position[:, [0, 2]],
            colour="green",
            size=1.8 if picture.narrow else 2.5,
        )
        draw_map(field, sections, self.player, self.radius)
        draw_panel(panel, sections, int(self.budget * 1024), (self.early.zombies, self.late.zombies))
        draw_log(panel, self.log)
        self.say(self.situation(sections))
        picture.describe(f"Loaded tiles: {', '.join(map(str, sorted(loaded))) or 'none'}.")

    def situation(self, sections: dict[int, Section]) -> str:
        if not sections:
            return "Only the scene's meta entity exists. Until its header is read, the game knows of no sections."
        if sections[0].state is SectionStreamingState.UNLOAD_REQUESTED:
            return "Section 0 has lost its request, but it stays for as long as any other section is loaded."
        if sections[0].state is not SectionStreamingState.LOADED:
            return "The header is in, but no tile can load until section 0 has."
        if self.paused and (change := self.late.zombies - self.early.zombies):
            moved = "arrived" if change > 0 else "left"
            return f"{abs(change):,} zombies {moved} in this frame. A system before the scene group has yet to notice."
        column, row = min(int(self.player.x / TILE), COLUMNS - 1), min(int(self.player.z / TILE), ROWS - 1)
        underfoot = 1 + row * COLUMNS + column
        if sections[underfoot].state is not SectionStreamingState.LOADED:
            return f"The player is on tile {underfoot}, which has not loaded: there is no ground to stand on."
        if self.requests.over_budget:
            return "Some tiles in range do not fit in the budget, so the farthest are not requested."
        return "Tiles whose centres are inside the circle are requested. Drag the player, or use the keys."
