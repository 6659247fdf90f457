//! Making a winning program shorter by small, systematic edits.

use super::code::{ALWAYS, STRIDE};
use super::draft::Draft;
use super::grammar::Grammar;
use super::lab::Lab;
use super::{Game, Program};
use crate::Stop;

/// Tries the programs near a win, cheapest edits first, until one is shorter and wins too.
pub(super) fn shrink<G: Game>(lab: &mut Lab<G>, win: &Program) -> Result<(), Stop> {
    let (grammar, draft) = (lab.machine.grammar, Draft::new(win));
    let without = |address| {
        let mut shorter = draft;
        shorter.remove(address);
        shorter
    };
    let removals: Vec<Draft> = draft.editable(grammar).map(without).collect();
    let inlined = draft.editable(grammar).filter_map(|address| inline(grammar, draft, address));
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
        if lab.record.is_called_off() {
            break;
        }
        near.drop_uncalled(grammar);
        if near.length() < win.len() {
            lab.test(&near.code, near.length())?;
        }
    }
    Ok(())
}

/// The draft with the call at `address` replaced by the slots of its function, if they fit.
fn inline(grammar: &Grammar, draft: Draft, address: usize) -> Option<Draft> {
    let mut inlined = draft;
    let call = inlined.remove(address);
    let callee = call.callee().filter(|&callee| callee != address / STRIDE)?;
    for (offset, mut slot) in draft.code.body(callee).enumerate() {
        if slot.conditions == ALWAYS {
            slot.conditions = call.conditions;
        }
        inlined.insert(grammar, address + offset, slot).then_some(())?;
    }
    Some(inlined)
}
