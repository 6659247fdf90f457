//! Problems with published counts, large enough for sweeps and threads.

use std::collections::HashSet;

use unriddle::cover::{Algorithm, Hook, Problem, Solver};
use unriddle::{Outcome, Status};

pub const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Auto, Algorithm::Bits, Algorithm::Cells, Algorithm::Weighted];
/// OEIS A000170.
pub const QUEENS_10: u128 = 724;
pub const QUEENS_11: u128 = 2680;

pub type Grid = Problem<(char, usize), (usize, usize)>;

fn squares(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n * n).map(move |square| (square / n, square % n))
}

/// An option for each square, with so many in each row and each column.
pub fn per_line(n: usize, times: u32) -> Grid {
    let mut problem = lines(n, times);
    for (row, column) in squares(n) {
        problem.option((row, column), [('r', row), ('c', column)]).unwrap();
    }
    problem
}

fn lines(n: usize, times: u32) -> Grid {
    let mut problem = Problem::new();
    for item in (0..n).flat_map(|line| [('r', line), ('c', line)]) {
        problem.primary_between(item, times..=times).unwrap();
    }
    problem
}

pub fn queens(n: usize) -> Grid {
    let mut problem = lines(n, 1);
    for item in (0..2 * n).flat_map(|line| [('/', line), ('\\', line)]) {
        problem.secondary(item).unwrap();
    }
    for (row, column) in squares(n) {
        let items = [('r', row), ('c', column), ('/', row + column), ('\\', row + n - column)];
        problem.option((row, column), items).unwrap();
    }
    problem
}

/// Items in a row, each covered by one of `ways` options of its own.
pub fn independent(items: usize, ways: usize) -> Problem<usize, ()> {
    let mut problem = Problem::new();
    for item in 0..items {
        problem.primary(item).unwrap();
        for _ in 0..ways {
            problem.option((), [item]).unwrap();
        }
    }
    problem
}

/// The ways to lay dominoes on a board, whose cells are declared in a scattered order.
pub fn dominoes(rows: usize, columns: usize) -> Problem<usize, [usize; 2]> {
    let (mut problem, cells) = (Problem::new(), rows * columns);
    for nth in 0..cells {
        problem.primary(nth * 7919 % cells).unwrap();
    }
    let across = (0..cells).filter(|cell| (cell + 1) % columns > 0).map(|cell| [cell, cell + 1]);
    for domino in across.chain((columns..cells).map(|cell| [cell - columns, cell])) {
        problem.option(domino, domino).unwrap();
    }
    problem
}

/// Keeps queens off each other's diagonals.
#[derive(Clone, Default)]
pub struct Diagonals(Vec<(usize, usize)>);

impl Hook<(usize, usize)> for Diagonals {
    fn choose(&mut self, &(row, column): &(usize, usize)) -> bool {
        let safe = self.0.iter().all(|&(r, c)| r.abs_diff(row) != c.abs_diff(column));
        self.0.push((row, column));
        safe
    }

    fn withdraw(&mut self, square: &(usize, usize)) {
        assert_eq!(self.0.pop().as_ref(), Some(square));
    }
}

#[test]
fn counts_and_lists_agree_with_the_published_figures_on_any_number_of_threads() {
    // OEIS A001499 counts the matrices with two ones in each line.
    for (problem, expected) in [(queens(11), QUEENS_11), (per_line(6, 2), 67_950)] {
        for (algorithm, threads) in ALGORITHMS.into_iter().flat_map(|a| [(a, 1), (a, 2), (a, 5)]) {
            let solver = || Solver::new(&problem).algorithm(algorithm).threads(threads);
            assert_eq!(solver().count_solutions(), Ok(expected));
            let listed: Vec<_> = solver().map(Result::unwrap).collect();
            let distinct: HashSet<_> = listed.iter().collect();
            assert_eq!([listed.len(), distinct.len()], [expected as usize; 2]);
        }
    }
}

