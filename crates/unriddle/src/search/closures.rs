//! Problems made of closures.

use std::cell::RefCell;
use std::hash::Hash;

use super::adapters::{Canonical, Indexed};
use super::cost::Cost;
use super::problem::{PathCheck, Problem, Shortcuts, Sink, Successors};

/// A [`Problem`] from a start, the successors of a state, and a test for goals.
///
/// `successors` pushes each move, with the state that it leads to and its cost.
///
/// ```
/// use unriddle::search::{Solver, from_fn};
///
/// let problem = from_fn(
///     1u32,
///     |&n, next| {
///         next.push("add one", n + 1, 1);
///         next.push("double", n * 2, 1);
///     },
///     |&n| n == 10,
/// );
/// let solution = Solver::bfs(problem).find_path().unwrap().expect("10 can be reached");
/// assert_eq!(solution.states(), [1, 2, 4, 5, 10]);
/// ```
pub fn from_fn<S, M, C, N, G>(start: S, successors: N, is_goal: G) -> FromFn<S, M, C, N, G>
where
    N: Fn(&S, &mut dyn Sink<S, M, C>),
    G: Fn(&S) -> bool,
    C: Cost,
{
    let (more_starts, estimate) = (Vec::new(), (|_| C::ZERO) as fn(&S) -> C);
    let (path_check, shortcuts) = (PathCheck::Whole, Shortcuts::NONE);
    FromFn { start, more_starts, successors, is_goal, estimate, path_check, shortcuts }
}

/// [`from_fn`] for closures that change what they capture, such as a cache or a counter.
///
/// They must still give the same answer each time that they are asked about a state, and the
/// problem cannot be shared among threads.
#[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
pub fn from_fn_mut<S, M, C: Cost>(
    start: S,
    successors: impl FnMut(&S, &mut dyn Sink<S, M, C>),
    is_goal: impl FnMut(&S) -> bool,
) -> FromFn<S, M, C, impl Fn(&S, &mut dyn Sink<S, M, C>), impl Fn(&S) -> bool> {
    let (successors, is_goal) = (RefCell::new(successors), RefCell::new(is_goal));
    from_fn(
        start,
        #[inline(always)]
        move |state, next| successors.borrow_mut()(state, next),
        #[inline(always)]
        move |state| is_goal.borrow_mut()(state),
    )
}

/// A [`Problem`] whose successors are returned as pairs of a state and a cost. Its moves are `()`.
///
/// The closures may change what they capture, as in [`from_fn_mut`]. For threads, use [`from_fn`].
///
/// ```
/// use unriddle::search::{Solver, from_edges};
///
/// let problem = from_edges(1u32, |&n| [(n + 1, 2), (n * 2, 3)], |&n| n == 10);
/// assert_eq!(Solver::dijkstra(problem).find_path().unwrap().unwrap().cost(), 10);
/// ```
#[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
pub fn from_edges<S, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    mut edges: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> FromFn<S, (), C, impl Fn(&S, &mut dyn Sink<S, (), C>), impl Fn(&S) -> bool> {
    let mut problem = from_fn_mut(
        start,
        #[inline(always)]
        move |state, next| {
            for (state, cost) in edges(state) {
                next.push((), state, cost);
            }
        },
        is_goal,
    );
    problem.shortcuts.only_move = Some(|| ());
    problem
}

/// A [`Problem`] whose successors are returned as states. Its moves are `()`, and each costs 1.
///
/// The closures may change what they capture, as in [`from_fn_mut`]. For threads, use [`from_fn`].
///
/// ```
/// use unriddle::search::{Solver, from_neighbours};
///
/// let problem = from_neighbours(1u32, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Solver::bfs(problem).find_path().unwrap().unwrap().states(), [1, 2, 4, 5, 10]);
/// ```
#[expect(clippy::type_complexity, reason = "an alias would hide the type from the docs")]
pub fn from_neighbours<S, I: IntoIterator<Item = S>>(
    start: S,
    mut neighbours: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> FromFn<S, (), usize, impl Fn(&S, &mut dyn Sink<S, (), usize>), impl Fn(&S) -> bool> {
    let mut problem = from_fn_mut(
        start,
        #[inline(always)]
        move |state, next| {
            for state in neighbours(state) {
                next.push((), state, 1);
            }
        },
        is_goal,
    );
    problem.shortcuts = Shortcuts { only_move: Some(|| ()), only_cost: Some(|| 1) };
    problem
}

/// The problem that [`from_fn`] and its like make.
#[derive(Clone)]
#[must_use]
pub struct FromFn<S, M, C, N, G, E = fn(&S) -> C> {
    start: S,
    more_starts: Vec<S>,
    successors: N,
    is_goal: G,
    estimate: E,
    path_check: PathCheck,
    shortcuts: Shortcuts<M, C>,
}

impl<S, M, C, N, G, E> FromFn<S, M, C, N, G, E> {
    /// Adds further starts.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.more_starts.extend(starts);
        self
    }

    /// Sets the [heuristic](Problem::estimate).
    pub fn with_estimate<F: Fn(&S) -> C>(self, estimate: F) -> FromFn<S, M, C, N, G, F> {
        let Self { start, more_starts, successors, is_goal, path_check, shortcuts, .. } = self;
        FromFn { start, more_starts, successors, is_goal, estimate, path_check, shortcuts }
    }

    /// Sets which states of its own path a depth-first search refuses to enter again.
    pub fn with_path_check(self, path_check: PathCheck) -> Self {
        Self { path_check, ..self }
    }

    /// Sets the [canonical form](Problem::canonical) of a state. Only `with_index` can follow it.
    pub fn with_canonical<F: Fn(S) -> S>(self, canonical: F) -> Canonical<Self, F> {
        Canonical { problem: self, canonical }
    }

    /// Numbers the states, so that the problem is [`Dense`](super::Dense) and its solver can call
    /// [`dense`](super::Solver::dense). `state` is the inverse of `index`. It comes last.
    pub fn with_index<I, J>(self, index: I, state: J) -> Indexed<Self, I, J>
    where
        I: Fn(&S) -> usize,
        J: Fn(usize) -> S,
    {
        Indexed { problem: self, index, state }
    }
}

impl<S, M, C, N, G, E> Problem for FromFn<S, M, C, N, G, E>
where
    S: Clone + Eq + Hash,
    M: Clone,
    C: Cost,
    N: Fn(&S, &mut dyn Sink<S, M, C>),
    G: Fn(&S) -> bool,
    E: Fn(&S) -> C,
{
    type State = S;
    type Move = M;
    type Cost = C;

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = S> {
        std::iter::once(&self.start).chain(&self.more_starts).cloned()
    }

    #[inline(always)]
    fn successors(&self, state: &S, next: &mut impl Successors<Self>) {
        (self.successors)(state, next);
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn estimate(&self, state: &S) -> C {
        (self.estimate)(state)
    }

    #[inline(always)]
    fn path_check(&self) -> PathCheck {
        self.path_check
    }

    #[inline(always)]
    fn shortcuts(&self) -> Shortcuts<M, C> {
        self.shortcuts
    }
}
