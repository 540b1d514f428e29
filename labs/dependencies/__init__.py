"""How declared reads and writes order jobs: the graph and the errors come from a frame of the real engine."""

from labkit import Checkbox, ControlSet, Lab, Picture, Readout, Tabs, colour_of, soft
from labkit.views import Node, graph, note

from .frame import run_frame
from .waits import SYNC, length, longest_chain, read_waits, reason

_COLUMNS = {
    "transform": "LocalTransform",
    "velocity": "Velocity",
    "health": "Health",
    "fear": "Fear",
    "volume": "Volume",
    "fires": "fires",
}
_ROW = 27


def _switch(label: str, *, on: bool = False) -> Checkbox:
    return Checkbox(on, label=label, group="Declared RW")


class Dependencies(Lab):
    """Which job waits for which?

    Flip a declaration between read-only and read-write, and see the engine reorder six jobs, or refuse them.
    """

    view = Tabs({"declared": "Declarations", "waits": "The waits"}, only_narrow=True)
    writes = ControlSet(
        {
            "move_transform": _switch("move: transform", on=True),
            "burn_transform": _switch("burn: transform"),
            "scare_transform": _switch("scare: transform", on=True),
            "growl_transform": _switch("growl: transform"),
            "scare_fires": _switch("scare: fires"),
        }
    )
    pass_handle = Checkbox(label="Pass burn's handle to scare", group="Systems")
    spawn = Checkbox(label="Spawn a zombie after move", group="Systems")

    critical_path = Readout("Critical path", unit="jobs")
    sync_points = Readout("Sync points")
    safety = Readout("Safety system")

    def setup(self) -> None:
        self.frame = run_frame(dict(self.writes), pass_handle=self.pass_handle, spawn=self.spawn)
        self.waits = read_waits(self.frame.events)
        self.path = [] if self.frame.error else longest_chain(self.waits)

    def on_click(self, key: str) -> None:
        self.writes[key] = not self.writes[key]
        self.setup()

    def draw(self, picture: Picture) -> None:
        frame = self.frame
        self.critical_path = length(self.path) or None
        self.sync_points = frame.sync_points
        self.safety = "Error" if frame.error else "Passed"
        if frame.error:
            picture.describe(f"The safety system stopped the frame at {frame.culprit}.")
        else:
            picture.describe(f"The longest chain of waits has {length(self.path)} jobs: {' → '.join(self.path)}.")
        if not picture.narrow or self.view == "declared":
            picture.add(self._draw_declarations, title="What each job declares, in update order")
        if not picture.narrow or (self.view == "waits" and not frame.error):
            picture.add(self._draw_graph, title="What each job waited for")
        if frame.error:
            picture.add(note(frame.error, colour="bad", mono=True))

    def _draw_declarations(self, picture: Picture) -> None:
        left = 46
        width = min((picture.width - left) / len(_COLUMNS), 135)
        for column, (name, heading) in enumerate(_COLUMNS.items()):
            shown = name if picture.narrow else "fires (array)" if name == "fires" else heading
            nudge = 4 if picture.narrow and column == 0 else 0  # The longest heading borrows the empty corner.
            picture.text(left + (column + 0.5) * width - nudge, 8, shown, size=11, anchor="middle", colour="muted")
        for row, job in enumerate(self.frame.jobs):
            y = 20 + row * _ROW
            picture.rect(left, y, width * len(_COLUMNS), _ROW - 3, fill="panel", radius=4)
            picture.text(0, y + 12, job.name, size=12, bold=True)
            for parameter in job.signature.parameters:
                key, access = f"{job.name}_{parameter.name}", "RW" if parameter.writes else "RO"
                colour, flips = colour_of(_COLUMNS[parameter.name]), key in self.writes
                words = f"{job.name} declares {parameter.name} {access}"
                x = left + list(_COLUMNS).index(parameter.name) * width
                with picture.group(x, y, key=key, click=f"{words}. Flip it" if flips else ""):
                    fill = soft(colour) if parameter.writes else "paper"
                    picture.rect(2, 0, width - 4, 24, radius=4, fill=fill, stroke=colour, dashed=not parameter.writes)
                    label = f"{access} ⇄" if flips else access
                    picture.text(width / 2, 12, label, size=12, anchor="middle", bold=parameter.writes)
                picture.describe(f"{words}.")

    def _draw_graph(self, picture: Picture) -> None:
        scheduled = {event.name: event for event in self.frame.events if event.kind == "schedule"}
        nodes = {}
        for name, earlier in self.waits.items():
            if name == SYNC:
                nodes[name] = Node(name, "main thread", "warning")
            else:
                causes = [SYNC if one == SYNC else _short(reason(scheduled[one], scheduled[name])) for one in earlier]
                nodes[name] = Node(name, "\n".join(dict.fromkeys(causes)) or "no wait", "indigo")
        if culprit := self.frame.culprit:
            nodes[culprit] = Node(culprit, "refused", "bad")
        edges = [(earlier, name) for name, waits in self.waits.items() for earlier in waits]
        height = 0 if culprit else 190 if picture.width > 500 else 370
        picture.add(graph(list(nodes.values()), edges, path=self.path, min_height=height))


def _short(guard: str) -> str:
    """The parameter's name for what a wait was about. A handle passed on needs no conflict."""
    if not guard or "NativeArray" in guard:
        return "handle"
    return next(name for name, heading in _COLUMNS.items() if heading in guard)
