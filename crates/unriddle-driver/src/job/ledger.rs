//! The account of a job's roots, and the order in which their open parts are handed out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unriddle::cover::BigUint;
use unriddle_kit::dynamic::Part;

use crate::report::{Report, decimal};

/// Each part of a deep search is long, so they are not multiplied beyond need.
const ENOUGH_WAITING: usize = 8;

/// One of several equal shares of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    /// Neighbouring roots are alike in size, so shards take them in turn.
    pub(super) fn has(shard: Option<Self>, root: usize) -> bool {
        shard.is_none_or(|shard| root % shard.of == shard.number - 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        let shard = numbers.map(|(number, of)| Self { number, of });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("give K/N, with K from 1 to N")
    }
}

/// A solution with its cost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Best {
    pub cost: u64,
    pub solution: String,
}

/// What some work has shown, and what it has left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    #[serde(with = "decimal")]
    pub count: BigUint,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<Best>,
    /// For a range of a batch, one for each puzzle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reports: Vec<Report>,
    pub states: u64,
    pub microseconds: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rest: Vec<Part>,
}

impl Tally {
    /// Adds the results of other work; not what that has left.
    pub fn add(&mut self, other: &Self) {
        self.count += &other.count;
        self.best = self.best.take().into_iter().chain(other.best.clone()).min();
        self.states = self.states.saturating_add(other.states);
        self.microseconds = self.microseconds.saturating_add(other.microseconds);
    }

    /// Of two tallies of one root, the greater has got further.
    fn advance(&self) -> impl Ord + use<> {
        let lower_bound = self.rest.iter().map(|part| part.lower_bound).min();
        let answers = self.reports.iter().filter(|report| report.solution.is_some()).count();
        let cost =
            self.reports.iter().filter_map(|report| report.cost).fold(0, u64::saturating_add);
        (
            self.rest.is_empty(),
            lower_bound,
            answers,
            Reverse(cost),
            self.states,
            self.microseconds,
            self.reports.len(),
        )
    }
}

/// The splitting of a job, as far as it has got.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Splitting {
    /// Once it is finished, `rest` holds the roots.
    pub tally: Tally,
    /// Until then, the engine's own note of where it stopped.
    pub paused: Option<String>,
}

/// All that is known of one root.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RootRecord {
    pub part: usize,
    #[serde(flatten)]
    pub tally: Tally,
}

/// An open part, out with a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assignment {
    pub(super) root: usize,
    pub(super) ticket: u64,
    pub(super) part: Part,
    /// Whether so few parts are waiting that workers might stand idle.
    pub(super) wants_more: bool,
}

/// What a worker made of an assignment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub(super) root: usize,
    pub(super) ticket: u64,
    pub(super) tally: Tally,
}

impl Finding {
    /// The states that it took.
    pub fn states(&self) -> u64 {
        self.tally.states
    }
}

pub(super) struct Ledger {
    /// What the splitting itself found.
    pub split: Tally,
    /// For each root, what it has shown. Once the parts are queued, `open` holds their `rest`.
    pub roots: Vec<Tally>,
    /// The open parts by root and ticket, those that are out with a worker too.
    open: BTreeMap<(usize, u64), Part>,
    /// The lowest bound comes first, so that the bound rises; then one root at a time and its
    /// newest part, so that few parts are open.
    queue: BTreeSet<(Option<u64>, usize, Reverse<u64>)>,
    tickets: u64,
    is_batch: bool,
    /// The cost of the cheapest solution that any process is known to have.
    upper_bound: Option<u64>,
    /// The unfinished roots that this process has worked on.
    begun: BTreeSet<usize>,
    /// The finished roots of this shard, and all of them.
    progress: (usize, usize),
}

impl Ledger {
    pub fn new(mut split: Tally, is_batch: bool) -> Self {
        let untouched = |part| Tally { rest: vec![part], ..Tally::default() };
        Self {
            roots: std::mem::take(&mut split.rest).into_iter().map(untouched).collect(),
            upper_bound: split.best.as_ref().map(|best| best.cost),
            split,
            open: BTreeMap::new(),
            queue: BTreeSet::new(),
            tickets: 0,
            is_batch,
            begun: BTreeSet::new(),
            progress: (0, 0),
        }
    }

