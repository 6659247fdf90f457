//! An order of the primary items with a narrow frontier.
//!
//! Each option is decided with the first of its primary items. The *frontier* is the items that
//! both decided and undecided options use, and the number of keys grows exponentially with it. A few
//! orders are made, and the one whose frontiers promise the fewest keys is taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use crate::Stop;
use crate::cover::storage::{Lists, StepCounter, filled, try_with_capacity};
use crate::run::Meter;

/// With more pairs of items in its options, a problem keeps the order in which it was declared.
const MAX_PAIRS: usize = 1 << 24;
/// Each greedy order starts where the last one ended, which soon leads to a far corner.
const STARTS: usize = 3;
/// Far from all patterns of a frontier occur: the keys grow by about this factor for each bit.
const GROWTH_PER_BIT: f64 = 1.5;

/// All that it takes stays reserved.
pub(super) fn best_order(graph: &Graph, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
    let pairs: usize = graph.items_of.iter().map(|items| items.len().pow(2)).sum();
    meter.reserve(64 * graph.items.len() + graph.ids.len())?;
    let declared: Vec<_> = graph.primaries().collect();
    let Some(&first) = declared.first().filter(|_| pairs <= MAX_PAIRS) else { return Ok(declared) };
    let neighbours = neighbours(graph, pairs, meter)?;
    meter.reserve(neighbours.values().len() * 2 * size_of::<Candidate>())?;
    let (mut best, mut start) = ((estimated_keys(graph, &declared, meter)?, declared), first);
    for _ in 0..STARTS {
        let mut end = start;
        for rule in [Rule::Newest, Rule::Oldest, Rule::BreadthFirst] {
            let order = greedy(graph, &neighbours, start, rule, meter)?;
            end = order[order.len() - 1];
            let keys = estimated_keys(graph, &order, meter)?;
            if keys < best.0 {
                best = (keys, order);
            }
        }
        start = end;
    }
    Ok(best.1)
}

/// For each item, those that share an option with it, itself included.
fn neighbours(graph: &Graph, pairs: usize, meter: &mut Meter) -> Result<Lists, Stop> {
    let items = graph.items.len();
    let pairs = pairs.min(items.saturating_mul(items));
    meter.reserve(Lists::bytes(items, pairs))?;
    let (mut lists, mut work) = (Lists::with_capacity(items, pairs)?, StepCounter::default());
    let mut listed_for = filled(usize::MAX, items, meter)?;
    for (item, options) in graph.options_of.iter().enumerate() {
        for others in options.iter().map(|&option| graph.items_of.get(option as usize)) {
            work.spend(others.len(), meter)?;
            for &other in others {
                if std::mem::replace(&mut listed_for[other as usize], item) != item {
                    lists.push(other);
                }
            }
        }
        lists.end_list();
    }
    Ok(lists)
}

/// Which item of the frontier comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    /// The one that widens the frontier least, and among equals the one that changed last.
    Newest,
    /// The same, but among equals the one that was reached first.
    Oldest,
    /// The one that was reached first.
    BreadthFirst,
}

/// The growth of the frontier, a tie-break, and the item.
type Candidate = Reverse<(i64, i64, u32)>;

fn greedy(
    graph: &Graph,
    neighbours: &Lists,
    start: u32,
    rule: Rule,
    meter: &mut Meter,
) -> Result<Vec<u32>, Stop> {
    let items = graph.items.len();
    let bits = |item: u32| i64::from(graph.items[item as usize].memory.bits());
    let is_primary = |item: &&u32| graph.items[**item as usize].is_primary;
    let primaries_near = |item: u32| neighbours.get(item as usize).iter().filter(is_primary);
    // By item: the bits that taking it would add to the frontier; when it was reached; and for a
    // secondary one, how many primary neighbours are left, the last of which takes it out again.
    let (mut growth, mut left) = (filled(0, items, meter)?, filled(0, items, meter)?);
    let (mut reached, mut is_taken) = (filled(0, items, meter)?, filled(false, items, meter)?);
    let mut work = StepCounter::default();
    for item in 0..items as u32 {
        work.spend(neighbours.get(item as usize).len(), meter)?;
        left[item as usize] = primaries_near(item).count();
        growth[item as usize] +=
            neighbours.get(item as usize).iter().map(|&i| bits(i)).sum::<i64>();
        growth[item as usize] -= bits(item);
    }
    let (mut order, mut heap) = (try_with_capacity(items)?, BinaryHeap::<Candidate>::new());
    let (mut starts, mut clock) = (std::iter::once(start).chain(graph.primaries()), 0);
    while let Some(item) = heap.pop().map(|Reverse(best)| best.2).or_else(|| starts.next()) {
        if std::mem::replace(&mut is_taken[item as usize], true) {
            continue;
        }
        order.push(item);
        for &near in neighbours.get(item as usize) {
            left[near as usize] -= 1;
            let is_new = reached[near as usize] == 0;
            let is_leaving = left[near as usize] == 1 && !is_primary(&&near);
            if !is_new && !is_leaving {
                continue;
            }
            work.spend(16 * neighbours.get(near as usize).len(), meter)?;
            clock += 1;
            if is_new {
                reached[near as usize] = clock;
            }
            for &other in primaries_near(near).filter(|&&other| !is_taken[other as usize]) {
                let index = other as usize;
                growth[index] -= bits(near) * (i64::from(is_new) + i64::from(is_leaving));
                if !is_primary(&&near) || reached[index] != 0 {
                    let age =
                        if reached[index] == 0 { reached[near as usize] } else { reached[index] };
                    heap.push(Reverse(match rule {
                        Rule::Newest => (growth[index], -clock, other),
                        Rule::Oldest => (growth[index], age, other),
                        Rule::BreadthFirst => (0, age, other),
                    }));
                }
            }
        }
    }
    Ok(order)
}

/// A measure of the keys in all layers, which serves only to compare orders.
fn estimated_keys(graph: &Graph, order: &[u32], meter: &mut Meter) -> Result<f64, Stop> {
    let mut is_decided = filled(false, graph.ids.len(), meter)?;
    let mut decided = filled(0, graph.items.len(), meter)?;
    let (mut width, mut keys, mut work) = (0, 0.0, StepCounter::default());
    for &item in order {
        for &option in graph.options_of.get(item as usize) {
            if std::mem::replace(&mut is_decided[option as usize], true) {
                continue;
            }
            work.spend(graph.items_of.get(option as usize).len(), meter)?;
            for used in graph.items_of.get(option as usize).iter().map(|&used| used as usize) {
                decided[used] += 1;
                let enters = i32::from(decided[used] == 1);
                let leaves = i32::from(decided[used] == graph.options_of.get(used).len());
                width += (enters - leaves) * graph.items[used].memory.bits() as i32;
            }
        }
        keys += GROWTH_PER_BIT.powi(width);
    }
    Ok(keys)
}
