//! Work on many items across threads, with the results delivered in order as they come.
//!
//! A worker takes a *chunk* of items with a *ticket*, and writes its results on a *page*. Only the
//! holder of the oldest ticket may deliver; later pages wait. Little may wait, so a batch of any
//! length runs in bounded memory.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::ask::{Request, in_company};
use crate::input::{Feed, Item};

/// The most bytes on finished pages that wait for an earlier one, and on an unfinished page.
const WAITING_BYTES: usize = 8 << 20;
const PAGE_BYTES: usize = 1 << 20;
pub(crate) const LARGEST_CHUNK: usize = 512;
const EAGER_TRIES: usize = 400;
const WORKER_STACK_BYTES: usize = 8 << 20;

/// Where results go.
pub trait Sink: Send {
    /// Results that are not yet delivered.
    type Page: Default + Send;

    /// About how many bytes a page holds.
    fn bytes(page: &Self::Page) -> usize;

    /// Takes the next results in order. An error ends the batch.
    fn deliver(&mut self, page: Self::Page) -> io::Result<()>;
}

/// A stream of items that can be cut into chunks.
pub trait Chunks: Send {
    /// One piece of work.
    type Item: Send;

    /// The next items, or none at the end. `most` bounds those that are best worked on together.
    fn chunk(&mut self, most: usize) -> Vec<Self::Item>;

    /// Whether asking for another chunk might wait for someone else.
    fn might_wait(&self) -> bool {
        false
    }
}

/// The items of a feed, in the chunks that suit a request.
pub struct Gathered<'f, 'a>(pub &'f mut Feed<'a>, pub &'f Request);

impl<'a> Chunks for Gathered<'_, 'a> {
    type Item = Item<'a>;

    fn chunk(&mut self, most: usize) -> Vec<Item<'a>> {
        let Self(feed, request) = self;
        let mut items = Vec::new();
        while let Some(item) = feed.next() {
            let gathers = request.presolves()
                && request.algorithm.as_deref().is_none_or(|name| name == "auto")
                && in_company(&item).is_some();
            items.reserve(if gathers && items.is_empty() { most } else { 1 });
            items.push(item);
            if !gathers || items.len() >= most || feed.might_wait() {
                break;
            }
        }
        items
    }

    fn might_wait(&self) -> bool {
        self.0.might_wait()
    }
}

/// A worker's way to the sink.
pub struct Outlet<'a, S: Sink> {
    /// The results of this chunk that are not yet delivered.
    pub page: S::Page,
    /// The threads that this chunk may use.
    pub threads: usize,
    ticket: u64,
    line: &'a Line<'a, S>,
}

impl<S: Sink> Outlet<'_, S> {
    /// Delivers the page now, if all earlier ones are delivered. Breaks if the sink has failed.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let is_full = S::bytes(&self.page) > PAGE_BYTES;
        let mut queue = self.line.wait_while(|queue| is_full && queue.oldest != self.ticket);
        if queue.oldest == self.ticket {
            queue.deliver(std::mem::take(&mut self.page));
        }
        queue.flow()
    }
}

struct Line<'a, S: Sink> {
    queue: Mutex<Queue<'a, S>>,
    moved: Condvar,
}

struct Queue<'a, S: Sink> {
    sink: &'a mut S,
    oldest: u64,
    waiting: BTreeMap<u64, S::Page>,
    waiting_bytes: usize,
    error: Option<io::Error>,
}

impl<S: Sink> Queue<'_, S> {
    fn deliver(&mut self, page: S::Page) {
        if self.error.is_none() {
            self.error = self.sink.deliver(page).err();
        }
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<'a, S: Sink> Line<'a, S> {
    fn wait_while(&self, blocked: impl Fn(&Queue<S>) -> bool) -> MutexGuard<'_, Queue<'a, S>> {
        let blocked = |queue: &mut Queue<S>| queue.error.is_none() && blocked(queue);
        self.moved.wait_while(lock(&self.queue), blocked).unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(&self, ticket: u64, page: S::Page) -> ControlFlow<()> {
        let mut guard =
            self.wait_while(|queue| queue.oldest != ticket && queue.waiting_bytes > WAITING_BYTES);
        let queue = &mut *guard;
        queue.waiting_bytes += S::bytes(&page);
        queue.waiting.insert(ticket, page);
        while let Some(page) = queue.waiting.remove(&queue.oldest) {
            queue.waiting_bytes -= S::bytes(&page);
            queue.deliver(page);
            queue.oldest += 1;
        }
        self.moved.notify_all();
        queue.flow()
    }
}

struct Dispenser<'a, C: Chunks> {
    chunks: &'a mut C,
    threads: usize,
    read_ahead: VecDeque<Vec<C::Item>>,
    tickets: u64,
}

impl<C: Chunks> Dispenser<'_, C> {
    fn read(&mut self) -> Option<Vec<C::Item>> {
        // Chunks start small, so that a short batch still reaches every thread.
        let round = (self.tickets as usize + self.read_ahead.len()) / self.threads;
        let most = if self.threads == 1 { LARGEST_CHUNK } else { 64 + 32 * round.min(14) };
        Some(self.chunks.chunk(most)).filter(|chunk| !chunk.is_empty())
    }

    fn take(&mut self) -> Option<(u64, Vec<C::Item>)> {
        let chunk = self.read_ahead.pop_front().or_else(|| self.read())?;
        self.tickets += 1;
        Some((self.tickets - 1, chunk))
    }
}

/// Runs `work` on every chunk, on up to `threads` threads, and delivers the pages in order.
/// Where there are fewer chunks than threads, each gets several.
pub fn run<C: Chunks, S: Sink>(
    chunks: &mut C,
    threads: usize,
    sink: &mut S,
    work: impl Fn(&[C::Item], &mut Outlet<S>) + Sync,
) -> io::Result<()> {
    let mut dispenser = Dispenser { chunks, threads, read_ahead: VecDeque::new(), tickets: 0 };
    while dispenser.read_ahead.len() < threads && !dispenser.chunks.might_wait() {
        let Some(chunk) = dispenser.read() else { break };
        dispenser.read_ahead.push_back(chunk);
    }
    let at_hand = dispenser.read_ahead.len().max(1);
    let workers = if dispenser.chunks.might_wait() { threads } else { at_hand };
    let dispenser = Mutex::new(dispenser);
    let queue = Queue { sink, oldest: 0, waiting: BTreeMap::new(), waiting_bytes: 0, error: None };
    let line = Line { queue: Mutex::new(queue), moved: Condvar::new() };
    let worker = || {
        loop {
            let Some((ticket, chunk)) = lock(&dispenser).take() else { return };
            let threads = if ticket < at_hand as u64 { threads / at_hand } else { 1 };
            let mut outlet = Outlet { page: S::Page::default(), threads, ticket, line: &line };
            work(&chunk, &mut outlet);
            if line.finish(ticket, outlet.page).is_break() {
                return;
            }
        }
    };
    on_threads(workers, worker);
    lock(&line.queue).error.take().map_or(Ok(()), Err)
}

/// Runs `work` on this thread and up to `threads - 1` others. If the system has no room for a
/// thread, those that run must do all the work.
pub(crate) fn on_threads(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            let builder = std::thread::Builder::new().stack_size(WORKER_STACK_BYTES);
            if builder.spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// Locks a mutex. These are held for less time than a sleeping thread takes to wake, so a thread
/// first waits a little without sleeping.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..EAGER_TRIES {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        std::thread::yield_now();
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
