//! Writing a problem as DLX or as a matrix.

use std::collections::HashSet;
use std::fmt::Write;

use unriddle::cover::{ItemId, Problem};

use super::END;

/// A problem in Knuth's DLX format, which reads back also where several follow one another.
///
/// `name` gives each item a name of its own, and `colour` each colour. Neither may be empty or hold
/// white space, `:` or `|`. Knuth's own programs take up to 8 characters in a name and 1 in a
/// colour. The problem needs a primary item.
pub(crate) fn write_dlx<I, O>(
    problem: &Problem<I, O>,
    title: Option<&str>,
    name: impl Fn(&I) -> String,
    colour: impl Fn(u32) -> String,
) -> String {
    let names = names(problem, name);
    let (mut primary, mut secondary) = (Vec::new(), Vec::new());
    for ((id, _), name) in problem.items().zip(&names) {
        match problem.bounds(id).map(|bounds| bounds.into_inner()) {
            None => secondary.push(name.clone()),
            Some((1, 1)) => primary.push(name.clone()),
            Some((lower, upper)) if lower == upper => primary.push(format!("{upper}|{name}")),
            Some((lower, upper)) => primary.push(format!("{lower}:{upper}|{name}")),
        }
    }
    let mut text = title.map_or(String::new(), |title| format!("| {}\n", title_line(title)));
    text += &primary.join(" ");
    if !secondary.is_empty() {
        text += &format!(" | {}", secondary.join(" "));
    }
    text.push('\n');
    for (option, _) in problem.options() {
        for (index, (item, tint)) in problem.uses(option).enumerate() {
            text.push_str(if index == 0 { "" } else { " " });
            text.push_str(&names[item.index()]);
            if let Some(tint) = tint {
                let _ = write!(text, ":{}", colour(tint));
            }
        }
        text.push('\n');
    }
    text + &format!("| {END}\n")
}

fn title_line(title: &str) -> String {
    title.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The items that stand for exclusions get names that no other item has.
fn names<I, O>(problem: &Problem<I, O>, name: impl Fn(&I) -> String) -> Vec<String> {
    let given: Vec<_> = problem.items().map(|(_, item)| item.map(&name)).collect();
    let taken: HashSet<_> = given.iter().flatten().cloned().collect();
    let mut spare =
        (1_u64..).map(|number| format!("!{number}")).filter(|name| !taken.contains(name));
    given.into_iter().filter_map(|name| name.or_else(|| spare.next())).collect()
}

/// A problem as a row of 0s and 1s for each option, or the rule that a matrix would lose.
pub(super) fn write_matrix<O>(
    problem: &Problem<String, O>,
    title: Option<&str>,
) -> Result<String, String> {
    /// A matrix takes two bytes an entry, however sparse the problem is.
    const MOST_ENTRIES: usize = 1 << 26;
    let name = |(_, name): (ItemId, Option<&String>)| name.cloned().unwrap_or_default();
    if let Some(item) = problem.items().find(|&(id, _)| problem.bounds(id) != Some(1..=1)) {
        let rule =
            if problem.bounds(item.0).is_some() { "has a multiplicity" } else { "is secondary" };
        return Err(format!("item {} {rule}, and a matrix covers each item once", name(item)));
    }
    let (columns, rows) = (problem.items().len(), problem.options().len());
    if rows == 0 {
        return Err("the problem has no option, and a matrix needs a row".to_owned());
    }
    if rows.saturating_mul(columns) > MOST_ENTRIES {
        return Err(format!("the matrix would have more than {MOST_ENTRIES} entries"));
    }
    let mut text = title.map_or(String::new(), |title| format!("# {}\n", title_line(title)));
    for (option, _) in problem.options() {
        let mut row = vec!["0"; columns];
        problem.uses(option).for_each(|(item, _)| row[item.index()] = "1");
        text += &row.join(" ");
        text.push('\n');
    }
    Ok(text + &format!("# {END}\n"))
}
