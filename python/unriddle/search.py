"""State-space search over any hashable states, with plain functions for the rules.

>>> from unriddle import search
>>> outcome = search.bfs(1, lambda n: [n + 1, 2 * n], lambda n: n == 10)
>>> outcome.status, outcome.path
('optimal', [1, 2, 4, 5, 10])

The functions must give the same answer each time that they are asked about a state. An exception
that they raise comes through as it is.
"""

import math
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar, Unpack

from . import _native
from ._errors import StoppedError
from ._options import Limits, settings, whole

__all__ = [
    "CheapestPaths",
    "Limits",
    "Outcome",
    "Reach",
    "astar",
    "bfs",
    "cheapest_paths",
    "dfs",
    "dijkstra",
    "maximise",
    "reach",
]

State = TypeVar("State", bound=Hashable)
Cost = TypeVar("Cost", int, float)
_Item = TypeVar("_Item")

_Status: TypeAlias = Literal["optimal", "found", "unsolvable", "stopped"]


def _next(step: Callable[[], _Item]) -> _Item:
    """As in a generator, a stray `StopIteration` must not pass for the end of the items."""
    try:
        return step()
    except StopIteration as error:
        raise RuntimeError("the rules raised StopIteration") from error


class Outcome(Generic[State, Cost]):
    """A path, with what is proved of it.

    status: "optimal", "found" (with no claim about its cost), "unsolvable" or "stopped".
    reason: the limit that stopped the search: "time", "states" or "memory".
    lower_bound: a cost that no path is below, where the search proves one.
    stats: the work done.

    `path` and `cost` are `None`, and the outcome is false, only if it is proved that there is no
    path. If a limit came before any path, all three raise `StoppedError`.
    """

    def __init__(
        self,
        status: _Status,
        found: tuple[list[State], Cost] | None,
        lower_bound: Cost | None,
        stop: tuple[str, str] | None,
        stats: _native.Stats,
    ) -> None:
        self.status: _Status = status
        self.reason: str | None = stop[0] if stop else None
        self.lower_bound: Cost | None = lower_bound
        self.stats: _native.Stats = stats
        self._found: tuple[list[State], Cost] | None = found
        self._stop = stop

    @property
    def path(self) -> list[State] | None:
        """The states from a start to a goal."""
        return self._found[0] if self and self._found else None

    @property
    def cost(self) -> Cost | None:
        """The sum of the path's costs or gains."""
        return self._found[1] if self and self._found else None

    def __bool__(self) -> bool:
        if self._stop and not self._found:
            reason, message = self._stop
            raise StoppedError(message, reason)
        return self._found is not None

    def __repr__(self) -> str:
        fields: dict[str, object] = {"status": self.status, "reason": self.reason}
        if self._found:
            fields |= {"cost": self._found[1], "moves": len(self._found[0]) - 1}
        shown = (f"{name}={value!r}" for name, value in fields.items() if value is not None)
        return f"Outcome({', '.join(shown)})"


class Reach(Generic[State, Cost]):
    """An iterator over the reachable states and their least costs, from `reach`."""

    def __init__(self, native: _native.Reach) -> None:
        self._native = native

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[State, Cost]:
        if (item := _next(self._native.next)) is None:
            raise StopIteration
        return item

    def path_to(self, state: State) -> list[State]:
        """A cheapest path to a state that has been yielded. Any other may raise `KeyError`."""
        if (path := self._native.path_to(state)) is None:
            raise KeyError(state)
        return path


class CheapestPaths(Generic[State, Cost]):
    """An iterator over the cheapest paths, each a list of states, from `cheapest_paths`."""

    def __init__(self, native: _native.CheapestPaths) -> None:
        self._native = native
        self.cost: Cost = native.cost()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[State]:
        if (path := _next(self._native.next)) is None:
            raise StopIteration
        return path

    def count(self) -> int:
        """The number of the paths. It lists them only if moves that cost nothing form a cycle."""
        return self._native.count()

    def states(self) -> set[State]:
        """Every state that is on one of the paths."""
        return set(self._native.states())


class _Rules(NamedTuple):
    """What `Rules` of the native module reads."""

    starts: list[Any]
    successors: Callable[[Any], object]
    is_goal: Callable[[Any], object] | None = None
    estimate: Callable[[Any], object] | None = None
    has_costs: bool = True
    may_repeat: bool = False
    impossible: float = math.inf

    @property
    def state_bytes(self) -> int:
        return sys.getsizeof(self.starts[0], 0)


def _starts(start: State, more_starts: Iterable[State]) -> list[State]:
    """Hashes them here, where an exception comes through as it is."""
    return list(dict.fromkeys([start, *more_starts]))


