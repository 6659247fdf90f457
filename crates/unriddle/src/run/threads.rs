//! The one place where searches start threads.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// The most threads that one call of [`parallel`] uses, the calling thread included.
pub const MAX_THREADS: usize = 1024;

/// As much as a main thread usually has, so that code which runs on one thread runs on several.
const STACK_BYTES: usize = 8 << 20;

/// Runs `own` on this thread and each of `helpers` on a new one, and waits for them all.
///
/// It returns the result of `own`, followed by those of the helpers that ran, in their order.
/// Once the system refuses a thread, or there are [`MAX_THREADS`], the remaining helpers are
/// dropped without being run. So `own` must be able to finish the work alone.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
///
/// let next = AtomicU64::new(0);
/// let work = || (0..).map(|_| next.fetch_add(1, Relaxed)).take_while(|&n| n <= 100).sum::<u64>();
/// let sums = unriddle::run::parallel(work, (1..4).map(|_| work));
/// assert_eq!(sums.iter().sum::<u64>(), 5050);
/// ```
///
/// # Panics
///
/// If any of them panics, that panic goes on here, with its own payload, once all have ended.
pub fn parallel<T: Send>(
    own: impl FnOnce() -> T,
    helpers: impl IntoIterator<Item = impl FnOnce() -> T + Send>,
) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    let finish = |number: usize, result: T| {
        let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
        let place = results.partition_point(|&(earlier, _)| earlier < number);
        results.insert(place, (number, result));
    };
    let helpers = helpers.into_iter().zip(1..MAX_THREADS).map(|(helper, number)| {
        let finish = &finish;
        Box::new(move || finish(number, helper())) as Task
    });
    launch(Box::new(|| finish(0, own())), helpers.collect());
    let results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.into_iter().map(|(_, result)| result).collect()
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Not generic, so that the standard library's thread code is compiled once.
fn launch(own: Box<dyn FnOnce() + '_>, helpers: Vec<Task>) {
    if helpers.is_empty() {
        return own();
    }
    thread::scope(|scope| {
        let spawn = |task| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, task);
        let threads: Vec<_> = helpers.into_iter().map_while(|task| spawn(task).ok()).collect();
        own();
        for thread in threads {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}
