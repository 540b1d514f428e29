from dataclasses import dataclass

import pytest

from bench.harness import Target, interleave, race
from bench.harness.report import table, with_figures


@dataclass
class Counter:
    milliseconds: float
    stride: int = 1
    total: int = 0

    def time(self, steps):
        self.total += steps * self.stride
        return steps * self.milliseconds

    def result(self):
        return [self.total]


def test_a_race_gives_the_time_of_one_step():
    assert race({"chunkwise": Counter(2), "other": Counter(6)}, steps=4) == {"chunkwise": 2, "other": 6}


def test_a_contender_that_does_other_work_is_refused():
    with pytest.raises(ValueError, match="other and chunkwise did not do the same work"):
        race({"chunkwise": Counter(2), "other": Counter(6, stride=2)}, steps=4)


def test_contenders_take_turns_to_go_first_and_warming_up_does_not_count():
    order = []

    def trial(name):
        order.append(name)
        return 100 if len(order) <= 2 else len(order)

    timings = interleave({"a": lambda: trial("a"), "b": lambda: trial("b")}, rounds=2, warm_up=1)
    assert "".join(order) == "abbaab"
    assert timings == {"a": 4.5, "b": 4.5}


def test_the_table_says_which_targets_are_met():
    lines = table("case", {"chunkwise": 2, "slow": 8, "quick": 3}, [Target("slow", 4), Target("quick", 2)]).splitlines()
    assert lines[2].split() == ["slow", "8", "4.00×", "4×", "chunkwise:", "met"]
    assert lines[3].split() == ["quick", "3", "1.50×", "2×", "chunkwise:", "MISSED"]


def test_a_page_gets_the_medians_of_the_runs_in_the_rows_of_that_benchmark_only():
    page = "| `case` | `slow` | old |\n| `case` | `small.slow` | |\n| `other` | `slow` | old |\n| `case` | Its work |\n"
    runs = [
        {"chunkwise": ours, "slow": slow, "small.chunkwise": 2_000, "small.slow": 500}
        for ours, slow in [(2, 8), (1, 3), (4, 6)]
    ]
    assert with_figures(page, "case", runs, [Target("slow", 4)]).splitlines() == [
        "| `case` | `slow` | 2.00 | 6.00 | 3.00× (1.50–4.00) | 4×, **missed** |",
        "| `case` | `small.slow` | 2,000 | 500 | 0.25× (0.25–0.25) | |",
        "| `other` | `slow` | old |",
        "| `case` | Its work |",
    ]
    with pytest.raises(ValueError, match="a row for slow, but other did not time that"):
        with_figures(page, "other", [{"chunkwise": 1}], [])
