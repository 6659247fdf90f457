import json
import os
import random
import signal
import subprocess
import time
from types import SimpleNamespace

import pytest
import unriddle
import unriddle.dask
from distributed import KilledWorker
from support import (
    EMPTY_4X4,
    ENDLESS,
    ONE_STEP,
    PENTOMINOES,
    PUZZLES,
    ROOT,
    SUDOKU,
    TILINGS,
    interrupted,
    sudokus,
)
from unriddle import _cluster

QUEENS = PUZZLES / "cover/queens-8.dlx"
# Its proof takes about three million states.
PROOF = "start: ygb . . .\ngoal: . . . ygb\n"


class Killer:
    """A progress function that kills a worker of the test's cluster, once results are coming in."""

    def __init__(self, client, calls):
        self.victim, self.pid = client.run(os.getpid).popitem()
        self.calls_left = calls
        self.share = None

    def __call__(self, share):
        self.calls_left -= 1
        if self.calls_left == 0:
            os.kill(self.pid, signal.SIGKILL)
            self.share = share


def wait_until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_idle(client):
    return not any(client.run(lambda dask_worker: len(dask_worker.state.tasks)).values())


def test_a_count_is_shared_among_the_workers_and_leaves_no_task(client):
    def executed():
        return client.run(lambda dask_worker: dask_worker.state.executed_count)

    before, shares = executed(), []
    result = unriddle.dask.count(client, PENTOMINOES, progress=shares.append)
    assert (result.status, result.count, result.source) == ("counted", TILINGS, str(PENTOMINOES))
    assert all(count > before[worker] + 1 for worker, count in executed().items())
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1
    wait_until(lambda: is_idle(client))


def test_a_count_survives_a_killed_worker(client, tmp_path):
    killer = Killer(client, calls=6)
    result = unriddle.dask.count(client, PENTOMINOES, job=tmp_path, progress=killer)
    assert killer.share < 1
    assert (result.status, result.count) == ("counted", TILINGS)
    wait_until(lambda: killer.victim not in client.nthreads())


def test_a_proof_survives_a_killed_worker_and_gives_the_bound_of_one_process(client):
    killer = Killer(client, calls=6)
    result = unriddle.dask.solve(client, PROOF, progress=killer)
    alone = unriddle.solve(PROOF, time_limit=60)
    assert killer.share is not None
    assert (result.status, result.cost, result.lower_bound) == ("optimal", alone.cost, alone.cost)
    assert alone.status == "optimal"
    assert unriddle.verify(PROOF, result.solution).cost == alone.cost
    wait_until(lambda: killer.victim not in client.nthreads())


