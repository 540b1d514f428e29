"""Runs an author's code in another process, so that an endless loop or a crash there is only a problem to report.

This is no sandbox: the code can do whatever its author's account can.
"""

from __future__ import annotations

import atexit
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO, TypeVar

TIME_LIMIT = 10
"""Seconds for one first frame or one answer: the limit on a learner's run."""
MOST_WORKERS = 4

_START_LIMIT = 120
_MEMORY_LIMIT = 4 * 1024**3  # All that WebAssembly can address.
_FINISHED = 77  # An exit status that an author's `os._exit(0)` cannot be taken for.
_COMMAND = "import sys; sys.path[:] = sys.argv[1:]; from chunkwise.worker import _serve; _serve()"
_Reply = TypeVar("_Reply")
_idle: list[_Worker] = []
_room = threading.BoundedSemaphore(MOST_WORKERS)


class CutShortError(Exception):
    """A task did not finish, and its worker has been stopped. The message ends a sentence about the author's code."""


def run_task(
    task: Callable[[], Iterable[_Reply]],
    when_slow: str,
    *,
    prepare: Callable[[], object] | None = None,
    quiet: bool = False,
) -> Iterator[_Reply]:
    """What the task yields in one of the pool's workers, which is never None. Raises `CutShortError`.

    Each reply restarts the clock. `prepare` is called once in each worker, off the clock, and what it loads is there
    for all later tasks. Both functions are sent with `pickle`. What the author's code prints goes to this process's
    standard error, unless the task is `quiet`.
    """
    with _room:
        worker = _take_worker()
        yield from worker.run(task, when_slow, prepare, quiet)
        _idle.append(worker)


def _take_worker() -> _Worker:
    with suppress(IndexError):  # None is idle.
        while not (worker := _idle.pop()).is_alive:
            worker.stop()
        return worker
    return _Worker()


class _Worker:
    """A process that runs tasks one at a time."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-c", _COMMAND, *filter(None, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # A process with threads cannot be forked safely.
            start_new_session=True,
        )
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._prepared: set[object] = set()
        atexit.register(self.stop)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(
        self, task: Callable[[], Iterable[_Reply]], when_slow: str, prepare: Callable[[], object] | None, quiet: bool
    ) -> Iterator[_Reply]:
        assert self._process.stdin
        try:
            self._process.stdin.write(pickle.dumps((task, None if prepare in self._prepared else prepare, quiet)))
            self._process.stdin.flush()
            self._receive(_START_LIMIT)
            self._prepared.add(prepare)
            while (reply := self._receive(TIME_LIMIT)) is not None:
                yield reply
        except Empty:
            self.stop()
            raise CutShortError(f"ran past the time limit of {TIME_LIMIT} s. {when_slow}") from None
        except (EOFError, OSError):
            self.stop()
            raise CutShortError("made Python exit or crash. Look for os._exit or runaway memory.") from None
        except BaseException:
            self.stop()  # The rest of this task's replies would be taken for the next one's.
            raise

    def stop(self) -> None:
        assert self._process.stdin
        atexit.unregister(self.stop)
        if self._process.returncode is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(EOFError())

    def _receive(self, seconds: float) -> Any:
        reply = self._replies.get(timeout=seconds)
        if isinstance(reply, EOFError | CutShortError):
            raise reply
        return reply


def _serve() -> None:
    """The worker's side: a task comes in. Out go None once it is loaded, its replies, and None after the last."""
    # The author's code gets no part in the conversation: it reads nothing, and prints to standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with requests, suppress(EOFError, BrokenPipeError), replies:
        while True:
            task, prepare, quiet = pickle.load(requests)
            if prepare:
                prepare()
                gc.freeze()  # What is loaded by now is ours, so a task that searches the heap need not look at it.
            _send(replies, None)
            with _printing_to(os.open(os.devnull, os.O_WRONLY) if quiet else os.dup(2)):
                _run_apart(task, replies)


@contextmanager
def _printing_to(descriptor: int) -> Iterator[None]:
    """Sends standard output and error there for the length of the block, and closes it afterwards."""
    terminal = os.dup(2)
    try:
        os.dup2(descriptor, 1)
        os.dup2(descriptor, 2)
        yield
    finally:
        os.dup2(terminal, 1)
        os.dup2(terminal, 2)
        os.close(terminal)
        os.close(descriptor)


def _run_apart(task: Callable[[], Iterable[object]], replies: BinaryIO) -> None:
    """Run in a copy of this process where there can be one, so that no task sees what another left behind."""
    if sys.platform == "win32":
        _run(task, replies)
        _send(replies, None)
    elif child := os.fork():
        if os.waitpid(child, 0)[1] != _FINISHED << 8:
            sys.exit(1)
        _send(replies, None)
    else:
        import resource

        with suppress(ValueError, OSError):
            # This limit leaves out address space that is only reserved, as wasmtime's memory mostly is.
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT))
        try:
            _run(task, replies)
            os._exit(_FINISHED)
        finally:
            os._exit(1)


def _run(task: Callable[[], Iterable[object]], replies: BinaryIO) -> None:
    _arm()
    try:
        for reply in task():
            _send(replies, reply)
            _arm()
    except Exception as error:
        _send(replies, CutShortError(f"could not be run: {type(error).__name__} {str(error)[:100]!r}."))


def _arm() -> None:
    """The caller keeps the time. This alarm ends an endless loop even if the caller itself was killed."""
    if sys.platform != "win32":
        signal.alarm(3 * TIME_LIMIT)


def _send(replies: BinaryIO, reply: object) -> None:
    replies.write(pickle.dumps(reply))
    replies.flush()
