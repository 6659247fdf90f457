//! Dividing a search into parts of like size.
//!
//! The heaviest part is divided until there are enough. A part's weight is the number of ways in
//! which its open items could each take their next option. That is no count of its nodes, but it
//! ranks parts much as their sizes do, costs one scan, and is an integer, so every machine agrees.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dfs::Dfs;
use super::hook::DynHook;
use super::part::PendingPart;
use super::subproblem::{Branch, Node, Subproblem, open_items};
use super::{OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// Dividing ends early when the parts name this many options between them.
const MAX_OPTIONS_IN_PARTS: usize = 1 << 24;

/// Divides parts, with an idle dfs, into about `wanted`, the heaviest first.
pub(super) fn split(
    parts: impl IntoIterator<Item = PendingPart>,
    wanted: usize,
    dfs: &mut Dfs,
    hook: Option<&mut (dyn DynHook + '_)>,
    meter: &mut Meter,
) -> Result<Vec<PendingPart>, Stop> {
    let mut frontier = Frontier::default();
    let result = parts
        .into_iter()
        .try_for_each(|pending| frontier.add(pending, u64::MAX, meter))
        .and_then(|()| frontier.grow(wanted, dfs, hook, meter));
    meter.release(frontier.bytes);
    result?;
    let order = frontier.heap.into_sorted_vec().into_iter().rev();
    Ok(order.filter_map(|(_, Reverse(index))| frontier.parts[index].take()).collect())
}

#[derive(Default)]
struct Frontier {
    /// `None` for a part that has been divided.
    parts: Vec<Option<PendingPart>>,
    /// The weights and indices of the others. A single solution has weight 0.
    heap: BinaryHeap<(u64, Reverse<usize>)>,
    named: usize,
    bytes: usize,
}

impl Frontier {
    fn add(
        &mut self,
        mut pending: PendingPart,
        weight: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let bytes =
            2 * (size_of::<PendingPart>() + 16 + pending.part.len() * size_of::<OptionId>());
        meter.reserve(bytes)?;
        self.bytes += bytes;
        self.named += pending.part.len();
        pending.part.normalise();
        self.heap.push((weight, Reverse(self.parts.len())));
        self.parts.push(Some(pending));
        Ok(())
    }

    fn grow(
        &mut self,
        wanted: usize,
        dfs: &mut Dfs,
        mut hook: Option<&mut (dyn DynHook + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while self.heap.len() < wanted
            && self.named < MAX_OPTIONS_IN_PARTS
            && let Some(&(1.., Reverse(index))) = self.heap.peek()
        {
            self.heap.pop();
            let PendingPart { part, share } =
                self.parts[index].take().expect("a part is divided once");
            self.named -= part.len();
            let divided =
                dfs.descend_to_choice(part, hook.as_deref_mut(), meter).and_then(|node| {
                    let pending = PendingPart { part: dfs.here(), share };
                    match node {
                        Node::Dead => {
                            dfs.done += share;
                            Ok(())
                        }
                        Node::Solved => self.add(pending, 0, meter),
                        Node::Branch(branch) => self.divide(pending, &branch, wanted, dfs, meter),
                    }
                });
            divided.and(dfs.leave(hook.as_deref_mut(), meter))?;
        }
        Ok(())
    }

    fn divide(
        &mut self,
        pending: PendingPart,
        branch: &Branch,
        wanted: usize,
        dfs: &mut Dfs,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let subproblem = &mut *dfs.subproblem;
        let takes_one = |&item: &usize| subproblem.needs().room(&dfs.matrix, item) == 1;
        let Some(item) = branch.item.filter(takes_one) else {
            let weight = weigh_with(subproblem, branch.option, meter)?;
            self.add(forcing(&pending, branch.option, branch.odds), weight, meter)?;
            subproblem.exclude(branch.option);
            let rest = excluding(&pending, &[branch.option], 1.0 - branch.odds);
            return self.add(rest, weigh(subproblem), meter);
        };

        // The item's options rule each other out, so forcing one needs no exclusions.
        let (count, missing) = (subproblem.size(item), wanted - self.heap.len());
        let (whole, mut options) = (weigh(subproblem), Vec::with_capacity(count));
        let one_each = count <= missing + wanted / 4;
        while subproblem.size(item) > 0 && !(one_each && subproblem.is_dead()) {
            subproblem.work().spend(1, meter)?;
            let option = subproblem.first(item);
            if one_each {
                let weight = weigh_with(subproblem, option, meter)?;
                self.add(forcing(&pending, option, 1.0 / count as f64), weight, meter)?;
            }
            options.push(option);
            subproblem.exclude(option);
        }
        if one_each {
            dfs.done += pending.share * (count - options.len()) as f64 / count as f64;
            return Ok(());
        }

        // Too many for a part each: a part keeps a run of them, and excludes the others.
        let runs = missing.min(MAX_OPTIONS_IN_PARTS / count).max(2);
        for run in 0..runs {
            subproblem.work().spend(count, meter)?;
            let (start, end) = (count * run / runs, count * (run + 1) / runs);
            let others = [&options[..start], &options[end..]].concat();
            self.add(excluding(&pending, &others, 1.0 / runs as f64), whole, meter)?;
        }
        Ok(())
    }
}

fn forcing(pending: &PendingPart, option: OptionId, odds: f64) -> PendingPart {
    let forced = [&pending.part.forced[..], &[option]].concat();
    let part = Part { forced, excluded: pending.part.excluded.clone() };
    PendingPart { part, share: pending.share * odds }
}

fn excluding(pending: &PendingPart, options: &[OptionId], odds: f64) -> PendingPart {
    let excluded = [&pending.part.excluded, options].concat();
    PendingPart {
        part: Part { forced: pending.part.forced.clone(), excluded },
        share: pending.share * odds,
    }
}

fn weigh(subproblem: &mut dyn Subproblem) -> u64 {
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
    meter.tick()?;
    subproblem.choose(option);
    let weight = if subproblem.is_dead() { 1 } else { weigh(subproblem) };
    subproblem.withdraw(option);
    Ok(weight)
}
