use std::collections::{HashSet, VecDeque};

use unriddle_kit::testing::check_kind;
use unriddle_kit::{Kind, Parse};

use crate::Sokoban;

const LEVELS: &str = include_str!("../levels.xsb");

/// The fewest moves, by a breadth-first search of the map as text, with no pruning.
fn fewest_moves(level: &str) -> Option<u64> {
    let width = level.lines().map(str::len).max()?;
    let map: Vec<u8> = level.lines().flat_map(|row| format!("{row:width$}").into_bytes()).collect();
    let find = |marks: &[u8]| Vec::from_iter((0..map.len()).filter(|&at| marks.contains(&map[at])));
    let mut queue = VecDeque::from([(find(b"@+")[0], find(b"$*"), 0)]);
    let (mut seen, goals) = (HashSet::new(), find(b".*+"));
    while let Some((player, boxes, moves)) = queue.pop_front() {
        if boxes == goals {
            return Some(moves);
        }
        for to in [player - 1, player + 1, player - width, player + width] {
            let pushed = boxes.iter().map(|&at| if at == to { 2 * to - player } else { at });
            let mut boxes: Vec<_> = pushed.collect();
            boxes.sort_unstable();
            let is_clear = boxes.iter().chain([&to]).all(|&at| map[at] != b'#');
            if is_clear
                && boxes.windows(2).all(|pair| pair[0] != pair[1])
                && seen.insert((to, boxes.clone()))
            {
                queue.push_back((to, boxes, moves + 1));
            }
        }
    }
    None
}

#[test]
fn the_levels_take_as_few_moves_as_a_plain_search_needs() {
    let results = check_kind(Kind::search::<Sokoban>().draw(), LEVELS);
    let maps = LEVELS.split("\n\n").filter(|block| block.contains('#'));
    let expected = maps.map(|map| fewest_moves(map.split("Title").next().unwrap()));
    assert!(results.iter().map(|result| result.cost).eq(expected), "{results:?}");
    let titles: Vec<_> = results.iter().flat_map(|result| result.title.as_deref()).collect();
    assert_eq!(titles, ["First push", "Round the corner", "Two sides", "Storeroom"]);
}

#[test]
fn a_stray_mark_is_refused_with_its_line() {
    let fault = Sokoban::parse("#####\n#@$x#\n#####\n").err().unwrap();
    assert_eq!(fault.to_string(), "line 2: 'x' is no tile");
}
