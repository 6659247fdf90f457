"""One measurement for `src/python.rs`: prints its seconds, and then its answers.

python.py path|lines FILE THREADS
python.py dask FILE WORKERS
"""

import sys
import time
from pathlib import Path

import unriddle


def solve_batch(puzzles: Path | list[str], threads: int) -> tuple[float, list[str | None]]:
    started = time.perf_counter()
    results = unriddle.solve_many(puzzles, threads=threads)
    # The command line has printed its solutions by the end, so reading them is timed too.
    solutions = [result.solution for result in results]
    return time.perf_counter() - started, solutions


def count_on_dask(puzzle: Path, workers: int) -> tuple[float, list[str | None]]:
    from distributed import Client, LocalCluster
    from unriddle.dask import count

    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        client.wait_for_workers(workers)
        started = time.perf_counter()
        result = count(client, puzzle, progress=False)
        return time.perf_counter() - started, [str(result.count) if result else result.status]


def main() -> None:
    task, file, width = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    if task == "dask":
        seconds, answers = count_on_dask(file, width)
    else:
        seconds, answers = solve_batch(file if task == "path" else file.read_text().split(), width)
    print(seconds, *answers, sep="\n")


if __name__ == "__main__":
    main()
