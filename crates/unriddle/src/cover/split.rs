//! Dividing a search into parts of like size.
//!
//! The heaviest part is divided until there are enough. A part's weight is the number of ways in
//! which its open items could each take their next option. That is no count of its nodes, but it
//! ranks parts much as their sizes do, costs one scan, and is an integer, so every machine agrees.
//!
//! A division is a state. It happens whole or not at all, and depends on nothing but the parts so
//! far, so a split comes out the same however often it is stopped.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::dfs::Dfs;
use super::hook::DynHook;
use super::part::PendingPart;
use super::subproblem::{Branch, Node, Subproblem, open_items};
use super::{OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// Dividing ends early when the parts name this many options between them, or after this many steps
/// of work. A part that is too large can be divided again by stopping its search.
const MAX_OPTIONS_IN_PARTS: usize = 1 << 18;
const MAX_STEPS: u64 = 1 << 28;
/// A division does not weigh its parts if that might take more steps, so that a stop wastes little.
const MAX_STEPS_TO_WEIGH: u64 = 1 << 23;

/// A split that is under way. With the `serde` feature it can be stored, for this release to go on.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Split {
    parts: BinaryHeap<Weighed>,
    /// The parts that have ever been added, and a bound on the steps that this took.
    added: u64,
    steps: u64,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Weighed {
    /// 0 for a part that cannot be divided.
    weight: u64,
    number: u64,
    part: Part,
    share: f64,
}

impl Ord for Weighed {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.weight, Reverse(self.number)).cmp(&(other.weight, Reverse(other.number)))
    }
}

impl PartialOrd for Weighed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Weighed {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Weighed {}

/// Vectors may be half empty.
fn bytes(parts: usize, options: usize) -> usize {
    2 * (parts * size_of::<Weighed>() + options * size_of::<OptionId>())
}

impl Split {
    pub(super) fn of(parts: impl IntoIterator<Item = PendingPart>) -> Self {
        let mut split = Self::default();
        parts.into_iter().for_each(|pending| split.add(pending, u64::MAX));
        split
    }

    pub(super) fn has_begun(&self) -> bool {
        self.added > 0
    }

    pub(super) fn options(&self) -> impl Iterator<Item = OptionId> {
        self.parts.iter().flat_map(|weighed| weighed.part.options())
    }

    /// The parts, the heaviest first.
    pub(super) fn into_parts(self) -> impl DoubleEndedIterator<Item = PendingPart> {
        let parts = self.parts.into_sorted_vec().into_iter().rev();
        parts.map(|Weighed { part, share, .. }| PendingPart { part, share })
    }

    fn add(&mut self, PendingPart { mut part, share }: PendingPart, weight: u64) {
        part.normalise();
        self.added += 1;
        self.parts.push(Weighed { weight, number: self.added, part, share });
    }

    /// Divides parts, with an idle search, until there are about `wanted`.
    pub(super) fn grow(
        &mut self,
        wanted: usize,
        dfs: &mut Dfs,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The fork gives its memory back when it is dropped.
        let meter = &mut meter.fork();
        let mut named: usize = self.parts.iter().map(|weighed| weighed.part.len()).sum();
        meter.reserve(bytes(self.parts.len(), named))?;
        while self.parts.len() < wanted
            && named < MAX_OPTIONS_IN_PARTS
            && self.steps < MAX_STEPS
            && let Some(heaviest) = self.parts.peek().filter(|heaviest| heaviest.weight > 0)
        {
            meter.poll()?;
            let mut division = Division {
                whole: PendingPart { part: heaviest.part.clone(), share: heaviest.share },
                missing: wanted - self.parts.len() + 1,
                excess: wanted / 4,
                parts: Vec::new(),
                steps: 0,
            };
            let divided = division.run(heaviest.weight, dfs, hook.as_deref_mut(), meter);
            dfs.leave(hook.as_deref_mut());
            divided?;
            let Division { whole, parts, steps, .. } = division;
            let new = parts.iter().map(|(pending, _)| pending.part.len()).sum();
            meter.reserve(bytes(parts.len(), new))?;
            meter.release(bytes(1, whole.part.len()));
            (named, self.steps) = (named + new - whole.part.len(), self.steps + steps);
            let left: f64 = parts.iter().map(|(pending, _)| pending.share).sum();
            dfs.cursor.progress.done += (whole.share - left).max(0.0);
            self.parts.pop();
            parts.into_iter().for_each(|(pending, weight)| self.add(pending, weight));
            meter.tick()?;
        }
        Ok(())
    }
}

/// The dividing of one part. The new parts do not name the forced moves before the choice.
struct Division {
    whole: PendingPart,
    /// How many parts are wanted of it, and how many more would do no harm.
    missing: usize,
    excess: usize,
    parts: Vec<(PendingPart, u64)>,
    steps: u64,
}

impl Division {
    fn run(
        &mut self,
        weight: u64,
        dfs: &mut Dfs,
        hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let matrix = &dfs.cursor.matrix;
        self.steps = (matrix.uses.len() + matrix.columns.len()) as u64;
        let mut rest = self.whole.part.clone();
        if let Some(alternative) = rest.take_alternative() {
            let half = |part| (PendingPart { part, share: self.whole.share / 2.0 }, weight);
            self.parts = vec![half(alternative), half(rest)];
            return Ok(());
        }
        match dfs.descend_to_choice(rest, hook, meter)? {
            Node::Dead => {}
            Node::Solved => self.add(&[], &[], 1.0, 0),
            Node::Branch(branch) => self.divide(&branch, dfs, meter)?,
        }
        Ok(())
    }

