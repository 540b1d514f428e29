"""Edit a SubScene, and watch incremental baking bring its entities up to date."""

from labkit import Button, Checkbox, Lab, Picture, Readout, Select, Slider, Tabs, colour_of
from minidots import LinkedEntityGroup, Prefab, World
from minidots.baking import (
    BakingWorld,
    GameObject,
    SceneSection,
    Spawner,
    SpawnerAuthoring,
    SpawnerSystem,
    TransformUsageFlags,
)
from minidots.transforms import LocalToWorld, LocalTransform, Parent

from .drawing import Row, pipeline
from .graveyard import BAKER_NAMES, CartAuthoring, Graveyard, Health, Velocity, ZombieAuthoring

TRANSFORMS = (LocalToWorld, LocalTransform, Parent)


class Baking(Lab):
    """Which bakers run again after an edit, and what do they make?

    Edit GameObjects and see the entities that they yield, or leave out a dependency and see them go stale.
    """

    view = Tabs({"scene": "The SubScene", "prefab": "The prefab, and in play"}, only_narrow=True)
    speed = Slider(1, 10, default=2, unit="m/s", label="Boss speed", group="In the SubScene")
    cart = Select(["None", "Renderable", "Dynamic"], default="Renderable", label="Cart's flag", group="In the SubScene")
    lantern = Select(["Cart", "Boss", "Props"], default="Cart", label="Lantern's parent", group="In the SubScene")
    count = Slider(0, 1_000, default=100, label="Spawn count", group="In the SubScene")
    health = Slider(10, 500, default=100, step=10, label="Health", group="In the Difficulty asset")
    depends_on = Checkbox(True, label="ZombieBaker calls DependsOn", group="In the Difficulty asset")
    full_bake = Button("Full bake")

    bakers_run = Readout("Bakers that ran")
    baked = Readout("Entities baked")
    stale = Readout("Stale entities")
    in_play = Readout("Entities in play")

    def setup(self) -> None:
        self.graveyard = Graveyard()
        self.baking = self.graveyard.open(careful=self.depends_on)
        self.bake()
        self.say("A full bake starts from nothing, so every baker ran. Now change one thing.")

    def bake(self) -> None:
        """Copies the controls into the authoring data. The baking world finds out for itself what has changed."""
        graveyard = self.graveyard
        graveyard.boss_fields.speed = self.speed
        graveyard.cart_fields.usage = TransformUsageFlags[self.cart.upper()]
        graveyard.lantern.set_parent(graveyard.parents[self.lantern])
        graveyard.spawner_fields.count = int(self.count)
        graveyard.difficulty.health = int(self.health)
        self.runs = self.baking.bake()

        from_scratch = graveyard.open(careful=self.depends_on)
        from_scratch.bake()
        self.out_of_date = [
            found for found in graveyard.objects() if health_of(self.baking, found) != health_of(from_scratch, found)
        ]
        self.game = World("Game")
        self.baking.load_into(self.game)
        self.game.add_system(SpawnerSystem)
        self.game.update(0.0)

    def edit(self) -> None:
        self.bake()
        names = " and ".join(run.game_object.name for run in self.runs)
        sentence = f"Only {names} had to bake again: {self.runs[0].reason}." if self.runs else "No baker ran."
        if self.out_of_date:
            names = " and ".join(found.name for found in self.out_of_date)
            sentence += f" The health of {names} is stale, because nothing recorded that it came from the asset."
        self.say(sentence)

    on_speed = on_cart = on_count = on_health = edit

    def on_lantern(self) -> None:
        self.bake()
        follows = self.baking.world.has(self.baking.entity_of(self.graveyard.lantern), Parent)
        self.say(
            f"{self.lantern} can move, so the lantern needs a Parent and a LocalTransform to follow it."
            if follows
            else f"{self.lantern} cannot move, so the lantern's place is baked into LocalToWorld, with no Parent."
        )

    def draw(self, picture: Picture) -> None:
        self.bakers_run, self.stale = len(self.runs), len(self.out_of_date)
        self.baked, self.in_play = len(self.baking.entities), self.game.entity_count
        spawned = self.game.query(Velocity, with_all=LinkedEntityGroup)
        picture.describe(f"In play the spawner has scattered {len(spawned):,} zombies.")
        rows = [self.row(found) for found in self.graveyard.objects()]
        if picture.narrow:
            rows = [row for row in rows if row.is_prefab == (self.view == "prefab")]
        picture.add(pipeline(rows))
        if picture.narrow and self.view == "scene":
            return
        field = picture.area(
            170 if picture.narrow else 70, title=f"In play: {len(spawned):,} instances of the prefab", fill="panel"
        )
        half = self.graveyard.spawner_fields.extents
        scale = (field.width / 2 - 8) / half.x, (field.height / 2 - 8) / half.z
        middle = field.width / 2, field.height / 2
        positions = self.game.read(spawned, LocalTransform).position[:, [0, 2]] * scale + middle
        field.rects([(x - 2, y - 2, 4, 4) for x, y in positions.tolist()], fill="green")

    def row(self, game_object: GameObject) -> Row:
        authoring = next(iter(game_object.components), None)
        match authoring:
            case ZombieAuthoring():
                fields = f"speed {authoring.speed:g}, Difficulty"
            case CartAuthoring():
                fields = f"asks for {self.cart}"
            case SpawnerAuthoring():
                fields = f"{authoring.count:,} of the prefab"
            case _:
                fields = "MeshRenderer" if authoring else "only a folder"
        return Row(
            name=game_object.name,
            depth=depth_of(game_object),
            fields=fields,
            baker=BAKER_NAMES[type(authoring)] if authoring else None,
            ran=any(run.game_object is game_object for run in self.runs),
            components=self.labels(game_object),
            is_prefab=game_object in self.graveyard.prefab.hierarchy(),
            is_stale=game_object in self.out_of_date,
        )

    def labels(self, game_object: GameObject) -> dict[str, str] | None:
        """The words and colour for each component of the object's entity, with the transforms last."""
        entity = self.baking.entity_of(game_object)
        if entity not in list(self.baking.entities):
            return None
        components = self.baking.world.components(entity)
        del components[SceneSection]  # Every entity has it, and it belongs to the lesson on streaming.
        labels = {}
        for kind in sorted(components, key=lambda kind: (kind in TRANSFORMS, kind is not Prefab, kind.__name__)):
            match value := components[kind]:
                case Health():
                    detail = f" {value.value}" + (", stale" if game_object in self.out_of_date else "")
                case Velocity():
                    detail = f" {value.value.z:g}"
                case Spawner():
                    detail = f" {value.count:,}"
                case _:
                    detail = ""
            labels[kind.__name__ + detail] = colour_of(kind)
        return labels


def health_of(baking: BakingWorld, game_object: GameObject) -> Health | None:
    entity = baking.entity_of(game_object)
    return baking.world.get(entity, Health) if baking.world.has(entity, Health) else None


def depth_of(game_object: GameObject) -> int:
    return 1 + depth_of(game_object.parent) if game_object.parent else 0
