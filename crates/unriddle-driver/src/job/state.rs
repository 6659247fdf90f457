//! A job in this process: its roots, and its folder if it has one.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::Value;
use unriddle::{Limits, Stats, Stop};
use unriddle_kit::Registry;
use unriddle_kit::dynamic::Part;

use super::error::JobError;
use super::folder::{Folder, Manifest};
use super::ledger::{Assignment, Finding, Ledger, Shard, Tally};
use super::spec::JobInput;
use super::worker::Worker;
use super::{result, splitting};
use crate::feed::Item;
use crate::request::Request;
use crate::status::Reason;
use crate::verdict::{Ending, Verdict};

/// The roots of a job, and how far each has got.
pub struct Job {
    ledger: Ledger,
    shard: Option<Shard>,
    folder: Option<Folder>,
    spent: Stats,
    /// The limit that ended the splitting, if one did.
    split_stop: Option<Stop>,
}

impl Job {
    /// Starts a job, or goes on with the one in `folder`.
    pub fn open(
        input: &JobInput,
        request: &Request,
        folder: Option<&Path>,
        shard: Option<Shard>,
    ) -> Result<Self, JobError> {
        let started = Instant::now();
        let worker = Worker::new(input, request)?;
        let (model, mut spent) = (worker.model(), Stats::default());
        let manifest = if folder.is_some_and(Folder::has_job) {
            None
        } else {
            let earlier = folder.map(|path| splitting::read(path, &model)).transpose()?;
            let earlier = earlier.unwrap_or_default();
            let earlier_states = earlier.tally.states;
            spent.elapsed = started.elapsed();
            let (split, stop) = worker.split(earlier, &spent)?;
            spent.states = split.tally.states - earlier_states;
            if let Some(stop) = stop {
                folder.map_or(Ok(()), |path| splitting::store(path, &model, &split))?;
                return Ok(Self::unsplit(split.tally, stop));
            }
            Some(Manifest::new(input, &model, split.tally))
        };
        let (folder, manifest) = match (folder, manifest) {
            (Some(path), manifest) => {
                manifest.map_or(Ok(()), |manifest| Folder::create(path, manifest))?;
                splitting::remove(path);
                let (folder, manifest) = Folder::existing(path)?;
                folder.require_model(&manifest, &model)?;
                (Some(folder), manifest)
            }
            (None, manifest) => (None, manifest.expect("a job with no folder is split afresh")),
        };
        let mut ledger = Ledger::new(manifest.split, input.is_batch());
        if let Some(folder) = &folder {
            folder.read_records(|record| ledger.absorb(record))?;
        }
        ledger.enqueue(shard);
        spent.elapsed = started.elapsed();
        Ok(Self { ledger, shard, folder, spent, split_stop: None })
    }

    /// A job whose splitting was stopped. All of it is open, and none can be taken.
    fn unsplit(tally: Tally, stop: Stop) -> Self {
        let whole = Part { tree: Value::Null, lower_bound: None };
        let ledger = Ledger::new(Tally { rest: vec![whole], ..tally }, false);
        Self { ledger, shard: None, folder: None, spent: Stats::default(), split_stop: Some(stop) }
    }

    /// What opening the job has taken of the limits.
    pub fn spent(&self) -> &Stats {
        &self.spent
    }

    /// The job that these folders hold between them, to be read and not worked on.
    pub fn merge(
        registry: &Registry,
        paths: &[PathBuf],
        limits: &Limits,
    ) -> Result<(JobInput, Self), JobError> {
        let first = paths.first().ok_or_else(|| "no folder was named".to_owned())?;
        let (first, manifest) = Folder::existing(first)?;
        let input = JobInput::read(registry, manifest.spec.clone(), limits)?;
        first.require_model(&manifest, &Worker::new(&input, &input.request())?.model())?;
        let mut ledger = Ledger::new(manifest.split.clone(), input.is_batch());
        first.read_records(|record| ledger.absorb(record))?;
        for path in &paths[1..] {
            let (folder, other) = Folder::existing(path)?;
            folder.require_same(&other, &first, &manifest)?;
            ledger.adopt(other.split.best);
            folder.read_records(|record| ledger.absorb(record))?;
        }
        Ok((
            input,
            Self { ledger, shard: None, folder: None, spent: Stats::default(), split_stop: None },
        ))
    }

    /// The next piece of work, unless all are done or out with a worker.
    pub fn take(&mut self) -> Option<Assignment> {
        self.ledger.take()
    }

    /// Takes back an assignment that its worker did not begin.
    pub fn give_back(&mut self, assignment: Assignment) {
        self.ledger.give_back(assignment);
    }

    /// How many assignments are waiting to be taken, at most.
    pub fn waiting(&self) -> usize {
        self.ledger.waiting()
    }

    /// Enters what a worker found. A second finding for one assignment is ignored.
    pub fn settle(&mut self, finding: Finding) -> Result<(), String> {
        let finished = self.ledger.settle(finding);
        let Some(folder) = &mut self.folder else { return Ok(()) };
        if let Some(root) = finished {
            folder.append(&self.ledger.record(root))?;
        }
        if folder.is_checkpoint_due() {
            self.checkpoint()?;
        }
        Ok(())
    }

    /// Makes all that has been settled durable.
    pub fn checkpoint(&mut self) -> Result<(), String> {
        let Some(folder) = &mut self.folder else { return Ok(()) };
        folder.checkpoint(self.ledger.begun())?;
        // Without the solutions that other shards have found, a proof would deepen past them.
        if self.shard.is_some() && self.ledger.has_costs() && folder.is_look_due() {
            folder.read_records(|record| self.ledger.learn_cost(&record))?;
        }
        Ok(())
    }

    /// The share of the roots that is done, of this shard's if it is one.
    pub fn share_done(&self) -> f64 {
        self.ledger.share_done()
    }

    /// Gives `listen` the job's result: one verdict, or one for each puzzle of a batch. `reason` is
    /// why work is left, if some is.
    pub fn verdicts(
        &self,
        input: &JobInput,
        reason: Option<Reason>,
        listen: &mut dyn FnMut(&Item, Verdict),
    ) {
        let reason = self.split_stop.as_ref().map(Into::into).or(reason);
        let unfinished = reason.map_or(Ending::PartsMissing, Ending::Stopped);
        result::verdicts(&self.ledger, input, self.shard, &unfinished, listen);
    }
}
