//! Symmetry, validity, float costs, counts and path checks.

use unriddle::search::{Dense, PathCheck, Problem, Real, Solver, Successors, from_fn};
use unriddle::{Limits, Outcome, Stop};

use crate::graph::{Graph, all, exact};

/// A walk from (0, -1) to any corner of a square, with mirror images taken as one state.
struct Square(PathCheck);

impl Problem for Square {
    type State = (i32, i32);
    type Move = (i32, i32);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (i32, i32)> {
        [(3, 3), (0, -1)]
    }

    fn successors(&self, &(x, y): &(i32, i32), next: &mut impl Successors<Self>) {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            next.push((dx, dy), (x + dx, y + dy), 1);
        }
    }

    fn is_goal(&self, &(x, y): &(i32, i32)) -> bool {
        x.abs() >= 2 && y.abs() >= 2
    }

    fn is_valid(&self, &(x, y): &(i32, i32)) -> bool {
        x.abs() <= 2 && y.abs() <= 2
    }

    fn canonical(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x.abs(), y.abs())
    }

    fn path_check(&self) -> PathCheck {
        self.0
    }
}

impl Dense for Square {
    fn index(&self, _: &(i32, i32)) -> usize {
        usize::MAX
    }

    fn state(&self, _: usize) -> (i32, i32) {
        (0, 1)
    }
}

#[test]
fn a_canonical_form_still_gives_true_moves_from_a_true_and_valid_start() {
    for new in all() {
        let paths = Vec::from_iter(new(Square(PathCheck::Whole)).map(Result::unwrap));
        let [path] = &paths[..] else { panic!("the corners are one state") };
        let end = path.moves().iter().fold((0, -1), |(x, y), (dx, dy)| (x + dx, y + dy));
        assert_eq!((path.states()[0], path.goal()), ((0, -1), &end));
        assert_eq!((end.0.abs(), end.1.abs()), (2, 2));
    }
    assert_eq!(Solver::bfs(Square(PathCheck::Whole)).distances().unwrap().count(), 9);
}

#[test]
fn cheapest_paths_are_counted_in_full_under_a_canonical_form() {
    // Three orders of two steps sideways and one down, to either side.
    let mut solver = Solver::astar(Square(PathCheck::Whole));
    let mut paths = solver.cheapest_paths().unwrap().unwrap();
    assert_eq!((paths.count_paths(), paths.states().count()), (Ok(6), 6));
    let moves = paths.map(|path| path.unwrap().moves().to_vec());
    assert_eq!(moves.collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn weaker_path_checks_find_the_same_optimum() {
    for check in [PathCheck::Parent, PathCheck::Off] {
        let outcome = Solver::ida_star(Square(check)).solve();
        assert!(matches!(outcome, Outcome::Optimal(path) if path.cost() == 3));
    }
}

#[test]
fn a_dense_index_that_is_too_high_is_an_error() {
    for new in [Solver::bfs, Solver::astar, |square| Solver::beam(square, 1)] {
        let stop = new(Square(PathCheck::Whole)).dense().next().unwrap().unwrap_err();
        assert!(stop.to_string().contains("dense index"), "{stop}");
    }
}

#[test]
fn float_costs_are_ordered_and_not_a_number_is_refused() {
    let graph =
        |last| Graph::new(&[(0, 2, Real(0.8)), (0, 1, Real(0.5)), (1, 2, Real(last))], 2, &[]);
    for new in exact() {
        assert_eq!(new(graph(0.25)).solve().solution().unwrap().cost(), Real(0.75));
        assert_eq!(new(graph(-0.0)).solve().solution().unwrap().cost(), Real(0.5));
        assert_eq!(new(graph(f64::NAN)).next(), Some(Err(Stop::NegativeCost)));
    }
}

#[test]
fn path_counts_are_exact_up_to_u128_and_an_error_beyond() {
    let count = |forks: u32| {
        let two_ways =
            from_fn(0, |&n, next| (0..2).for_each(|way| next.push(way, n + 1, 1)), |&n| n == forks);
        Solver::dijkstra(two_ways).cheapest_paths()?.unwrap().count_paths()
    };
    assert_eq!((count(127), count(128)), (Ok(1 << 127), Err(Stop::Overflow)));
}

#[test]
fn an_overshoot_is_named_in_an_infinite_graph() {
    let line = from_fn(0, |&n, next| next.push((), n + 1, 1), |&n| n == 100);
    let mut solver = Solver::astar(line.with_estimate(|&n| if n == 97 { 4 } else { 0 }))
        .limits(Limits::none().states(1000));
    let overshoot = solver.check_estimate().unwrap().unwrap();
    assert_eq!(overshoot.to_string(), "the estimate of 97 is 4, but a goal is reached for 3");
}

#[test]
fn depth_first_search_tries_successors_in_the_order_given() {
    let words = from_fn(
        String::new(),
        |word, next| {
            for letter in "ab".chars().filter(|_| word.len() < 2) {
                next.push(letter, format!("{word}{letter}"), 1);
            }
        },
        |word| word.len() == 2,
    );
    let goals = Solver::dfs(words).map(|path| path.unwrap().goal().clone());
    assert_eq!(Vec::from_iter(goals), ["aa", "ab", "ba", "bb"]);
}
