//! A search as independent parts whose results add up.
//!
//! Jobs, shards and clusters store parts and pass them round, so a part is JSON that names a
//! subtree by its content. It means the same in any release, on any machine.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use unriddle::cover::BigUint;
use unriddle::{Limits, Stats, Stop};

/// A search that can be split. [`Parts::cover`] makes one.
pub struct Parts<'a> {
    /// Text that fixes the puzzle and the meaning of its parts, whatever file it came from. A job
    /// keeps a digest of it. Without it, a job is tied to its input's text.
    #[doc(hidden)]
    pub model: Option<String>,
    #[doc(hidden)]
    pub search: Box<dyn Divisible + 'a>,
}

/// A subtree of a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// The subtree, in the engine's terms: options forced and excluded, or a partial program.
    pub tree: Value,
    /// For a kind with costs: no solution in the subtree that is not yet reported costs less.
    #[serde(rename = "floor", default, skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
}

impl Part {
    /// Whether it is the path of a deep exact-cover search, which the first format of jobs lacks.
    pub fn has_path(&self) -> bool {
        self.tree.get("path").is_some()
    }
}

/// The result of working on a part, or of splitting the whole search.
#[derive(Clone, Debug, Default)]
pub struct Worked {
    /// Solutions counted, none of which lies in `rest`.
    pub count: BigUint,
    /// For a kind with costs, the cheapest solution met.
    pub best: Option<String>,
    /// Disjoint parts that hold all that is still to be searched.
    pub rest: Vec<Part>,
    /// The limit that ended the work, if one did.
    pub stop: Option<Stop>,
    /// For a split that was stopped, how far it got. `rest` is then empty.
    pub paused: Option<String>,
    /// The work done.
    pub stats: Stats,
}

/// A puzzle's count, or its proof of the lowest cost, as parts.
pub trait Divisible: Sync {
    /// Splits the whole search into about `parts` parts of like size, which come back as
    /// [`Worked::rest`]. They depend on the puzzle and `parts` alone. For a kind with costs the
    /// result includes a first solution, where a fixed amount of work finds one.
    fn split(&self, parts: usize, limits: Limits) -> Worked {
        self.continue_split(None, parts, limits)
    }

    /// As [`split`](Self::split), from where a stop has [paused](Worked::paused) it. What cannot be
    /// read is done again.
    fn continue_split(&self, paused: Option<&str>, parts: usize, limits: Limits) -> Worked;

    /// Takes a share out of a part that stands for many, if that needs no search.
    fn split_off(&self, _part: &mut Part) -> Option<Part> {
        None
    }

    /// Works on one part, on one thread. However short the limits are, what was done is kept, and
    /// `rest` holds the remainder. For a kind with costs it searches at the part's lower bound, and
    /// `rest` holds the part with a higher one, unless it has no more to give.
    ///
    /// A part that does not belong to this puzzle is an error, never a panic.
    fn work(&self, part: &Part, limits: Limits) -> Result<Worked, String>;
}
