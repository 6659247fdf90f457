"""Exact cover over any hashable items."""

import sys
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, Unpack

from . import _native
from ._options import Effort, settings, whole

_MAX_TIMES = 2**32 - 1
_MAX_TOTAL_COST = 2**64 - 1

Item = TypeVar("Item", bound=Hashable)
Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True)
class Cheapest(Generic[Label]):
    """The cheapest solution that a search has met.

    No solution costs less than `lower_bound`. `reason` names the limit that ended the search, and
    is `None` if the solution is proved the cheapest.
    """

    __module__ = "unriddle"

    options: list[Label]
    cost: int
    lower_bound: int
    reason: str | None


class ExactCover(Generic[Item, Label]):
    """An exact-cover problem: declare the items, then add the options.

    A solution is a set of options that covers each primary item as often as it asks, and in which
    no secondary item has two uses that clash. An option with no primary item is in no solution.

    >>> problem = ExactCover(primary="abc")
    >>> for items in ["ab", "bc", "c"]:
    ...     problem.option(items, items)
    >>> list(problem.solutions())
    [['ab', 'c']]

    A mistake in the model raises `ValueError`, and leaves the problem as it was.
    """

    def __init__(self, primary: Iterable[Item] = (), secondary: Iterable[Item] = ()) -> None:
        self._problem = _native.Problem()
        self._items: dict[Item, int] = {}
        self._colours: dict[Hashable, int] = {}
        self._options: dict[Label, int] = {}
        self._labels: list[Label] = []
        self._total_cost = 0
        for item in primary:
            self.primary(item)
        for item in secondary:
            self.secondary(item)

    def primary(self, item: Item, times: int | tuple[int, int] = 1) -> None:
        """Declares an item that a solution covers so many times: a number, or (fewest, most)."""
        fewest, most = times if isinstance(times, tuple | list) else (times, times)
        bounds = [whole("times", bound, 0, _MAX_TIMES) for bound in (fewest, most)]
        self._problem.primary(self._next_number(item), *bounds)
        self._items[item] = len(self._items)

    def secondary(self, item: Item) -> None:
        """Declares an item that is covered at most once, or any number of times in one colour."""
        self._problem.secondary(self._next_number(item))
        self._items[item] = len(self._items)

    def option(
        self,
        label: Label,
        items: Iterable[Item],
        colours: Mapping[Item, Any] | None = None,
        *,
        cost: int = 0,
    ) -> None:
        """Adds an option that covers `items`, and gives `colours` to further, secondary items.

        Solutions know the option by `label`, which no other option may have. Only `cheapest` looks
        at `cost`.
        """
        if label in self._options:
            raise ValueError(f"there already is an option {label!r}")
        cost = whole("cost", cost, 0, _MAX_TOTAL_COST - self._total_cost)
        items, colours = list(items), colours or {}
        numbers = _numbers("item", self._items, items)
        hues = [self._colours.setdefault(hue, len(self._colours)) for hue in colours.values()]
        coloured = list(zip(_numbers("item", self._items, colours), hues, strict=True))
        try:
            self._problem.option(numbers, coloured, cost)
        except ValueError as error:
            match error.args:
                case cause, position:
                    item = [*items, *colours][position]
                    raise ValueError(f"option {label!r}: item {item!r} {cause}") from None
            raise
        self._options[label] = len(self._labels)
        self._labels.append(label)
        self._total_cost += cost

    def exclusive(self, labels: Iterable[Label]) -> None:
        """Lets a solution hold at most one of these options."""
        self._problem.exclusive(_numbers("option", self._options, labels))

    def solutions(
        self,
        *,
        force: Iterable[Label] = (),
        exclude: Iterable[Label] = (),
        **effort: Unpack[Effort],
    ) -> Iterator[list[Label]]:
        """Yields each solution as its options' labels, in the order in which they were added.

        It keeps to those with all the options of `force` and none of `exclude`, and searches only
        when the next is asked for. That is on one thread by default, so that their order repeats.
        A limit raises `StoppedError`. Later changes to the problem do not reach the iterator.
        """
        solver = self._solver(force, exclude, {**effort, "threads": _or_one(effort.get("threads"))})
        return (self._labelled(found) for found in iter(solver.next, None))

    def count(
        self,
        *,
        force: Iterable[Label] = (),
        exclude: Iterable[Label] = (),
        max_solutions: int | None = None,
        **effort: Unpack[Effort],
    ) -> int:
        """The number of solutions, or `max_solutions` if that is less, counted on all cores.

        A limit raises `StoppedError`, whose `count` is a lower bound.
        """
        if max_solutions is not None:
            max_solutions = whole("max_solutions", max_solutions, 1, 2**128 - 1)
        return self._solver(force, exclude, effort).count(max_solutions)

    def sample(
        self,
        draws: int,
        *,
        seed: int = 0,
        force: Iterable[Label] = (),
        exclude: Iterable[Label] = (),
        **effort: Unpack[Effort],
    ) -> list[list[Label]]:
        """Draws so many solutions, each uniformly from all, so one may come twice.

        If there is no solution, none comes. It counts them first, on one thread. A limit raises
        `StoppedError`.
        """
        draws, seed = whole("draws", draws, 0, sys.maxsize), whole("seed", seed)
        drawn = self._solver(force, exclude, effort).sample(draws, seed)
        return [self._labelled(found) for found in drawn]

    def cheapest(
        self,
        *,
        force: Iterable[Label] = (),
        exclude: Iterable[Label] = (),
        **effort: Unpack[Effort],
    ) -> Cheapest[Label] | None:
        """The solution whose options cost least, or `None` if there is no solution.

        A limit gives the best so far, and raises `StoppedError` if there is none yet.
        """
        best = self._solver(force, exclude, effort).cheapest()
        return None if best is None else Cheapest(self._labelled(best[0]), *best[1:])

    def __repr__(self) -> str:
        return f"<ExactCover of {len(self._items)} items and {len(self._labels)} options>"

    def _labelled(self, numbers: list[int]) -> list[Label]:
        return [self._labels[number] for number in numbers]

    def _next_number(self, item: Item) -> int:
        if item in self._items:
            raise ValueError(f"there already is an item {item!r}")
        return len(self._items)

    def _solver(
        self, force: Iterable[Label], exclude: Iterable[Label], effort: Mapping[str, object]
    ) -> _native.Solver:
        return self._problem.solver(
            _numbers("option", self._options, force),
            _numbers("option", self._options, exclude),
            settings(effort, Effort.__optional_keys__),
        )


def _or_one(threads: int | None) -> int:
    return 1 if threads is None else threads


def _numbers(noun: str, known: Mapping[Item, int], keys: Iterable[Item]) -> list[int]:
    numbers = []
    for key in keys:
        if (number := known.get(key)) is None:
            raise ValueError(f"there is no {noun} {key!r}")
        numbers.append(number)
    return numbers
