"""A hierarchy of three entities, seen from above and drawn from their `LocalToWorld` alone."""

import math

from labkit import Button, Checkbox, Lab, Picture, Pointer, Readout, Select, Slider, soft
from labkit.views import table
from minidots import Entity, World
from minidots.mathematics import float3, float4x4, mul, quaternion, transform
from minidots.transforms import Child, LocalToWorld, LocalTransform, Parent, TransformSystemGroup

REACH_X, REACH_Z = 4.0, 2.0
SHOULDER = float3(1, 0, 0)
GRIP = float3(0, 0, 2)


def _disc(radius: float) -> list[tuple[float, float]]:
    return [(radius * math.cos(step * math.tau / 20), radius * math.sin(step * math.tau / 20)) for step in range(20)]


# Each entity's colour, and its outlines as (x, z) in its own space.
BODIES = {
    "Zombie": (
        "green",
        [
            [(-1.1, -0.2), (-0.8, -0.45), (0.8, -0.45), (1.1, -0.2), (1.1, 0.3), (-1.1, 0.3)],
            [(-0.2, 0.4), (0, 0.75), (0.2, 0.4)],
            _disc(0.48),
        ],
    ),
    "Arm": ("purple", [[(-0.22, 0), (0, -0.2), (0.22, 0), (0.14, 1.7), (-0.14, 1.7)]]),
    "Lantern": ("orange", [[(0, -0.45), (0.38, 0), (0, 0.45), (-0.38, 0)], _disc(0.14)]),
}


