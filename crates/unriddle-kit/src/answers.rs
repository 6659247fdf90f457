//! Answers as users give them: bare, or as all that `solve` printed for one puzzle or several.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use crate::dynamic::AnyPuzzle;
use crate::info::Goal;
use crate::text::Fault;

/// What starts a line of text output that is no part of an answer.
pub const REMARK: &str = "# ";
/// The last answer of a listing is sought among this many paragraphs.
const MAX_PARAGRAPHS: usize = 64;

/// A longer text of several lines is not tried as one answer to every puzzle of a batch.
const MAX_SHARED_BYTES: usize = 1 << 14;

/// The text of `--answer`, cut into the answers of its puzzles.
#[derive(Clone, Debug)]
pub struct Answers {
    given: Arc<[Given]>,
    /// A bare answer as plain output on a batch: its paragraphs or, if it has only one, its lines.
    pieces: Arc<[Range<usize>]>,
}

/// Which puzzle an answer is wanted for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// Its place in its source, from 1.
    pub index: u64,
    /// Its place among all the puzzles, from 0.
    pub ordinal: u64,
    /// Whether there are other puzzles.
    pub is_in_batch: bool,
}

#[derive(Debug, Default)]
struct Given {
    /// `None` where the output has a verdict and no answer.
    text: Option<String>,
    /// It is text output, so it may list several answers, of which the last counts.
    has_verdict: bool,
    /// The source and the index of its puzzle, which only JSON names.
    place: Option<(String, u64)>,
}

impl Default for Answers {
    fn default() -> Self {
        Self::read("")
    }
}

impl Answers {
    /// Reads a bare answer, text output or JSON output.
    pub fn read(text: &str) -> Self {
        let given = of_json(text).unwrap_or_else(|| of_text(text));
        let pieces = match &given[..] {
            [Given { text: Some(text), has_verdict: false, place: None }] => pieces(text),
            _ => Vec::new(),
        };
        Self { given: given.into(), pieces: pieces.into() }
    }

    /// Whether [`Place::is_in_batch`] can make a difference.
    pub fn may_be_plain_batch(&self) -> bool {
        self.pieces.len() > 1
    }

    /// The answer to a puzzle. A lone answer is every puzzle's.
    pub fn get(&self, puzzle: &dyn AnyPuzzle, place: Place) -> Result<&str, Fault> {
        let Place { index, ordinal, is_in_batch } = place;
        let source = |given: &'_ Given| given.place.as_ref().map(|(source, _)| source.clone());
        let given = match &self.given[..] {
            [only] => Some(only),
            // Within one source, `--level` may have chosen other puzzles then than now.
            [first, .., last] if source(first).is_some() && source(first) == source(last) => {
                let index_of = |given: &Given| given.place.as_ref().map(|&(_, index)| index);
                self.given
                    .binary_search_by_key(&Some(index), index_of)
                    .ok()
                    .map(|at| &self.given[at])
            }
            all => all.get(ordinal as usize),
        };
        match given {
            Some(Given { text: Some(text), has_verdict: true, .. }) => Ok(last_of(text, puzzle)),
            Some(Given { text: Some(text), .. }) if is_in_batch && self.may_be_plain_batch() => {
                // The text may also be one answer of several lines, which is put to them all.
                let check = |text| puzzle.check(text).map(|check| check.violations.is_empty());
                let whole = (text.len() < MAX_SHARED_BYTES).then(|| check(text).ok()).flatten();
                let piece = self.pieces.get(ordinal as usize).map(|piece| &text[piece.clone()]);
                match piece.map(|piece| (piece, check(piece).ok())) {
                    _ if whole == Some(true) => Ok(text),
                    Some((piece, Some(_))) => Ok(piece),
                    _ if whole.is_some() => Ok(text),
                    Some((piece, None)) => Ok(piece),
                    None => Err(Fault::new("there are fewer answers than puzzles")),
                }
            }
            Some(Given { text: Some(text), .. }) => Ok(text),
            _ => Err(Fault::new("this output holds no answer to the puzzle")),
        }
    }
}

/// In plain output on a batch, each answer is a line, or a paragraph if it has several.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let (text, mut start) = (text.trim_end(), 0);
    let gap = if text.contains("\n\n") { "\n\n" } else { "\n" };
    let range = |piece: &str| {
        start += piece.len() + gap.len();
        start - gap.len() - piece.len()..start - gap.len()
    };
    text.split(gap).map(range).collect()
}

/// The last answer among those that blank lines part. An answer may have blank lines of its own, so
/// it is the shortest end of the text that is right.
fn last_of<'a>(text: &'a str, puzzle: &dyn AnyPuzzle) -> &'a str {
    let ends = text.trim_end().rmatch_indices("\n\n").map(|(at, gap)| &text[at + gap.len()..]);
    let Some(last) = ends.clone().next() else { return text };
    let is_right = |end: &&str| puzzle.check(end).is_ok_and(|check| check.violations.is_empty());
    let right = ends.take(MAX_PARAGRAPHS).chain([text]).find(is_right);
    right.unwrap_or(if puzzle.goal() == Goal::Unique { text } else { last })
}

/// The last answer for each puzzle, if every line is one of our objects.
fn of_json(text: &str) -> Option<Vec<Given>> {
    text.trim_start().starts_with('{').then_some(())?;
    let mut all = Vec::<Given>::new();
    for object in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let object = object.ok().filter(|object| object["status"].is_string())?;
        let place = object["source"].as_str().map(str::to_owned).zip(object["index"].as_u64());
        let answer = object["solution"].as_str().or(object["details"]["answer"].as_str());
        let earlier = all.pop_if(|last| last.place == place).and_then(|last| last.text);
        all.push(Given { text: answer.map(str::to_owned).or(earlier), has_verdict: false, place });
    }
    Some(all)
}

/// After a verdict, a blank line and a heading begin the next puzzle.
fn of_text(text: &str) -> Vec<Given> {
    let (mut all, mut lines, mut has_verdict) = (Vec::new(), Vec::new(), false);
    let mut close = |lines: &mut Vec<&str>, has_verdict| {
        all.push(Given { text: Some(std::mem::take(lines).join("\n")), has_verdict, place: None });
    };
    for line in text.lines() {
        let Some(remark) = line.strip_prefix(REMARK) else {
            lines.push(line);
            continue;
        };
        if has_verdict && !is_verdict(remark) && lines.pop_if(|last| last.is_empty()).is_some() {
            close(&mut lines, std::mem::take(&mut has_verdict));
        }
        has_verdict |= is_verdict(remark);
    }
    close(&mut lines, has_verdict);
    all
}

/// A verdict ends in its work, as in `(12 states, 3 ms)`, unless there was no puzzle to work on.
fn is_verdict(remark: &str) -> bool {
    remark == "invalid" || remark.ends_with("s)") && remark.contains(" state")
}
