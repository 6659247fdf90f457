//! The formats of a puzzle: two on one line, three with a header, and the bare grid.

mod detect;
mod grid;
mod id;
mod row;
mod write;

pub(super) use write::write;

use crate::input::{Fault, Line, Lines, Sample};
use crate::puzzle::{Entry, Fit};

/// The values of `--from` and `--to`.
pub(super) const NAMES: [&str; 6] = ["tatham", "codingame", "has", "janko", "puzzlink", "islands"];

/// More lines of prose than this above a puzzle are another kind of text.
const MOST_TITLE_LINES: usize = 12;

pub(super) fn detect(sample: &Sample) -> Option<(&'static str, Fit)> {
    id::detect(sample).or_else(|| detect::detect(sample))
}

pub(super) fn read(format: &'static str, lines: &mut Lines) -> Option<Entry> {
    match format {
        "tatham" | "puzzlink" => id::read(lines),
        _ => grid::read(format, lines),
    }
}

/// The text of a comment, if the line is one.
fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '"']);
    line.strip_prefix('#').or_else(|| line.strip_prefix("//"))
}

/// A title without the marks of a comment or a spreadsheet round it; `None` if nothing is left.
fn tidy_title(text: &str) -> Option<String> {
    let text = comment(text).unwrap_or(text);
    let title = text.trim_matches(|mark: char| mark.is_whitespace() || ",;:\"#".contains(mark));
    let is_title = title.contains(char::is_alphanumeric) && !title.starts_with("sep=");
    is_title.then(|| title.chars().take(200).collect())
}

/// The lines above a puzzle.
#[derive(Default)]
struct Preamble {
    title: Option<String>,
    /// The first line that is no comment, which needs a puzzle after it.
    prose: Option<usize>,
}

impl Preamble {
    /// Takes lines for as long as they are empty, comments or pass the test.
    fn read(lines: &mut Lines, mut is_title: impl FnMut(Line) -> bool) -> Self {
        let mut preamble = Self::default();
        let mut belongs =
            |line: Line| line.text.is_empty() || comment(line.text).is_some() || is_title(line);
        while lines.peek().is_some_and(&mut belongs)
            && let Some(line) = lines.next_line()
        {
            let title = tidy_title(line.text);
            if title.is_some() && comment(line.text).is_none() {
                preamble.prose.get_or_insert(line.number);
            }
            preamble.title = preamble.title.or(title);
        }
        preamble
    }

    /// What the end of the source leaves: nothing, or text that is not to be passed over.
    fn without_puzzle(self) -> Option<Entry> {
        let fault = |line| Fault::at(line, "no puzzle follows this text");
        self.prose.map(|line| Entry::invalid(fault(line)))
    }
}