    /// Takes a stored record if it has got further than what is known. For use before `enqueue`.
    pub fn absorb(&mut self, record: RootRecord) -> Result<(), String> {
        self.learn_cost(&record)?;
        // A record that loses may still hold the cheapest solution.
        self.adopt(record.tally.best.clone());
        let known = &mut self.roots[record.part];
        if known.rest.is_empty()
            && record.tally.rest.is_empty()
            && known.count != record.tally.count
        {
            return Err(format!("part {} has two different counts", record.part));
        }
        if record.tally.advance() > known.advance() {
            *known = record.tally;
        }
        Ok(())
    }

    /// Takes a solution from elsewhere, if it is the cheapest.
    pub fn adopt(&mut self, best: Option<Best>) {
        self.note_best(best.as_ref());
        self.split.best = self.split.best.take().into_iter().chain(best).min();
    }

    /// Keeps the solution of a stored record, so that no dearer one is looked for.
    pub fn learn_cost(&mut self, record: &RootRecord) -> Result<(), String> {
        self.roots
            .get(record.part)
            .ok_or_else(|| format!("the job has no part {}", record.part))?;
        self.note_best(record.tally.best.as_ref());
        Ok(())
    }

    fn note_best(&mut self, best: Option<&Best>) {
        self.upper_bound = self.upper_bound.into_iter().chain(best.map(|best| best.cost)).min();
    }

    pub fn enqueue(&mut self, shard: Option<Shard>) {
        for root in (0..self.roots.len()).filter(|&root| Shard::has(shard, root)) {
            let rest = std::mem::take(&mut self.roots[root].rest);
            self.progress = (self.progress.0 + usize::from(rest.is_empty()), self.progress.1 + 1);
            self.reopen(root, rest, true);
        }
    }

    fn reopen(&mut self, root: usize, parts: Vec<Part>, is_queued: bool) {
        for part in parts.into_iter().rev() {
            self.tickets += 1;
            if is_queued {
                self.queue.insert((part.lower_bound, root, Reverse(self.tickets)));
            }
            self.open.insert((root, self.tickets), part);
        }
    }

    /// Whether a part with this lower bound could still change the answer.
    pub fn matters(&self, lower_bound: Option<u64>) -> bool {
        lower_bound
            .zip(self.upper_bound)
            .is_none_or(|(lower_bound, upper_bound)| lower_bound < upper_bound)
    }

    pub fn has_costs(&self) -> bool {
        self.open.values().next().is_some_and(|part| part.lower_bound.is_some())
    }

    pub fn take(&mut self) -> Option<Assignment> {
        self.queue.first().filter(|(lower_bound, ..)| self.matters(*lower_bound))?;
        let (_, root, Reverse(ticket)) = self.queue.pop_first()?;
        let part = self.open[&(root, ticket)].clone();
        Some(Assignment { root, ticket, part, wants_more: self.queue.len() < ENOUGH_WAITING })
    }

    pub fn give_back(&mut self, Assignment { root, ticket, part, .. }: Assignment) {
        if self.open.contains_key(&(root, ticket)) {
            self.queue.insert((part.lower_bound, root, Reverse(ticket)));
        }
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// Enters a finding, and gives its root if that is now finished.
    pub fn settle(&mut self, Finding { root, ticket, tally }: Finding) -> Option<usize> {
        self.open.get(&(root, ticket))?;
        self.note_best(tally.best.as_ref());
        let rest = if self.is_batch {
            // A range is not taken up where it stopped but done again, and not in this run.
            let known = self.record(root).tally;
            self.roots[root] = if tally.advance() > known.advance() { tally } else { known };
            std::mem::take(&mut self.roots[root].rest)
        } else {
            self.roots[root].add(&tally);
            tally.rest
        };
        self.open.remove(&(root, ticket));
        self.reopen(root, rest, !self.is_batch);
        if self.open_parts(root).next().is_some() {
            self.begun.insert(root);
            return None;
        }
        self.begun.remove(&root);
        self.progress.0 += 1;
        Some(root)
    }

    pub fn open_parts(&self, root: usize) -> impl Iterator<Item = &Part> {
        let queued = self.open.range((root, 0)..(root + 1, 0)).rev().map(|(_, part)| part);
        queued.chain(&self.roots[root].rest)
    }

    pub fn record(&self, root: usize) -> RootRecord {
        let rest = self.open_parts(root).cloned().collect();
        RootRecord { part: root, tally: Tally { rest, ..self.roots[root].clone() } }
    }

    /// The records of the roots that this process has worked on and not finished.
    pub fn begun(&self) -> impl Iterator<Item = RootRecord> {
        self.begun.iter().map(|&root| self.record(root))
    }

    pub fn share_done(&self) -> f64 {
        self.progress.0 as f64 / self.progress.1.max(1) as f64
    }
}
