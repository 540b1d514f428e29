from playwright.sync_api import expect
from support.labs import LabPage

from labs.burst_inspector.examples import EXAMPLES

PYTHON_JOB = """\
from minidots import RW, NativeArray, burst, single_job

@burst
@single_job
def clear(values: RW[NativeArray[int]]):
    values[0] = 0
"""


def test_the_ladder_can_be_cancelled_and_burst_beats_the_interpreter(page, site_url):
    lab = LabPage.open(page, site_url, "ladder", cubes=100_000)
    lab.press("measure")
    lab.press("cancel")
    lab.control("cancel").wait_for(state="hidden")
    assert lab.read("ms_burst") is None
    lab.set(cubes=1_000)
    lab.press("measure")
    compiled = lab.until("ms_burst", lambda value: value > 0)
    assert lab.read("ms_parallel") > 5 * compiled  # It is hundreds of times, so a busy machine cannot upset this.
    lab.root.get_by_text("All five gave the same rotations").first.wait_for(state="attached")


def test_the_inspector_vectorises_once_the_break_goes_and_runs_nothing(page, site_url):
    lab = LabPage.open(page, site_url, "burst-inspector")
    lab.set(example="early_exit")
    lab.expect(verdict="Compiled", vectorised=0, simd_instructions=0)
    lab.set(source="while (true) { }")
    lab.expect(verdict="Refused")
    lab.set(source=EXAMPLES["early_exit"][1].replace(" break;", ""))
    lab.expect(verdict="Compiled", vectorised=1)
    lab.set(source=PYTHON_JOB + "    x = sum(a for a in range(200) for b in range(200) for c in range(200))")
    lab.expect(verdict="Refused")
    for depth, verdict in ((58, "Compiled"), (70, "Refused")):  # A worker has less stack than CPython or Node.
        nested = "if (Dt > 0) { " * depth + "Dt++;" + "}" * depth + "Dt = " + "(Dt + " * depth + "1" + ")" * depth
        lab.set(source=EXAMPLES["heal"][1].replace("float healed", f"{nested}; float healed"))
        lab.expect(verdict=verdict)
    lab.set(example="move")
    lab.expect(verdict="Compiled", vectorised=1)


def test_the_inspector_keeps_edits_for_each_example(page, site_url):
    heal, branch, early_exit = PYTHON_JOB, EXAMPLES["branch"][1], EXAMPLES["early_exit"][1]
    no_exit = early_exit.replace(" break;", "")
    page.goto(f"{site_url}/glossary/")
    release_1 = "chunkwise-lab-text/1/unity-dots/burst-inspector/source"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [release_1, heal + "# mine"])
    lab = LabPage.open(page, site_url, "burst-inspector")
    source = lab.control("source")
    expect(source).to_have_value(heal + "# mine")
    lab.expect(verdict="Compiled", vectorised=0)
    lab.set(example="early_exit")
    lab.expect(vectorised=0)
    lab.set(source=no_exit)
    lab.set(example="branch")
    expect(source).to_have_value(branch)
    lab.set(example="heal")
    expect(source).to_have_value(heal + "# mine")

    lab = LabPage.open(page, site_url, "burst-inspector", example="early_exit")
    expect(source).to_have_value(no_exit)
    lab.expect(vectorised=1)
    lab.press("source-restore")
    lab.expect(vectorised=0)
    expect(source).to_have_value(early_exit)
    expect(lab.control("example")).to_have_value("early_exit")
    lab.press("restore")
    lab.expect(vectorised=1)
    expect(source).to_have_value(no_exit)
