//! What a checker finds in an answer.

use serde_json::Value;

/// Facts that only one kind has. They go into the JSON field `details`.
pub type Details = serde_json::Map<String, Value>;

/// A rule that an answer breaks.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Violation {
    /// Where, in the kind's words: `row 3`, `island 4,2`, `move 17`.
    pub place: String,
    /// What is wrong there, as a clause in lower case.
    pub rule: String,
}

impl Violation {
    /// A broken rule and its place.
    pub fn new(place: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { place: place.into(), rule: rule.into() }
    }

    /// The rule that the move with this index, from 0, breaks.
    pub fn at_move(index: usize, rule: impl Into<String>) -> Self {
        Self::new(format!("move {}", index + 1), rule)
    }
}

/// The checker's finding on an answer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Check {
    /// Every broken rule. The answer is right if there is none.
    pub violations: Vec<Violation>,
    /// The answer's cost, for a kind that has costs.
    pub cost: Option<u64>,
    /// Further facts of the answer.
    pub details: Details,
}

impl Check {
    /// A finding of these violations. With none, the answer is right.
    pub fn new(violations: impl IntoIterator<Item = Violation>) -> Self {
        Self { violations: violations.into_iter().collect(), ..Self::default() }
    }

    /// Sets the cost.
    pub fn cost(self, cost: u64) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Adds a fact, such as the number of steps of a run.
    pub fn detail(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }
}
