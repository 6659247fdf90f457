//! Reading and writing puzzles, for a kind with formats of its own.

use crate::info::Info;
use crate::named::Named;
use crate::options::Options;
use crate::text::{Fault, Lines, Sample};

/// How a kind's puzzles are recognised, read and written.
///
/// Most kinds implement [`Parse`](crate::Parse), which supplies this.
#[diagnostic::on_unimplemented(note = "implement `Parse` to say how a puzzle is read")]
pub trait Formats: Sized + Send + Sync + 'static {
    /// The kind's name and goal.
    const INFO: Info;

    /// The values of `--from` and `--to`. The first is what `generate` prints.
    type Format: Named;

    /// Whether [`write`](Self::write) is implemented, and so `convert` is offered.
    const IS_WRITTEN: bool = true;

    /// The format that the start of an input is in, if there is evidence that it is of this kind.
    /// It is asked about every input, so it turns down other text quickly.
    fn detect(sample: &Sample) -> Option<(Self::Format, Confidence)>;

    /// A reader of one input. Bytes that did not decode reach it as U+FFFD, which it must refuse
    /// anywhere but in a title or a comment.
    fn reader(format: Self::Format, options: &Options) -> Reader<Self>;

    /// The puzzle with a final newline, or why the format cannot hold it. The text reads back,
    /// also where several follow one another.
    fn write(&self, format: Self::Format, title: Option<&str>) -> Result<String, String>;

    /// Whether a format is read, and not only written.
    fn reads(_format: Self::Format) -> bool {
        true
    }

    /// Whether an argument that names no file is a puzzle, sound or damaged. A mistyped file name
    /// should not pass.
    fn is_inline(_argument: &str) -> bool {
        false
    }
}

/// How well a text fits a format. The best fit is read; a tie is an error that names both kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Confidence {
    /// The text has a few marks of the format.
    Weak,
    /// The text looks like a damaged puzzle; reading it will name the fault.
    Damaged,
    /// The text is a puzzle, but something else could be written in the same way.
    Plausible,
    /// As `Plausible`, and this reading is what people mean when both fit.
    Likely,
    /// A header or a mark decides, whatever text follows the sample.
    Certain,
}

/// Takes the next puzzle from the lines, and no more lines than it needs; `None` at the end.
/// After a bad puzzle it goes on with the next.
pub type Reader<P> = Box<dyn FnMut(&mut Lines) -> Option<Entry<P>> + Send>;

/// One puzzle of an input, or the fault that stands in its place.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<P> {
    /// The level's id, if it has one.
    pub id: Option<String>,
    /// Its name or title, if it has one.
    pub title: Option<String>,
    /// The puzzle, or why the text is none.
    pub puzzle: Result<P, Fault>,
}

impl<P> Entry<P> {
    /// An entry with no id or title.
    pub fn new(puzzle: Result<P, Fault>) -> Self {
        Self { id: None, title: None, puzzle }
    }

    /// An entry for text that is no puzzle.
    pub fn invalid(fault: Fault) -> Self {
        Self::new(Err(fault))
    }

    /// Sets the id.
    #[must_use]
    pub fn with_id(self, id: Option<String>) -> Self {
        Self { id, ..self }
    }

    /// Sets the title.
    #[must_use]
    pub fn with_title(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    pub(crate) fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Entry<Q> {
        Entry { id: self.id, title: self.title, puzzle: self.puzzle.map(convert) }
    }
}
