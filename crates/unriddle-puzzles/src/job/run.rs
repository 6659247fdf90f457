//! Working through a job on the threads of this process.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Instant;

use unriddle::{Stats, Stop};

use super::{Job, Subject, Worker};
use crate::ask::Request;
use crate::batch::{lock, on_threads};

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
        subject: &Subject,
        request: &Request,
        watch: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<Stop>, String> {
        let (worker, started) = (Worker::new(subject, request)?, Instant::now());
        let (shared, changed) =
            (Mutex::new(Shared { job: self, states: 0, out: 0, end: Ok(None) }), Condvar::new());
        on_threads(request.thread_count(), || {
            let mut state = lock(&shared);
            while state.end == Ok(None) {
                let Some(assignment) = state.job.take() else {
                    if state.out == 0 {
                        break;
                    }
                    state = changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                    continue;
                };
                let mut spent = Stats::default();
                (spent.states, spent.elapsed) = (state.states, started.elapsed());
                state.out += 1;
                drop(state);
                let worked = worker.work(&assignment, &spent);
                state = lock(&shared);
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
        });
        let end = std::mem::replace(&mut lock(&shared).end, Ok(None));
        let stored = lock(&shared).job.checkpoint();
        end.and_then(|stop| stored.map(|()| stop))
    }
}
