"""New puzzles."""

from dataclasses import dataclass
from typing import Unpack

from . import _native
from ._options import Limits, settings, text


@dataclass(frozen=True, kw_only=True)
class Generated:
    """A new puzzle, with the fields of the command line's JSON. `puzzle` is its text."""

    kind: str
    index: int
    seed: int
    format: str
    puzzle: str
    grade: str | None

    def __str__(self) -> str:
        return self.puzzle

    def _repr_svg_(self) -> str | None:
        return _native.bare_picture(self.kind, self.puzzle)


def generate(
    kind: str,
    *,
    size: int | tuple[int, int] | None = None,
    box: tuple[int, int] | None = None,
    difficulty: str | None = None,
    symmetry: str | None = None,
    format: str | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Generated:
    """Makes a "sudoku" or a "hashi" that has one solution.

    `size` is the side, or (width, height). `difficulty` is "easy", "medium", "hard" or "expert".
    `box` and `symmetry` shape a Sudoku. Without a `seed` one is drawn, and the result has it.

    An order that cannot be met raises `ValueError`, and a limit `StoppedError`.
    """
    order = settings(
        limits,
        Limits.__optional_keys__,
        kind=text("kind", kind),
        size=size,
        box=box,
        difficulty=difficulty,
        symmetry=symmetry,
        format=format,
        seed=seed,
    )
    seed, format, puzzle, grade = _native.generate(order)
    return Generated(kind=kind, index=1, seed=seed, format=format, puzzle=puzzle, grade=grade)
