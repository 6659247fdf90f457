//! Splits and remainders of searches that are too large for brute force.

use unriddle::cover::{Algorithm, Part, Solver};
use unriddle::{Limits, Stop};

use crate::classics::{ALGORITHMS, Diagonals, QUEENS_10, QUEENS_11, independent, per_line, queens};

#[test]
fn a_split_has_about_as_many_parts_as_were_asked_for_and_they_add_up() {
    for (problem, expected) in [(queens(11), QUEENS_11), (per_line(6, 2), 67_950)] {
        for wanted in [1, 2, 7, 100, 1000] {
            let parts = Solver::new(&problem).split(wanted).unwrap();
            assert!((wanted..=wanted * 5 / 4).contains(&parts.len()), "{}", parts.len());
            let count = |part| Solver::new(&problem).part(part).count_solutions().unwrap();
            assert_eq!(parts.iter().map(count).sum::<u128>(), expected);
        }
    }
}

#[test]
fn no_part_is_many_times_the_average() {
    for problem in [queens(12), per_line(6, 2)] {
        let states = |part: &Part| {
            let mut solver = Solver::new(&problem).part(part);
            solver.count_solutions().unwrap();
            solver.stats().states
        };
        let sizes: Vec<_> = Solver::new(&problem).split(200).unwrap().iter().map(states).collect();
        let mean = sizes.iter().sum::<u64>() / sizes.len() as u64;
        assert!(sizes.iter().all(|&size| size < 6 * mean), "{sizes:?}");
    }
}

#[test]
fn an_item_with_more_options_than_parts_is_split_into_runs() {
    let problem = independent(1, 1000);
    let count = |part| Solver::new(&problem).part(part).count_solutions().unwrap();
    let parts = Solver::new(&problem).split(4).unwrap();
    assert_eq!(parts.iter().map(count).collect::<Vec<_>>(), [250; 4]);
}

#[test]
fn a_stopped_split_leaves_the_search_whole() {
    let mut solver = Solver::new(queens(10)).limits(Limits::none().states(20));
    assert_eq!(solver.split(1000), Err(Stop::States));
    assert_eq!(solver.remainder().collect::<Vec<_>>(), [Part::default()]);
    solver.resume(Limits::none());
    assert_eq!(solver.count_solutions(), Ok(QUEENS_10));
}

#[cfg(feature = "serde")]
#[test]
fn a_split_comes_out_the_same_however_often_it_is_stopped_and_stored() {
    let mut many = independent(3, 100);
    many.primary_between(3, 2..=3).unwrap();
    (0..200).for_each(|nth| _ = many.option((), [3, nth % 3]).unwrap());
    let mut stored = serde_json::to_string(&unriddle::cover::Split::default()).unwrap();
    let parts = loop {
        let mut split = serde_json::from_str(&stored).unwrap();
        let mut solver = Solver::new(&many).limits(Limits::none().states(1));
        match solver.continue_split(&mut split, 40) {
            Ok(parts) => break parts,
            Err(stop) => assert_eq!((stop, solver.stats().states), (Stop::States, 1)),
        }
        stored = serde_json::to_string(&split).unwrap();
    };
    assert_eq!(Ok(parts), Solver::new(&many).split(40));
}

#[test]
fn the_checkpoint_of_a_deep_search_is_one_path_that_loses_nothing() {
    // At most one item takes its second option.
    const DEPTH: usize = 400;
    let mut problem = independent(DEPTH, 1);
    problem.secondary(DEPTH).unwrap();
    (0..DEPTH).for_each(|item| _ = problem.option((), [item, DEPTH]).unwrap());
    let (mut parts, mut total, mut stops) = (vec![Part::default()], 0, 0);
    while let Some(mut part) = parts.pop() {
        parts.extend((stops % 2 == 1).then(|| part.split_off()).flatten());
        let solver = Solver::new(&problem).algorithm(Algorithm::Cells).part(&part);
        let mut solver = solver.limits(Limits::none().states(3000));
        stops += usize::from(solver.count_solutions().is_err());
        total += solver.solutions_found();
        assert!(stops != 1 || solver.checkpoint().len() <= 1);
        parts.extend(solver.checkpoint());
    }
    assert!(stops > 3);
    assert_eq!(total, 1 + DEPTH as u128);
}

#[test]
fn the_remainder_of_threads_with_a_hook_completes_their_count() {
    let problem = per_line(10, 1);
    for algorithm in ALGORITHMS {
        let solver = || Solver::new(&problem).algorithm(algorithm).hook(Diagonals::default());
        let mut stopped = solver().threads(3).limits(Limits::none().states(20_000));
        assert_eq!(stopped.count_solutions(), Err(Stop::States));
        stopped.resume(Limits::none());
        for parts in [stopped.remainder().collect(), stopped.split(300).unwrap()] {
            let counts = parts.iter().map(|part| solver().part(part).count_solutions().unwrap());
            assert_eq!(stopped.solutions_found() + counts.sum::<u128>(), QUEENS_10);
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_part_names_options_by_index() {
    // The corner of a board of four is in no solution, and its neighbour is in one.
    let problem = queens(4);
    for (text, expected) in [("{}", 2), (r#"{"forced":[0]}"#, 0), (r#"{"excluded":[1]}"#, 1)] {
        let part: Part = serde_json::from_str(text).unwrap();
        assert_eq!(serde_json::to_string(&part).unwrap(), text);
        assert_eq!(Solver::new(&problem).part(&part).count_solutions(), Ok(expected));
    }
    assert!(serde_json::from_str::<Part>(r#"{"program":"f1"}"#).is_err());
}
