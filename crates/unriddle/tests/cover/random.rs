//! Every way of searching, against brute force.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle::cover::{Algorithm, Hook, ItemId, OpenItem, OptionId, Part, Problem, Solver};
use unriddle::{Limits, Status, Stop};

use crate::brute::specs;
use crate::classics::ALGORITHMS;

/// Those that keep what a stop has interrupted in their remainders.
fn searches() -> impl Strategy<Value = Algorithm> {
    prop::sample::select(&ALGORITHMS[..])
}

fn algorithms() -> impl Strategy<Value = Algorithm> {
    prop_oneof![searches(), Just(Algorithm::Layers), Just(Algorithm::Clauses)]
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
        algorithms in [searches(), searches()],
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

    #[test]
    fn the_remainder_of_a_listing_holds_the_other_solutions(
        spec in specs(),
        algorithm in algorithms(),
        taken in 0..6_usize,
    ) {
        let problem = spec.problem();
        let mut solver = Solver::new(&problem).algorithm(algorithm);
        let yielded = solver.by_ref().take(taken).map(|solution| as_bits(solution.unwrap().options()));
        let mut sets: Vec<_> = yielded.collect();
        sets.extend(listed_in(&problem, &Vec::from_iter(solver.remainder()), Algorithm::Cells));
        sets.sort_unstable();
        prop_assert_eq!(sets, spec.solutions());
    }

    #[test]
    fn the_least_cost_is_found_through_any_stops_and_no_bound_is_above_it(
        spec in specs(),
        algorithm in algorithms(),
        costs in prop::collection::vec(0..20_u64, 12),
        scale in prop::sample::select(&[1, 6, u64::MAX / 256][..]),
        states in 1..30_u64,
    ) {
        let mut problem = spec.problem();
        let cost = |option: usize| costs[option] * scale + option as u64 % 2;
        for option in 0..spec.options.len() {
            problem.set_cost(OptionId::new(option), cost(option)).unwrap();
        }
        let total = |set: u32| (0..12).filter(|option| set >> option & 1 == 1).map(cost).sum::<u64>();
        let (solutions, limits) = (spec.solutions(), Limits::none().states(states));
        let least = solutions.iter().copied().map(total).min();
        let mut solver = Solver::new(&problem).algorithm(algorithm).limits(limits.clone());
        let mut last = None;
        while let Some(next) = solver.next_cheaper().transpose() {
            prop_assert!(least.is_none_or(|least| solver.lower_bound() <= least));
            let Ok(solution) = next else {
                solver.resume(limits.clone());
                continue;
            };
            let set = as_bits(solution.options());
            prop_assert!(solutions.contains(&set) && solution.cost() == total(set));
            prop_assert!(last.replace(total(set)).is_none_or(|last| total(set) < last));
        }
        prop_assert_eq!(last, least);
    }

    #[test]
    fn samples_are_solutions_and_leave_none_out(spec in specs(), algorithm in algorithms()) {
        let expected = spec.solutions();
        if expected.len() <= 8 {
            let drawn = Solver::new(spec.problem()).algorithm(algorithm).sample(200, 1).unwrap();
            let mut sets: Vec<_> = drawn.iter().map(|solution| as_bits(solution.options())).collect();
            sets.sort_unstable();
            sets.dedup();
            prop_assert_eq!(sets, expected);
        }
    }
}
