//! A source as numbered lines, streamed, with Markdown fences taken off.

use std::io::{Cursor, Read};
use std::ops::Range;

use super::decode::Decoding;
use super::fault::Fault;

/// The longest line that is read.
const LINE_BYTES: usize = 32 << 20;
/// How much of a source is looked at to tell its kind.
const SAMPLE_BYTES: usize = 1 << 16;
const FENCE: &str = "```";
/// What a spreadsheet saves for a formula that failed, after a `#`.
const FAILED_CELLS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];

/// One line, without its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its number in the source, from 1.
    pub number: usize,
    /// Its text, with leading and trailing spaces as they were.
    pub text: &'a str,
}

impl Line<'_> {
    /// A fault on this line.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::at(self.number, message)
    }
}

/// The start of a source, from which its kind is told.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sample {
    /// Up to about 64 KiB. It ends with a whole line, unless the first line is longer than that.
    pub text: String,
    /// Whether `text` is the whole source.
    pub whole: bool,
    /// The file's extension, in lower case and without the dot.
    pub extension: Option<String>,
}

impl Sample {
    /// A whole text as a sample.
    pub fn of_text(text: &str) -> Self {
        Self { text: text.to_owned(), whole: true, extension: None }
    }
}

/// The lines of a source.
///
/// Where a source has Markdown fences, a fence and the prose outside one read as blank lines.
/// If reading fails, the lines end early, and [`Lines::take_fault`] has the cause.
pub struct Lines {
    /// `None` once the source has ended.
    decoding: Option<Decoding>,
    buffer: String,
    /// Where the next line starts in the buffer.
    start: usize,
    /// The next line's text in the buffer and the start of the line after it, once looked for.
    peeked: Option<(Range<usize>, usize)>,
    taken: usize,
    fences: Fences,
    fault: Option<Fault>,
}

#[derive(Clone, Copy, Default)]
struct Fences {
    in_prose: bool,
    in_fence: bool,
    skipped_prose: bool,
}

impl Fences {
    /// Whether the next line is part of a puzzle.
    fn admits(&mut self, line: &str) -> bool {
        if line.trim_ascii_start().starts_with(FENCE) {
            (self.in_prose, self.in_fence) = (self.in_fence, !self.in_fence);
            return false;
        }
        self.skipped_prose |= self.in_prose && !line.trim().is_empty();
        !self.in_prose
    }
}

/// Such a row would pass for a comment, and the puzzle would be solved without it.
fn failed_first_cell(line: &str) -> Option<&'static str> {
    let rest = line.trim_start_matches('"').strip_prefix('#')?;
    FAILED_CELLS.into_iter().find(|cell| rest.starts_with(cell))
}

impl Lines {
    /// The lines of a stream of bytes in any of the usual encodings.
    #[doc(hidden)]
    pub fn new(source: Box<dyn Read + Send>) -> Self {
        Self {
            decoding: Some(Decoding::new(source)),
            buffer: String::new(),
            start: 0,
            peeked: None,
            taken: 0,
            fences: Fences::default(),
            fault: None,
        }
    }

    /// The lines of a text.
    pub fn of_text(text: &str) -> Self {
        Self::new(Box::new(Cursor::new(text.as_bytes().to_vec())))
    }