#[test]
fn listed_queens_attack_no_other() {
    for solution in Solver::new(queens(10)).threads(2) {
        let (solution, mut placed) = (solution.unwrap(), Diagonals::default());
        assert!(solution.options().iter().all(|square| placed.choose(square)));
        let columns: HashSet<_> = placed.0.iter().map(|square| square.1).collect();
        assert!(placed.0.iter().map(|square| square.0).eq(0..10) && columns.len() == 10);
    }
}

#[test]
fn a_hook_turns_rooks_into_queens_on_every_thread() {
    for algorithm in ALGORITHMS {
        let solver = Solver::new(per_line(10, 1)).algorithm(algorithm).threads(3);
        assert_eq!(solver.hook(Diagonals::default()).count_solutions(), Ok(QUEENS_10));
    }
}

#[test]
fn a_panic_in_a_hook_reaches_the_caller_and_leaves_no_thread_waiting() {
    #[derive(Clone)]
    struct Brittle(u32);
    impl Hook<(usize, usize)> for Brittle {
        fn accept(&mut self) -> bool {
            self.0 += 1;
            assert!(self.0 < 500, "the hook gives way");
            true
        }
    }
    let count = || Solver::new(queens(11)).threads(3).hook(Brittle(0)).count_solutions();
    assert!(std::panic::catch_unwind(count).is_err());
}

#[test]
fn a_count_includes_the_solutions_already_yielded() {
    let mut solver = Solver::new(queens(11)).threads(2);
    assert_eq!(solver.by_ref().take(700).flatten().count(), 700);
    assert_eq!(solver.count_up_to(1500), Ok(1500));
    assert_eq!(solver.count_solutions(), Ok(QUEENS_11));
    assert_eq!((solver.next(), solver.status()), (None, &Status::Exhausted));
}

#[test]
fn only_a_search_that_met_no_solution_is_unsolvable() {
    assert_eq!(Solver::new(queens(3)).solve(), Outcome::Unsolvable);
    let mut solver = Solver::new(queens(1));
    assert!(matches!(solver.solve(), Outcome::Found(_)));
    assert_ne!(solver.solve(), Outcome::Unsolvable);
}

#[test]
fn the_first_solutions_of_a_vast_search_come_at_once() {
    let mut solver = Solver::new(queens(30));
    assert_eq!(solver.by_ref().take(2).flatten().count(), 2);
    assert!(solver.stats().states < 100_000);
}

#[test]
fn a_solution_of_200_000_options_needs_no_deep_stack_and_no_square_memory() {
    for ways in [1, 2] {
        let mut solver = Solver::new(independent(200_000, ways));
        assert_eq!(solver.next().unwrap().unwrap().options().len(), 200_000);
        assert!(solver.stats().memory < 64 << 20);
    }
}

#[test]
fn a_solver_outlives_its_problem_on_another_thread() {
    let problem = queens(10);
    let mut solver = Solver::new(&problem);
    drop(problem);
    assert_eq!(std::thread::spawn(move || solver.count_solutions()).join().unwrap(), Ok(QUEENS_10));
}

#[test]
fn the_answer_is_the_same_when_asked_again_or_after_a_count() {
    let first = Outcome::Found(Solver::new(queens(6)).next().unwrap().unwrap());
    let mut solver = Solver::new(queens(6));
    assert_eq!((solver.solve(), solver.solve()), (first.clone(), first.clone()));
    assert_eq!((solver.count_solutions(), solver.solve()), (Ok(4), first.clone()));
    let mut solver = Solver::new(queens(6));
    assert_eq!((solver.count_solutions(), solver.solve()), (Ok(4), first));
    assert_eq!(solver.count_solutions(), Ok(4));
}

#[test]
fn a_builder_called_late_starts_the_search_over() {
    let mut solver = Solver::new(queens(6));
    assert_eq!(solver.by_ref().take(3).flatten().count(), 3);
    let solver = solver.threads(2);
    assert_eq!((solver.stats().states, solver.solutions_found()), (0, 0));
    assert_eq!(solver.flatten().count(), 4);
}
