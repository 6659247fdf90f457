//! A problem made of closures.

use std::hash::Hash;
use std::marker::PhantomData;

use super::{Cost, Problem, Sink, Successors};

/// A [`Problem`] from a start, the successors of a state, and a test for goals.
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
/// let solution = Solver::bfs(problem).solve().solution().unwrap();
/// assert_eq!(solution.states(), [1, 2, 4, 5, 10]);
/// ```
pub fn from_fn<S, M, C, N, G>(start: S, successors: N, is_goal: G) -> FromFn<S, M, C, N, G>
where
    N: Fn(&S, &mut dyn Sink<S, M, C>),
    G: Fn(&S) -> bool,
    C: Cost,
{
    FromFn { starts: vec![start], successors, is_goal, estimate: |_| C::ZERO, types: PhantomData }
}

/// The problem that [`from_fn`] makes.
#[derive(Clone)]
#[must_use]
pub struct FromFn<S, M, C, N, G, E = fn(&S) -> C> {
    starts: Vec<S>,
    successors: N,
    is_goal: G,
    estimate: E,
    types: PhantomData<fn() -> (M, C)>,
}

impl<S, M, C, N, G, E> FromFn<S, M, C, N, G, E> {
    /// Adds further starts.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Sets the [estimate](Problem::estimate).
    pub fn with_estimate<F: Fn(&S) -> C>(self, estimate: F) -> FromFn<S, M, C, N, G, F> {
        let Self { starts, successors, is_goal, types, .. } = self;
        FromFn { starts, successors, is_goal, estimate, types }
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

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.starts.iter().cloned()
    }

    #[inline(always)]
    fn successors(&self, state: &S, next: &mut impl Successors<Self>) {
        (self.successors)(state, next);
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    fn estimate(&self, state: &S) -> C {
        (self.estimate)(state)
    }
}
