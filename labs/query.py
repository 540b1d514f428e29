"""Compose an entity query, and see it accept or reject each archetype as a whole."""

from labkit import Checkbox, ControlSet, Lab, Picture, Readout, Select, Slider, colour_of, soft
from labkit.views import code
from minidots import Archetype, EntityQuery, Prefab, World, component
from minidots.mathematics import float3
from minidots.transforms import LocalTransform


@component
class Velocity:
    value: float3


@component
class Health:
    value: int


@component
class Zombie: ...


@component
class Player: ...


@component
class Stunned: ...


KINDS: dict[str, type] = {kind.__name__: kind for kind in (Velocity, Health, Zombie, Player, Stunned)}
CLAUSES = {"ignore": "Not in the query", "all": "WithAll", "any": "WithAny", "none": "WithNone"}
AT_FIRST = {"Velocity": "all", "Stunned": "none"}
ROW = 29
HEADING = 58


class Query(Lab):
    """Which archetypes does a query match?

    Put components under all, any or none, and see whole archetypes and their chunks come and go.
    """

    clause = ControlSet(
        {name: Select(CLAUSES, default=AT_FIRST.get(name, "ignore"), label=name, colour=colour_of(name), restarts=False)
         for name in KINDS}
    )  # fmt: skip
    include_prefabs = Checkbox(False, label="Include prefabs", restarts=False)
    walkers = Slider(1, 5_000, default=1_000, label="Walkers")

    archetypes = Readout("Archetypes matched")
    chunks = Readout("Chunks visited")
    entities = Readout("Entities visited")
    skipped = Readout("Entities never read")

    def setup(self) -> None:
        self.world = World()
        self.rows: dict[str, Archetype] = {}
        crowds: list[tuple[str, int, *tuple[type, ...]]] = [
            ("Walkers", int(self.walkers), Velocity, Health, Zombie),
            ("Stunned ones", 200, Velocity, Health, Zombie, Stunned),
            ("Corpses", 300, Zombie),
            ("The player", 1, Velocity, Health, Player),
            ("Bullets", 500, Velocity),
            ("Barricades", 150, Health),
            ("Gravestones", 400),
            ("Zombie prefab", 1, Velocity, Health, Zombie, Prefab),
        ]
        for name, count, *kinds in crowds:
            made = self.world.create(LocalTransform, *kinds, count=count)
            self.rows[name] = self.world.chunk_of(made[0]).archetype

    def under(self, clause: str) -> list[type]:
        return [kind for name, kind in KINDS.items() if self.clause[name] == clause]

    def build(self) -> EntityQuery:
        return self.world.query(
            with_all=[LocalTransform, *self.under("all")],
            with_any=self.under("any"),
            with_none=self.under("none"),
            include_prefabs=self.include_prefabs,
        )

    def as_csharp(self) -> str:
        lines = ["SystemAPI.QueryBuilder()", "  .WithAll<LocalTransform>()"]
        for clause in ("all", "any", "none"):
            if names := [kind.__name__ for kind in self.under(clause)]:
                lines.append(f"  .{CLAUSES[clause]}<{', '.join(names)}>()")
        if self.include_prefabs:
            lines.append("  .WithOptions(EntityQueryOptions.IncludePrefab)")
        return "\n".join([*lines, "  .Build();"])

    def objections(self, archetype: Archetype) -> list[type]:
        """The types, present or missing, that count against an archetype."""
        has = set(archetype.types)
        found = [kind for kind in self.under("all") if kind not in has]
        found += [kind for kind in self.under("none") if kind in has]
        found += self.under("any") if has.isdisjoint(self.under("any")) else []
        return found + ([Prefab] if Prefab in has and not self.include_prefabs else [])

    def draw(self, picture: Picture) -> None:
        query = self.build()
        matched = query.archetypes
        self.archetypes, self.chunks, self.entities = len(matched), len(query.chunks), len(query)
        self.skipped = self.world.entity_count - len(query)

        grid = picture.area(HEADING + ROW * len(self.rows))
        left, pitch = (104, 23) if picture.narrow else (124, 40) if picture.width < 700 else (130, 64)
        columns = {kind: left + (index + 0.5) * pitch for index, kind in enumerate([*KINDS.values(), Prefab])}
        chunks_x = left + len(columns) * pitch + 8
        grid.text(6, HEADING - 12, "Archetype", size=12, bold=True, colour="muted")
        grid.text(chunks_x, HEADING - 12, "Its chunks", size=12, bold=True, colour="muted")
        for kind, x in columns.items():
            self.draw_heading(grid, kind.__name__, x, upright=pitch < 60)
        for index, (name, archetype) in enumerate(self.rows.items()):
            y, matches = HEADING + (index + 0.5) * ROW, archetype in matched
            grid.rect(0, y - ROW / 2, grid.width, ROW - 3, radius=6, fill="accent-soft" if matches else "panel")
            words = f"✓ {name}" if matches else name
            grid.text(6, y - 1, words, size=12, bold=matches, colour="ink" if matches else "muted")
            objections = self.objections(archetype)
            for kind, x in columns.items():
                draw_cell(grid, x, y - 1.5, kind, kind in archetype.types, kind in objections)
            draw_chunks(grid, chunks_x, y - 1.5, archetype, matches)
            against = ", ".join(kind.__name__ for kind in objections)
            grid.describe(f"{name}: {'matched' if matches else f'rejected because of {against}'}.")
        picture.add(code(self.as_csharp(), language="csharp", numbered=False, height=80 if picture.narrow else 136))
        self.say(
            f"The query accepted {len(matched)} of {len(self.rows)} archetypes without reading one entity. "
            "A dot is a component, and a red box is a reason for rejection."
        )

    def draw_heading(self, grid: Picture, name: str, x: float, *, upright: bool) -> None:
        clause = self.clause[name] if name in KINDS else "ignore"
        used = clause != "ignore"
        if upright:
            with grid.group(x, HEADING - 4, angle=-1.5708):
                grid.text(0, 0, name, size=11, bold=used, colour="ink" if used else "muted")
        else:
            grid.text(x, HEADING - 12, name, size=12, bold=used, anchor="middle", colour="ink" if used else "muted")
            if used:
                grid.rect(x - 22, 14, 44, 19, radius=9, fill=soft(colour_of(name)), stroke=colour_of(name))
                grid.text(x, 23, clause, size=12, anchor="middle")


def draw_cell(grid: Picture, x: float, y: float, kind: type, present: bool, objects: bool) -> None:
    if objects:
        grid.rect(x - 10, y - 10, 20, 20, radius=4, fill="bad-soft", stroke="bad", stroke_width=1.5)
    if present:
        grid.circle(x, y, 6, fill=colour_of(kind))


def draw_chunks(grid: Picture, left: float, y: float, archetype: Archetype, matches: bool) -> None:
    """Each chunk is filled as far as it is full."""
    counts, colour = archetype.chunk_counts, "accent" if matches else "grey"
    pitch = min(20, (grid.width - left - 42) / len(counts))
    boxes = [(left + index * pitch, y - 9, pitch * 0.85, 18) for index in range(len(counts))]
    levels = [max(18 * count / archetype.capacity, 1.5) for count in counts]
    grid.rects(boxes, fill="paper", stroke=colour if pitch > 4 else None, stroke_width=0.7)
    filled = [(x, y + 9 - level, width, level) for (x, _, width, _), level in zip(boxes, levels, strict=True)]
    grid.rects(filled, fill=colour, opacity=0.9 if matches else 0.4)
    grid.text(grid.width - 5, y, f"{archetype.entity_count:,}", size=11, anchor="end", bold=matches)
