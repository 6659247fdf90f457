//! The algorithm that a solver runs.

use super::all_paths::AllPaths;
use super::batch::fill_on_threads;
use super::beam::Beam;
use super::best_first::{BestFirst, Order, Purpose};
use super::bidirectional::TwoSided;
use super::breadth_first::BreadthFirst;
use super::depth_first::{DepthFirst, Passes};
use super::interface::{Boxed, Engine};
use super::k_cheapest::KCheapest;
use super::threads::Threads;
use super::within::Within;
use crate::search::ability::{Ability, Plain};
use crate::search::adapters::Bidirectional;
use crate::search::problem::Problem;

pub enum Algorithm<P: Problem, A: Ability<P>> {
    BreadthFirst(Boxed<BreadthFirst<P, A>, P>),
    BestFirst(Boxed<BestFirst<P, A>, P>),
    DepthFirst(Boxed<DepthFirst<P, A>, P>),
    Beam(Boxed<Beam<P, A>, P>),
    AllPaths(Boxed<AllPaths<P>, P>),
    KCheapest(Boxed<KCheapest<P>, P>),
    Within(Boxed<Within<P>, P>),
    TwoSided(Boxed<TwoSided<P>, P>),
}

macro_rules! with_engine {
    ($algorithm:expr, $method:ident) => {
        match $algorithm {
            Self::BreadthFirst(boxed) => boxed.$method(),
            Self::BestFirst(boxed) => boxed.$method(),
            Self::DepthFirst(boxed) => boxed.$method(),
            Self::Beam(boxed) => boxed.$method(),
            Self::AllPaths(boxed) => boxed.$method(),
            Self::KCheapest(boxed) => boxed.$method(),
            Self::Within(boxed) => boxed.$method(),
            Self::TwoSided(boxed) => boxed.$method(),
        }
    };
}

impl<P: Problem, A: Ability<P>> Algorithm<P, A> {
    pub fn breadth_first() -> Self {
        Self::BreadthFirst(Boxed::new(BreadthFirst::new()))
    }

    pub fn best_first(order: Order, purpose: Purpose) -> Self {
        Self::BestFirst(Boxed::new(BestFirst::new(order, purpose)))
    }

    pub fn depth_first(passes: Passes) -> Self {
        Self::DepthFirst(Boxed::new(DepthFirst::new(passes)))
    }

    pub fn beam(width: usize) -> Self {
        Self::Beam(Boxed::new(Beam::new(width)))
    }

    pub fn all_paths() -> Self {
        Self::AllPaths(Boxed::new(AllPaths::new()))
    }

    pub fn k_cheapest() -> Self {
        Self::KCheapest(Boxed::new(KCheapest::new()))
    }

    pub fn within(moves: usize) -> Self {
        Self::Within(Boxed::new(Within::new(moves)))
    }

    pub fn engine(&self) -> &dyn Engine<P> {
        with_engine!(self, get)
    }

    pub fn engine_mut(&mut self) -> &mut dyn Engine<P> {
        with_engine!(self, get_mut)
    }

    pub fn as_best_first(&self) -> Option<&BestFirst<P, A>> {
        match self {
            Self::BestFirst(boxed) => Some(&boxed.engine),
            _ => None,
        }
    }

    /// Gives threads to the algorithms that can use them.
    pub fn set_threads(&mut self, threads: Option<Threads<P>>)
    where
        A::Key: Send + Sync,
    {
        if let Self::BreadthFirst(boxed) = self {
            boxed.engine.threads = threads.map(|threads| (threads, fill_on_threads::<P, A> as _));
        }
        if let Self::DepthFirst(boxed) = self {
            boxed.engine.threads = threads.map(|threads| (threads, DepthFirst::share_pass as _));
        }
    }

    /// The same algorithm, from its beginning, with another ability if it uses any.
    pub fn with_ability<B: Ability<P>>(self) -> Algorithm<P, B> {
        match self {
            Self::BreadthFirst(_) => Algorithm::breadth_first(),
            Self::BestFirst(boxed) => Algorithm::best_first(boxed.engine.order, Purpose::Goals),
            Self::DepthFirst(boxed) => Algorithm::depth_first(boxed.engine.passes),
            Self::Beam(boxed) => Algorithm::beam(boxed.engine.width),
            Self::AllPaths(boxed) => Algorithm::AllPaths(boxed),
            Self::KCheapest(boxed) => Algorithm::KCheapest(boxed),
            Self::Within(boxed) => Algorithm::Within(boxed),
            Self::TwoSided(boxed) => Algorithm::TwoSided(boxed),
        }
    }
}

impl<F: Problem, B: Problem<State = F::State, Cost = F::Cost>>
    Algorithm<Bidirectional<F, B>, Plain>
{
    pub fn two_sided() -> Self {
        Self::TwoSided(Boxed::new(TwoSided::new()))
    }
}
