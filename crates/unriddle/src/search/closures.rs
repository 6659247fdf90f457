//! Problems made of closures.

use std::cell::RefCell;
use std::hash::Hash;
use std::marker::PhantomData;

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
    FromFn::new(start, successors, is_goal)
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
    let successors = RefCell::new(successors);
    from_fn(
        start,
        #[inline(always)]
        move |state, next| successors.borrow_mut()(state, next),
        shared(is_goal),
    )
}

/// Lets a closure that mutates be called through the `&self` of a problem.
fn shared<S, T>(closure: impl FnMut(&S) -> T) -> impl Fn(&S) -> T {
    let closure = RefCell::new(closure);
    move |state| closure.borrow_mut()(state)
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
    edges: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> FromFn<S, (), C, Edges<impl Fn(&S) -> I>, impl Fn(&S) -> bool> {
    FromFn::new(start, Edges(shared(edges)), shared(is_goal))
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
    neighbours: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> FromFn<S, (), usize, Neighbours<impl Fn(&S) -> I>, impl Fn(&S) -> bool> {
    FromFn::new(start, Neighbours(shared(neighbours)), shared(is_goal))
}

/// The closure of [`from_edges`]. It needs no `dyn Sink`, which would keep a search's variables out
/// of registers.
pub struct Edges<F>(F);

/// The closure of [`from_neighbours`].
pub struct Neighbours<F>(F);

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
    types: PhantomData<fn() -> (M, C)>,
}

impl<S, M, C: Cost, N, G> FromFn<S, M, C, N, G> {
    #[inline]
    fn new(start: S, successors: N, is_goal: G) -> Self {
        let (more_starts, path_check, types) = (Vec::new(), PathCheck::Whole, PhantomData);
        Self { start, more_starts, successors, is_goal, estimate: |_| C::ZERO, path_check, types }
    }
}

impl<S, M, C, N, G, E> FromFn<S, M, C, N, G, E> {
    /// Adds further starts.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.more_starts.extend(starts);
        self
    }

    /// Sets the [heuristic](Problem::estimate).
    pub fn with_estimate<F: Fn(&S) -> C>(self, estimate: F) -> FromFn<S, M, C, N, G, F> {
        let Self { start, more_starts, successors, is_goal, path_check, types, .. } = self;
        FromFn { start, more_starts, successors, is_goal, estimate, path_check, types }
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

/// The methods that do not depend on the form of the successors.
macro_rules! closure_rules {
    () => {
        #[inline]
        fn starts(&self) -> impl IntoIterator<Item = S> {
            std::iter::once(&self.start).chain(&self.more_starts).cloned()
        }

        #[inline(always)]
        fn is_goal(&self, state: &S) -> bool {
            (self.is_goal)(state)
        }

        #[inline(always)]
        fn estimate(&self, state: &S) -> Self::Cost {
            (self.estimate)(state)
        }

        #[inline(always)]
        fn path_check(&self) -> PathCheck {
            self.path_check
        }
    };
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

    closure_rules!();

    #[inline(always)]
    fn successors(&self, state: &S, next: &mut impl Successors<Self>) {
        (self.successors)(state, next);
    }
}

impl<S, C, N, I, G, E> Problem for FromFn<S, (), C, Edges<N>, G, E>
where
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
    E: Fn(&S) -> C,
{
    type State = S;
    type Move = ();
    type Cost = C;

    closure_rules!();

    #[inline(always)]
    fn successors(&self, state: &S, next: &mut impl Successors<Self>) {
        for (state, cost) in (self.successors.0)(state) {
            next.push((), state, cost);
        }
    }

    #[inline(always)]
    fn shortcuts(&self) -> Shortcuts<(), C> {
        Shortcuts { only_move: Some(|| ()), only_cost: None }
    }
}

impl<S, N, I, G, E> Problem for FromFn<S, (), usize, Neighbours<N>, G, E>
where
    S: Clone + Eq + Hash,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
    E: Fn(&S) -> usize,
{
    type State = S;
    type Move = ();
    type Cost = usize;

    closure_rules!();

    #[inline(always)]
    fn successors(&self, state: &S, next: &mut impl Successors<Self>) {
        for state in (self.successors.0)(state) {
            next.push((), state, 1);
        }
    }

    #[inline(always)]
    fn shortcuts(&self) -> Shortcuts<(), usize> {
        Shortcuts { only_move: Some(|| ()), only_cost: Some(|| 1) }
    }
}
