//! For each option, a list of the options that it rules out by itself.
//!
//! Where items have few options, one pass over this list is quicker than a pass over each item's
//! set, most of whose time goes on mispredicting where it ends.

use super::sets::{GROUP, Sets};
use crate::Stop;
use crate::cover::OptionId;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{Lists, StepCounter, filled, reserved};
use crate::run::Meter;

/// With longer lists, on average, the sets win: they shrink as the search goes down.
const MAX_MEAN_LEN: usize = 400;
/// They shrink fast if a choice hides one option in this many, unless they are short anyway.
const MIN_SPARSENESS: usize = 8;
const SHORT_LEN: usize = 100;
const MAX_TOTAL_LEN: usize = 1 << 22;

/// The lists, unless they would be too long. Items that take several options are left out.
pub(super) fn clashes(
    matrix: &Matrix,
    sets: &Sets,
    meter: &mut Meter,
) -> Result<Option<Lists>, Stop> {
    let options = matrix.options();
    let single = matrix.columns.iter().filter(|column| column.upper() == 1);
    let pairs = single.map(|column| (column.size as usize).saturating_pow(2));
    let total = pairs.fold(0, usize::saturating_add);
    let mean_len = (options / MIN_SPARSENESS).clamp(SHORT_LEN, MAX_MEAN_LEN);
    if total > MAX_TOTAL_LEN.min(mean_len * options) {
        return Ok(None);
    }
    let total = total + GROUP * options;
    let lists = reserved(Lists::bytes(2 * options, total), meter, |meter| {
        let (mut lists, mut work) = (Lists::with_capacity(options, total)?, StepCounter::default());
        let mut listed_for = filled(u32::MAX, options, meter)?;
        for option in 0..options as u32 {
            lists.push(option);
            listed_for[option as usize] = option;
            for used in matrix.uses_of(OptionId(option)) {
                let column = &matrix.columns[used.item as usize];
                if column.upper() > 1 {
                    continue;
                }
                work.spend(column.size as usize, meter)?;
                for other in sets.clashing(matrix, used.item, used.class) {
                    if std::mem::replace(&mut listed_for[other as usize], option) != option {
                        lists.push(other);
                    }
                }
            }
            while lists.values().len() % GROUP != 0 {
                lists.push(options as u32);
            }
            lists.end_list();
        }
        Ok(lists)
    });
    match lists {
        Err(Stop::Memory) => Ok(None),
        lists => lists.map(Some),
    }
}
