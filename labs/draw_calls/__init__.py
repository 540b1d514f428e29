"""A horde in real chunks, culled and sorted into draw commands by a model of Entities Graphics."""

from labkit import Checkbox, Lab, Picture, Readout, Select, Slider

from .drawing import draw_commands, draw_field, draw_key
from .model import Renderer, frustum, make_horde

COLOURS = {
    "none": "None",
    "override": "A component on all",
    "half": "A component on half",
    "material": "A material each",
}


class DrawCalls(Lab):
    """How many draw calls does a horde need?

    Vary the meshes, materials and colours, and see batches, draw calls and culled chunks in a model of the renderer.
    """

    zombies = Slider(100, 20_000, default=5_000, log=True, group="Horde")
    meshes = Slider(1, 8, default=1, group="Horde")
    materials = Slider(1, 8, default=1, group="Horde")
    colour = Select(COLOURS, label="Own colour", group="Horde")
    by_district = Checkbox(True, label="Spawn by district", group="Horde")
    heading = Slider(0, 360, default=20, unit="°", group="Camera", restarts=False)
    field_of_view = Slider(20, 120, default=80, unit="°", group="Camera", restarts=False)
    bounds = Checkbox(True, label="Chunk bounds", group="Camera", restarts=False)

    draw_calls = Readout("Draw calls")
    batches = Readout("Batches")
    drawn = Readout("Zombies drawn")
    culled_chunks = Readout("Chunks culled")
    entity_tests = Readout("Tested singly")

    def setup(self) -> None:
        self.world = make_horde(self.zombies, self.meshes, self.materials, self.colour, by_district=self.by_district)
        self.renderer = Renderer(self.world)

    def draw(self, picture: Picture) -> None:
        self.enable("materials", self.colour != "material")
        corners = frustum(self.heading, self.field_of_view)
        frame = self.renderer.cull(corners)
        self.draw_calls, self.batches, self.entity_tests = len(frame.commands), frame.batches, frame.entity_tests
        self.drawn = sum(instances for _, _, instances in frame.commands)
        self.culled_chunks = sum(verdict == "out" for verdict, _ in frame.chunks)

        picture.describe(
            f"In this model of Entities Graphics, {self.drawn:,} of {self.zombies:,} zombies are drawn in "
            f"{self.draw_calls:,} draw call{'s' * (self.draw_calls != 1)}. A zombie's dot has the colour of its call."
        )
        field = picture.area(225 if picture.narrow else 335, title="The horde and the camera, from above")
        draw_field(field, frame, corners, bounds=self.bounds)
        draw_key(picture.area(18), frame)
        draw_commands(picture.area(64, title="Draw calls and their instances (a model)"), frame)
