"""Counts, shortest-program proofs and batches on a Dask cluster.

    from dask.distributed import Client
    import unriddle.dask

    result = unriddle.dask.count(Client("tcp://scheduler:8786"), "queens.dlx", job="queens.job")

Only this process reads the input and writes the job's folder, so workers need no shared disk.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Unpack

try:
    from distributed import Client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "unriddle.dask needs Dask: install unriddle with its extra, as `unriddle[dask]`",
        name=error.name,
    ) from error

from . import _inputs, _native
from ._cluster import drive
from ._inputs import Input, Puzzle
from ._native import Result
from ._options import Options, settings
from ._progress import watcher

__all__ = ["count", "solve", "solve_many"]

_Folder = str | os.PathLike[str] | None
_Progress = bool | Callable[[float], object] | None


def count(
    client: Client,
    puzzle: Puzzle,
    *,
    job: _Folder = None,
    progress: _Progress = None,
    **options: Unpack[Options],
) -> Result:
    """`unriddle.count`, in parts on the client's workers.

    `job` is a folder that keeps finished work, so that the same call, or `unriddle count --job`,
    goes on from there. `progress` is whether to show a line on standard error (by default, in a
    terminal or a notebook), or a function that takes the share done. The limits on time and states
    are for the whole call, and that on memory is for each task. `threads` is the cluster's affair.
    """
    return _run(client, [_inputs.one(puzzle)], job, progress, options, verb="count")[0]


def solve(
    client: Client,
    puzzle: Puzzle,
    *,
    job: _Folder = None,
    progress: _Progress = None,
    **options: Unpack[Options],
) -> Result:
    """Finds the shortest program for a Robozzle or Cargo-Bot level, with its proof, in parts.

    There is no time limit by default. The arguments are those of `count`.
    """
    return _run(client, [_inputs.one(puzzle)], job, progress, options)[0]


def solve_many(
    client: Client,
    puzzles: Puzzle | Iterable[Puzzle],
    *,
    first: bool = False,
    grade: bool = False,
    job: _Folder = None,
    progress: _Progress = None,
    **options: Unpack[Options],
) -> list[Result]:
    """`unriddle.solve_many`, in ranges on the client's workers.

    The limits are for each puzzle, and there is no time limit by default. `job` and `progress` are
    as for `count`.
    """
    inputs = _inputs.many(_inputs.listed(puzzles))
    if not inputs:
        return []
    return _run(client, inputs, job, progress, options, many=True, first=first, grade=grade)


def _run(
    client: Client,
    inputs: list[Input],
    folder: _Folder,
    progress: _Progress,
    options: Mapping[str, object],
    many: bool = False,
    **own: object,
) -> list[Result]:
    if not isinstance(client, Client) or client.asynchronous:
        raise TypeError("the first argument must be a dask.distributed.Client, not asynchronous")
    asked = settings(options, Options.__optional_keys__ - {"threads"}, threads=1, **own)
    job = _native.Job(inputs, asked, folder, many)
    _inputs.warn(job.warnings, depth=2)
    with watcher(job, progress) as watch:
        try:
            drive(client, job, asked, watch)
        finally:
            job.checkpoint()
    return job.results(many)
