//! Searches as one would write them for speed, with no library: no limits, and costs without paths.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

/// The fewest moves to a goal, if there is one, and the sum of the depths of all states so far.
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    neighbours: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> (Option<u64>, u64) {
    let (mut seen, mut queue) = (HashSet::with_capacity(100), Vec::with_capacity(100));
    let (mut taken, mut depths) = (0, 0);
    if is_goal(&start) {
        return (Some(0), 0);
    }
    seen.insert(start.clone());
    queue.push((start, 0));
    while let Some((state, depth)) = queue.get(taken) {
        let depth = depth + 1;
        for next in neighbours(state).into_iter().filter(|next| seen.insert(next.clone())) {
            if is_goal(&next) {
                return (Some(depth), depths);
            }
            queue.push((next, depth));
            depths += depth;
        }
        taken += 1;
    }
    (None, depths)
}

/// The first goal and its cost, and the costs of all states seen, by A* on a bucket queue. The
/// heuristic must be consistent.
pub fn astar<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, u32)>>(
    start: S,
    edges: impl Fn(&S) -> I,
    estimate: impl Fn(&S) -> u32,
    is_goal: impl Fn(&S) -> bool,
) -> (u64, HashMap<S, u32>) {
    let (mut costs, mut buckets, mut lowest) = (HashMap::new(), vec![vec![(start.clone(), 0)]], 0);
    costs.insert(start, 0);
    loop {
        let Some((state, cost)) = buckets[lowest].pop() else {
            lowest += 1;
            continue;
        };
        if cost > costs[&state] {
            continue;
        }
        if is_goal(&state) {
            return (cost.into(), costs);
        }
        for (next, step) in edges(&state) {
            match costs.entry(next.clone()) {
                Entry::Occupied(known) if *known.get() <= cost + step => continue,
                entry => drop(entry.insert_entry(cost + step)),
            }
            let total = (cost + step + estimate(&next)) as usize;
            buckets.resize_with(buckets.len().max(total + 1), Vec::new);
            buckets[total].push((next, cost + step));
        }
    }
}

/// IDA* by recursion, which never goes straight back.
pub fn ida_star<S: Copy + Eq, I: IntoIterator<Item = S>>(
    start: S,
    neighbours: &impl Fn(&S) -> I,
    estimate: &impl Fn(&S) -> usize,
) -> u64 {
    fn reaches<S: Copy + Eq, I: IntoIterator<Item = S>>(
        (state, before): (S, S),
        moves: usize,
        rules: &(&impl Fn(&S) -> I, &impl Fn(&S) -> usize),
    ) -> bool {
        let rest = rules.1(&state);
        let onward = |next| next != before && reaches((next, state), moves - 1, rules);
        rest == 0 || rest <= moves && rules.0(&state).into_iter().any(onward)
    }
    let mut limits = (estimate(&start)..).step_by(2);
    limits.find(|&moves| reaches((start, start), moves, &(neighbours, estimate))).unwrap() as u64
}
