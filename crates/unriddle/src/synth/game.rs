//! What the engine needs to know of a game.

use std::hash::{BuildHasher, Hash};

use super::{Instruction, Language};

/// A world that a program acts on.
///
/// The first five methods are the rules. The rest are optional: [`score`](Self::score) and its
/// neighbours guide the inexact strategies and cannot make an answer wrong, while
/// [`repeats`](Self::repeats) and [`is_redundant`](Self::is_redundant) are trusted by proofs.
pub trait Game: Sync {
    /// All that changes during a run. It is cloned often, so keep the level's fixed data out.
    type World: Clone + Eq + Hash;

    /// The programs that may be written.
    fn language(&self) -> Language;

    /// The world before the first instruction.
    fn start(&self) -> Self::World;

    /// What conditions can see of the world, as a number below [`Language::SENSES`].
    fn sense(&self, world: &Self::World) -> usize;

    /// Carries out an action. Returns false if that loses the game.
    fn act(&self, world: &mut Self::World, action: usize) -> bool;

    /// Whether the game is won. It is asked at the start and after each action.
    fn is_won(&self, world: &Self::World) -> bool;

    /// How promising a run is that got this far; more is better. The strategies expect a
    /// logarithmic scale, such as the logarithm of the things collected.
    fn score(&self, _world: &Self::World) -> f32 {
        0.0
    }

    /// The genetic algorithm's measure of a losing run, which also chooses the best attempt.
    /// Any win outranks it.
    fn fitness(&self, world: &Self::World, _steps: u64) -> f32 {
        self.score(world)
    }

    /// Called after each action of an inexact strategy, to keep in the world what only scores
    /// need, such as the nearest that it has been to the goal. The rules must not depend on it.
    fn track(&self, _world: &mut Self::World) {}

    /// A hash that is equal for runs that achieved the same. Rare behaviours are favoured.
    fn behaviour(&self, world: &Self::World) -> u64 {
        foldhash::fast::FixedState::default().hash_one(world)
    }

    /// Whether the actions that led from `earlier` to `world` would meet the same senses if they
    /// were repeated for ever, and never win. Equal worlds do; override this to ignore what is
    /// only kept for scores.
    fn repeats(&self, earlier: &Self::World, world: &Self::World) -> bool {
        earlier == world
    }

    /// Whether `next` need never be tried straight after `previous` in a function, or at all if
    /// `previous` is `None`.
    ///
    /// Say so only if any winning program with those slots can be rewritten there to win in no
    /// more slots and steps, and if such rewriting always comes to an end. Two turns that cancel
    /// qualify; of two orders that do the same, only one does.
    fn is_redundant(&self, _previous: Option<Instruction>, _next: Instruction) -> bool {
        false
    }
}

impl<G: Game> Game for &G {
    type World = G::World;

    fn language(&self) -> Language {
        G::language(self)
    }

    fn start(&self) -> G::World {
        G::start(self)
    }

    #[inline(always)]
    fn sense(&self, world: &G::World) -> usize {
        G::sense(self, world)
    }

    #[inline(always)]
    fn act(&self, world: &mut G::World, action: usize) -> bool {
        G::act(self, world, action)
    }

    #[inline(always)]
    fn is_won(&self, world: &G::World) -> bool {
        G::is_won(self, world)
    }

    #[inline]
    fn score(&self, world: &G::World) -> f32 {
        G::score(self, world)
    }

    #[inline]
    fn fitness(&self, world: &G::World, steps: u64) -> f32 {
        G::fitness(self, world, steps)
    }

    #[inline(always)]
    fn track(&self, world: &mut G::World) {
        G::track(self, world);
    }

    #[inline]
    fn behaviour(&self, world: &G::World) -> u64 {
        G::behaviour(self, world)
    }

    #[inline(always)]
    fn repeats(&self, earlier: &G::World, world: &G::World) -> bool {
        G::repeats(self, earlier, world)
    }

    fn is_redundant(&self, previous: Option<Instruction>, next: Instruction) -> bool {
        G::is_redundant(self, previous, next)
    }
}
