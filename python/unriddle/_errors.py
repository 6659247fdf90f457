"""The exceptions."""


class Error(Exception):
    """The base of this package's own exceptions."""

    __module__ = "unriddle"


class PuzzleError(Error, ValueError):
    """The input is not one puzzle, or the question or answer does not apply to it."""

    __module__ = "unriddle"


class JobError(Error):
    """A job's folder is of another puzzle, is damaged, or cannot be written."""

    __module__ = "unriddle"


class StoppedError(Error):
    """A limit ended a call that has no `Result` in which to say so.

    `reason` names the limit as `Result.reason` does. For an exact cover, `count` is the number of
    solutions that had been yielded or counted.
    """

    __module__ = "unriddle"

    def __init__(self, message: str, reason: str, count: int | None = None) -> None:
        super().__init__(message, reason, count)
        self.reason = reason
        self.count = count

    def __str__(self) -> str:
        return str(self.args[0])