def _settings(limits: Limits, **functions: object) -> str:
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function of a state, not {type(function).__name__}")
    return settings(limits, Limits.__optional_keys__)


def bfs(
    start: State,
    neighbours: Callable[[State], Iterable[State]],
    is_goal: Callable[[State], object],
    *,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> Outcome[State, int]:
    """The path of fewest moves to a goal, by breadth-first search."""
    options = _settings(limits, neighbours=neighbours, is_goal=is_goal)
    rules = _Rules(_starts(start, more_starts), neighbours, is_goal, has_costs=False)
    return Outcome(*_native.find_path(rules, False, options))


def dfs(
    start: State,
    neighbours: Callable[[State], Iterable[State]],
    is_goal: Callable[[State], object],
    *,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> Outcome[State, int]:
    """Any path to a goal, by depth-first search, which tries neighbours in the order given."""
    options = _settings(limits, neighbours=neighbours, is_goal=is_goal)
    rules = _Rules(_starts(start, more_starts), neighbours, is_goal, has_costs=False)
    return Outcome(*_native.find_path(rules, True, options))


def dijkstra(
    start: State,
    edges: Callable[[State], Iterable[tuple[State, Cost]]],
    is_goal: Callable[[State], object],
    *,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> Outcome[State, Cost]:
    """The cheapest path to a goal. `edges` gives pairs of a next state and a cost of 0 or more."""
    options = _settings(limits, edges=edges, is_goal=is_goal)
    rules = _Rules(_starts(start, more_starts), edges, is_goal)
    return Outcome(*_native.find_path(rules, False, options))


def astar(
    start: State,
    edges: Callable[[State], Iterable[tuple[State, Cost]]],
    is_goal: Callable[[State], object],
    heuristic: Callable[[State], float],
    *,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> Outcome[State, Cost]:
    """As `dijkstra`, guided by a `heuristic` that is never above the true cost to a goal.

    If the path itself shows that the heuristic is too high, the status is only "found".
    """
    options = _settings(limits, edges=edges, is_goal=is_goal, heuristic=heuristic)
    rules = _Rules(_starts(start, more_starts), edges, is_goal, heuristic)
    return Outcome(*_native.find_path(rules, False, options))


def maximise(
    start: State,
    edges: Callable[[State], Iterable[tuple[State, Cost]]],
    is_goal: Callable[[State], object] | None = None,
    upper_bound: Callable[[State], float] | None = None,
    *,
    horizon: int | None = None,
    may_repeat: bool = False,
    table: bool = False,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> Outcome[State, Cost]:
    """The path of highest value. `edges` gives pairs of a next state and a gain of either sign.

    is_goal: where a path may end; anywhere by default.
    upper_bound: the most that can still be gained from a state, for branch and bound.
    horizon: the most moves that a path may have.
    may_repeat: whether a path may come to a state again.
    table: whether to remember what each state can gain, which pays where many paths lead to one.

    After a limit, the outcome has the best path so far.
    """
    optional = {"is_goal": is_goal, "upper_bound": upper_bound}
    given = {name: function for name, function in optional.items() if function is not None}
    options = _settings(limits, edges=edges, **given)
    moves = None if horizon is None else whole("horizon", horizon, 0, sys.maxsize)
    rules = _Rules(_starts(start, more_starts), edges, is_goal, upper_bound)
    rules = rules._replace(may_repeat=bool(may_repeat), impossible=-math.inf)
    return Outcome(*_native.maximise(rules, moves, bool(table), options))


def reach(
    start: State,
    edges: Callable[[State], Iterable[tuple[State, Cost]]],
    *,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> Reach[State, Cost]:
    """The reachable states with their least costs, lazily and cheapest first.

    `dict(reach(...))` is a table of all distances. A limit raises `StoppedError`.
    """
    options = _settings(limits, edges=edges)
    return Reach(_native.Reach(_Rules(_starts(start, more_starts), edges), options))


def cheapest_paths(
    start: State,
    edges: Callable[[State], Iterable[tuple[State, Cost]]],
    is_goal: Callable[[State], object],
    *,
    more_starts: Iterable[State] = (),
    **limits: Unpack[Limits],
) -> CheapestPaths[State, Cost] | None:
    """All the cheapest paths that repeat no state, or `None` if there is no path.

    A limit raises `StoppedError`.
    """
    options = _settings(limits, edges=edges, is_goal=is_goal)
    native = _native.cheapest_paths(_Rules(_starts(start, more_starts), edges, is_goal), options)
    return None if native is None else CheapestPaths(native)
