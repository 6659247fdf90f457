//! Work on many items across threads, with the results delivered in order as they come.
//!
//! A worker takes a *chunk* of items with a *ticket*, and writes its results on a *page*. Only the
//! holder of the oldest ticket may deliver; later pages wait. Little may wait, so a batch of any
//! length runs in bounded memory.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::ControlFlow;

use parking_lot::{Condvar, Mutex, MutexGuard};
use unriddle::run::parallel;

/// The most bytes on finished pages that wait for an earlier one, and on an unfinished page.
const WAITING_BYTES: usize = 8 << 20;
const PAGE_BYTES: usize = 1 << 20;
pub(crate) const MAX_CHUNK: usize = 512;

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

    /// The next items, or none at the end. `max` bounds those that are best worked on together.
    fn chunk(&mut self, max: usize) -> Vec<Self::Item>;

    /// Whether asking for another chunk might wait for someone else.
    fn might_wait(&self) -> bool {
        false
    }
}

/// A worker's way to the sink.
pub struct OrderedWriter<'a, S: Sink> {
    /// The results of this chunk that are not yet delivered.
    pub page: S::Page,
    /// The threads that this chunk may use.
    pub threads: usize,
    ticket: u64,
    buffer: &'a ReorderBuffer<'a, S>,
}

impl<S: Sink> OrderedWriter<'_, S> {
    /// Delivers the page now, if all earlier ones are delivered. Breaks if the sink has failed.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let is_full = S::bytes(&self.page) > PAGE_BYTES;
        let mut queue = self.buffer.wait_while(|queue| is_full && queue.oldest != self.ticket);
        if queue.oldest == self.ticket {
            queue.deliver(std::mem::take(&mut self.page));
        }
        queue.flow()
    }
}

struct ReorderBuffer<'a, S: Sink> {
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

impl<'a, S: Sink> ReorderBuffer<'a, S> {
    fn wait_while(&self, blocked: impl Fn(&Queue<S>) -> bool) -> MutexGuard<'_, Queue<'a, S>> {
        let blocked = |queue: &mut Queue<S>| queue.error.is_none() && blocked(queue);
        let mut queue = self.queue.lock();
        self.moved.wait_while(&mut queue, blocked);
        queue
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

struct WorkQueue<'a, C: Chunks> {
    chunks: &'a mut C,
    threads: usize,
    read_ahead: VecDeque<Vec<C::Item>>,
    tickets: u64,
}

impl<C: Chunks> WorkQueue<'_, C> {
    fn read(&mut self) -> Option<Vec<C::Item>> {
        // Chunks start small, so that a short batch still reaches every thread.
        let round = (self.tickets as usize + self.read_ahead.len()) / self.threads;
        let max = if self.threads == 1 { MAX_CHUNK } else { 64 + 32 * round.min(14) };
        Some(self.chunks.chunk(max)).filter(|chunk| !chunk.is_empty())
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
    work: impl Fn(&[C::Item], &mut OrderedWriter<S>) + Sync,
) -> io::Result<()> {
    let mut chunks_left = WorkQueue { chunks, threads, read_ahead: VecDeque::new(), tickets: 0 };
    while chunks_left.read_ahead.len() < threads && !chunks_left.chunks.might_wait() {
        let Some(chunk) = chunks_left.read() else { break };
        chunks_left.read_ahead.push_back(chunk);
    }
    let at_hand = chunks_left.read_ahead.len().max(1);
    let workers = if chunks_left.chunks.might_wait() { threads } else { at_hand };
    let chunks_left = Mutex::new(chunks_left);
    let queue = Queue { sink, oldest: 0, waiting: BTreeMap::new(), waiting_bytes: 0, error: None };
    let buffer = ReorderBuffer { queue: Mutex::new(queue), moved: Condvar::new() };
    let worker = || {
        loop {
            let Some((ticket, chunk)) = chunks_left.lock().take() else { return };
            let threads = if ticket < at_hand as u64 { threads / at_hand } else { 1 };
            let mut writer =
                OrderedWriter { page: S::Page::default(), threads, ticket, buffer: &buffer };
            work(&chunk, &mut writer);
            if buffer.finish(ticket, writer.page).is_break() {
                return;
            }
        }
    };
    parallel(worker, (1..workers).map(|_| worker));
    buffer.queue.lock().error.take().map_or(Ok(()), Err)
}
