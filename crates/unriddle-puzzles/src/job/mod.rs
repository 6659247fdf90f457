//! Jobs: work that outlasts one process, or is shared among many.
//!
//! A job splits once into *roots*: parts of one puzzle's search, or ranges of a batch. All that is
//! known of a root is one *record*: what it has counted, and the parts of it that are still open.
//! A record is never added to another of the same root; the further one replaces it. So work that
//! is done twice, by two processes or after a crash, is counted once.

mod brief;
mod folder;
mod ledger;
mod run;
mod verdict;
mod worker;

use std::path::{Path, PathBuf};

use unriddle::Stop;

pub use brief::{Brief, Subject};
pub use ledger::{Assignment, Finding, Shard};
pub use worker::Worker;

use crate::ask::Request;
use crate::input::Item;
use crate::report::{Reason, Report};
use folder::{Folder, Manifest};
use ledger::Ledger;

/// Why a job cannot start or go on.
#[derive(Debug)]
pub enum JobError {
    /// The input, the request or the folder is at fault, as the message says.
    Refused(String),
    /// A limit ended the splitting, so nothing was stored.
    Stopped(Stop),
}

impl From<String> for JobError {
    fn from(message: String) -> Self {
        Self::Refused(message)
    }
}

/// The roots of a job, and how far each has got.
pub struct Job {
    ledger: Ledger,
    shard: Option<Shard>,
    folder: Option<Folder>,
}

impl Job {
    /// Starts a job, or goes on with the one in `folder`.
    pub fn open(
        subject: &Subject,
        request: &Request,
        folder: Option<&Path>,
        shard: Option<Shard>,
    ) -> Result<Self, JobError> {
        let worker = Worker::new(subject, request)?;
        let create = || Ok(Manifest::new(subject, worker.model(), worker.split()?));
        let (manifest, folder) = match folder {
            Some(path) => {
                Folder::open(path, create).map(|(folder, manifest)| (manifest, Some(folder)))?
            }
            None => (create()?, None),
        };
        let mut ledger = Ledger::new(manifest.split.clone(), subject.is_batch());
        if let Some(folder) = &folder {
            folder.require_model(&manifest, &worker.model())?;
            folder.read_records(|record| ledger.absorb(record))?;
        }
        ledger.enqueue(shard);
        Ok(Self { ledger, shard, folder })
    }

    /// The job that these folders hold between them, to be read and not worked on.
    pub fn merge(paths: &[PathBuf]) -> Result<(Subject, Self), String> {
        let (first, manifest) = Folder::existing(paths.first().ok_or("no folder was named")?)?;
        let subject = Subject::read(manifest.brief.clone())?;
        first.require_model(&manifest, &Worker::new(&subject, &subject.request())?.model())?;
        let mut ledger = Ledger::new(manifest.split.clone(), subject.is_batch());
        first.read_records(|record| ledger.absorb(record))?;
        for path in &paths[1..] {
            let (folder, other) = Folder::existing(path)?;
            folder.require_same(&other, &first, &manifest)?;
            folder.read_records(|record| ledger.absorb(record))?;
        }
        Ok((subject, Self { ledger, shard: None, folder: None }))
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
        let finished = self.ledger.settle(finding)?;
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

    /// Gives `listen` the job's result: one report, or one for each puzzle of a batch. `reason` is
    /// why work is left, if some is.
    pub fn report(
        &self,
        subject: &Subject,
        reason: Option<Reason>,
        listen: &mut dyn FnMut(&Item, &Report),
    ) {
        verdict::report(
            &self.ledger,
            subject,
            self.shard,
            reason.unwrap_or(Reason::Incomplete),
            listen,
        );
    }
}
