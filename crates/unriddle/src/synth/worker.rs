//! One thread of a solver: the strategies, taking turns.

use std::time::Duration;

use rand::SeedableRng;

use super::anneal::Annealer;
use super::beam::Beam;
use super::draft::Random;
use super::exact::Proof;
use super::genetic::{Harbour, Island};
use super::lab::{Lab, Record};
use super::shrink::shrink;
use super::{Game, Genetics};
use crate::Stop;

/// The runs in one share of a round.
const SHARE: u64 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    Auto,
    Exact,
    Beam,
    Anneal,
    Genetic,
}

impl Strategy {
    /// The shares of a round that go to the exact search, the beam, annealing and breeding.
    /// A run of a whole program takes several times as long as one of a partial program.
    fn shares(self, has_win: bool) -> [u64; 4] {
        match self {
            Self::Auto if has_win => [40, 12, 2, 0],
            Self::Auto => [8, 40, 8, 1],
            Self::Exact => [16, 0, 0, 0],
            Self::Beam => [0, 16, 0, 0],
            Self::Anneal => [0, 0, 16, 0],
            Self::Genetic => [0, 0, 0, 16],
        }
    }
}

/// What the threads have in common.
#[derive(Debug)]
pub(super) struct Shared {
    pub strategy: Strategy,
    pub record: Record,
    pub proof: Proof,
    pub harbour: Harbour,
}

/// What one thread keeps from one call of `next` to another.
#[derive(Debug)]
pub(super) struct Worker {
    number: usize,
    random: Random,
    beam: Beam,
    annealer: Annealer,
    island: Island,
    /// Whose turn it is, as an index of the shares.
    turn: usize,
    /// The length of the last win that could not be shrunk.
    shrunk: usize,
}

impl Worker {
    pub fn new(number: usize, seed: u64, genetics: Genetics) -> Self {
        let mut random = Random::seed_from_u64(seed);
        (0..number).for_each(|_| random.jump());
        let (beam, annealer) = Default::default();
        let island = Island::new(number, genetics);
        Self { number, random, beam, annealer, island, turn: number % 4, shrunk: usize::MAX }
    }

    /// Works until the search is called off, or a limit is reached.
    pub fn work<G: Game>(&mut self, lab: &mut Lab<G>, shared: &Shared) -> Result<(), Stop> {
        // The meter is new, and has to be told of the storage that outlived the last one.
        lab.machine
            .meter
            .reserve(self.beam.bytes() + self.annealer.bytes() + self.island.bytes())?;
        if self.number == 0 && shared.strategy == Strategy::Auto {
            self.shrink_the_record(lab)?;
        }
        while !shared.record.is_called_off() {
            let has_win = shared.record.length() != usize::MAX;
            let (turn, before) = (self.turn, lab.machine.runs);
            let runs = shared.strategy.shares(has_win)[turn] * SHARE;
            self.turn = (turn + 1) % 4;
            match turn {
                0 => shared.proof.advance(lab, runs),
                1 => self.beam.advance(lab, &mut self.random, runs),
                2 => self.annealer.advance(lab, &mut self.random, runs),
                _ => self.island.advance(lab, &mut self.random, &shared.harbour, runs),
            }?;
            if runs > 0 && lab.machine.runs == before {
                lab.machine.meter.poll()?;
                if shared.strategy == Strategy::Exact {
                    // Other threads hold all the parts, and will soon hand back remainders.
                    std::thread::sleep(Duration::from_micros(100));
                }
            }
        }
        Ok(())
    }

    fn shrink_the_record<G: Game>(&mut self, lab: &mut Lab<G>) -> Result<(), Stop> {
        let win = lab.record.best().win.clone();
        match win.filter(|win| win.len() < self.shrunk) {
            Some(win) => {
                self.shrunk = win.len();
                shrink(lab, &win)
            }
            None => Ok(()),
        }
    }
}
