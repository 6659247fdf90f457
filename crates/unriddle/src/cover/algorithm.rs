//! The algorithms, and which of them suits a problem.

use std::sync::Arc;

use super::bits::Bits;
use super::cells::Cells;
use super::masks::{CHUNK_WORDS, Masks};
use super::matrix::Matrix;
use super::subproblem::Subproblem;
use crate::Stop;
use crate::run::Meter;

/// How a search goes about a problem. All give the same solutions, counts and least costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever of the others suit the problem, by its shape and by how the search goes.
    #[default]
    Auto,
    /// Bitsets of options, for dense problems. They take up to items × options / 8 bytes.
    Bits,
    /// Dancing cells, for large sparse problems. They take memory in step with the problem's size.
    Cells,
    /// Dancing cells with branching that learns from dead ends, for deep searches with few
    /// solutions.
    Weighted,
    /// Dynamic programming along an order of the items, for narrow problems with a great many
    /// solutions. It serves whole counts, samples and least costs, and its memory grows
    /// exponentially with the problem's width. All else is searched as by `Auto`, as is a problem
    /// that has a hook or is wider than 512 bits.
    Layers,
    /// Clause learning, as in a SAT solver, for a first solution or a proof that there are few or
    /// none. After some hundreds of solutions the search goes on as by `Auto`, as it does for a
    /// problem that has a hook, or an option whose primary items all have a range for their bounds.
    Clauses,
}

/// Either kind of subproblem. The search's inner loop is compiled for each.
pub(super) enum AnySubproblem {
    Bits(Box<Bits>),
    Cells(Box<Cells>),
}

impl AnySubproblem {
    /// With no option chosen. Only [`Algorithm::Bits`] gives bits.
    pub fn new(
        matrix: &Arc<Matrix>,
        algorithm: Algorithm,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Ok(match algorithm {
            Algorithm::Bits => Self::Bits(Box::new(Bits::new(matrix, meter)?)),
            _ => Self::Cells(Box::new(Cells::new(matrix, meter)?)),
        })
    }

    pub fn get(&mut self) -> &mut dyn Subproblem {
        match self {
            Self::Bits(bits) => &mut **bits,
            Self::Cells(cells) => &mut **cells,
        }
    }
}

/// The depth-first algorithm for a problem: bits, cells or weighted.
pub(super) fn resolve(matrix: &Matrix, algorithm: Algorithm) -> Algorithm {
    /// In a shallower tree an early choice does little harm, and bits are quicker by the node.
    const MIN_WEIGHTED_DEPTH: usize = 32;
    match algorithm {
        Algorithm::Bits | Algorithm::Cells | Algorithm::Weighted => algorithm,
        _ if typical_depth(matrix) >= MIN_WEIGHTED_DEPTH => Algorithm::Weighted,
        _ => bits_or_cells(matrix),
    }
}

/// Whether clause learning takes turns with the search. It loses on shallow, dense problems.
pub(super) fn learns_clauses(matrix: &Matrix, algorithm: Algorithm) -> bool {
    algorithm == Algorithm::Clauses
        || algorithm == Algorithm::Auto && resolve(matrix, algorithm) == Algorithm::Weighted
}

/// The options in a solution, if they are of average length.
fn typical_depth(matrix: &Matrix) -> usize {
    let needed: u64 = matrix.columns.iter().map(|column| column.lower as u64).sum();
    (needed * matrix.options() as u64 / matrix.primaries.values().len().max(1) as u64) as usize
}

/// The quicker by the node. It goes by the problem alone, so that splits repeat.
pub(super) fn bits_or_cells(matrix: &Matrix) -> Algorithm {
    /// Beyond this the bitsets fall out of the caches.
    const MAX_BYTES: usize = 16 << 20;
    /// Bits pay for every option at every node, so one item's many options cost their square.
    const MAX_OPTIONS: usize = 1 << 16;
    // For one choice, bits scans the words of each open item. Cells visits each use of each
    // option that shares an item with the one chosen.
    let open = matrix.columns.iter().filter(|column| column.lower > 0);
    let scanned =
        open.map(|column| column.chunks.len() * CHUNK_WORDS).sum::<usize>() + matrix.usable.len();
    let pairs: f64 = matrix.columns.iter().map(|column| f64::from(column.size).powi(2)).sum();
    let options = matrix.options().max(1) as f64;
    let visited = pairs / options * (matrix.uses.len() as f64 / options);
    let bytes = Masks::bytes(matrix).saturating_add(Bits::bytes(matrix));
    if scanned as f64 <= 2.0 * visited && bytes <= MAX_BYTES && matrix.options() <= MAX_OPTIONS {
        Algorithm::Bits
    } else {
        Algorithm::Cells
    }
}
