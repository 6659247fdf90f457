//! The search against Dijkstra's algorithm on the checker's map, with every change of tool.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::check;
use super::level::{Cave, Tool};
use crate::shared::moves::Direction;
use crate::shared::testing::{by, erased, list};

fn plain_minutes(cave: &Cave) -> u64 {
    // No step takes more than 8 minutes, so no useful route leaves this square.
    let side = 8 * (cave.target.0 + cave.target.1) + 9;
    let map = Vec::from_iter(check::rows(cave, side).take(side as usize));
    let (mut queue, mut done) = (BinaryHeap::from([(Reverse(0), (0, 0), 1)]), HashSet::new());
    loop {
        let (Reverse(minutes), at, tool) = queue.pop().unwrap();
        let region = map.get(at.1 as usize).and_then(|row| row.get(at.0 as usize));
        if !region.is_some_and(|region| region.allows(Tool::ALL[tool])) || !done.insert((at, tool))
        {
            continue;
        }
        if (at, Tool::ALL[tool]) == (cave.target, Tool::Torch) {
            return minutes;
        }
        queue.extend(Direction::ALL.map(|way| (Reverse(minutes + 1), way.of(at), tool)));
        queue.extend((0..3).map(|other| (Reverse(minutes + 7), at, other)));
    }
}

#[test]
fn both_algorithms_find_the_minutes_of_a_plain_search() {
    for depth in (0..20_183).step_by(97).filter(|depth| depth % 3 != 1) {
        let cave = Cave::new(depth, (depth as i32 % 37, depth as i32 % 41));
        let minutes = plain_minutes(&cave);
        for algorithm in ["astar", "dijkstra"] {
            let (routes, _) = list(&*erased(&cave), &by::<Cave>(algorithm));
            let checked = erased(&cave).check(&routes[0]).unwrap();
            assert_eq!(
                (checked.violations, checked.cost),
                (vec![], Some(minutes)),
                "depth {depth}"
            );
        }
    }
}
