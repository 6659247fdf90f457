//! How far a search may go, and who watches it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::{Stats, Stop};

type Observer = Arc<dyn Fn(&Stats) + Send + Sync>;
type Guard = Arc<dyn Fn() -> Result<(), Stop> + Send + Sync>;

/// Limits on a search's time, states and memory, with ways to cancel it and to watch it.
///
/// ```
/// use std::time::Duration;
/// use unriddle::{Cancel, Limits};
///
/// let cancel = Cancel::new();
/// let limits = Limits::none()
///     .time(Duration::from_secs(5))
///     .memory(1 << 30)
///     .cancel(cancel.clone())
///     .observe(|stats| eprintln!("{} states so far", stats.states));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) states: Option<u64>,
    pub(super) memory: Option<Arc<MemoryBudget>>,
    pub(super) cancel: Option<Cancel>,
    pub(super) observer: Option<Observer>,
    pub(super) guard: Option<Guard>,
}

impl Limits {
    /// No limit of any kind.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops after this much searching. Time between two calls of `next` is not counted.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops after this many states. Each engine says what it counts as a state.
    ///
    /// On one thread the limit is exact, so a run repeats. Threads may each overshoot a little.
    pub fn states(mut self, states: u64) -> Self {
        self.states = Some(states);
        self
    }

    /// Stops before the engine's storage would pass this many bytes.
    ///
    /// Clones of these limits draw on the same bytes, so several solvers can share one budget.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(Arc::new(MemoryBudget { bytes, taken: AtomicUsize::new(0) }));
        self
    }

    /// Stops when `cancel` is triggered.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Calls `observer` about ten times a second, from a searching thread.
    pub fn observe(mut self, observer: impl Fn(&Stats) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Asks `guard` about a hundred times a second whether to go on: a limit of your own.
    pub fn guard(mut self, guard: impl Fn() -> Result<(), Stop> + Send + Sync + 'static) -> Self {
        self.guard = Some(Arc::new(guard));
        self
    }

    /// The limit on time, if there is one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on states, if there is one.
    pub fn state_limit(&self) -> Option<u64> {
        self.states
    }

    /// Whether the [`Cancel`] of these limits has been triggered.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Whether anything but memory can stop a search, or anyone watches it.
    pub(super) fn need_polling(&self) -> bool {
        let Self { time, states, memory: _, cancel, observer, guard } = self;
        time.is_some()
            || states.is_some()
            || cancel.is_some()
            || observer.is_some()
            || guard.is_some()
    }

    /// What is left of these limits after the work in `spent`, for a search that follows it.
    pub fn after(&self, spent: &Stats) -> Self {
        Self {
            time: self.time.map(|time| time.saturating_sub(spent.elapsed)),
            states: self.states.map(|states| states.saturating_sub(spent.states)),
            ..self.clone()
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("states", &self.states)
            .field("memory", &self.memory.as_ref().map(|budget| budget.bytes))
            .finish_non_exhaustive()
    }
}

/// Bytes that several meters draw on.
pub(super) struct MemoryBudget {
    bytes: usize,
    taken: AtomicUsize,
}

impl MemoryBudget {
    pub(super) fn is_half_taken(&self) -> bool {
        self.taken.load(Relaxed) > self.bytes / 2
    }

    pub(super) fn try_take(&self, bytes: usize) -> bool {
        let within = |taken: usize| taken.checked_add(bytes).filter(|&sum| sum <= self.bytes);
        self.taken.fetch_update(Relaxed, Relaxed, within).is_ok()
    }

    /// Takes bytes that are already allocated, whether or not they fit.
    pub(super) fn take(&self, bytes: usize) {
        self.taken.fetch_add(bytes, Relaxed);
    }

    pub(super) fn release(&self, bytes: usize) {
        self.taken.fetch_sub(bytes, Relaxed);
    }
}

/// A switch that stops searches from another thread. Its clones are the same switch.
///
/// It stays triggered, so resume a cancelled search with a new one.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this switch.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the switch has been triggered.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Signal-handling crates set a shared flag; this makes that flag the switch.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
