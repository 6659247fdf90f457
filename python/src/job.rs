//! The two ends of a job on a cluster: the driver's account of it, and a worker.
//!
//! A *bundle* of assignments goes out as JSON, and a *reply* comes back.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use unriddle::{Cancel, Limits, Stats};
use unriddle_draw::quantity;
use unriddle_driver::Reason;
use unriddle_driver::feed::{Feed, Item};
use unriddle_driver::job::{self, Assignment, Finding, JobInput, JobSpec};
use unriddle_puzzles::registry;

use crate::ask::{only, warnings};
use crate::errors::{JobError, refused, stopped};
use crate::interrupt::{interruptible, watched};
use crate::result::{Reported, SharedItems};
use crate::settings::{DEFAULT_BYTES, Input, Settings, parse};

fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| JobError::new_err(error.to_string()))
}

/// The exception for an error, which is `refusal` unless a limit was reached.
fn raise(error: job::JobError, refusal: fn(String) -> PyErr) -> PyErr {
    match error {
        job::JobError::Refused(why) => refusal(why),
        job::JobError::Stopped(stop) => stopped(&stop, None),
    }
}

#[derive(Serialize, Deserialize)]
struct Bundle {
    assignments: Vec<Assignment>,
    /// What the job had used of its limits when the bundle left.
    states: u64,
    elapsed: Duration,
}

#[derive(Default, Serialize, Deserialize)]
struct Reply {
    findings: Vec<Finding>,
    /// The assignments for which there was no time.
    untouched: Vec<Assignment>,
    seconds: f64,
    reason: Option<Reason>,
}

/// The driver's end.
#[pyclass(module = "unriddle._native")]
pub struct Job {
    input: JobInput,
    job: job::Job,
    /// The puzzles again, for the results to keep.
    shared: SharedItems,
    started: Instant,
    time_limit: Option<Duration>,
    states: u64,
    /// The limit that has ended this run.
    reason: Option<Reason>,
    /// What was left out of the sources, and why.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Job {
    /// Starts a job, or goes on with the one in `folder`. Only `many` takes several puzzles.
    #[new]
    fn new(
        py: Python<'_>,
        inputs: Vec<Input>,
        settings: &str,
        folder: Option<PathBuf>,
        many: bool,
    ) -> PyResult<Self> {
        let (settings, cancel) = (parse::<Settings>(settings)?, Cancel::new());
        let (request, options) = (settings.request(&cancel), settings.read_options()?);
        let sources = settings.sources(inputs)?;
        interruptible(py, &cancel, || {
            let mut feed = Feed::new(registry(), &sources, &options, &request.limits);
            let items = if many { feed.by_ref().collect() } else { vec![only(&mut feed)?] };
            let shared = Arc::new(items.into_iter().map(Item::into_owned).collect::<Vec<_>>());
            let input = JobSpec::new(&sources, &options, &request)
                .and_then(|spec| JobInput::read(registry(), spec, &request.limits))
                .map_err(|error| raise(error, refused))?;
            // What is refused after this is the folder's fault.
            job::Worker::new(&input, &request).map_err(refused)?;
            let job = job::Job::open(&input, &request, folder.as_deref(), None)
                .map_err(|error| raise(error, JobError::new_err))?;
            Ok(Self {
                // In a batch, the time is for each puzzle.
                time_limit: settings.limits().time_limit().filter(|_| !input.is_batch()),
                started: Instant::now() - job.spent().elapsed,
                states: job.spent().states,
                input,
                job,
                shared,
                reason: None,
                warnings: warnings(&feed),
            })
        })
    }

    /// All that a worker needs, as JSON.
    fn spec(&self) -> PyResult<String> {
        json(&self.input.spec)
    }

    /// How many assignments wait for a worker.
    fn waiting(&self) -> usize {
        self.job.waiting()
    }

    /// The seconds since the time limit passed; 0 before that.
    fn overdue(&mut self) -> f64 {
        let overdue = self.time_limit.and_then(|limit| self.started.elapsed().checked_sub(limit));
        self.reason = self.reason.or(overdue.map(|_| Reason::Time));
        overdue.unwrap_or_default().as_secs_f64()
    }

    /// A bundle of up to `most` assignments, unless none waits or a limit has been reached.
    fn take(&mut self, most: usize) -> PyResult<Option<String>> {
        let most = if self.reason.is_some() { 0 } else { most };
        let assignments: Vec<_> = std::iter::from_fn(|| self.job.take()).take(most).collect();
        let bundle = Bundle { assignments, states: self.states, elapsed: self.started.elapsed() };
        (!bundle.assignments.is_empty()).then(|| json(&bundle)).transpose()
    }

