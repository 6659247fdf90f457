//! A `cover::Problem` as a whole puzzle. An answer is the names of its options, one a line.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{Debug, Display};
use std::sync::OnceLock;

use unriddle::Stop;
use unriddle::cover::{self, ItemId, OptionId, Problem, Solver};
use unriddle_draw::Scene;

use super::cover_model::{CoverNames, write_dlx};
use crate::abilities::{Draw, DrawState};
use crate::check::{Check, Violation};
use crate::context::Context;
use crate::formats::Formats;
use crate::hint::{HintEnd, Step};
use crate::info::Goal;
use crate::kind::{Kind, KindBuilder};
use crate::parts::Parts;
use crate::table::Rules;
use crate::text::{Fault, excerpt};

/// A puzzle that is an exact cover. Register it with [`Kind::cover`].
///
/// The kit supplies the notation of answers, a checker, counts, samples, hints and jobs, and if the
/// options have costs it looks for the cheapest cover. With
/// [`DrawState`] of `[Self::Option]` it supplies pictures too.
pub trait CoverPuzzle: Formats {
    /// What is to be covered. The checker's messages name it.
    type Item: Debug + Sync;
    /// An option's label. It displays as the option's name in answers: one line with no `;`, and
    /// another for each option.
    type Option: Display + Clone + Send + Sync + 'static;

    /// The problem, which `parse` has built.
    fn cover(&self) -> &Cover<Self::Item, Self::Option>;
}

/// A [`Problem`] whose options can be found by their names. `problem.into()` makes one.
#[derive(Debug)]
pub struct Cover<I, O> {
    problem: Problem<I, O>,
    index: OnceLock<Index<O>>,
}

#[derive(Debug)]
struct Index<O> {
    labels: Vec<O>,
    /// `None` for a name that several options have.
    by_name: HashMap<String, Option<OptionId>>,
}

impl<I, O> From<Problem<I, O>> for Cover<I, O> {
    fn from(problem: Problem<I, O>) -> Self {
        Self { problem, index: OnceLock::new() }
    }
}

/// A name with single spaces.
fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl<I: Debug, O: Display + Clone + Send + Sync> Cover<I, O> {
    /// The problem.
    pub fn problem(&self) -> &Problem<I, O> {
        &self.problem
    }

    fn index(&self) -> &Index<O> {
        self.index.get_or_init(|| {
            let mut by_name = HashMap::new();
            for (id, label) in self.problem.options() {
                let entry = by_name.entry(tidy(&label.to_string()));
                entry.and_modify(|known| *known = None).or_insert(Some(id));
            }
            let labels = self.problem.options().map(|(_, label)| label.clone()).collect();
            Index { labels, by_name }
        })
    }

    fn name(&self, option: OptionId) -> String {
        self.index().labels[option.index()].to_string()
    }

    fn parse(&self, text: &str) -> Result<Vec<OptionId>, Fault> {
        let names = (1..).zip(text.lines()).flat_map(|(line, text)| {
            text.split(';').map(tidy).filter(|name| !name.is_empty()).map(move |name| (line, name))
        });
        let find = |(line, name): (usize, String)| match self.index().by_name.get(&name) {
            Some(&Some(option)) => Ok(option),
            Some(None) => Err(Fault::at(line, format!("{} names two options", excerpt(&name)))),
            None => Err(Fault::at(line, format!("{} is no option", excerpt(&name)))),
        };
        names.map(find).collect()
    }

    fn write(&self, options: &[OptionId]) -> String {
        options.iter().map(|&option| self.name(option)).collect::<Vec<_>>().join("\n")
    }

    fn violations(&self, options: &[OptionId], is_whole: bool) -> Vec<Violation> {
        let items: Vec<_> = self.problem.items().map(|(_, item)| item).collect();
        let item = |id: ItemId| {
            items[id.index()].map_or("of an exclusion".to_owned(), |item| format!("{item:?}"))
        };
        let option = |id| format!("`{}`", self.name(id));
        let names = CoverNames { item: &item, option: &option, colour: &|tint| tint.to_string() };
        names.judge(&self.problem, options, is_whole)
    }

    fn check(&self, options: &[OptionId]) -> Check {
        let mut check = Check::new(self.violations(options, true));
        if self.problem.has_costs() && check.violations.is_empty() {
            check.cost = Some(options.iter().map(|&option| self.problem.cost(option)).sum());
        }
        check
    }

    fn solver(&self, algorithm: Option<CoverAlgorithm>) -> Solver<O> {
        Solver::new(&self.problem).algorithm(CoverAlgorithm::in_engine(algorithm))
    }
}

