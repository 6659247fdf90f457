//! Reading puzzles, for a kind that only says how to parse one.

use crate::formats::{Confidence, Entry, Formats, Reader};
use crate::info::Info;
use crate::options::Options;
use crate::text::{self, Fault, Lines, Sample};

/// The most text of one puzzle.
const MAX_BYTES: usize = 16 << 20;

/// A kind with one format. The kit cuts a file into puzzles, and gives each to `parse`.
pub trait Parse: Sized + Send + Sync + 'static {
    /// The kind's name and goal.
    const INFO: Info;

    /// How a file holds several puzzles.
    const LAYOUT: Layout = Layout::Whole;

    /// Reads one puzzle. Each line of `text` ends in `\n`, and a fault counts them from 1.
    fn parse(text: &str) -> Result<Self, Fault>;
}

/// How a file is cut into puzzles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Layout {
    /// It is one puzzle, of which only blank lines at either end are left out.
    Whole,
    /// Each line is a puzzle. Blank lines and [comments](text::comment) are left out, and a
    /// comment above a puzzle is its title.
    Lines,
    /// Blank lines stand between puzzles. Comments are treated as in `Lines`.
    Blocks,
    /// A puzzle is a run of lines that pass this test, and other lines are notes. Its title is in
    /// a note `Title: ...`, or else the last note above it, or the first straight under it.
    ///
    /// The test should pass a damaged row too, so that `parse` can refuse it.
    Rows(fn(&str) -> bool),
}

crate::named! {
    /// The one format of a kind that implements [`Parse`].
    #[doc(hidden)]
    pub enum OnlyFormat { Text = "text" }
}

impl<P: Parse> Formats for P {
    const INFO: Info = <P as Parse>::INFO;
    const IS_WRITTEN: bool = false;
    type Format = OnlyFormat;

    fn detect(sample: &Sample) -> Option<(OnlyFormat, Confidence)> {
        if sample.is_opening {
            return None;
        }
        let mut read = P::reader(OnlyFormat::Text, &Options::default());
        read(&mut Lines::of_text(&sample.text))?.puzzle.ok()?;
        Some((OnlyFormat::Text, Confidence::Likely))
    }

    fn reader(_: OnlyFormat, _: &Options) -> Reader<P> {
        let mut cutter = Cutter { layout: P::LAYOUT, notes: Vec::new() };
        Box::new(move |lines| {
            let Piece { first_line, title, text } = cutter.next(lines)?;
            let in_file = |fault: Fault| {
                Fault::at(first_line + fault.line.unwrap_or(1).saturating_sub(1), fault.message)
            };
            let puzzle = text.and_then(|text| P::parse(&text).map_err(in_file));
            Some(Entry::new(puzzle).with_title(title))
        })
    }

    fn write(&self, _: OnlyFormat, _: Option<&str>) -> Result<String, String> {
        Err(format!("{} has no format to write", <P as Parse>::INFO.name))
    }

    fn is_inline(argument: &str) -> bool {
        P::detect(&Sample::of_text(argument)).is_some()
    }
}

/// The text of one puzzle.
struct Piece {
    first_line: usize,
    title: Option<String>,
    text: Result<String, Fault>,
}

struct Cutter {
    layout: Layout,
    /// The notes since the last blank line or puzzle, or the last before a blank line.
    notes: Vec<String>,
}

impl Cutter {
    fn is_row(&self, line: &str) -> bool {
        match self.layout {
            Layout::Rows(is_row) => is_row(line),
            Layout::Whole => !line.trim().is_empty(),
            Layout::Lines | Layout::Blocks => {
                !line.trim().is_empty() && text::comment(line).is_none()
            }
        }
    }

    fn goes_on(&self, line: &str) -> bool {
        match self.layout {
            Layout::Whole => true,
            Layout::Lines => false,
            Layout::Blocks => !line.trim().is_empty(),
            Layout::Rows(is_row) => is_row(line),
        }
    }

    fn next(&mut self, lines: &mut Lines) -> Option<Piece> {
        while !self.is_row(lines.peek()?.text) {
            lines.skip_blank();
            let notes = self.take_notes(lines);
            if !notes.is_empty() {
                self.notes = notes;
            }
        }
        let first = lines.next_line()?;
        let (first_line, mut text) = (first.number, format!("{}\n", first.text));
        while text.len() <= MAX_BYTES
            && let Some(line) = lines.next_if(|line| self.goes_on(line))
        {
            // A blank line in a comment's place keeps the numbers of the others.
            let is_comment = matches!(self.layout, Layout::Blocks) && !self.is_row(line.text);
            text.extend([if is_comment { "" } else { line.text }, "\n"]);
        }
        let (above, mut below) = (std::mem::take(&mut self.notes), Vec::new());
        if let Layout::Rows(_) = self.layout {
            below = self.take_notes(lines);
            // Notes that run into the next puzzle are its own, unless they name this one.
            if lines.peek().is_some_and(|line| self.is_row(line.text))
                && (named_title(&below).is_none() || !above.is_empty())
            {
                self.notes = std::mem::take(&mut below);
            }
        }
        let unnamed = || above.last().or(below.first()).and_then(|note| text::title(note));
        let title = named_title(&below).or_else(|| named_title(&above)).or_else(unnamed);
        let text = if text.len() > MAX_BYTES {
            lines.abandon();
            Err(Fault::at(first_line, format!("the puzzle is over {} MiB", MAX_BYTES >> 20)))
        } else if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
            // Different bytes have become one character, which `parse` might take for a name.
            let line = first_line + text[..at].matches('\n').count();
            Err(Fault::at(line, "a character of the puzzle is unknown"))
        } else {
            Ok(text.trim_end_matches('\n').to_owned() + "\n")
        };
        Some(Piece { first_line, title, text })
    }

    /// Takes the lines up to a blank one or a puzzle, and keeps the first few.
    fn take_notes(&self, lines: &mut Lines) -> Vec<String> {
        const KEPT: usize = 32;
        let mut notes = Vec::new();
        while let Some(line) = lines.next_if(|line| !line.trim().is_empty() && !self.is_row(line)) {
            notes.extend((notes.len() < KEPT).then(|| line.text.to_owned()));
        }
        notes
    }
}

fn named_title(notes: &[String]) -> Option<String> {
    notes.iter().find_map(|note| {
        let (key, value) = note.split_once(':')?;
        text::title(key)?.eq_ignore_ascii_case("title").then(|| text::title(value))?
    })
}
