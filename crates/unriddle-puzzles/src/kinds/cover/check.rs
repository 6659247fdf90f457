//! The rules of exact cover, applied to an answer.

use std::collections::BTreeSet;

use unriddle::cover::OptionId;

use super::puzzle::Cover;
use crate::input::{Fault, excerpt};
use crate::puzzle::Broken;

/// How text output shows the empty solution.
pub(super) const NO_OPTIONS: &str = "(no options)";

/// The option numbers of an answer, in any order, between spaces or commas. What follows a colon
/// on a line describes the option, as in text output.
pub(super) fn numbers(answer: &str) -> Result<Vec<usize>, Fault> {
    let lines = answer.lines().filter(|line| line.trim() != NO_OPTIONS);
    let lines = lines.map(|line| line.split_once(": ").map_or(line, |(number, _)| number));
    let words =
        lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;[]".contains(c)));
    let number = |word: &str| {
        word.parse().map_err(|_| Fault::new(format!("{} is not an option's number", excerpt(word))))
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}

/// Every rule that the options with these numbers break.
pub(super) fn broken_rules(cover: &Cover, numbers: &[usize]) -> Vec<Broken> {
    let options = cover.problem.options().len();
    let (mut broken, mut seen) = (Vec::new(), BTreeSet::new());
    let mut uses = vec![Vec::new(); cover.names.len()];
    for &number in numbers {
        let rule = if !(1..=options).contains(&number) {
            format!("the problem has {options} options, numbered from 1")
        } else if !seen.insert(number) {
            "it is chosen more than once".to_owned()
        } else if !cover.has_primary(OptionId::new(number - 1)) {
            "it has no primary item, so it is in no solution".to_owned()
        } else {
            for (item, colour) in cover.problem.uses(OptionId::new(number - 1)) {
                uses[item.index()].push((number, colour));
            }
            continue;
        };
        broken.push(Broken::new(format!("option {number}"), rule));
    }
    for ((item, _), uses) in cover.problem.items().zip(&uses) {
        let rule = match cover.problem.bounds(item) {
            Some(bounds) => primary_rule(uses, *bounds.start() as usize, *bounds.end() as usize),
            None => secondary_rule(uses, &cover.colours),
        };
        let place = || format!("item {}", cover.names[item.index()]);
        broken.extend(rule.map(|rule| Broken::new(place(), rule)));
    }
    broken
}

/// An option's number, and the colour that it gives an item.
type Use = (usize, Option<u32>);

fn primary_rule(uses: &[Use], lower: usize, upper: usize) -> Option<String> {
    if (lower..=upper).contains(&uses.len()) {
        return None;
    }
    let wanted =
        if lower == upper { format!("exactly {lower}") } else { format!("{lower} to {upper}") };
    let numbers: Vec<_> = uses.iter().map(|(number, _)| number.to_string()).collect();
    Some(match numbers.as_slice() {
        [] => format!("no option covers it, and {wanted} must"),
        [number] => format!("only option {number} covers it, and {wanted} must"),
        _ => format!("options {} cover it, and {wanted} must", numbers.join(", ")),
    })
}

fn secondary_rule(uses: &[Use], colours: &[String]) -> Option<String> {
    let (&(first, colour), others) = uses.split_first()?;
    let &(other, clash) = others.iter().find(|used| colour.is_none() || used.1 != colour)?;
    Some(match colour.zip(clash) {
        Some((colour, clash)) => format!(
            "option {first} gives it colour {}, and option {other} colour {}",
            colours[colour as usize], colours[clash as usize]
        ),
        None => format!("options {first} and {other} both cover it, and not in one colour"),
    })
}
