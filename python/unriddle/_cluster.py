"""Handing out a job's assignments as Dask tasks, and entering what comes back.

A task is a bundle of assignments. It changes nothing but its own result, so Dask may run it again
after losing a worker, and the job enters each finding once.
"""

import itertools
import math
import queue
import threading
import time
import uuid
import zlib
from collections.abc import Callable
from concurrent.futures import CancelledError

from distributed import Client, Future, get_worker

from . import _native

# Each thread has a task waiting while it runs one, so that it never waits for the driver.
_TASKS_PER_THREAD = 2
# A task costs the scheduler and the driver a few milliseconds. It lasts long enough to hide that
# from its worker, and to leave those two time for all the others.
_SHORTEST_TASK_SECONDS = 0.25
_TASK_SECONDS_PER_THREAD = 0.005
_FIRST_BUNDLE = 4
_RETRIES = 2
_CENSUS_SECONDS = 1.0
_WAKE_SECONDS = 0.1
# How long after the time limit a task may still bring in its work.
_GRACE_SECONDS = 1.0


class _Briefing:
    """What a worker is sent once. It reads the puzzles on first use, for all its threads."""

    def __init__(self, packed_brief: bytes, asked: str) -> None:
        self._sent = packed_brief, asked
        self._lock = threading.Lock()
        self._worker: _native.Worker | None = None

    def __reduce__(self) -> tuple[type["_Briefing"], tuple[bytes, str]]:
        return _Briefing, self._sent

    def worker(self) -> _native.Worker:
        with self._lock:
            if self._worker is None:
                packed_brief, asked = self._sent
                self._worker = _native.Worker(zlib.decompress(packed_brief).decode(), asked)
            return self._worker


def _work(briefing: _Briefing, bundle: str, seconds: float) -> str:
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    # Dask cannot stop a running task, and one puzzle of a batch may never end.
    def look() -> None:
        if task is not None and task.state == "cancelled":
            raise CancelledError

    return briefing.worker().work(bundle, seconds, look)


class _Pace:
    """How many tasks to have out, how long each lasts, and how many assignments fill that time."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._next_census = 0.0
        self._bundle = float(_FIRST_BUNDLE)
        self.tasks = _TASKS_PER_THREAD
        self.seconds = _SHORTEST_TASK_SECONDS

    def follow_cluster(self) -> None:
        if time.monotonic() >= self._next_census:
            threads = max(1, sum(self._client.nthreads().values()))
            self.tasks = threads * _TASKS_PER_THREAD
            self.seconds = max(_SHORTEST_TASK_SECONDS, threads * _TASK_SECONDS_PER_THREAD)
            self._next_census = time.monotonic() + _CENSUS_SECONDS

    def learn(self, done: int, seconds: float) -> None:
        # Parts differ widely in size. A bundle that is too large costs little, since what is left
        # of it comes back, so the size grows fast and shrinks slowly.
        fitting = done * self.seconds / max(seconds, 1e-6)
        self._bundle = min(max(1.25 * fitting, self._bundle / 2, 1), self._bundle * 4)

    def bundle(self, waiting: int) -> int:
        # Near the end, what is left is shared among all.
        return max(1, math.ceil(min(self._bundle, waiting / self.tasks)))


def drive(client: Client, job: _native.Job, asked: str, watch: Callable[[], None]) -> None:
    """Runs a job until it is finished or has reached a limit. It leaves no task behind."""
    name, numbers = uuid.uuid4().hex, itertools.count()
    # A task and not scattered data, which would be lost with the last worker that holds it.
    packed_brief = zlib.compress(job.spec().encode(), level=1)
    briefing = client.submit(_Briefing, packed_brief, asked, key=f"unriddle-spec-{name}")
    pace = _Pace(client)
    out: set[Future[str]] = set()
    back: queue.SimpleQueue[Future[str]] = queue.SimpleQueue()
    try:
        while job.overdue() < _GRACE_SECONDS:
            pace.follow_cluster()
            while len(out) < pace.tasks and (bundle := job.take(pace.bundle(job.waiting()))):
                key = f"unriddle-{name}", next(numbers)
                task = client.submit(
                    _work, briefing, bundle, pace.seconds, key=key, retries=_RETRIES
                )
                task.add_done_callback(back.put)
                out.add(task)
            if not out:
                return
            if done := _drain(back):
                for reply in client.gather(done):
                    pace.learn(*job.settle(reply))
                out.difference_update(done)
            watch()
    finally:
        # A traceback keeps these futures alive, and with them their tasks.
        for task in out:
            task.release()
        briefing.release()


def _drain(back: "queue.SimpleQueue[Future[str]]") -> "list[Future[str]]":
    try:
        return [back.get(timeout=_WAKE_SECONDS), *(back.get() for _ in range(back.qsize()))]
    except queue.Empty:
        return []
