"""A horde that follows one field, with the cost of building the field and of following it shown apart."""

from functools import partial

from labkit import Button, Checkbox, Lab, Picture, Pointer, Readout, Select, Slider, Tabs, Task

from .._batches import race
from .drawing import SOURCE_JOBS, draw_costs, draw_field, draw_growth, draw_horde, source_view
from .town import BLOCK, BLOCKS, SIDE, Town, layout

MOST_ZOMBIES = 50_000
SWEEP = (100, 10_000, 20_000, 35_000, MOST_ZOMBIES)
TIMED = {"Field": "FieldSystem", "Following": "FollowSystem"}
# The part of the cost that each job counts towards.
PARTS = {
    "FloodJob": "Field",
    "PointJob": "Field",
    "FollowJob": "Following",
    "ClearJob": "Separation",
    "CountJob": "Separation",
    "SeparateJob": "Separation",
}


class FlowField(Lab):
    """What does it cost to lead 50,000 zombies round a wall?

    Draw walls and move the goal. One field serves the whole horde, and its cost is charted apart from following it.
    """

    view = Tabs({"horde": "Horde", "field": "Field", "growth": "Costs", "source": "Source"})

    zombies = Slider(100, MOST_ZOMBIES, default=MOST_ZOMBIES, log=True)
    walls = Select({"yards": "Yards", "trap": "A dead end", "none": "No walls"})
    tool = Select({"goal": "Move the goal", "draw": "Draw walls", "erase": "Erase walls"}, label="Drag to")
    goal_x = Slider(1, SIDE - 2, default=220, label="Goal across")
    goal_y = Slider(1, SIDE - 2, default=140, label="Goal down")
    cells_per_frame = Slider(200, SIDE**2, default=SIDE**2, log=True, label="Cells a frame")
    separation = Checkbox(True, restarts=False)
    source = Select(SOURCE_JOBS, restarts=False)
    measure = Button("Measure the costs", primary=True)

    field_ms = Readout("Last field", unit="ms")
    follow_ms = Readout("Following", unit="ms")
    field_frames = Readout("Frames to build")
    cut_off = Readout("Cut off")

    town: Town

    def setup(self) -> None:
        self.blocks = layout(self.walls)
        self.growth: dict[int, dict[str, float]] = {}
        self._populate()

    def _populate(self) -> None:
        if hasattr(self, "town"):
            self.town.dispose()
        self.town = Town(self.blocks, self.zombies)
        self.costs: dict[str, float] = {}
        self._frames = 0
        self._rebuild()

    def _rebuild(self) -> None:
        self.town.rebuild((self.goal_x, self.goal_y), self.cells_per_frame)
        self._building: list[float] = []  # What this field has cost in each frame so far.

    def on_zombies(self) -> None:
        self._populate()

    def on_tool(self) -> None:
        self.view = "horde" if self.view in ("growth", "source") else self.view

    def on_source(self) -> None:
        self.view = "source"

    on_goal_x = on_goal_y = on_cells_per_frame = _rebuild

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "up":
            return
        x, y = (min(max(int(value), 1), SIDE - 2) for value in (pointer.x, pointer.y))
        if self.tool == "goal":
            self.goal_x, self.goal_y = x, y
        else:
            self._paint((x // BLOCK, y // BLOCK), is_new_stroke=pointer.kind == "down")
        self._rebuild()

    def _paint(self, block: tuple[int, int], *, is_new_stroke: bool) -> None:
        """A quick drag reports few points, so the blocks between them are painted too."""
        (x0, y0), (x1, y1) = block if is_new_stroke else getattr(self, "_brush", block), block
        for along in range(BLOCKS + 1):
            x, y = round(x0 + (x1 - x0) * along / BLOCKS), round(y0 + (y1 - y0) * along / BLOCKS)
            self.blocks[y, x] = self.tool == "draw"
        self._brush = block
        self.town.set_walls(self.blocks)

    def step(self, dt: float) -> None:
        town, was_rebuilding = self.town, self.town.is_rebuilding
        town.run_only("FieldSystem", "FollowSystem", "ArrivalSystem", *["SeparationSystem"] * self.separation)
        if not self._frames:  # A job is compiled at its first run, and that is no part of its cost.
            town.step(0)
            self._rebuild()
        with town.world.tracing() as trace:
            town.step(dt)
        self._frames += 1
        spent = dict.fromkeys(PARTS.values(), 0.0)
        for job in trace.of_kind("job"):
            if job.name in PARTS and not job.worker:
                spent[PARTS[job.name]] += job.duration
        for part in ("Following", "Separation"):
            self.costs[part] = 0.9 * self.costs.get(part, spent[part]) + 0.1 * spent[part]
        self.follow_ms = self.costs["Following"]
        if was_rebuilding:
            self._building.append(spent["Field"])
            self.costs["Field"] = sum(self._building) / len(self._building)
            if not town.is_rebuilding:
                self.field_ms, self.field_frames = sum(self._building), len(self._building)
        if self._frames % 10 == 1 or was_rebuilding:
            self.cut_off = None if town.is_rebuilding else town.cut_off

    def on_measure(self) -> Task:
        self.view, self.growth = "growth", {}
        progress = 0.5, "Timing five hordes in turn"
        yield progress
        towns = {count: Town(self.blocks, count) for count in SWEEP}
        try:
            runs = {f"{part} {count}": partial(self._run_one, towns[count], part) for count in SWEEP for part in TIMED}
            times = yield from race(runs, progress)
            self.growth = {count: {part: times[f"{part} {count}"] for part in TIMED} for count in SWEEP}
        finally:
            for town in towns.values():
                town.dispose()

    def _run_one(self, town: Town, part: str) -> None:
        town.run_only(TIMED[part])
        if part == "Field":
            town.rebuild((self.goal_x, self.goal_y))
        town.world.update(1 / 60)

    def draw(self, picture: Picture) -> None:
        picture.describe(self._summary())
        height = 360 if picture.narrow else 415
        if self.view == "source":
            picture.add(source_view(self.source, height))
        elif self.view == "growth":
            draw_growth(picture, self.growth, height)
        else:
            draw_map = draw_horde if self.view == "horde" else draw_field
            ground = picture.area(height - 90, name="map")
            draw_map(ground, self.town, self.blocks, (self.goal_x, self.goal_y))
            draw_costs(picture.area(), self.costs)

    def _summary(self) -> str:
        if self.town.is_rebuilding and self.town.flooded:
            return f"The flood has covered {self.town.flooded:,} cells. The horde still follows the old field."
        if not self.town.open[self.goal_y, self.goal_x]:
            return "The goal is inside a wall. Move it, or erase the wall."
        if self.cut_off:
            return f"{self.cut_off:,} zombies stand where the flood never came, so they have no direction to follow."
        return f"{self.zombies:,} zombies each read one cell of the same field. One that arrives returns to its grave."
