"""Five broken worlds, and the three windows with which to find out what is wrong in each."""

from labkit import Checkbox, Lab, Picture, Readout, Select, Slider, Tabs
from labkit.views import note

from .cases import CASES, CAUSES, FRAMES, Game
from .windows import draw_track, inspector_window, journal_window, systems_window


class Journal(Lab):
    """Why is the zombie not doing what it should?

    Five broken worlds. Find each cause from the record of changes, the systems' queries and the entity's components.
    """

    view = Tabs({"journal": "Journal", "systems": "Systems", "inspector": "Inspector"})

    case = Select({name: case.label for name, case in CASES.items()}, group="World")
    frame = Slider(1, FRAMES, default=FRAMES, label="Play to frame", group="World")
    only_zombie = Checkbox(True, label="Only this zombie", restarts=False, group="Journal")
    write_access = Checkbox(True, label="Show write access", restarts=False, group="Journal")
    cause = Select({"unknown": "Choose…", **CAUSES}, label="The cause", group="Your verdict")
    mended = Checkbox(False, label="Mend it", group="Your verdict")

    records = Readout("Records shown")
    matching = Readout("Queries that match")
    verdict = Readout("Verdict")
    solved = Readout("Cases solved")

    def setup(self) -> None:
        self._solved: set[str] = set()
        self._play()
        self.on_cause()

    def _play(self) -> None:
        self.game = Game(self.case, self.frame, mended=self.mended)

    on_frame = on_mended = _play

    def on_case(self) -> None:
        self.cause, self.mended, self.frame = "unknown", False, FRAMES
        self._play()

    def on_cause(self) -> None:
        if self.cause == CASES[self.case].cause:
            self._solved.add(self.case)

    def draw(self, picture: Picture) -> None:
        case, game = CASES[self.case], self.game
        shown = [
            record
            for record in game.records
            if (game.zombie in record.entities or not self.only_zombie)
            and (record.kind != "write_access" or self.write_access)
        ]
        self.records, self.solved = len(shown), len(self._solved)
        self.matching = sum(game.zombie in system.query.entities for system in game.systems)
        self.verdict = None if self.cause == "unknown" else "Right" if self.cause == case.cause else "Not that"

        if self.mended:
            picture.add(note("This is the same world with its fault mended.", colour="good", lines=1))
        else:
            picture.add(note(case.symptom, colour="warning", lines=1 + picture.narrow))
        draw_track(picture.area(52), game)
        height = 250 if picture.narrow else 320
        if self.view == "journal":
            picture.add(journal_window(shown, game.zombie, height, narrow=picture.narrow))
        elif self.view == "systems":
            picture.add(systems_window(game, height, narrow=picture.narrow))
        else:
            picture.add(inspector_window(game, height))

        if self.verdict == "Right" or self.mended:
            self.say(case.explanation)
        elif self.verdict:
            self.say("The evidence does not fit that. Does the zombie exist? Which queries match it? Who changed it?")
        else:
            self.say(f"The zombie is {game.zombie!r}. Look in all three windows, and then choose the cause.")
