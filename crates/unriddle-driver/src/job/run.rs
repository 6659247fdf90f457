//! Working through a job on the threads of this process.

use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use unriddle::run::parallel;
use unriddle::{Stats, Stop};

use super::spec::JobInput;
use super::state::Job;
use super::worker::Worker;
use crate::request::Request;

struct Shared<'a> {
    job: &'a mut Job,
    states: u64,
    /// Assignments that are out. Each may come back as more.
    out: usize,
    end: Result<Option<Stop>, String>,
}

impl Job {
    /// Works until the job or its shard is finished, or else gives the limit that came first.
    /// `watch` is told the share done.
    pub fn run(
        &mut self,
        input: &JobInput,
        request: &Request,
        watch: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<Stop>, String> {
        let (started, opening) = (Instant::now(), self.spent().clone());
        let worker = Worker::new(input, request)?;
        let (shared, changed) = (
            Mutex::new(Shared { job: self, states: opening.states, out: 0, end: Ok(None) }),
            Condvar::new(),
        );
        let work = || {
            let mut state = shared.lock();
            while state.end == Ok(None) {
                let Some(assignment) = state.job.take() else {
                    if state.out == 0 {
                        break;
                    }
                    changed.wait(&mut state);
                    continue;
                };
                let mut spent = Stats::default();
                (spent.states, spent.elapsed) = (state.states, opening.elapsed + started.elapsed());
                state.out += 1;
                drop(state);
                let worked = worker.work(&assignment, &spent);
                state = shared.lock();
                state.out -= 1;
                let end = worked.and_then(|(finding, stop)| {
                    state.states += finding.tally.states;
                    state.job.settle(finding).map(|()| stop)
                });
                if state.end == Ok(None) || end.is_err() {
                    state.end = end;
                }
                watch(state.job.share_done());
                changed.notify_all();
            }
        };
        parallel(work, (1..request.thread_count()).map(|_| work));
        let Shared { job, end, .. } = shared.into_inner();
        let stored = job.checkpoint();
        end.and_then(|stop| stored.map(|()| stop))
    }
}