    /// Enters a reply, and gives the number of its findings and the seconds that they took.
    fn settle(&mut self, py: Python<'_>, reply: &str) -> PyResult<(usize, f64)> {
        py.detach(|| {
            let Reply { findings, untouched, seconds, reason } = parse(reply)?;
            let done = findings.len();
            for finding in findings {
                self.states = self.states.saturating_add(finding.states());
                self.job.settle(finding).map_err(JobError::new_err)?;
            }
            untouched.into_iter().for_each(|assignment| self.job.give_back(assignment));
            self.reason = self.reason.or(reason);
            Ok((done, seconds))
        })
    }

    fn checkpoint(&mut self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.job.checkpoint()).map_err(JobError::new_err)
    }

    fn share_done(&self) -> f64 {
        self.job.share_done()
    }

    /// How far the job has got, in a few words. A proof finishes no part until its last length,
    /// so it shows its bounds.
    fn summary(&self) -> String {
        let mut clauses = Vec::new();
        if !self.input.is_batch() {
            self.job.verdicts(&self.input, None, &mut |_, report| {
                clauses.extend(report.count.map(|count| quantity(count, "solutions")));
                clauses.extend(report.cost.map(|cost| format!("best {cost}")));
                clauses.extend(report.lower_bound.map(|bound| format!("none below {bound}")));
            });
        }
        if !clauses.iter().any(|clause| clause.starts_with("none below")) {
            clauses.insert(0, format!("{:.1}%", self.job.share_done() * 100.0));
        }
        clauses.join(", ")
    }

    /// One result, or one for each puzzle of a batch.
    fn results(&self, many: bool) -> PyResult<Vec<Reported>> {
        let mut reports = Vec::new();
        self.job.verdicts(&self.input, self.reason, &mut |_, report| reports.push(report));
        if reports.len() != (*self.shared).as_ref().len() {
            return Err(JobError::new_err("the input changed while it was being read"));
        }
        let results = reports.into_iter().enumerate();
        let results = results.map(|(place, report)| Reported::new(&self.shared, place, report));
        results.map(|result| if many { Ok(result) } else { result.or_raise() }).collect()
    }
}

/// A worker's end. Its threads share it.
#[pyclass(frozen, module = "unriddle._native")]
pub struct Worker {
    input: JobInput,
    settings: Settings,
}

#[pymethods]
impl Worker {
    /// Up to `threads` tasks run at once. Where the settings have no memory limit, they share the
    /// `room` that the worker has, or else the process's default.
    #[new]
    fn new(
        py: Python<'_>,
        spec: &str,
        settings: &str,
        room: Option<usize>,
        threads: usize,
    ) -> PyResult<Self> {
        py.detach(|| {
            let input = JobInput::read(registry(), parse(spec)?, &Limits::none())
                .map_err(|error| raise(error, refused))?;
            let mut settings: Settings = parse(settings)?;
            let room = room.unwrap_or(usize::MAX).min(*DEFAULT_BYTES);
            settings.memory_limit.get_or_insert(room / threads.max(1));
            Ok(Self { input, settings })
        })
    }

    /// Works on a bundle, starting no assignment after `seconds`, and gives the reply. `look` is
    /// called now and then, and ends the work by raising.
    fn work(
        &self,
        py: Python<'_>,
        bundle: &str,
        seconds: f64,
        look: Py<PyAny>,
    ) -> PyResult<String> {
        let cancel = Cancel::new();
        let request = self.settings.request(&cancel);
        let look = |py: Python<'_>| look.call0(py).map(drop);
        watched(py, &cancel, look, || {
            let Bundle { assignments, states, elapsed } = parse(bundle)?;
            let worker = job::Worker::new(&self.input, &request).map_err(JobError::new_err)?;
            let (started, mut spent) = (Instant::now(), Stats::default());
            let (mut assignments, mut reply) = (assignments.into_iter(), Reply::default());
            spent.states = states;
            for assignment in assignments.by_ref() {
                spent.elapsed = elapsed + started.elapsed();
                let (finding, stop) =
                    worker.work(&assignment, &spent).map_err(JobError::new_err)?;
                spent.states = spent.states.saturating_add(finding.states());
                reply.findings.push(finding);
                reply.reason = stop.as_ref().map(Into::into);
                reply.seconds = started.elapsed().as_secs_f64();
                if stop.is_some() || reply.seconds >= seconds {
                    break;
                }
            }
            json(&Reply { untouched: assignments.collect(), ..reply })
        })
    }
}
