"""`unriddle.search` beside plain loops, on a grid with tuples for states. Prints a Markdown table.

python bench/tasks/search.py
"""

import heapq
import random
import time
from collections import deque
from collections.abc import Callable

from unriddle import search

Cell = tuple[int, int]

SIDE = 500
ROUNDS = 5
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
DICE = random.Random(1)
# One cell in ten is a wall, which has no risk.
RISK = [[DICE.randrange(10) for _ in range(SIDE)] for _ in range(SIDE)]


def neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    cells = []
    for dx, dy in SIDES:
        nx, ny = x + dx, y + dy
        if 0 <= nx < SIDE and 0 <= ny < SIDE and RISK[ny][nx]:
            cells.append((nx, ny))
    return cells


def edges(cell: Cell) -> list[tuple[Cell, int]]:
    x, y = cell
    pairs = []
    for dx, dy in SIDES:
        nx, ny = x + dx, y + dy
        if 0 <= nx < SIDE and 0 <= ny < SIDE and (risk := RISK[ny][nx]):
            pairs.append(((nx, ny), risk))
    return pairs


def plain_bfs() -> int | None:
    moves, queue = {START: 0}, deque([START])
    while queue:
        cell = queue.popleft()
        if cell == GOAL:
            return moves[cell]
        further = moves[cell] + 1
        for after in neighbours(cell):
            if after not in moves:
                moves[after] = further
                queue.append(after)
    return None


def inlined_bfs() -> int | None:
    moves, queue = {START: 0}, deque([START])
    while queue:
        x, y = cell = queue.popleft()
        if cell == GOAL:
            return moves[cell]
        further = moves[cell] + 1
        for dx, dy in SIDES:
            nx, ny = after = x + dx, y + dy
            if 0 <= nx < SIDE and 0 <= ny < SIDE and RISK[ny][nx] and after not in moves:
                moves[after] = further
                queue.append(after)
    return None


def plain_dijkstra() -> int | None:
    costs, heap = {START: 0}, [(0, START)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell == GOAL:
            return cost
        if cost > costs[cell]:
            continue
        for after, risk in edges(cell):
            known = costs.get(after)
            if known is None or cost + risk < known:
                costs[after] = cost + risk
                heapq.heappush(heap, (cost + risk, after))
    return None


def inlined_dijkstra() -> int | None:
    costs, heap = {START: 0}, [(0, START)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell == GOAL:
            return cost
        if cost > costs[cell]:
            continue
        x, y = cell
        for dx, dy in SIDES:
            nx, ny = after = x + dx, y + dy
            if 0 <= nx < SIDE and 0 <= ny < SIDE and (risk := RISK[ny][nx]):
                known = costs.get(after)
                if known is None or cost + risk < known:
                    costs[after] = cost + risk
                    heapq.heappush(heap, (cost + risk, after))
    return None


def race(task: str, *sides: Callable[[], int | None]) -> None:
    """Prints the best time of each side, and the speed of the first against the others."""
    best, answers = [float("inf")] * len(sides), set()
    for _ in range(ROUNDS):
        for number, side in enumerate(sides):
            started = time.perf_counter()
            answers.add(side())
            best[number] = min(best[number], time.perf_counter() - started)
    assert len(answers) == 1, f"the answers to {task} differ"
    assert None not in answers, "the grid has no path"
    others = "".join(
        f" {1000 * other:.0f} ms | {other / best[0]:.2f}\u00d7 |" for other in best[1:]
    )
    print(f"| {task} | {1000 * best[0]:.0f} ms |{others}")


def main() -> None:
    def is_goal(cell: Cell) -> bool:
        return cell == GOAL

    print("| Task | unriddle | A plain loop | Speed | With the rules inlined | Speed |")
    print("|" + " --- |" * 6)
    race("BFS", lambda: search.bfs(START, neighbours, is_goal).cost, plain_bfs, inlined_bfs)
    race(
        "Dijkstra",
        lambda: search.dijkstra(START, edges, is_goal).cost,
        plain_dijkstra,
        inlined_dijkstra,
    )


if __name__ == "__main__":
    main()