    fn add(&mut self, forced: &[OptionId], excluded: &[OptionId], odds: f64, weight: u64) {
        let PendingPart { part, share } = &self.whole;
        let (forced, excluded) =
            ([&part.forced, forced].concat(), [&part.excluded, excluded].concat());
        let part = Part { forced, excluded, ..Part::default() };
        self.parts.push((PendingPart { part, share: share * odds }, weight));
    }

    fn divide(&mut self, branch: &Branch, dfs: &mut Dfs, meter: &mut Meter) -> Result<(), Stop> {
        let (matrix, subproblem) = (&dfs.cursor.matrix, dfs.subproblem.get());
        // The order of an item's options in dancing cells depends on what went before.
        let options = branch.item.map_or(vec![branch.option], |item| subproblem.options_of(item));
        if branch.item.is_none_or(|item| subproblem.needs().room(matrix, item) > 1) {
            let (first, weight) = (&options[..1], weigh_with(subproblem, options[0], meter)?);
            self.add(first, &[], branch.odds(), weight);
            subproblem.exclude(options[0]);
            self.add(&[], first, 1.0 - branch.odds(), weigh(subproblem));
            return Ok(());
        }

        // The item's options rule each other out, so forcing one needs no exclusions.
        let (count, named, whole) = (options.len(), self.whole.part.len() + 1, weigh(subproblem));
        if count <= (self.missing + self.excess).min(MAX_OPTIONS_IN_PARTS / named).max(2) {
            let each = matrix.columns.len() + subproblem.live_count() * matrix.mean_len / 4;
            let steps =
                Some(count as u64 * each as u64).filter(|&steps| steps <= MAX_STEPS_TO_WEIGH);
            self.steps += steps.unwrap_or(0);
            for option in options {
                let weight = match steps {
                    Some(_) => weigh_with(subproblem, option, meter)?,
                    None => whole.div_ceil(2),
                };
                self.add(&[option], &[], 1.0 / count as f64, weight);
            }
        } else if count > MAX_OPTIONS_IN_PARTS {
            self.add(&[], &[], 1.0, 0);
        } else {
            // Too many for a part each: a part keeps a run of them, and excludes the others.
            let runs = self.missing.min(MAX_OPTIONS_IN_PARTS / (named + count)).max(2);
            for run in 0..runs {
                let (start, end) = (count * run / runs, count * (run + 1) / runs);
                self.add(
                    &[],
                    &[&options[..start], &options[end..]].concat(),
                    1.0 / runs as f64,
                    whole,
                );
            }
        }
        Ok(())
    }
}

fn weigh(subproblem: &mut dyn Subproblem) -> u64 {
    if subproblem.is_dead() {
        return 1;
    }
    let items = subproblem.needs().need.len();
    subproblem.work().add(items);
    let ways = open_items(subproblem).map(|item| item.need as u64 * item.options as u64);
    ways.fold(1 + subproblem.live_count() as u64, u64::saturating_add)
}

fn weigh_with(
    subproblem: &mut dyn Subproblem,
    option: OptionId,
    meter: &mut Meter,
) -> Result<u64, Stop> {
    subproblem.work().spend(1, meter)?;
    subproblem.choose(option);
    let weight = weigh(subproblem);
    subproblem.withdraw(&[option]);
    Ok(weight)
}