def test_short_runs_on_a_folder_add_up(client, tmp_path):
    states = unriddle.count(QUEENS).stats.states
    counts = []
    for _ in range(100):
        result = unriddle.dask.count(client, QUEENS, job=tmp_path, state_limit=states // 20)
        counts.append(result.count)
        if result.status != "stopped":
            break
        assert result.reason == "states"
    assert (result.status, result.count) == ("counted", 92)
    assert counts == sorted(counts)
    assert len(counts) > 1
    assert json.loads((tmp_path / "job.json").read_text())["format"] == 2


def test_ctrl_c_keeps_the_finished_work(client, tmp_path):
    shares = []

    def interrupt(share):
        shares.append(share)
        if share > 0.2:
            os.kill(os.getpid(), signal.SIGINT)

    with interrupted(after=60):
        unriddle.dask.count(client, QUEENS, job=tmp_path, progress=interrupt)
    kept, shares = shares[-1], []
    assert unriddle.dask.count(client, QUEENS, job=tmp_path, progress=shares.append).count == 92
    assert shares[0] >= kept


def test_ctrl_c_frees_the_workers_from_a_batch_without_end(client):
    with interrupted(after=1):
        unriddle.dask.solve_many(client, [PROOF] * 4, algorithm="anneal", time_limit=20)
    wait_until(lambda: is_idle(client))


def test_a_time_limit_is_for_the_whole_call(client, capsys):
    result = unriddle.dask.count(client, ENDLESS, time_limit=0.5, progress=True)
    assert (result.status, result.reason) == ("stopped", "time")
    assert capsys.readouterr().err.rstrip().endswith(f"%, {result.count:,} solutions")


def test_a_batch_comes_out_as_it_does_in_one_process(client, tmp_path):
    lines = sudokus() * 300
    lines[700] = lines[700][:-2]
    inputs = ["\n".join(lines), EMPTY_4X4, QUEENS, "?", ONE_STEP]
    expected = unriddle.solve_many(inputs, threads=1)
    assert unriddle.dask.solve_many(client, inputs, job=tmp_path) == expected
    assert unriddle.dask.solve_many(client, inputs, job=tmp_path) == expected
    assert unriddle.dask.solve_many(client, SUDOKU) == [unriddle.solve(SUDOKU)]
    assert unriddle.dask.solve_many(client, []) == []


def test_workers_do_not_read_the_input_file(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "only-here.txt").write_text(EMPTY_4X4)
    assert unriddle.dask.count(client, "only-here.txt").count == 288


def test_a_folder_of_another_puzzle_is_refused(client, tmp_path):
    unriddle.dask.count(client, EMPTY_4X4, job=tmp_path)
    with pytest.raises(unriddle.JobError, match="another puzzle"):
        unriddle.dask.count(client, SUDOKU, job=tmp_path)


def test_what_cannot_be_a_job_says_so(client):
    with pytest.raises(unriddle.PuzzleError, match="cannot be split"):
        unriddle.dask.solve(client, ONE_STEP, algorithm="genetic")
    with pytest.raises(unriddle.PuzzleError, match="more than one puzzle"):
        unriddle.dask.count(client, "\n".join(sudokus()))
    with pytest.raises(TypeError, match="Client"):
        unriddle.dask.count(PENTOMINOES, client)


def test_the_command_line_finishes_a_folder_that_dask_began(client, tmp_path):
    binary = ROOT / "target/debug/unriddle"
    if not binary.exists():
        pytest.skip("`cargo build` makes the command")
    begun = unriddle.dask.count(client, PENTOMINOES, job=tmp_path, state_limit=200_000)
    assert begun.status == "stopped"
    assert 0 < begun.count < TILINGS
    command = [binary, "count", PENTOMINOES, "--job", tmp_path, "--format", "plain"]
    assert subprocess.run(command, capture_output=True, check=True).stdout == b"9356\n"


def test_the_default_memory_limit_is_from_the_workers_share(client):
    def set_share(dask_worker, share):
        manager = dask_worker.memory_manager
        before = manager.memory_limit, manager.memory_pause_fraction
        manager.memory_limit, manager.memory_pause_fraction = share
        return before

    before = client.run(set_share, share=(300 << 20, False)).popitem()[1]
    try:
        cave = "depth: 510\ntarget: 9000,9000\n"
        results = unriddle.dask.solve_many(
            client, [cave, cave], algorithm="dijkstra", time_limit=60
        )
    finally:
        client.run(set_share, share=before)
    assert results[0].reason == "memory"
    assert results[0].stats.memory < 225 << 20


def test_a_bundle_is_sent_again_when_dask_gives_it_up(cluster, client, monkeypatch, tmp_path):
    work = _cluster._work

    def fatal_twice(*args):
        if len(list(tmp_path.iterdir())) < 2:
            (tmp_path / str(os.getpid())).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return work(*args)

    def always_given_up(*args):
        raise KilledWorker("task", SimpleNamespace(address="nowhere"), 0)

    monkeypatch.setattr(cluster.scheduler, "allowed_failures", 0)
    monkeypatch.setattr(_cluster, "_work", fatal_twice)
    assert unriddle.dask.solve_many(client, SUDOKU) == [unriddle.solve(SUDOKU)]
    assert len(list(tmp_path.iterdir())) == 2
    monkeypatch.setattr(_cluster, "_work", always_given_up)
    with pytest.raises(KilledWorker):
        unriddle.dask.solve_many(client, SUDOKU)


def test_a_large_input_is_scattered_again_when_its_holders_die(client, monkeypatch):
    noise = random.Random(1)
    text = "".join(f"{line} {noise.randbytes(60).hex()}\n" for line in sudokus() * 1000)
    scatter, scattered = client.scatter, []

    def scatter_and_lose_the_first(*args, **kwargs):
        scattered.append(scatter(*args, **kwargs))
        if len(scattered) == 1:
            holders = client.who_has(scattered)[scattered[0].key]
            for pid in client.run(os.getpid, workers=holders).values():
                os.kill(pid, signal.SIGKILL)
        return scattered[-1]

    monkeypatch.setattr(client, "scatter", scatter_and_lose_the_first)
    expected = unriddle.solve_many(text, kind="sudoku")
    assert unriddle.dask.solve_many(client, text, kind="sudoku") == expected
    assert len(scattered) == 2
