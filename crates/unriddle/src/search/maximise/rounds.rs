//! Branch and bound on several threads, in rounds.
//!
//! A round ends when a quarter of its threads have run out of work. Then, with all at rest, each
//! idle worker takes half the pending moves of the busiest.

use super::incumbent::{Job, Shared};
use super::worker::Worker;
use crate::Stop;
use crate::run::{Meter, parallel};
use crate::search::problem::Problem;

/// [`Worker::run`], as compiled for one kind of search.
pub type Run<P, B> = fn(&mut Worker<P>, &Job<P, B>, &mut Meter) -> Result<(), Stop>;

/// [`round`], for code that does not know that the problem can be shared.
pub type Round<P, B> = fn(&mut [Worker<P>], Run<P, B>, &Job<P, B>, &mut Meter) -> Result<(), Stop>;

/// Ends the round at once if its thread leaves by a stop or a panic.
struct Leaving<'a, P: Problem> {
    shared: &'a Shared<P>,
    is_orderly: bool,
}

impl<P: Problem> Drop for Leaving<'_, P> {
    fn drop(&mut self) {
        if self.is_orderly { self.shared.leave() } else { self.shared.set_quorum(0) }
    }
}

pub fn round<P, B>(
    workers: &mut [Worker<P>],
    run: Run<P, B>,
    job: &Job<P, B>,
    meter: &mut Meter,
) -> Result<(), Stop>
where
    P: Problem<State: Send, Move: Send> + Sync,
    B: Sync,
{
    share_work(workers, job.problem, meter)?;
    // The calling thread is the one that is sure to run, so it takes a worker that has work.
    workers.sort_by_key(Worker::is_idle);
    let has_starts = job.shared.starts().len() > 1;
    let busy = workers.iter().filter(|worker| has_starts || !worker.is_idle()).count().max(1);
    // If a worker got nothing, the round is a short one, after which there is more to share.
    job.shared.set_quorum(if busy < workers.len() { 0 } else { busy.div_ceil(4) });
    let workers = &mut workers[..busy];
    let mut forks = Vec::from_iter(workers.iter().map(|worker| {
        let mut fork = meter.fork();
        meter.transfer(worker.held, &mut fork);
        fork
    }));
    let mut tasks = workers.iter_mut().zip(&mut forks).map(|(worker, fork)| {
        move || {
            let mut leaving = Leaving { shared: job.shared, is_orderly: false };
            run(worker, job, fork).inspect(|()| leaving.is_orderly = true)
        }
    });
    let results = tasks.next().map_or_else(Vec::new, |own| parallel(own, tasks));
    for (worker, mut fork) in workers.iter_mut().zip(forks) {
        worker.held = fork.transfer(usize::MAX, meter);
    }
    results.into_iter().collect()
}

fn share_work<P: Problem>(
    workers: &mut [Worker<P>],
    problem: &P,
    meter: &mut Meter,
) -> Result<(), Stop> {
    for idle in 0..workers.len() {
        let busiest =
            (0..workers.len()).max_by_key(|&number| workers[number].pending()).unwrap_or(idle);
        if let Ok([taker, donor]) = workers.get_disjoint_mut([idle, busiest])
            && taker.is_idle()
            && donor.pending() > 0
        {
            let mut fork = meter.fork();
            meter.transfer(taker.held, &mut fork);
            let taken = taker.take_half(problem, donor, &mut fork);
            taker.held = fork.transfer(usize::MAX, meter);
            taken?;
        }
    }
    Ok(())
}
