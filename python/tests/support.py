"""Sample puzzles, and answers that come from outside the package."""

import contextlib
import os
import signal
import threading
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PUZZLES = ROOT / "puzzles"
PENTOMINOES = PUZZLES / "cover/pentomino-6x10.dlx"
# Four times the 2,339 tilings that the Haselgroves counted, which leave out reflections.
TILINGS = 9356
# Its count takes minutes.
ENDLESS = PUZZLES / "cover/queens-18.dlx"

SUDOKU = "1.3..4..2..3...1"
SOLVED = "1234341221434321"
EMPTY_4X4 = "." * 16
CLASH = "11.............."

# One crate moves one pile: down, right, down, and nothing shorter can lift, carry and drop it.
ONE_STEP = "start: r .\ngoal: . r\n"


def is_solution(puzzle, solution):
    """Whether a 9x9 Sudoku's solution keeps its clues and its rules."""
    rows = [solution[start : start + 9] for start in range(0, 81, 9)]
    columns = [solution[start::9] for start in range(9)]
    boxes = [
        "".join(row[x : x + 3] for row in rows[y : y + 3]) for y in (0, 3, 6) for x in (0, 3, 6)
    ]
    keeps_clues = all(
        clue in ".0" or clue == value for clue, value in zip(puzzle, solution, strict=True)
    )
    return keeps_clues and all(sorted(unit) == list("123456789") for unit in rows + columns + boxes)


def sudokus():
    return [line.split()[0] for line in (PUZZLES / "sudoku/graded.txt").read_text().splitlines()]


@contextlib.contextmanager
def interrupted(after=0.2):
    """Sends this process Ctrl-C from another thread, which can run only if the GIL is free."""
    timer = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT))
    # A shell starts background jobs with the signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    started = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    # The calls under test have a time limit of 20 s, at which the signal would be seen anyway.
    assert time.monotonic() - started < 10
