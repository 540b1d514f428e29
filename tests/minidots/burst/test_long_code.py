"""Very long code compiles, or is refused. It never overflows the stack, which would end Pyodide."""

import textwrap

import pytest
from support.jobs import define

from minidots import BurstError

HEAD = "@burst\n@single_job\ndef work(source: RO[NativeArray[int]], target: NativeArray[int], step: int):\n"
LOOP = "for i in range(len(target)):\n"
LONG = {
    "an index": LOOP + " j = i\n for _ in (0,) * 1000: j += step\n target[i] = source[j]",
    "a product": LOOP + " j = source[i]\n for _ in (0,) * 1000: j = j * 3 + step\n target[i] = j",
    "a check": LOOP + " ok = True\n for k in (1, 2) * 500: ok &= i + k * step >= 0\n assert ok\n target[i] = 1",
    "guards": LOOP + "".join(f" if source[i] == {n + 3}: continue\n" for n in range(300)) + " target[i] = 1",
    "a sum": "target[0] = " + " + ".join(["source[1]"] * 500),
    "a conjunction": LOOP + " target[i] = " + " and ".join(f"source[i] < {n + 2}" for n in range(300)),
    "branches": LOOP + " if step: pass\n" + "".join(f" elif source[i] == {n}: target[i] = {n}\n" for n in range(90)),
}


@pytest.mark.parametrize("name", LONG)
def test_long_code(array, name):
    work = define(HEAD + textwrap.indent(LONG[name], "    "))["work"]
    source, plain, compiled = array(int, range(6)), array(int, 6), array(int, 6)
    work.without_burst.run(source=source, target=plain, step=0)
    assert any(plain)
    try:
        work.run(source=source, target=compiled, step=0)
    except BurstError as refusal:
        assert name in ("a sum", "a conjunction")
        assert "nest too deeply" in refusal.message
    else:
        assert list(compiled) == list(plain)
