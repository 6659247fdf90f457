//! An item and its verdict as a picture.

use unriddle_draw::{BookletEntry, Picture, quantity};
use unriddle_kit::{Goal, Grade, Named};

use crate::feed::Item;
use crate::status::Status;
use crate::verdict::{Fact, Verdict};

/// The picture of an item and an answer, which may be partial or wrong. The caption is taken from
/// the verdict on that answer or its search.
pub fn picture<'a>(
    item: &'a Item,
    answer: Option<&str>,
    verdict: Option<&Verdict>,
) -> Result<Picture<'a>, String> {
    if let Some(error) = verdict.and_then(Verdict::error) {
        return Err(error.to_owned());
    }
    let (kind, puzzle) = item.puzzle()?;
    let scene = puzzle.scene(answer).map_err(|fault| item.blame(fault))?;
    let name = kind.about().info.title;
    let picture = match item.entry.title.as_deref().or(item.name()) {
        // A bare number says little, so the kind's name goes before it.
        Some(number) if number.parse::<u64>().is_ok() => {
            Picture::new(scene, name).title(&format!("{name} {number}"))
        }
        Some(title) => Picture::new(scene, name).title(title),
        None => Picture::new(scene, name),
    };
    Ok(match verdict.map(|verdict| caption(puzzle.goal(), verdict)) {
        Some(Ok(text)) => picture.caption(&text, false),
        Some(Err(text)) => picture.caption(&text, true),
        None => picture,
    })
}

/// An item for a booklet, with its solution if there is one.
pub fn booklet_entry(
    item: &Item,
    solution: Option<&str>,
    grade: Option<Grade>,
) -> Result<BookletEntry, String> {
    let solved = solution.map(|_| picture(item, solution, None)).transpose()?;
    let entry = BookletEntry::new(picture(item, None, None)?, solved, grade.map(Grade::name));
    entry.map_err(|why| item.blame(why))
}

/// The verdict in a sentence, which is an error if it tells of a failure.
fn caption(goal: Goal, verdict: &Verdict) -> Result<String, String> {
    let solved = match (goal, verdict.cost) {
        (Goal::Cheapest(unit), Some(cost)) => format!("Solved in {}", quantity(cost, unit)),
        _ => "Solved".to_owned(),
    };
    match (verdict.status, verdict.fact.as_deref(), verdict.reason) {
        (Status::Unique, ..) => Ok(solved + ", with no other solution"),
        (Status::Multiple, ..) => Ok(solved + ", but there is another solution"),
        (Status::Optimal, ..) => Ok(solved + ", the fewest possible"),
        (Status::Found | Status::Valid, ..) => Ok(solved),
        (_, Some(Fact::Step(step)), _) => Ok(format!("{}: {}", step.technique, step.text)),
        (Status::Unsolvable, Some(Fact::Cause(cause)), _) => Err(format!("No solution: {cause}")),
        (Status::Unsolvable, ..) => Err("No solution".to_owned()),
        (_, Some(Fact::Violations(all)), _) if let [first, others @ ..] = &all[..] => {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" (and {} more)", others.len())
            };
            Err(format!("Not solved. At {}: {}{more}", first.place, first.rule))
        }
        (.., Some(reason)) => Err(format!("No answer: {}", reason.clause())),
        _ => Err("No answer".to_owned()),
    }
}