crate::named! {
    /// The algorithms of exact cover, as `--algorithm` names them.
    #[non_exhaustive]
    pub enum CoverAlgorithm {
        /// Dancing cells.
        Cells = "cells",
        /// Bitsets.
        Bits = "bits",
        /// Dancing cells, with branching that learns.
        Weighted = "weighted",
        /// Dynamic programming, for counts, samples and least costs.
        Layers = "layers",
        /// Clause learning.
        Clauses = "clauses",
    }
}

impl CoverAlgorithm {
    /// The engine's setting for a user's choice, or for `auto`.
    pub fn in_engine(choice: Option<Self>) -> cover::Algorithm {
        match choice {
            None => cover::Algorithm::Auto,
            Some(Self::Cells) => cover::Algorithm::Cells,
            Some(Self::Bits) => cover::Algorithm::Bits,
            Some(Self::Weighted) => cover::Algorithm::Weighted,
            Some(Self::Layers) => cover::Algorithm::Layers,
            Some(Self::Clauses) => cover::Algorithm::Clauses,
        }
    }
}

impl Kind {
    /// The kind of a [`CoverPuzzle`].
    pub fn cover<P: CoverPuzzle>() -> KindBuilder<P, Vec<OptionId>> {
        let mut kind = KindBuilder::<P, Vec<OptionId>>::new(Rules {
            parse_answer: |puzzle, text| puzzle.cover().parse(text),
            write_answer: |puzzle, options| puzzle.cover().write(options),
            present: |puzzle, options| puzzle.cover().write(options),
            check: |puzzle, options| puzzle.cover().check(options),
            solve: |puzzle, cx| {
                cx.run(puzzle.cover().solver(cx.algorithm()), |cover| cover.ids().to_vec())
            },
        });
        kind.table.differences = |puzzle, first, second| {
            let (first, second) = (BTreeSet::from_iter(first), BTreeSet::from_iter(second));
            first.symmetric_difference(&second).map(|&&id| puzzle.cover().name(id)).collect()
        };
        kind.table.goal = |puzzle| match P::INFO.goal {
            Goal::Unique if puzzle.cover().problem.has_costs() => Goal::Cheapest("cost units"),
            goal => goal,
        };
        kind.table.hint = Some(hint);
        kind.table.parts = Some(|puzzle, cx| {
            let (cover, algorithm) = (puzzle.cover(), cx.algorithm());
            let name = |id: ItemId, _: &_| id.index().to_string();
            let model = write_dlx(&cover.problem, Some(P::INFO.name), name, |it| it.to_string());
            Ok(Parts::cover(model, move || cover.solver(algorithm)))
        });
        kind.algorithms::<CoverAlgorithm>().sample()
    }
}

/// Reveals the options of a solution that has the player's.
fn hint<P: CoverPuzzle>(
    puzzle: &P,
    partial: Option<Vec<OptionId>>,
    cx: &mut Context<Step<Vec<OptionId>>>,
) -> Result<HintEnd<Vec<OptionId>>, Stop> {
    let (cover, mut chosen) = (puzzle.cover(), partial.unwrap_or_default());
    let violations = cover.violations(&chosen, false);
    if !violations.is_empty() {
        return Ok(HintEnd::Wrong(violations));
    }
    let solver = cover.solver(cx.algorithm()).force(chosen.iter().copied());
    let (mut found, proof) = cx.collect(Some(1), |cx| cx.run(solver, |it| it.ids().to_vec()));
    let Some(solution) = found.pop() else {
        let dead_end = Violation::new("the answer", "no solution has all these options");
        let end =
            if chosen.is_empty() { HintEnd::Unsolvable } else { HintEnd::Wrong(vec![dead_end]) };
        return proof.map(|_| end);
    };
    let given = BTreeSet::from_iter(chosen.iter().copied());
    for &option in solution.iter().filter(|option| !given.contains(option)) {
        chosen.push(option);
        let name = cover.name(option);
        let text = format!("a solution has `{name}`");
        if cx.report(Step::reveal(name, text, chosen.clone())).is_break() {
            return Ok(HintEnd::Enough);
        }
    }
    Ok(HintEnd::Complete(solution))
}

impl<P: CoverPuzzle + DrawState<[P::Option]>> Draw<Vec<OptionId>> for P {
    fn scene(&self, answer: Option<Vec<OptionId>>) -> Result<Box<dyn Scene + '_>, Fault> {
        let labels = &self.cover().index().labels;
        let chosen: Vec<_> = answer.iter().flatten().map(|id| labels[id.index()].clone()).collect();
        Ok(Box::new(self.picture(&chosen)))
    }
}
