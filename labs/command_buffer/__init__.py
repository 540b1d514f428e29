"""Recording, sorting and playback, a step at a time, on a real command buffer."""

from labkit import Button, Checkbox, Lab, Picture, Readout, Tabs

from .drawing import RUNS_SHOWN, draw_buffer, draw_history, draw_world, words_for
from .run import Health, Outcome, Run

_SECONDS_PER_STEP = 0.35
_SECONDS_BETWEEN_RUNS = 2.5


class CommandBuffer(Lab):
    """In what order do recorded commands happen?

    Step through a parallel job's commands and their playback, then drop the sort keys and run it again.
    """

    view = Tabs({"world": "The world", "buffer": "The buffer"}, only_narrow=True)
    sort_keys = Checkbox(True, label="Sort by chunk index")
    advance = Button("Step", primary=True)
    restart = Button("New run")
    run_ten = Button("Run ten times")

    commands = Readout("Recorded")
    played = Readout("Played back")
    zombies = Readout("Zombies")
    runs = Readout("Finished runs")
    outcomes = Readout("Different results")

    def setup(self) -> None:
        self.history: list[Outcome] = []
        self.results: set[tuple[str, str]] = set()
        self.finished_runs = 0
        self._begin()

    def step(self, dt: float) -> None:
        self.until_step -= dt
        if self.until_step <= 0 or self.paused:
            self._advance()

    def on_advance(self) -> None:
        self.paused = True
        self._advance()

    def on_restart(self) -> None:
        self.paused = True
        self._begin()

    def on_sort_keys(self) -> None:
        self.setup()
        self.on_run_ten()

    def on_run_ten(self) -> None:
        self.paused = True
        for _ in range(10):
            self._begin()
            self._finish()

    def _begin(self) -> None:
        self.run, self.until_step = Run(self.sort_keys), _SECONDS_PER_STEP

    def _advance(self) -> None:
        if self.run.finished:
            self._begin()
            return
        self.run.advance()
        self.until_step = _SECONDS_PER_STEP
        if self.run.finished:
            self._finish()

    def _finish(self) -> None:
        outcome = self.run.finish()
        self.history = [*self.history, outcome][-RUNS_SHOWN:]
        self.results.add((outcome.loot, outcome.target))
        self.finished_runs += 1
        self.until_step = _SECONDS_BETWEEN_RUNS

    def draw(self, picture: Picture) -> None:
        run = self.run
        self.commands, self.played, self.zombies = run.revealed, len(run.played), len(run.world.query(Health))
        self.runs, self.outcomes = self.finished_runs, len(self.results)
        picture.describe(self._commentary())
        stage = "played back" if run.finished else "playing back" if run.is_sorted else "recording"
        titles = ["The world", f"The command buffer: {stage}"]
        if not picture.narrow:
            world, buffer = picture.panels(titles, height=264)
            draw_world(world, run)
            draw_buffer(buffer, run)
        elif self.view == "world":
            draw_world(picture.area(228, title=titles[0]), run)
        else:
            draw_buffer(picture.area(228, title=titles[1]), run)
        draw_history(picture.area(78, title="Recent runs (the race is a model)"), self.history)

    def _commentary(self) -> str:
        run = self.run
        if run.finished:
            if self.finished_runs == 1:
                return "The run is over. The last command to set the target decided it."
            results = "the same result" if len(self.results) == 1 else f"{len(self.results)} different results"
            return f"{self.finished_runs} runs from the same start gave {results}."
        if run.played:
            return f"The main thread played back “{words_for(run, len(run.played) - 1)}”."
        if run.is_sorted:
            if self.sort_keys:
                return "Sorting by key put the commands in chunk order, whichever chunk came first."
            return "Every key is 0, so sorting changed nothing: the order of the race stands."
        if run.revealed:
            last = run.revealed - 1
            return f"Chunk {run.sources[last]} recorded “{words_for(run, last)}”. The world has not changed."
        return "Four zombies are dead. For each, a parallel job will record three commands."
