import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from chunkwise.assets import AssetsError, cache
from chunkwise.assets.cache import cached, digest, recall, remember


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("CHUNKWISE_CACHE", str(tmp_path))


def test_builds_that_run_at_once_make_a_product_once_and_see_it_whole():
    made = []

    def make(folder):
        made.append(folder)
        time.sleep(0.05)
        (folder / "file").write_text("whole")

    with ThreadPoolExecutor(6) as pool:
        seen = list(pool.map(lambda _: (cached("runtime", "key", make) / "file").read_text(), range(6)))
    assert seen == ["whole"] * 6
    assert len(made) == 1


def test_an_interrupted_product_is_made_again_from_nothing():
    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("runtime", "key", fail)
    product = cached("runtime", "key", lambda folder: (folder / "whole").touch())
    assert [path.name for path in product.glob("[!.]*")] == ["whole"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda product: (product / "file").write_text("whale"),
        lambda product: (product / "file").write_text(""),
        lambda product: (product / "file").unlink(),
        lambda product: (product / "stray.zip").touch(),
        lambda product: (product / ".checksums.json").write_bytes(b"\xff{"),
        lambda product: (shutil.rmtree(product), product.touch()),
    ],
    ids=["changed", "emptied", "removed", "added", "checksums", "not a folder"],
)
def test_a_damaged_folder_is_made_again(damage):
    def get():
        return cached("runtime", "key", lambda folder: (folder / "file").write_text("whole"))

    damage(get())
    assert {path.name: path.read_text() for path in get().glob("[!.]*")} == {"file": "whole"}


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"!"])
def test_damaged_bytes_are_not_recalled(tmp_path, damage):
    remember("bytecode", "key", b"whole")
    assert recall("bytecode", "key") == b"whole"
    (stored,) = (tmp_path / "bytecode").iterdir()
    stored.write_bytes(damage(stored.read_bytes()))
    assert recall("bytecode", "key") is None


def test_a_cache_that_cannot_be_written_costs_time_or_says_so(tmp_path):
    (tmp_path / "frames").touch()
    assert remember("frames", "key", b"frame") == b"frame"
    with pytest.raises(AssetsError, match=r"Cannot use the cache at .*CHUNKWISE_CACHE"):
        cached("frames", "key", print)


def test_only_products_long_out_of_use_are_pruned(tmp_path):
    old, used_again = (cached("runtime", key, lambda folder: None) for key in ("old", "used"))
    (tmp_path / "not ours").touch()
    for product in (old, used_again, tmp_path / "not ours"):
        os.utime(product, (0, 0))
    cached("runtime", "used", lambda folder: None)
    cache._prune.cache_clear()  # As in a new process.
    cached("runtime", "new", lambda folder: None)
    assert (old.exists(), used_again.exists(), (tmp_path / "not ours").exists()) == (False, True, True)


def test_a_digest_depends_on_where_its_parts_divide():
    assert digest("ab", "c") != digest("a", "bc")
