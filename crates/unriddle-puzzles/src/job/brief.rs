//! What a job is about: its question and its puzzles.

use serde::{Deserialize, Serialize};
use unriddle::Limits;

use crate::ask::{Question, Request, TimeLimit};
use crate::input::{Feed, Item, ReadOptions, Source};
use crate::puzzle::Goal;

/// A job keeps its input in memory, and in its folder.
const INPUT_BYTES: usize = 256 << 20;

/// All that another process needs to work on a job, or to print its result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brief {
    #[serde(flatten)]
    pub(super) asked: Asked,
    pub(super) options: ReadOptions,
    pub(super) inputs: Vec<Input>,
}

/// The options that change the answer. All others may change between runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Asked {
    pub question: Verb,
    pub first: bool,
    pub grade: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verb {
    Solve,
    Count,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Input {
    pub name: String,
    pub text: String,
}

impl Brief {
    /// Reads the sources whole.
    pub fn new(
        sources: &[Source],
        options: &ReadOptions,
        request: &Request,
    ) -> Result<Self, String> {
        let question = match request.question {
            _ if request.all || request.max_solutions.is_some() => {
                return Err("a job cannot list solutions, or stop at a number of them".to_owned());
            }
            Question::Solve => Verb::Solve,
            Question::Count => Verb::Count,
            _ => return Err("only solving and counting can be a job".to_owned()),
        };
        let read = |source: &Source| match source.whole_text(&request.limits, INPUT_BYTES) {
            Ok(text) => Ok(Input { name: source.name().to_owned(), text }),
            Err(fault) => Err(format!("{}: {fault}", source.name())),
        };
        let inputs = sources.iter().map(read).collect::<Result<_, _>>()?;
        let asked = Asked { question, first: request.first, grade: request.grade };
        Ok(Self { asked, options: options.clone(), inputs })
    }
}

/// A brief, with its puzzles read.
pub struct Subject {
    pub(super) brief: Brief,
    pub(super) items: Vec<Item<'static>>,
}

impl Subject {
    /// Reads the puzzles. A lone one that is invalid is an error; in a batch it keeps its place.
    pub fn read(brief: Brief) -> Result<Self, String> {
        let sources: Vec<_> =
            brief.inputs.iter().map(|input| Source::text(&input.name, &input.text)).collect();
        let items: Vec<_> =
            Feed::new(&sources, &brief.options, &Limits::none()).map(Item::into_owned).collect();
        match &items[..] {
            [] => return Err("the job has no puzzle".to_owned()),
            [only] => drop(only.puzzle()?),
            _ => {}
        }
        Ok(Self { brief, items })
    }

    /// The brief that it was read from.
    pub fn brief(&self) -> &Brief {
        &self.brief
    }

    /// Its first puzzle, on which the report on a whole job is made.
    pub fn first_item(&self) -> &Item<'static> {
        &self.items[0]
    }

    /// The number of its sources.
    pub fn sources(&self) -> usize {
        self.brief.inputs.len()
    }

    /// The job's question, with no limit.
    pub fn request(&self) -> Request {
        let Asked { question, first, grade } = self.brief.asked;
        let question = if question == Verb::Count { Question::Count } else { Question::Solve };
        Request { question, first, grade, time_limit: TimeLimit::Lifted, ..Request::default() }
    }

    /// Whether the roots are ranges of puzzles. Otherwise they are parts of one puzzle's count, or
    /// of its proof of the lowest cost.
    pub fn is_batch(&self) -> bool {
        let Asked { question, first, .. } = self.brief.asked;
        let has_costs = self.items[0].kind.is_some_and(|kind| kind.about().goal != Goal::Unique);
        self.items.len() > 1 || question == Verb::Solve && (first || !has_costs)
    }
}
