import itertools
import random

import pytest
import unriddle
from support import interrupted
from unriddle import Cheapest, ExactCover, StoppedError


def queens(size):
    lines = [(axis, place) for axis in "xy" for place in range(size)]
    diagonals = [(slope, place) for slope in "+-" for place in range(-size, 2 * size)]
    problem = ExactCover(lines, diagonals)
    for x, y in itertools.product(range(size), repeat=2):
        problem.option((x, y), [("x", x), ("y", y), ("+", x + y), ("-", x - y)])
    return problem


def pigeons(holes):
    """One pigeon too many: no solution, and a long search to show it."""
    problem = ExactCover(range(holes + 1), map(str, range(holes)))
    for pigeon, hole in itertools.product(range(holes + 1), range(holes)):
        problem.option((pigeon, hole), [pigeon, str(hole)])
    return problem


def test_eight_queens_have_92_placements():
    problem = queens(8)
    assert problem.count() == 92
    assert problem.count(max_solutions=10) == 10
    assert len({tuple(solution) for solution in problem.solutions(threads=3)}) == 92


@pytest.mark.parametrize("algorithm", ["auto", "bits", "cells", "weighted", "layers", "clauses"])
def test_random_problems_agree_with_brute_force(algorithm):
    rng, solved = random.Random(7), 0
    for _ in range(150):
        bounds = {item: sorted(rng.choices(range(3), k=2)) for item in (None, (1, 2), "c")}
        problem, options = ExactCover(secondary=[frozenset(), 2.5]), []
        for item, times in bounds.items():
            problem.primary(item, tuple(times))
        for label in range(7):
            shared = rng.sample([frozenset(), 2.5], rng.randrange(3))
            colours = {item: rng.choice([None, "red"]) for item in shared if rng.random() < 0.7}
            items = rng.sample(list(bounds), rng.randint(1, 2))
            items += [item for item in shared if item not in colours]
            problem.option(label, iter(items), colours)
            # A use without a colour clashes with every other.
            options.append({item: label for item in items} | colours)
        rivals, force, exclude = (rng.sample(range(7), rng.randrange(most)) for most in (4, 2, 2))
        problem.exclusive(rivals)

        expected = []
        for size in range(8):
            for chosen in itertools.combinations(range(7), size):
                uses = {
                    item: [options[label][item] for label in chosen if item in options[label]]
                    for item in [*bounds, frozenset(), 2.5]
                }
                if (
                    all(low <= len(uses[item]) <= high for item, (low, high) in bounds.items())
                    and all(len(set(uses[item])) <= 1 for item in (frozenset(), 2.5))
                    and len(set(rivals) & set(chosen)) <= 1
                    and set(force) <= set(chosen)
                    and not set(exclude) & set(chosen)
                ):
                    expected.append(list(chosen))

        asked = {"force": force, "exclude": exclude, "algorithm": algorithm}
        assert sorted(problem.solutions(**asked)) == sorted(expected)
        assert problem.count(**asked) == len(expected)
        solved += bool(expected)
    assert solved > 30


def coins(number):
    problem = ExactCover(range(number))
    for coin, side in itertools.product(range(number), "ht"):
        problem.option((coin, side), [coin])
    return problem


def test_a_count_is_exact_at_any_size():
    assert coins(20_000).count() == 2**20_000
    items = [f"coin{number}" for number in range(200)]
    counted = unriddle.count("\n".join([" ".join(items), *items, *items]))
    assert counted.count == counted.to_dict()["count"] == 2**200


def test_samples_follow_the_seed_and_reach_every_solution():
    problem = queens(6)
    assert set(map(tuple, problem.sample(100))) == set(map(tuple, problem.solutions()))
    assert coins(200).sample(2, seed=1) == coins(200).sample(2, seed=1) != coins(200).sample(2)
    assert queens(3).sample(5) == []


def test_the_cheapest_assignment_is_that_of_brute_force():
    rng, problem = random.Random(3), ExactCover(itertools.product("xy", range(6)))
    costs = {pair: rng.randrange(100) for pair in itertools.product(range(6), repeat=2)}
    for (x, y), cost in costs.items():
        problem.option((x, y), [("x", x), ("y", y)], cost=cost)
    assignments = [list(enumerate(order)) for order in itertools.permutations(range(6))]
    cost, options = min((sum(map(costs.get, pairs)), pairs) for pairs in assignments)
    assert problem.cheapest() == Cheapest(options, cost, cost, None)

    early = problem.cheapest(state_limit=8, threads=1)
    assert early.reason == "states"
    assert early.lower_bound <= cost <= early.cost
    with pytest.raises(StoppedError):
        problem.cheapest(state_limit=1)
    assert queens(3).cheapest() is None


def test_the_iterator_is_lazy_and_keeps_the_problem_as_it_was():
    problem = queens(20)
    solutions = problem.solutions(state_limit=1_000_000)
    problem.primary("out of reach")
    assert [len(solution) for solution in itertools.islice(solutions, 3)] == [20] * 3
    assert list(problem.solutions()) == []


def test_a_limit_raises_and_does_not_look_like_the_end():
    solutions, yielded = queens(12).solutions(state_limit=5000), []
    with pytest.raises(StoppedError) as caught:
        yielded.extend(solutions)
    assert (caught.value.reason, caught.value.count) == ("states", len(yielded))
    assert yielded
    with pytest.raises(StoppedError, match="time limit") as caught:
        queens(20).count(time_limit=0.05)
    assert caught.value.reason == "time"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda problem: problem.primary("s"), "already is an item 's'"),
        (lambda problem: problem.secondary("a"), "already is an item 'a'"),
        (lambda problem: problem.primary("c", (2, 1)), "lower bound"),
        (lambda problem: problem.primary("c", -1), "times"),
        (lambda problem: problem.option(1, "b"), "already is an option 1"),
        (lambda problem: problem.option(2, "bz"), "no item 'z'"),
        (lambda problem: problem.option(2, "bb"), "item 'b' is named twice"),
        (lambda problem: problem.option(2, "bs", {"s": 0}), "item 's' is named twice"),
        (lambda problem: problem.option(2, "b", {"a": 0}), "item 'a' is primary"),
        (lambda problem: problem.option(2, "b", cost=-1), "cost"),
        (lambda problem: problem.exclusive([1, 9]), "no option 9"),
        (lambda problem: problem.solutions(force=[9]), "no option 9"),
        (lambda problem: problem.count(algorithm="links"), "bits, cells"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_problem_as_it_was(mistake, message):
    problem = ExactCover("ab", "s")
    problem.option(1, "a")
    with pytest.raises(ValueError, match=message):
        mistake(problem)
    problem.primary("c")
    problem.option(2, "bc")
    assert list(problem.solutions()) == [[1, 2]]


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_ends_a_count_and_a_search_for_the_next_solution(threads):
    counted, searched = queens(20), pigeons(20)
    with interrupted():
        counted.count(time_limit=20, threads=threads)
    with interrupted():
        next(searched.solutions(time_limit=20, threads=threads))
