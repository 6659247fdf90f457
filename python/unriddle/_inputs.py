"""Which arguments are texts, and which are files."""

import errno
import os
import re
import stat
import warnings
from collections.abc import Iterable
from typing import TypeAlias, cast

from ._generate import Generated

Puzzle: TypeAlias = str | os.PathLike[str] | Generated
# A text with its name, or a file's path.
Input: TypeAlias = tuple[str, str] | str

# A line that ends like a file's name, and has none of the marks of a link, a game ID or JSON. The
# letters of a Sudoku on one line come with more dots than a name has.
_FILE_NAME = re.compile(r"([A-Za-z]:)?([^:?{\"\n]*[/\\])?[^:?{\"\n./\\]+(\.[a-z]\w{1,7}){1,2}")
_LONGEST_PATH = 4096


def one(puzzle: Puzzle, name: str = "text") -> Input:
    """The input that an argument stands for. A file that cannot be read is an `OSError`."""
    if isinstance(puzzle, str):
        return _readable(puzzle) if _is_path(puzzle) else (name, puzzle)
    if isinstance(puzzle, os.PathLike):
        return _readable(os.fsdecode(puzzle))
    if isinstance(puzzle, Generated):
        return name, puzzle.puzzle
    raise TypeError(f"a puzzle must be a str or a path, not {type(puzzle).__name__}")


def listed(puzzles: Puzzle | Iterable[Puzzle]) -> Puzzle | list[Puzzle]:
    """One argument as it is, or several as a list."""
    is_one = isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable)
    return cast(Puzzle, puzzles) if is_one else list(cast(Iterable[Puzzle], puzzles))


def many(puzzles: Puzzle | list[Puzzle]) -> list[Input]:
    """The inputs of one argument or of several."""
    if not isinstance(puzzles, list):
        return [one(puzzles)]
    return [one(puzzle, f"text[{place}]") for place, puzzle in enumerate(puzzles)]


def sudoku_lines(puzzles: Puzzle | list[Puzzle]) -> str | None:
    """A list as one text, if each of its members is just the 81 cells of a Sudoku.

    Telling the kind of a text takes longer than solving such a puzzle, so it is worth doing once.
    """
    if not isinstance(puzzles, list) or set(map(type, puzzles)) != {str}:
        return None
    lines = [line.rstrip("\r\n") for line in cast(list[str], puzzles)]
    if set(map(len, lines)) != {81}:
        return None
    text = "\n".join(lines)
    rest = text.encode("ascii", "replace").translate(None, b".0123456789")
    return text if len(rest) == len(lines) - 1 else None


def warn(left_out: list[str], depth: int) -> None:
    """Warns of what a reader left out, at the user's call, which is `depth` calls up."""
    for message in left_out:
        warnings.warn(message, stacklevel=depth + 2)


def _is_path(line: str) -> bool:
    if "\n" in line or "\0" in line or len(line) > _LONGEST_PATH:
        return False
    return _FILE_NAME.fullmatch(line) is not None or os.access(line, os.F_OK)


def _readable(path: str) -> str:
    # The file is not opened here, since a named pipe can be opened only once.
    if stat.S_ISDIR(os.stat(path).st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    if not os.access(path, os.R_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)
    return path