class Transforms(Lab):
    """When a parent moves, what changes in its children?

    Move a zombie that holds a lantern, and see which of the lantern's components follows, and when.
    """

    x = Slider(-REACH_X, REACH_X, default=-3.0, step=0.1, unit="m", label="Position x", group="Zombie")
    z = Slider(-REACH_Z, REACH_Z, default=-1.0, step=0.1, unit="m", label="Position z", group="Zombie")
    turn = Slider(-180, 180, default=0, unit="°", label="Turn", group="Zombie")
    scale = Slider(0.5, 1.5, default=1.0, step=0.1, label="Scale", group="Zombie")
    swing = Slider(-90, 90, default=30, unit="°", label="Arm's turn", group="Hierarchy")
    parent = Select({"Arm": "Arm", "Zombie": "Zombie", "none": "None"}, label="Lantern's parent", group="Hierarchy")
    run_transforms = Checkbox(True, label="Run the transform systems", group="Hierarchy")
    update_once = Button("Run them once", group="Hierarchy")

    local_z = Readout("Lantern local z", unit="m", digits=2)
    world_x = Readout("Lantern world x", unit="m", digits=2)
    world_z = Readout("Lantern world z", unit="m", digits=2)
    stale = Readout("Stale matrices")

    def setup(self) -> None:
        self.world = World()
        self.world.add_system(TransformSystemGroup)
        zombie = self.world.create(LocalTransform, LocalToWorld)
        arm = self.world.create(LocalTransform, LocalToWorld, Parent(zombie))
        lantern = self.world.create(LocalTransform(GRIP), LocalToWorld)
        self.entities = {"Zombie": zombie, "Arm": arm, "Lantern": lantern}
        self.pose()
        self.attach()
        self.world.update()

    def pose(self) -> None:
        facing = quaternion.rotate_y(math.radians(self.turn))
        self.world.set(self.entities["Zombie"], LocalTransform(float3(self.x, 0, self.z), self.scale, facing))
        self.world.set(self.entities["Arm"], LocalTransform(SHOULDER, 1, quaternion.rotate_y(math.radians(self.swing))))

    def attach(self) -> None:
        if self.parent == "none":
            self.world.remove(self.entities["Lantern"], Parent)
        else:
            self.world.add(self.entities["Lantern"], Parent(self.entities[self.parent]))

    def on_x(self) -> None:
        self.pose()
        if self.run_transforms:
            self.world.update()

    on_z = on_turn = on_scale = on_swing = on_run_transforms = on_x

    def on_parent(self) -> None:
        self.attach()
        if self.run_transforms:
            self.world.update()
            origin = "the world's origin" if self.parent == "none" else f"the {self.parent.lower()}"
            self.say(f"The lantern jumped: it kept its LocalTransform, which now counts from {origin}.")

    def on_update_once(self) -> None:
        self.world.update()
        self.say("TransformSystemGroup ran once, so each Child buffer and each LocalToWorld is up to date.")

    def on_pointer(self, pointer: Pointer) -> None:
        self.x = round(min(max(pointer.x, -REACH_X), REACH_X), 1)
        self.z = round(min(max(pointer.y, -REACH_Z), REACH_Z), 1)
        self.on_x()

    def fresh_matrix(self, entity: Entity) -> float4x4:
        """What `LocalToWorld` would be now, as Unity's `TransformHelpers.ComputeWorldTransformMatrix` finds it."""
        local = self.world.get(entity, LocalTransform).to_matrix()
        if not self.world.has(entity, Parent):
            return local
        matrix: float4x4 = mul(self.fresh_matrix(self.world.get(entity, Parent).value), local)
        return matrix

    def draw(self, picture: Picture) -> None:
        self.enable("update_once", not self.run_transforms)
        field = picture.area(220 if picture.narrow else 330, name="field", fill="panel")
        field.camera(0, 0, max(13, 9.4 * field.width / field.height), y_up=True)
        _draw_ground(field)

        names = {entity: name for name, entity in self.entities.items()}
        rows: list[list[str]] = []
        stale = []
        for name, entity in self.entities.items():
            stored, fresh = self.world.get(entity, LocalToWorld), self.fresh_matrix(entity)
            if not _same(stored.value, fresh):
                stale.append(len(rows))
                _draw_body(field, name, fresh, solid=False)
            _draw_body(field, name, stored.value, solid=True)
            children = self.world.buffer(entity, Child) if self.world.has(entity, Child) else ()
            local = self.world.get(entity, LocalTransform).position
            listed = ", ".join(names[child.value] for child in children) or "–"
            rows.append([name, _place(local), _place(stored.position), listed])
        for (name, entity), (right, down) in zip(self.entities.items(), ((-24, 26), (34, 16), (0, -24)), strict=True):
            position = self.world.get(entity, LocalToWorld).position
            with field.group(position.x, position.z):
                per_pixel = 1 / (field.to_screen(1, 0)[0] - field.to_screen(0, 0)[0])
                field.text(right * per_pixel, -down * per_pixel, name, anchor="middle", bold=True, halo=True)

        headings = ["Local", "World"] if picture.narrow else ["LocalTransform", "LocalToWorld"]
        picture.add(table(["Entity", *headings, "Child"], rows, marked=dict.fromkeys(stale, "warning")))
        lantern = self.entities["Lantern"]
        local, world = self.world.get(lantern, LocalTransform).position, self.world.get(lantern, LocalToWorld).position
        self.local_z, self.world_x, self.world_z, self.stale = local.z, _tidy(world.x), _tidy(world.z), len(stale)
        picture.describe(
            "LocalToWorld is stale: the solid shapes are what would be rendered, and the dashed ones are where "
            "the LocalTransforms now put them."
            if stale
            else f"The lantern's LocalTransform says {_place(local)}, and its LocalToWorld says {_place(world)}."
        )


def _same(first: float4x4, second: float4x4) -> bool:
    probes = (float3.zero, float3.right, float3.forward)
    return all(math.dist(transform(first, probe), transform(second, probe)) < 1e-4 for probe in probes)


def _tidy(value: float) -> float:
    """Without rounding noise, which would show as -0.00."""
    return round(value, 4) + 0.0


def _place(position: float3) -> str:
    return f"({round(position.x, 1) + 0.0:g}, {round(position.z, 1) + 0.0:g})"


def _draw_ground(field: Picture) -> None:
    for metre in range(-14, 15):
        colour = "line" if metre else "grey"
        field.line(metre, -6, metre, 6, stroke=colour)
        field.line(-14, metre, 14, metre, stroke=colour)
    field.text(6, -0.35, "x = 6", size=11, colour="muted", anchor="end", halo=True)
    field.text(0.15, 4, "z = 4", size=11, colour="muted", halo=True)


def _draw_body(field: Picture, name: str, matrix: float4x4, *, solid: bool) -> None:
    colour, outlines = BODIES[name]
    for outline in outlines:
        points = [transform(matrix, float3(x, 0, z)) for x, z in outline]
        fill = soft(colour) if solid else None
        field.polygon(
            [(point.x, point.z) for point in points], fill=fill, stroke=colour, stroke_width=2, dashed=not solid
        )
