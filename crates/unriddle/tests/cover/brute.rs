//! Small random problems, and their solutions by trying every set of options.

use proptest::prelude::*;
use unriddle::cover::Problem;

#[derive(Clone, Debug)]
pub struct Spec {
    /// `None` for a secondary item.
    pub items: Vec<Option<(u32, u32)>>,
    /// For each option and item: 0 for no use, 1 for a plain use, or more for a colour.
    pub options: Vec<Vec<u32>>,
    /// Sets of options, as bits, of which a solution holds at most one.
    pub exclusive: Vec<u32>,
}

pub fn specs() -> impl Strategy<Value = Spec> {
    let exact = prop_oneof![3 => Just(Some((1, 1))), 2 => Just(None)];
    let any_bounds = (0..3_u32, 0..3_u32).prop_map(|(lower, slack)| Some((lower, lower + slack)));
    let items = prop_oneof![
        prop::collection::vec(exact.clone(), 0..7),
        prop::collection::vec(prop_oneof![exact, any_bounds], 0..6),
    ];
    items.prop_flat_map(|items| {
        let used = prop_oneof![6 => Just(0), 3 => 1..4_u32];
        let options = prop::collection::vec(prop::collection::vec(used, items.len()), 0..12);
        let exclusive = prop::collection::vec(any::<u32>(), 0..2);
        (Just(items), options, exclusive).prop_map(|(items, options, exclusive)| Spec {
            items,
            options,
            exclusive,
        })
    })
}

impl Spec {
    /// The problem, with each option labelled by its index.
    pub fn problem(&self) -> Problem<usize, usize> {
        let mut problem = Problem::new();
        for (item, bounds) in self.items.iter().enumerate() {
            match *bounds {
                Some((lower, upper)) => problem.primary_between(item, lower..=upper).unwrap(),
                None => problem.secondary(item).unwrap(),
            };
        }
        let mut ids = Vec::new();
        for (label, uses) in self.options.iter().enumerate() {
            let (coloured, plain): (Vec<_>, Vec<_>) = (0..uses.len())
                .filter(|&item| uses[item] > 0)
                .partition(|&item| uses[item] > 1 && self.items[item].is_none());
            let coloured = coloured.into_iter().map(|item| (item, uses[item]));
            ids.push(problem.coloured_option(label, plain, coloured).unwrap());
        }
        for &set in &self.exclusive {
            problem.exclusive(ids.iter().copied().filter(|id| set >> id.index() & 1 == 1)).unwrap();
        }
        problem
    }

    /// Every solution as a set of bits, ascending.
    pub fn solutions(&self) -> Vec<u32> {
        (0..1 << self.options.len()).filter(|&set| self.is_solution(set)).collect()
    }

    fn is_solution(&self, set: u32) -> bool {
        let chosen = || (0..self.options.len()).filter(move |option| set >> option & 1 == 1);
        let has_primary = |option: usize| {
            self.options[option]
                .iter()
                .zip(&self.items)
                .any(|(&used, item)| used > 0 && item.is_some())
        };
        let is_satisfied = |item: usize| {
            let uses =
                || chosen().map(|option| self.options[option][item]).filter(|&used| used > 0);
            match self.items[item] {
                Some((lower, upper)) => (lower..=upper).contains(&(uses().count() as u32)),
                None => {
                    uses().count() <= 1 || uses().min() == uses().max() && uses().min() > Some(1)
                }
            }
        };
        (0..self.items.len()).all(is_satisfied)
            && chosen().all(has_primary)
            && self.exclusive.iter().all(|group| (set & group).count_ones() <= 1)
    }
}
