//! Reports as text for people.
//!
//! Everything but an answer stands behind `# `, so that the output reads back as an answer.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::Duration;

use serde_json::Value;

use crate::input::Item;
use crate::puzzle::Goal;
use crate::report::{Report, Status};

/// What starts a line that is no part of an answer.
pub const REMARK: &str = "# ";
/// Details that have a place of their own in the text, or are too long for it.
const SET_APART: [&str; 12] = [
    "answer",
    "attempt",
    "broken",
    "cause",
    "differences",
    "link",
    "missing",
    "other",
    "place",
    "technique",
    "technique_grade",
    "text",
];
const DIFFERENCES_SHOWN: usize = 12;

/// Text from a file, made safe for a terminal: control characters are shown, not obeyed.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_harmful = |character: char| {
        character.is_control() && !matches!(character, '\n' | '\t')
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_harmful) {
        return text.into();
    }
    let shown = |character: char| match is_harmful(character) {
        true => character.escape_unicode().to_string(),
        false => character.to_string(),
    };
    text.chars().map(shown).collect::<String>().into()
}

/// An answer as a user gave it, without the remarks that text output puts round it.
pub fn without_remarks(answer: &str) -> String {
    let lines: Vec<_> = answer.lines().filter(|line| !line.starts_with(REMARK)).collect();
    lines.join("\n")
}

/// Which puzzle this is, where a name or a place among others tells it apart.
pub fn heading(item: &Item, among_sources: bool) -> Option<String> {
    let name = match (&item.entry.id, &item.entry.title) {
        (Some(id), Some(title)) => Some(format!("{id}: {title}")),
        _ => item.name().map(str::to_owned),
    };
    let place = match (among_sources, item.index) {
        (true, 1) => Some(item.source.to_string()),
        (true, index) => Some(format!("{}, puzzle {index}", item.source)),
        (false, index) => (index > 1 && name.is_none()).then(|| format!("puzzle {index}")),
    };
    let parts: Vec<_> = place.into_iter().chain(name).collect();
    (!parts.is_empty()).then(|| remark(&parts.join(": ").replace('\n', " ")))
}

/// A solution or a step, in lines.
pub fn answer(item: &Item, report: &Report) -> Option<String> {
    if report.status == Status::Hint {
        let said = |key| detail(report, key).unwrap_or_default();
        return Some(format!("{}: {}\n", said("technique"), said("text")));
    }
    let solution = report.solution.as_ref()?;
    Some(harmless(&item.puzzle().ok()?.1.present(solution)).into_owned() + "\n")
}

/// The status with all that backs it, in lines.
pub fn verdict(item: &Item, report: &Report) -> String {
    let mut claims = Vec::from_iter(claim(report));
    if let Some(Goal::Cheapest(unit)) = item.kind.map(|kind| kind.about().goal) {
        claims.extend(report.cost.map(|cost| quantity(cost.into(), unit)));
        let bound = report.lower_bound.filter(|_| report.status != Status::Optimal);
        claims.extend(bound.map(|bound| format!("none below {}", quantity(bound.into(), unit))));
    }
    let facts = report.details.iter().filter(|(key, _)| !SET_APART.contains(&key.as_str()));
    claims.extend(facts.map(|(key, value)| format!("{} {}", key.replace('_', " "), bare(value))));
    claims.extend(report.reason.map(|reason| reason.clause().to_owned()));
    let mut line = report.status.name().to_owned();
    if !claims.is_empty() {
        let _ = write!(line, ": {}", claims.join(", "));
    }
    if let Some(stats) = &report.stats {
        let states = quantity(stats.states.into(), "states");
        let _ = write!(line, " ({states}, {})", duration(stats.elapsed));
    }
    let mut lines = vec![line];
    let broken = report.details.get("broken").and_then(Value::as_array).into_iter().flatten();
    lines.extend(broken.map(|rule| format!("{}: {}", bare(&rule["place"]), bare(&rule["rule"]))));
    lines
        .extend(detail(report, "attempt").map(|text| format!("best attempt, which loses: {text}")));
    lines.extend(
        ["missing", "link"]
            .iter()
            .filter_map(|key| Some(format!("{key}: {}", detail(report, key)?))),
    );
    lines.join("\n").lines().map(remark).collect()
}

fn claim(report: &Report) -> Option<String> {
    let solutions = report.count.map(|count| quantity(count, "solutions"));
    match (report.status, solutions) {
        (Status::Unique, _) => Some("there is no other solution".to_owned()),
        (Status::Unsolvable, _) => detail(report, "cause").or(Some("there is no solution".into())),
        (Status::Stopped, Some(solutions)) => Some(format!("at least {solutions}")),
        (Status::Partial, _) => Some("this shard is finished".to_owned()),
        (_, Some(solutions)) => match detail(report, "cause") {
            Some(cause) => Some(format!("{solutions}, since {cause}")),
            None => Some(solutions),
        },
        (Status::Multiple, None) => {
            let places = report.details.get("differences")?.as_array()?;
            let mut shown: Vec<_> = places.iter().take(DIFFERENCES_SHOWN).map(bare).collect();
            if places.len() > shown.len() {
                shown.push(format!("and {} more", places.len() - shown.len()));
            }
            Some(format!("another solution differs at {}", shown.join(", ")))
        }
        _ => None,
    }
}

fn remark(text: &str) -> String {
    format!("{REMARK}{}\n", harmless(text))
}

fn detail(report: &Report, key: &str) -> Option<String> {
    report.details.get(key).map(bare)
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A number with its digits in threes, and a plural noun that agrees with it.
pub fn quantity(number: u128, plural: &str) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    let noun = if number == 1 { plural.strip_suffix('s').unwrap_or(plural) } else { plural };
    format!("{} {noun}", groups.collect::<Vec<_>>().join(","))
}

/// A duration in the unit that suits it.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}
