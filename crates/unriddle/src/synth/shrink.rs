//! Making a winning program shorter by small, systematic edits.

use super::candidate::Candidate;
use super::code::{ALWAYS, STRIDE};
use super::evaluator::Evaluator;
use super::grammar::Grammar;
use super::{Game, Program};
use crate::Stop;

/// Tries the programs near a win, cheapest edits first, until one is shorter and wins too.
pub(super) fn shrink<G: Game>(evaluator: &mut Evaluator<G>, win: &Program) -> Result<(), Stop> {
    let (grammar, candidate) = (evaluator.machine.grammar, Candidate::new(win));
    let without = |address| {
        let mut shorter = candidate;
        shorter.remove(address);
        shorter
    };
    let removals: Vec<Candidate> = candidate.editable(grammar).map(without).collect();
    let inlined =
        candidate.editable(grammar).filter_map(|address| inline(grammar, candidate, address));
    let mut words = grammar.vocabulary.clone();
    words.dedup();
    let words = &words;
    let repairs = removals.iter().flat_map(|shorter| {
        shorter.editable(grammar).flat_map(move |address| {
            words.iter().map(move |&slot| {
                let mut repaired = *shorter;
                repaired.code[address] = slot;
                repaired
            })
        })
    });
    for mut near in removals.iter().copied().chain(inlined).chain(repairs) {
        if evaluator.incumbent.is_interrupted() {
            break;
        }
        near.drop_uncalled(grammar);
        if near.length() < win.len() {
            evaluator.test(&near.code, near.length())?;
        }
    }
    Ok(())
}

/// The candidate with the call at `address` replaced by the slots of its function, if they fit.
fn inline(grammar: &Grammar, candidate: Candidate, address: usize) -> Option<Candidate> {
    let mut inlined = candidate;
    let call = inlined.remove(address);
    let callee = call.callee().filter(|&callee| callee != address / STRIDE)?;
    for (offset, mut slot) in candidate.code.body(callee).enumerate() {
        if slot.conditions == ALWAYS {
            slot.conditions = call.conditions;
        }
        inlined.insert(grammar, address + offset, slot).then_some(())?;
    }
    Some(inlined)
}
