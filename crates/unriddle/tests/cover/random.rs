//! Every way of searching, against brute force.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle::cover::{Algorithm, Hook, ItemId, OpenItem, OptionId, Part, Problem, Solver};
use unriddle::{Limits, Status, Stop};

use crate::brute::specs;

fn algorithms() -> impl Strategy<Value = Algorithm> {
    prop::sample::select(&[Algorithm::Auto, Algorithm::Bits, Algorithm::Cells][..])
}

fn as_bits(options: &[usize]) -> u32 {
    options.iter().map(|option| 1 << option).sum()
}

fn listed(solver: Solver<usize, impl Hook<usize>>) -> Vec<u32> {
    let mut sets: Vec<_> = solver.map(|solution| as_bits(solution.unwrap().options())).collect();
    sets.sort_unstable();
    sets
}

fn listed_in(problem: &Problem<usize, usize>, parts: &[Part], algorithm: Algorithm) -> Vec<u32> {
    let solver = |part| Solver::new(problem).algorithm(algorithm).part(part);
    let mut sets: Vec<_> = parts.iter().map(solver).flat_map(listed).collect();
    sets.sort_unstable();
    sets
}

/// Rejects sets of more than three options and covers of an odd sum, and picks the last item.
#[derive(Clone, Default)]
struct Picky(Vec<usize>);

impl Hook<usize> for Picky {
    fn choose(&mut self, &option: &usize) -> bool {
        self.0.push(option);
        self.0.len() <= 3
    }

    fn withdraw(&mut self, &option: &usize) {
        assert_eq!(self.0.pop(), Some(option));
    }

    fn accept(&mut self) -> bool {
        self.0.iter().sum::<usize>() % 2 == 0
    }

    fn pick(&mut self, open: &mut dyn Iterator<Item = OpenItem>) -> Option<ItemId> {
        open.last().map(|item| item.id)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_solution_is_listed_and_counted_once(spec in specs(), algorithm in algorithms()) {
        let solver = || Solver::new(spec.problem()).algorithm(algorithm);
        let expected = spec.solutions();
        prop_assert_eq!(solver().count_solutions(), Ok(expected.len() as u128));
        prop_assert_eq!(solver().count_up_to(3), Ok(expected.len().min(3) as u128));
        prop_assert_eq!(listed(solver()), expected);
    }

    #[test]
    fn fixed_options_keep_the_solutions_that_agree(
        spec in specs(),
        algorithm in algorithms(),
        forced in prop::collection::vec(0..12_usize, 0..3),
        excluded in prop::collection::vec(0..12_usize, 0..3),
    ) {
        let known = |options: &[usize]| -> Vec<_> {
            options.iter().filter(|&&o| o < spec.options.len()).map(|&o| OptionId::new(o)).collect()
        };
        let (forced, excluded) = (known(&forced), known(&excluded));
        let mut expected = spec.solutions();
        expected.retain(|set| {
            let holds = |option: &OptionId| set >> option.index() & 1 == 1;
            forced.iter().all(holds) && !excluded.iter().any(holds)
        });
        let solver = Solver::new(spec.problem()).algorithm(algorithm);
        prop_assert_eq!(listed(solver.force(forced).exclude(excluded)), expected);
    }

    #[test]
    fn a_hook_filters_the_solutions_whole_or_in_parts(spec in specs(), algorithm in algorithms()) {
        let problem = spec.problem();
        let solver = || Solver::new(&problem).algorithm(algorithm).hook(Picky::default());
        let mut expected = spec.solutions();
        let sum = |set: u32| (0..12).filter(|option| set >> option & 1 == 1).sum::<u32>();
        expected.retain(|&set| set.count_ones() <= 3 && sum(set) % 2 == 0);
        let parts = solver().split(5).unwrap();
        let counts = parts.iter().map(|part| solver().part(part).count_solutions().unwrap());
        prop_assert_eq!(counts.sum::<u128>(), expected.len() as u128);
        prop_assert_eq!(listed(solver()), expected);
    }

    #[test]
    fn the_parts_of_a_split_share_out_the_solutions(
        spec in specs(),
        algorithm in algorithms(),
        wanted in 0..20_usize,
    ) {
        let problem = spec.problem();
        let parts = Solver::new(&problem).split(wanted).unwrap();
        prop_assert_eq!(&parts, &Solver::new(&problem).algorithm(algorithm).split(wanted).unwrap());
        prop_assert_eq!(listed_in(&problem, &parts, algorithm), spec.solutions());
    }

    #[test]
    fn resuming_after_every_few_states_loses_nothing(
        spec in specs(),
        algorithm in algorithms(),
        states in 1..9_u64,
    ) {
        let limits = Limits::none().states(states);
        let mut solver = Solver::new(spec.problem()).algorithm(algorithm).limits(limits.clone());
        let mut sets = Vec::new();
        while *solver.status() != Status::Exhausted {
            sets.extend(solver.by_ref().flatten().map(|solution| as_bits(solution.options())));
            solver.resume(limits.clone());
        }
        sets.sort_unstable();
        prop_assert_eq!(sets, spec.solutions());
    }

    #[test]
    fn stopped_counts_and_their_remainders_add_up_under_any_algorithm(
        spec in specs(),
        algorithms in [algorithms(), algorithms()],
        states in 1..30_u64,
    ) {
        let problem = spec.problem();
        let (mut parts, mut total) = (vec![Part::default()], 0);
        while let Some(part) = parts.pop() {
            let solver = Solver::new(&problem).algorithm(algorithms[parts.len() % 2]);
            let mut solver = solver.part(&part).limits(Limits::none().states(states));
            if let Err(stop) = solver.count_solutions() {
                prop_assert_eq!((stop, solver.stats().states), (Stop::States, states));
            }
            total += solver.solutions_found();
            parts.extend(solver.remainder());
        }
        prop_assert_eq!(total, spec.solutions().len() as u128);
    }
}
