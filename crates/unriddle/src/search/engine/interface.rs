//! What a [`Solver`](crate::search::Solver) asks of an algorithm.

use crate::Stop;
use crate::run::Meter;
use crate::search::bounds::Bounds;
use crate::search::cost::Cost;
use crate::search::problem::Problem;
use crate::search::solution::SolutionOf;

/// One algorithm, with the state of its search. After a stop, any call may be made again.
pub trait Engine<P: Problem> {
    /// Forgets the search.
    fn reset(&mut self);

    /// Searches up to the next solution, and says whether there was one.
    fn advance(
        &mut self,
        problem: &P,
        bounds: &mut Bounds<P::Cost>,
        meter: &mut Meter,
    ) -> Result<bool, Stop>;

    /// The solution that the search stands at.
    fn solution(&self, problem: &P) -> Result<SolutionOf<P>, Stop>;

    /// A cost that no path within the bounds is below, or `None` if the algorithm proves none.
    fn lower_bound(&self, _problem: &P, _progress: Progress<P::Cost>) -> Option<P::Cost> {
        None
    }

    /// Whether the proof rests on a heuristic that this solution shows to be inadmissible.
    fn is_refuted_by(&self, _problem: &P, _solution: &SolutionOf<P>) -> bool {
        false
    }

    /// Does the work that is left to prove the first solution optimal.
    fn prove(&mut self, _problem: &P, _meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    /// Forgets a stop that was waiting behind a solution; the limits that caused it are gone.
    fn resume(&mut self) {}

    /// Adds to `count` all the solutions that are left, if it can without visiting each.
    fn count_rest(
        &mut self,
        _problem: &P,
        _bounds: &mut Bounds<P::Cost>,
        _count: &mut u128,
        _meter: &mut Meter,
    ) -> Result<(), Stop> {
        Ok(())
    }
}

/// How far a search is with its first solution.
#[derive(Clone, Copy)]
pub enum Progress<C> {
    Searching,
    /// It has this cost.
    Solved(C),
    /// No state is left, and there was none.
    Exhausted,
    /// It was only counted, or it refuted the heuristic.
    Unknown,
}

impl<C: Cost> Progress<C> {
    /// The lower bound of an algorithm whose first solution is a cheapest one.
    pub fn cheapest_first(self, while_searching: impl FnOnce() -> C) -> Option<C> {
        Some(match self {
            Self::Searching => while_searching(),
            Self::Solved(cost) => cost,
            Self::Exhausted => C::MAX,
            Self::Unknown => C::ZERO,
        })
    }
}

/// An engine whose code is compiled only where [`Boxed::new`] is called, so that a program pays
/// for the algorithms that it names. A `Box<dyn Engine>` would do that too, but would need a
/// `'static` problem, and would not be `Send`.
pub struct Boxed<E, P: Problem> {
    pub engine: Box<E>,
    as_dyn: fn(&E) -> &dyn Engine<P>,
    as_dyn_mut: fn(&mut E) -> &mut dyn Engine<P>,
}

impl<E, P: Problem> Boxed<E, P> {
    #[inline]
    pub fn new(engine: E) -> Self
    where
        E: Engine<P>,
    {
        Self { engine: Box::new(engine), as_dyn: |engine| engine, as_dyn_mut: |engine| engine }
    }

    #[inline(always)]
    pub fn get(&self) -> &dyn Engine<P> {
        (self.as_dyn)(&self.engine)
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut dyn Engine<P> {
        (self.as_dyn_mut)(&mut self.engine)
    }
}