    /// The next line, without taking it.
    #[inline]
    pub fn peek(&mut self) -> Option<Line<'_>> {
        let (range, _) = self.locate()?;
        Some(Line { number: self.taken + 1, text: &self.buffer[range] })
    }

    /// Takes the next line.
    #[inline]
    pub fn next_line(&mut self) -> Option<Line<'_>> {
        let (range, after) = self.locate()?;
        (self.start, self.peeked) = (after, None);
        self.taken += 1;
        Some(Line { number: self.taken, text: &self.buffer[range] })
    }

    /// Takes the next line if it passes a test.
    pub fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<Line<'_>> {
        if test(self.peek()?.text) { self.next_line() } else { None }
    }

    /// Takes all blank lines up to the next that is not.
    pub fn skip_blank(&mut self) {
        while self.next_if(|text| text.trim().is_empty()).is_some() {}
    }

    /// The number of the line that was taken last.
    pub fn number(&self) -> usize {
        self.taken
    }

    /// Takes all the remaining lines as one text, or gives up past `max_bytes`.
    pub fn rest(&mut self, max_bytes: usize) -> Result<String, Fault> {
        let mut text = String::new();
        while let Some(line) = self.next_line() {
            if text.len() + line.text.len() > max_bytes {
                let fault = line.fault(format!("the text is longer than {max_bytes} bytes"));
                self.abandon();
                return Err(fault);
            }
            text.push_str(line.text);
            text.push('\n');
        }
        self.take_fault().map_or(Ok(text), Err)
    }

    /// Ends the lines here, after a fault that leaves nothing worth reading.
    pub fn abandon(&mut self) {
        (self.decoding, self.buffer, self.start, self.peeked) = (None, String::new(), 0, None);
    }

    /// Why the lines ended early, if they did.
    #[inline]
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    /// Whether text outside Markdown fences has been left out.
    #[doc(hidden)]
    pub fn skipped_prose(&self) -> bool {
        self.fences.skipped_prose
    }

    /// Whether asking for another line might wait for whoever writes to the source.
    #[doc(hidden)]
    pub fn might_wait(&self) -> bool {
        self.decoding.as_ref().is_some_and(|decoding| decoding.drained)
            && !self.buffer[self.start..].trim_ascii_start().contains('\n')
    }

    /// Reads ahead, before any line is taken, until the sample is full or `decides` accepts it.
    /// So a program that sends one puzzle and waits for the answer gets it.
    #[doc(hidden)]
    pub fn sample(&mut self, decides: impl Fn(&Sample) -> bool) -> Sample {
        loop {
            self.fill();
            let ended = self.decoding.is_none();
            let sample = self.buffered_sample(ended);
            let may_decide = sample.text.ends_with('\n') && self.buffer.ends_with('\n');
            if ended || self.buffer.len() >= SAMPLE_BYTES || may_decide && decides(&sample) {
                return sample;
            }
        }
    }

    fn buffered_sample(&mut self, whole: bool) -> Sample {
        let end = self.buffer.rfind('\n').filter(|_| !whole).unwrap_or(self.buffer.len());
        let buffered = &self.buffer[..end];
        self.fences.in_prose = memchr::memmem::find(buffered.as_bytes(), FENCE.as_bytes())
            .is_some()
            && buffered.lines().any(|line| line.trim_ascii_start().starts_with(FENCE));
        let (mut fences, mut text) = (self.fences, String::with_capacity(end + 1));
        for line in buffered.lines() {
            text.push_str(if fences.admits(line) { line } else { "" });
            text.push('\n');
        }
        Sample { text, whole, extension: None }
    }

    fn locate(&mut self) -> Option<(Range<usize>, usize)> {
        let mut searched = 0;
        while self.peeked.is_none() {
            let rest = &self.buffer.as_bytes()[self.start..];
            let (length, line_end) = match memchr::memchr(b'\n', &rest[searched..]) {
                Some(offset) => (searched + offset, 1),
                None if rest.len() > LINE_BYTES => {
                    self.fail(format!("the line is longer than {} MiB", LINE_BYTES >> 20));
                    return None;
                }
                None if self.decoding.is_some() => {
                    searched = rest.len();
                    self.fill();
                    // A read that fails empties the buffer.
                    searched = searched.min(self.buffer.len());
                    continue;
                }
                None if rest.is_empty() => return None,
                None => (rest.len(), 0),
            };
            let (start, end) = (self.start, self.start + length);
            let shown = if self.fences.admits(&self.buffer[start..end]) { end } else { start };
            if let Some(cell) = failed_first_cell(&self.buffer[start..shown]) {
                self.fail(format!("the row begins with a spreadsheet's error, `#{cell}`"));
                return None;
            }
            self.peeked = Some((start..shown, end + line_end));
        }
        self.peeked.clone()
    }

    fn fill(&mut self) {
        let Some(decoding) = &mut self.decoding else { return };
        self.buffer.drain(..self.start);
        self.start = 0;
        match decoding.read_into(&mut self.buffer) {
            Ok(true) => {}
            Ok(false) => self.decoding = None,
            Err(error) => self.fail(format!("cannot read: {error}")),
        }
    }

    fn fail(&mut self, message: String) {
        self.fault = Some(Fault::at(self.taken + 1, message));
        self.abandon();
    }
}
