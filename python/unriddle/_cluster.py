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

from distributed import Client, Future, KilledWorker, Worker, get_worker

from . import _native

# Each thread has a task waiting while it runs one, so that it never waits for the driver.
_TASKS_PER_THREAD = 2
# A task costs the scheduler and the driver a few milliseconds. It lasts long enough to hide that
# from its worker, and to leave those two time for all the others.
_SHORTEST_TASK_SECONDS = 0.25
_TASK_SECONDS_PER_THREAD = 0.005
_FIRST_BUNDLE = 4
_RETRIES = 2
# Dask gives a task up once a few workers have died while they held it, waiting or running. On a
# cluster whose workers come and go that is no fault of the task, so its bundle is sent again.
_RESUBMISSIONS = 3
# A larger argument of a task would be kept by the scheduler, and Dask warns of it.
_SCATTER_BYTES = 100_000
# Dask pauses a worker at 80% of its memory.
_USABLE_SHARE = 0.75
_LEAST_ROOM = 32 << 20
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

    def send(self, client: Client) -> "Future[_Briefing]":
        """Puts it on the cluster. Scattered, it is lost with the last worker that holds it."""
        sent: Future[_Briefing]
        # A cluster that adapts starts no worker until there is a task.
        if len(self._sent[0]) < _SCATTER_BYTES or not client.nthreads():
            sent = client.submit(_Briefing, *self._sent, key=f"unriddle-spec-{uuid.uuid4().hex}")
        else:
            sent = client.scatter(self, hash=False)
        return sent

    def worker(self, host: Worker) -> _native.Worker:
        with self._lock:
            if self._worker is None:
                packed_brief, asked = self._sent
                spec = zlib.decompress(packed_brief).decode()
                self._worker = _native.Worker(spec, asked, _room(host), host.state.nthreads)
            return self._worker


def _room(worker: Worker) -> int | None:
    """The bytes that a worker has for all its tasks, if Dask has given it a share."""
    share = worker.memory_manager.memory_limit
    if not share:
        return None
    return max(int(share * _USABLE_SHARE) - worker.monitor.get_process_memory(), _LEAST_ROOM)


def _work(briefing: _Briefing, bundle: str, seconds: float) -> str:
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    # Dask cannot stop a running task, and one puzzle of a batch may never end.
    def look() -> None:
        if task is not None and task.state == "cancelled":
            raise CancelledError

    return briefing.worker(worker).work(bundle, seconds, look)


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


class _Tasks:
    """The tasks that are out, each with its bundle, and the briefing that they need."""

    def __init__(self, client: Client, briefing: _Briefing) -> None:
        self._client, self._briefing = client, briefing
        self._name, self._numbers = uuid.uuid4().hex, itertools.count()
        self._sent: Future[_Briefing] | None = None
        self._out: dict[Future[str], tuple[str, float, int]] = {}
        self._back: queue.SimpleQueue[Future[str]] = queue.SimpleQueue()

    def __len__(self) -> int:
        return len(self._out)

    def submit(self, bundle: str, seconds: float, losses: int = 0) -> None:
        key = f"unriddle-{self._name}", next(self._numbers)
        task = self._client.submit(
            _work, self._sent_briefing(), bundle, seconds, key=key, retries=_RETRIES
        )
        task.add_done_callback(self._back.put)
        self._out[task] = bundle, seconds, losses

    def replies(self) -> list[str]:
        """What comes back within a moment. A bundle that was lost with a worker goes out again."""
        done = _drain(self._back)
        try:
            replies: list[str] = self._client.gather(done)
        except (KilledWorker, CancelledError):
            return [reply for task in done if (reply := self._reply(task)) is not None]
        for task in done:
            del self._out[task]
        return replies

    def _reply(self, task: "Future[str]") -> str | None:
        bundle, seconds, losses = self._out[task]
        try:
            reply: str | None = task.result()
        except (KilledWorker, CancelledError):
            if losses == _RESUBMISSIONS:
                raise
            reply = None
            self.submit(bundle, seconds, losses + 1)
        del self._out[task]
        return reply

    def _sent_briefing(self) -> "Future[_Briefing]":
        if self._sent is None or self._sent.status not in ("pending", "finished"):
            self._sent = self._briefing.send(self._client)
        return self._sent

    def release(self) -> None:
        # A traceback keeps these futures alive, and with them their tasks.
        for task in self._out:
            task.release()
        if self._sent is not None:
            self._sent.release()


def drive(client: Client, job: _native.Job, asked: str, watch: Callable[[], None]) -> None:
    """Runs a job until it is finished or has reached a limit. It leaves no task behind."""
    tasks = _Tasks(client, _Briefing(zlib.compress(job.spec().encode(), level=1), asked))
    pace = _Pace(client)
    try:
        while job.overdue() < _GRACE_SECONDS:
            pace.follow_cluster()
            while len(tasks) < pace.tasks and (bundle := job.take(pace.bundle(job.waiting()))):
                tasks.submit(bundle, pace.seconds)
            if not tasks:
                return
            for reply in tasks.replies():
                pace.learn(*job.settle(reply))
            watch()
    finally:
        tasks.release()


def _drain(back: "queue.SimpleQueue[Future[str]]") -> "list[Future[str]]":
    try:
        return [back.get(timeout=_WAKE_SECONDS), *(back.get() for _ in range(back.qsize()))]
    except queue.Empty:
        return []
