//! A genetic algorithm: on each thread an island of programs, which trades its best with others.

use std::sync::{Mutex, PoisonError};

use rand::RngExt;

use super::Game;
use super::candidate::{Candidate, Rng};
use super::code::FUNCTIONS;
use super::evaluator::Evaluator;
use super::grammar::Grammar;
use crate::Stop;

/// Small, so that selection is mild and the population stays varied.
const TOURNAMENT_SIZE: usize = 3;
/// Long enough for the islands to drift apart in between.
const GENERATIONS_PER_MIGRATION: u64 = 16;
/// An island whose champion has not improved for this many generations starts afresh.
const STALE_GENERATIONS: u32 = 60;

/// Settings of the genetic algorithm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Genetics {
    population: usize,
    crossover_rate: f64,
    mutation_rate: f64,
}

impl Default for Genetics {
    fn default() -> Self {
        Self { population: 256, crossover_rate: 0.5, mutation_rate: 0.9 }
    }
}

impl Genetics {
    /// The programs on each island, at least 2; 256 unless set.
    pub fn population(self, programs: usize) -> Self {
        Self { population: programs.max(2), ..self }
    }

    /// The chance that a child has two parents; 0.5 unless set.
    pub fn crossover_rate(self, chance: f64) -> Self {
        Self { crossover_rate: chance, ..self }
    }

    /// The chance that a child is mutated; 0.9 unless set.
    pub fn mutation_rate(self, chance: f64) -> Self {
        Self { mutation_rate: chance, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
struct Individual {
    candidate: Candidate,
    won: bool,
    /// The game's fitness of a loss; for a win, its length below zero.
    fitness: f32,
}

impl Individual {
    /// Any win outranks any loss.
    fn beats(&self, other: &Self) -> bool {
        (self.won, self.fitness) > (other.won, other.fitness)
    }
}

/// Where an island leaves its best program, and picks up the one that another left.
#[derive(Debug, Default)]
pub(super) struct MigrationSlot(Mutex<Option<(usize, Individual)>>);

#[derive(Debug)]
pub(super) struct Island {
    number: usize,
    genetics: Genetics,
    /// The last whole generation; empty while a random one is being made.
    parents: Vec<Individual>,
    children: Vec<Individual>,
    /// The fittest child so far.
    champion: usize,
    /// The sum of the children's fitness by the game's measure, and its highest value.
    total_fitness: f64,
    top_fitness: f32,
    generation: u64,
    /// Generations since the champion last improved.
    stale: u32,
}

impl Island {
    pub fn new(number: usize, genetics: Genetics) -> Self {
        let (parents, children) = (Vec::new(), Vec::new());
        let (total_fitness, top_fitness) = (0.0, f32::NEG_INFINITY);
        Self {
            number,
            genetics,
            parents,
            children,
            champion: 0,
            total_fitness,
            top_fitness,
            generation: 0,
            stale: 0,
        }
    }

    /// Breeds and tests `runs` children.
    pub fn advance<G: Game>(
        &mut self,
        evaluator: &mut Evaluator<G>,
        random: &mut Rng,
        migration: &MigrationSlot,
        runs: u64,
    ) -> Result<(), Stop> {
        let last_run = evaluator.machine.runs + runs;
        while evaluator.may_continue(last_run) {
            let room = self.genetics.population - self.children.len();
            evaluator.machine.meter.grow(&mut self.children, room)?;
            let candidate = self.breed(evaluator.machine.grammar, random);
            let (won, run) = evaluator.test(&candidate.code, candidate.length())?;
            let fitness = evaluator.machine.game.fitness(&run.world, run.steps);
            self.total_fitness += f64::from(fitness);
            self.top_fitness = self.top_fitness.max(fitness);
            let fitness = if won { -(candidate.length() as f32) } else { fitness };
            self.add_child(Individual { candidate, won, fitness });
            if self.children.len() == self.genetics.population {
                self.next_generation(evaluator, migration);
            }
        }
        Ok(())
    }

    fn breed(&self, grammar: &Grammar, random: &mut Rng) -> Candidate {
        if self.parents.is_empty() {
            return Candidate::random(grammar, random);
        }
        // Elitism: the first child is the last champion, unchanged.
        if self.children.is_empty() {
            return self.parents[0].candidate;
        }
        let mut child = self.select(random).candidate;
        if random.random::<f64>() < self.genetics.crossover_rate {
            let mate = self.select(random);
            cross(grammar, random, &mut child, &mate.candidate);
        }
        if random.random::<f64>() < self.genetics.mutation_rate {
            child.mutate(grammar, random);
        }
        child
    }

    /// The winner of a tournament among a few random parents.
    fn select(&self, random: &mut Rng) -> &Individual {
        let mut entrant = || &self.parents[random.random_range(0..self.parents.len())];
        (1..TOURNAMENT_SIZE).fold(entrant(), |best, _| {
            Some(entrant()).filter(|new| new.beats(best)).unwrap_or(best)
        })
    }

    fn add_child(&mut self, child: Individual) {
        // A tie goes to the newcomer, so that the elite drifts among equals.
        if self.children.get(self.champion).is_none_or(|champion| !champion.beats(&child)) {
            self.champion = self.children.len();
        }
        self.children.push(child);
    }

    fn next_generation<G: Game>(&mut self, evaluator: &Evaluator<G>, migration: &MigrationSlot) {
        self.children.swap(0, std::mem::take(&mut self.champion));
        let improved = self.parents.first().is_none_or(|old| self.children[0].beats(old));
        self.stale = if improved { 0 } else { self.stale + 1 };
        std::mem::swap(&mut self.parents, &mut self.children);
        self.children.clear();
        self.generation += 1;
        if self.number == 0 {
            let meter = &evaluator.machine.meter;
            meter.gauge("generation", self.generation as f64);
            meter.gauge("best fitness", self.top_fitness.into());
            meter.gauge("mean fitness", self.total_fitness / self.parents.len() as f64);
        }
        (self.total_fitness, self.top_fitness) = (0.0, f32::NEG_INFINITY);
        if self.stale >= STALE_GENERATIONS {
            self.parents.clear();
        } else if self.generation.is_multiple_of(GENERATIONS_PER_MIGRATION) {
            self.migrate(migration);
        }
    }

    fn migrate(&mut self, migration: &MigrationSlot) {
        let mut slot = migration.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((home, migrant)) = slot.replace((self.number, self.parents[0]))
            && home != self.number
        {
            self.parents[1] = migrant;
        }
    }

    pub fn bytes(&self) -> usize {
        (self.parents.capacity() + self.children.capacity()) * size_of::<Individual>()
    }
}

/// Crosses function by function: each stays, comes whole from the mate, or is cut and joined.
fn cross(grammar: &Grammar, random: &mut Rng, child: &mut Candidate, mate: &Candidate) {
    for function in (0..FUNCTIONS).filter(|&function| grammar.capacities[function] > 0) {
        let given = grammar.given_slots[function];
        let (place, from) = match random.random_range(0..3u32) {
            0 => continue,
            1 => (given, given),
            _ => {
                let mut cut = |candidate: &Candidate| {
                    random.random_range(given..=candidate.length_of(function))
                };
                (cut(child), cut(mate))
            }
        };
        child.splice(grammar, function, place, mate, from);
    }
}
