//! Dividing a search into parts of like size.
//!
//! The heaviest part is divided until there are enough. A part's weight is the number of ways in
//! which its open items could each take their next option. That is no count of its nodes, but it
//! ranks parts much as their sizes do, costs one scan, and is an integer, so every machine agrees.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Branch, Node, open_items};
use super::hook::Judge;
use super::part::Piece;
use super::walk::Walker;
use super::{OptionId, Part};
use crate::Stop;
use crate::run::Meter;

/// Dividing ends early when the parts name this many options between them.
const MOST_NAMED: usize = 1 << 24;

/// Divides parts, with an idle walker, into about `wanted`, the heaviest first.
pub(super) fn split(
    pieces: impl IntoIterator<Item = Piece>,
    wanted: usize,
    walker: &mut Walker,
    judge: Option<&mut (dyn Judge + '_)>,
    meter: &mut Meter,
) -> Result<Vec<Piece>, Stop> {
    let mut frontier = Frontier::default();
    let result = pieces
        .into_iter()
        .try_for_each(|piece| frontier.add(piece, u64::MAX, meter))
        .and_then(|()| frontier.grow(wanted, walker, judge, meter));
    meter.release(frontier.bytes);
    result?;
    let order = frontier.heap.into_sorted_vec().into_iter().rev();
    Ok(order.filter_map(|(_, Reverse(index))| frontier.pieces[index].take()).collect())
}

#[derive(Default)]
struct Frontier {
    /// `None` for a part that has been divided.
    pieces: Vec<Option<Piece>>,
    /// The weights and indices of the others. A single solution has weight 0.
    heap: BinaryHeap<(u64, Reverse<usize>)>,
    named: usize,
    bytes: usize,
}

impl Frontier {
    fn add(&mut self, mut piece: Piece, weight: u64, meter: &mut Meter) -> Result<(), Stop> {
        let bytes = 2 * (size_of::<Piece>() + 16 + piece.part.len() * size_of::<OptionId>());
        meter.reserve(bytes)?;
        self.bytes += bytes;
        self.named += piece.part.len();
        piece.part.normalise();
        self.heap.push((weight, Reverse(self.pieces.len())));
        self.pieces.push(Some(piece));
        Ok(())
    }

    fn grow(
        &mut self,
        wanted: usize,
        walker: &mut Walker,
        mut judge: Option<&mut (dyn Judge + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while self.heap.len() < wanted
            && self.named < MOST_NAMED
            && let Some(&(1.., Reverse(index))) = self.heap.peek()
        {
            self.heap.pop();
            let Piece { part, share } = self.pieces[index].take().expect("a part is divided once");
            self.named -= part.len();
            let divided = walker.scout(part, judge.as_deref_mut(), meter).and_then(|node| {
                let piece = Piece { part: walker.here(), share };
                match node {
                    Node::Dead => {
                        walker.done += share;
                        Ok(())
                    }
                    Node::Solved => self.add(piece, 0, meter),
                    Node::Branch(branch) => self.divide(piece, &branch, wanted, walker, meter),
                }
            });
            divided.and(walker.leave(judge.as_deref_mut(), meter))?;
        }
        Ok(())
    }

    fn divide(
        &mut self,
        piece: Piece,
        branch: &Branch,
        wanted: usize,
        walker: &mut Walker,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let board = &mut *walker.board;
        let takes_one = |&item: &usize| board.needs().room(&walker.matrix, item) == 1;
        let Some(item) = branch.item.filter(takes_one) else {
            let weight = weigh_with(board, branch.option, meter)?;
            self.add(forcing(&piece, branch.option, branch.odds), weight, meter)?;
            board.exclude(branch.option);
            let rest = excluding(&piece, &[branch.option], 1.0 - branch.odds);
            return self.add(rest, weigh(board), meter);
        };

        // The item's options rule each other out, so forcing one needs no exclusions.
        let (count, missing) = (board.size(item), wanted - self.heap.len());
        let (whole, mut options) = (weigh(board), Vec::with_capacity(count));
        let one_each = count <= missing + wanted / 4;
        while board.size(item) > 0 && !(one_each && board.is_dead()) {
            board.effort().spend(1, meter)?;
            let option = board.first(item);
            if one_each {
                let weight = weigh_with(board, option, meter)?;
                self.add(forcing(&piece, option, 1.0 / count as f64), weight, meter)?;
            }
            options.push(option);
            board.exclude(option);
        }
        if one_each {
            walker.done += piece.share * (count - options.len()) as f64 / count as f64;
            return Ok(());
        }

        // Too many for a part each: a part keeps a run of them, and excludes the others.
        let runs = missing.min(MOST_NAMED / count).max(2);
        for run in 0..runs {
            board.effort().spend(count, meter)?;
            let (start, end) = (count * run / runs, count * (run + 1) / runs);
            let others = [&options[..start], &options[end..]].concat();
            self.add(excluding(&piece, &others, 1.0 / runs as f64), whole, meter)?;
        }
        Ok(())
    }
}

fn forcing(piece: &Piece, option: OptionId, odds: f64) -> Piece {
    let forced = [&piece.part.forced[..], &[option]].concat();
    let part = Part { forced, excluded: piece.part.excluded.clone() };
    Piece { part, share: piece.share * odds }
}

fn excluding(piece: &Piece, options: &[OptionId], odds: f64) -> Piece {
    let excluded = [&piece.part.excluded, options].concat();
    Piece { part: Part { forced: piece.part.forced.clone(), excluded }, share: piece.share * odds }
}

fn weigh(board: &mut dyn Board) -> u64 {
    let items = board.needs().need.len();
    board.effort().add(items);
    let ways = open_items(board).map(|item| item.need as u64 * item.options as u64);
    ways.fold(1 + board.live_count() as u64, u64::saturating_add)
}

fn weigh_with(board: &mut dyn Board, option: OptionId, meter: &mut Meter) -> Result<u64, Stop> {
    meter.tick()?;
    board.choose(option);
    let weight = if board.is_dead() { 1 } else { weigh(board) };
    board.withdraw(option);
    Ok(weight)
}
