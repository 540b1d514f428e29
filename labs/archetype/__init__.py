"""What an archetype costs to store, and what it costs to change."""

from labkit import Button, Checkbox, ControlSet, Lab, Picture, Readout, Slider, Tabs, colour_of, format_bytes
from labkit.views import chunk_bytes, note
from minidots import CHUNK_SIZE, Counters, chunk_capacity

from .drawing import draw_chunks, draw_overflow
from .horde import Horde, TooLargeError, TooManyChunksError

SIZES = {"LocalTransform": 32, "Velocity": 12, "Health": 4, "PathfindingState": 64, "Inventory": 200}
TAG = "Stunned"
AT_FIRST = ("LocalTransform", "Velocity", "Health")
GROUP = "Components"


class Archetypes(Lab):
    """What does it cost to add a component?

    See one chunk's 16 KiB to scale, then toggle a component and watch 10,000 entities migrate between real chunks.
    """

    view = Tabs({"one": "One chunk", "every": "Every chunk"}, only_narrow=True)
    has = ControlSet(
        {
            name: Checkbox(name in AT_FIRST, label=name, row=name, group=GROUP, colour=colour_of(name))
            for name in (*SIZES, TAG)
        }
    )
    size = ControlSet(
        {
            name: Slider(
                1, CHUNK_SIZE, default=size, log=True, unit="B", label=f"Size of {name}", row=name, group=GROUP
            )
            for name, size in SIZES.items()
        }
    )
    entities = Slider(1, 50_000, default=10_000, log=True, label="Zombies")
    share = Slider(0, 100, default=100, unit="%", label="A toggle touches", restarts=False)
    by_query = Checkbox(label="Toggle through a query", restarts=False)
    reset = Button()

    capacity = Readout("Capacity")
    chunks = Readout("Chunks")
    archetypes = Readout("Archetypes")
    migrations = Readout("Migrations")
    bytes_moved = Readout("Bytes moved")
    relabelled = Readout("Chunks relabelled")

    horde: Horde | None = None  # None while the controls ask for a world that cannot be built.
    refusal: ValueError | None = None

    def setup(self) -> None:
        self.opening = dict(self.has), dict(self.size), self.entities, self.share, self.by_query
        self.rebuild()

    def rebuild(self) -> None:
        """A new world, in which every zombie has the ticked components and nothing has moved yet."""
        self.horde = self.refusal = None
        try:
            self.horde = Horde({**self.size, TAG: 0}, [name for name in self.has if self.has[name]], self.entities)
        except (TooLargeError, TooManyChunksError) as refusal:
            self.refusal = refusal.with_traceback(None)

    def on_entities(self) -> None:
        self.rebuild()

    def on_size(self, name: str) -> None:
        if self.horde and not self.has[name] and not self.horde.uses(name):
            self.horde.sizes[name] = self.size[name]
            self.say(f"No zombie has {name} yet, so its size changes nothing. Tick it to add it.")
        else:
            self.rebuild()  # A type's size is fixed when a game is compiled.

    def on_reset(self) -> None:
        self.has, self.size, self.entities, self.share, self.by_query = self.opening
        self.rebuild()

    def on_has(self, name: str) -> None:
        if self.horde is None:
            self.rebuild()
            return
        touched = (self.entities * self.share + 50) // 100
        try:
            cost = self.horde.toggle(name, self.has[name], touched, by_query=self.by_query)
        except (TooLargeError, TooManyChunksError) as refusal:
            self.horde, self.refusal = None, refusal.with_traceback(None)
        else:
            self.say(f"{'Adding' if self.has[name] else 'Removing'} {name} {_in_words(cost)}.")

    def draw(self, picture: Picture) -> None:
        height = 296 if picture.narrow else 225
        if self.horde is None:
            self.draw_refusal(picture, height)
            return
        horde, counters = self.horde, self.horde.world.counters
        archetype = horde.newest
        self.capacity, self.archetypes = archetype.capacity, len(horde.now.chunks)
        self.chunks = sum(map(len, horde.now.chunks.values()))
        self.migrations, self.bytes_moved = counters.migrations, counters.bytes_moved
        self.relabelled = counters.chunks_relabelled

        limit = "bytes" if archetype.limited_by_bytes else "the entity limit"
        sizes = {name: horde.sizes[name] for name in horde.names(archetype)}
        if not picture.narrow or self.view == "one":
            picture.add(
                chunk_bytes(sizes, capacity=archetype.capacity, reserve=len(SIZES)),
                title=f"One chunk holds {archetype.capacity}, set by {limit}",
            )
        if not picture.narrow or self.view == "every":
            draw_chunks(picture, horde, height)
        picture.describe(
            f"A zombie takes {archetype.entity_size:,} B with its ID, so a chunk holds {archetype.capacity}, "
            f"set by {limit}, and leaves {format_bytes(archetype.unused_bytes)} unused."
        )

    def draw_refusal(self, picture: Picture, height: float) -> None:
        """Keeps the picture's height, so that a slider stays under the pointer."""
        self.capacity, self.chunks, self.archetypes = 0, None, None
        self.migrations = self.bytes_moved = self.relabelled = 0
        sizes = {name: size for name, size in self.size.items() if self.has[name]}
        try:
            self.capacity = chunk_capacity(sizes.values())
        except ValueError:
            title = "Not even one fits in a chunk"
        else:
            title = f"One chunk holds {self.capacity}, set by bytes"
        if isinstance(self.refusal, TooManyChunksError):
            self.chunks = self.refusal.chunks
        if not picture.narrow or self.view == "one":
            if self.capacity:
                picture.add(chunk_bytes(sizes, reserve=len(SIZES)), title=title)
            else:
                chunk_bytes({}, reserve=len(SIZES))(usual := Picture(picture.width))
                draw_overflow(picture.area(usual.height, title=title), sizes)
        if not picture.narrow or self.view == "every":
            picture.area(height, title="No world was built").add(note(str(self.refusal), colour="warning"))
        picture.describe(str(self.refusal))


def _in_words(cost: Counters) -> str:
    moved, chunks = cost.migrations, cost.chunks_relabelled
    copied = relabelled = ""
    if moved:
        each = f"{cost.bytes_moved / moved:,.0f} B each" + (" on average" if cost.bytes_moved % moved else "")
        copied = f"copied {moved:,} zombie{'s' * (moved > 1)} at {each}, {cost.bytes_moved:,} B in all"
    if chunks:
        relabelled = f"relabelled {chunks:,} chunk{'s' * (chunks > 1)} in place"
    if relabelled:
        return f"{relabelled}, and {copied or 'copied nothing'}"
    return copied or "changed nothing, as no zombie that it touched needed to move"
