//! Deepening in place on trees, where many paths are followed at a time, against plain recursion.

use unriddle::search::{InPlace, PathCheck, Problem, Solver, Successors};
use unriddle::{Limits, Status, Stop};

/// A seeded tree. A state is a node's number, in which each digit is a move.
#[derive(Clone, Copy)]
struct Tree {
    seed: u64,
    moves: u64,
    depth: u32,
    /// The cost of a move is from this to three more.
    least_cost: i16,
}

impl Tree {
    fn noise(&self, node: u64, salt: u64) -> u64 {
        ((node ^ self.seed << 40 ^ salt << 50).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20)
            .wrapping_mul(0x2545_f491_4f6c_dd1d)
            >> 40
    }

    fn children(&self, node: u64) -> impl Iterator<Item = (u64, u64, i16)> {
        let moves = if node.ilog(self.moves) < self.depth { self.moves } else { 0 };
        let child = move |step| node * self.moves + step;
        (0..moves).map(move |step| {
            (step, child(step), self.least_cost + (self.noise(child(step), 1) % 4) as i16)
        })
    }

    /// The cost and number of every goal within `depth` moves.
    fn goals(&self, node: u64, cost: i32, depth: usize) -> Vec<(i32, u64)> {
        let below = self.children(node).filter(|child| depth > 0 && self.is_valid(&child.1));
        let below =
            below.flat_map(|(_, child, step)| self.goals(child, cost + i32::from(step), depth - 1));
        let mut goals: Vec<_> = below.chain(self.is_goal(&node).then_some((cost, node))).collect();
        goals.sort_unstable();
        goals
    }
}

impl Problem for Tree {
    type State = u64;
    type Move = u64;
    type Cost = i16;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }

    fn successors(&self, &node: &u64, next: &mut impl Successors<Self>) {
        self.children(node).for_each(|(step, child, cost)| next.push(step, child, cost));
    }

    fn is_goal(&self, &node: &u64) -> bool {
        self.noise(node, 2).is_multiple_of(120)
    }

    fn is_valid(&self, &node: &u64) -> bool {
        node < 50 || !self.noise(node, 3).is_multiple_of(11)
    }

    fn estimate(&self, node: &u64) -> i16 {
        if self.is_goal(node) { 0 } else { self.least_cost }
    }

    fn path_check(&self) -> PathCheck {
        PathCheck::Off
    }
}

impl InPlace for Tree {
    fn moves(&self, &node: &u64, _: i16, _: Option<&u64>, mut next: impl FnMut(u64, i16, i16)) {
        next(0, 1, i16::MAX);
        self.children(node).for_each(|(step, child, cost)| next(step, cost, self.estimate(&child)));
    }

    fn make(&self, node: &mut u64, step: &u64) {
        *node = *node * self.moves + step;
    }

    fn unmake(&self, node: &mut u64, _: &u64) {
        *node /= self.moves;
    }
}

/// The goals of a search that is stopped every `stride` states, and how it ends.
fn search(tree: Tree, solver: Solver<Tree>, stride: u64) -> (Vec<(i32, u64)>, Status) {
    let (mut solver, mut goals) = (solver.in_place(), Vec::new());
    while matches!(solver.status(), Status::Searching | Status::Stopped(Stop::States)) {
        solver.resume(Limits::none().states(stride));
        for path in solver.by_ref().flatten() {
            let replayed = path.moves().iter().fold(1, |node, step| node * tree.moves + step);
            assert_eq!((replayed, path.states().len()), (*path.goal(), path.moves().len() + 1));
            goals.push((i32::from(path.cost()), replayed));
        }
    }
    assert!(goals.is_sorted_by_key(|goal| goal.0));
    goals.sort_unstable();
    (goals, solver.status().clone())
}

#[test]
fn every_goal_comes_once_and_cheapest_first_however_the_search_is_cut() {
    for (seed, (moves, depth)) in (0..).zip([(3, 9), (2, 13), (40, 3), (1500, 1), (7, 5)]) {
        let tree = Tree { seed, moves, depth, least_cost: seed as i16 % 2 };
        let expected = (tree.goals(1, 0, usize::MAX), Status::Exhausted);
        assert!(!expected.0.is_empty(), "the tree of {moves} moves has no goal");
        for stride in [1, 97, u64::MAX] {
            assert_eq!(search(tree, Solver::ida_star(tree), stride), expected);
            assert_eq!(search(tree, Solver::iterative_deepening(tree), stride), expected);
        }
    }
}

#[test]
fn bounds_overflow_and_negative_costs_end_the_search_as_they_should() {
    let tree = Tree { seed: 1, moves: 4, depth: 8, least_cost: 1 };
    let within = |tree: Tree, most| {
        Vec::from_iter(tree.goals(1, 0, 8).into_iter().filter(|goal| goal.0 <= most))
    };
    let ended = |solver, tree| search(tree, solver, u64::MAX);
    let incomplete = Status::Stopped(Stop::Incomplete);
    assert_eq!(
        ended(Solver::ida_star(tree).max_depth(6), tree),
        (tree.goals(1, 0, 6), incomplete.clone())
    );
    assert_eq!(ended(Solver::ida_star(tree).max_cost(17), tree), (within(tree, 17), incomplete));
    let dear = Tree { least_cost: 5000, ..tree };
    assert_eq!(
        ended(Solver::ida_star(dear), dear),
        (within(dear, i16::MAX.into()), Status::Stopped(Stop::Overflow))
    );
    let negative = Tree { least_cost: -1, ..tree };
    assert_eq!(ended(Solver::ida_star(negative), negative).1, Status::Stopped(Stop::NegativeCost));
}
