//! Putting a batch's solutions to the hook, which saw none of its states.

use crate::Stop;
use crate::cover::OptionId;
use crate::cover::hook::DynHook;
use crate::run::Meter;

/// Keeps the solutions that the hook accepts, each given as the options chosen below the batch's
/// root. The hook ends where it began.
///
/// The batch's `states` are counted along the way, so that the limits are looked at however slow
/// the hook is.
pub(super) fn keep_accepted(
    solutions: &mut Vec<&[OptionId]>,
    hook: &mut dyn DynHook,
    states: u64,
    meter: &mut Meter,
) -> Result<(), Stop> {
    // In order, solutions share their beginnings, and the hook hears no more than it would in a
    // plain search. Where it will hear less anyway, sorting costs more than it saves.
    if solutions.iter().map(|solution| solution.len() as u64).sum::<u64>() > states {
        solutions.sort_unstable();
    }
    let (mut told, mut is_rejected): (&[OptionId], bool) = (&[], false);
    let (share, mut uncounted) = (states.div_ceil(solutions.len().max(1) as u64), states);
    let mut result = Ok(());
    solutions.retain(|&solution| {
        if result.is_err() {
            return false;
        }
        result = meter.tick_many(share.min(uncounted));
        uncounted = uncounted.saturating_sub(share);
        let common = told.iter().zip(solution).take_while(|(a, b)| a == b).count();
        if is_rejected && common == told.len() {
            return false;
        }
        hook.withdraw(&told[common..]);
        let rejected = hook.choose_each(&solution[common..]);
        told = rejected.map_or(solution, |place| &solution[..=common + place]);
        is_rejected = rejected.is_some();
        !is_rejected && hook.accept()
    });
    hook.withdraw(told);
    result.and_then(|()| meter.tick_many(uncounted))
}
