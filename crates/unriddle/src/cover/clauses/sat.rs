//! Conflict-driven clause learning. A state is a decision or a conflict.
//!
//! A learned clause's *glue* is the number of levels among its literals. Clauses of low glue are
//! the useful ones.

use super::activity::Activities;
use super::formula::{Formula, Literal};
use super::propagator::{Conflict, Propagator, Reason};
use crate::Stop;
use crate::run::Meter;

/// The unit of Luby's sequence. The search beside it is the better at finding a solution, and
/// long runs are the better at proofs.
const CONFLICTS_PER_RESTART: u64 = 400;
/// Half the learned clauses go after so many conflicts, and each time after so many more.
const CONFLICTS_PER_REDUCTION: u64 = 1000;
const REDUCTION_DELAY: u64 = 100;

pub(super) enum Answer {
    /// The steps ran out.
    Unknown,
    /// Every variable has a value, and no rule is broken.
    Model,
    Unsatisfiable,
}

/// What the analysis of a conflict knows of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Implied,
    NotImplied,
}

pub(super) struct Sat {
    state: Propagator,
    is_unsatisfiable: bool,
    activities: Activities,
    /// By variable, the literal that held last, and is tried first.
    phases: Vec<Literal>,
    /// The clause that is being learned, and room for the work on it.
    clause: Vec<Literal>,
    causes: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// By level, the stamp of the last clause that had it.
    level_seen_at: Vec<u64>,
    stamp: u64,
    conflicts: u64,
    restarts: u64,
    restart_at: u64,
    reductions: u64,
    reduce_at: u64,
    /// What the meter holds for the formula, and for the clauses since.
    formula_bytes: usize,
    learned_bytes: usize,
    max_bytes: usize,
}

/// A clause's words and watches, in vectors that may be half empty or being copied.
fn clause_bytes(literals: usize) -> usize {
    64 + 12 * literals
}

impl Sat {
    /// The caller has reserved `formula_bytes`.
    pub fn new(
        Formula { variables, clauses, groups, bounds }: Formula,
        formula_bytes: usize,
        max_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut sat = Self {
            state: Propagator::new(variables, groups, bounds, meter)?,
            is_unsatisfiable: false,
            activities: Activities::new(variables),
            phases: (0..variables as u32).map(Literal::positive).collect(),
            clause: Vec::new(),
            causes: Vec::new(),
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            level_seen_at: vec![0; variables + 1],
            stamp: 0,
            conflicts: 0,
            restarts: 0,
            restart_at: 0,
            reductions: 0,
            reduce_at: CONFLICTS_PER_REDUCTION,
            formula_bytes,
            learned_bytes: 0,
            max_bytes,
        };
        for literals in clauses.iter() {
            sat.state.work.spend(16 * (1 + literals.len()), meter)?;
            sat.require(literals.iter().map(|&literal| Literal(literal)));
        }
        Ok(sat)
    }

    pub fn bytes(&self) -> usize {
        self.formula_bytes + self.learned_bytes
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.state.value(literal) > 0
    }

    /// Drops the model, and rules out that all these literals hold.
    pub fn forbid(&mut self, literals: &[Literal], meter: &mut Meter) -> Result<(), Stop> {
        self.reserve_clause(literals.len(), meter)?;
        self.backtrack(0);
        self.require(literals.iter().map(|&literal| !literal));
        Ok(())
    }

    /// Adds a clause for good, at level 0.
    fn require(&mut self, literals: impl Iterator<Item = Literal>) {
        self.clause.clear();
        self.clause.extend(literals.filter(|&literal| self.state.value(literal) >= 0));
        match self.clause[..] {
            _ if self.clause.iter().any(|&literal| self.holds(literal)) => {}
            [] => self.is_unsatisfiable = true,
            [only] => self.state.assign(only, Reason::None),
            _ => _ = self.state.add_clause(&self.clause, 0),
        }
    }

    fn reserve_clause(&mut self, literals: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.bytes() > self.max_bytes {
            return Err(Stop::Memory);
        }
        meter.reserve(clause_bytes(literals))?;
        self.learned_bytes += clause_bytes(literals);
        Ok(())
    }

    /// Goes on until it has taken about `until` steps in all. After any stop but one for memory, it
    /// can go on again.
    pub fn search(&mut self, until: u64, meter: &mut Meter) -> Result<Answer, Stop> {
        while !self.is_unsatisfiable {
            if self.state.work.total() >= until {
                return Ok(Answer::Unknown);
            }
            self.state.work.spend(1, meter)?;
            meter.tick()?;
            match self.state.propagate() {
                Err(_) if self.state.level() == 0 => self.is_unsatisfiable = true,
                Err(conflict) => self.learn(conflict, meter)?,
                Ok(()) if self.conflicts >= self.restart_at => self.restart(meter),
                Ok(()) => match self.next_decision() {
                    Some(literal) => self.state.decide(literal),
                    None => return Ok(Answer::Model),
                },
            }
        }
        Ok(Answer::Unsatisfiable)
    }

    fn next_decision(&mut self) -> Option<Literal> {
        /// The cost of a way down the heap and back, in steps.
        const STEPS: usize = 48;
        loop {
            self.state.work.add(STEPS);
            let literal = self.phases[self.activities.pop()? as usize];
            if self.state.value(literal) == 0 {
                return Some(literal);
            }
        }
    }

    fn backtrack(&mut self, level: u32) {
        self.state.backtrack(level, |literal| {
            self.phases[literal.variable()] = literal;
            self.activities.insert(literal.variable());
        });
    }

    /// Starts afresh but for what has been learned, at intervals that follow Luby's sequence.
    fn restart(&mut self, meter: &mut Meter) {
        self.backtrack(0);
        self.restarts += 1;
        self.restart_at = self.conflicts + CONFLICTS_PER_RESTART * luby(self.restarts);
        if self.conflicts >= self.reduce_at {
            self.reductions += 1;
            self.reduce_at =
                self.conflicts + CONFLICTS_PER_REDUCTION + REDUCTION_DELAY * self.reductions;
            self.drop_worse_half(meter);
        }
    }

    fn drop_worse_half(&mut self, meter: &mut Meter) {
        /// Clauses up to this glue are always kept.
        const CORE_GLUE: u32 = 2;
        let clauses = self.state.long_clauses().filter(|&(glue, _)| glue > CORE_GLUE);
        let mut ranks: Vec<_> = clauses.map(|(glue, literals)| (glue, literals.len())).collect();
        if ranks.is_empty() {
            return;
        }
        let (middle, mut freed) = (ranks.len() / 2, 0);
        let median = *ranks.select_nth_unstable(middle).1;
        self.state.retain_clauses(|glue, length| {
            let is_kept = (glue, length) < median;
            freed += if is_kept { 0 } else { clause_bytes(length) };
            is_kept
        });
        self.learned_bytes -= freed;
        meter.release(freed);
    }

    /// Learns the clause of the first unique implication point, and goes back to where it applies.
    fn learn(&mut self, conflict: Conflict, meter: &mut Meter) -> Result<(), Stop> {
        self.conflicts += 1;
        self.resolve(conflict);
        self.count_levels();
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.is_implied(literal.variable(), 0));
        self.clause = clause;
        self.state.work.add(32 * self.marked.len());
        for variable in self.marked.drain(..) {
            self.marks[variable as usize] = Mark::None;
        }
        let level_of = |place: &usize| self.state.levels[self.clause[*place].variable()];
        let deepest = (1..self.clause.len()).max_by_key(level_of);
        let level = deepest.as_ref().map_or(0, level_of);
        if let Some(deepest) = deepest {
            self.clause.swap(1, deepest);
        }
        let glue = self.count_levels();
        self.reserve_clause(self.clause.len(), meter)?;
        self.backtrack(level);
        let reason = self.state.add_clause(&self.clause, glue);
        self.state.assign(first, reason);
        self.activities.decay();
        Ok(())
    }

    /// Replaces causes by their own until one of this level is left, which goes first in the clause.
    fn resolve(&mut self, (falsified, reason): Conflict) {
        self.clause.clear();
        self.clause.push(falsified);
        self.causes.push(!falsified);
        self.state.explain(reason, &mut self.causes);
        let (mut open, mut trail) = (0, self.state.trail.iter().rev());
        loop {
            for cause in self.causes.drain(..) {
                let (variable, level) = (cause.variable(), self.state.levels[cause.variable()]);
                if level > 0 && self.marks[variable] == Mark::None {
                    self.marks[variable] = Mark::Implied;
                    self.marked.push(variable as u32);
                    self.activities.bump(variable);
                    if level == self.state.level() {
                        open += 1;
                    } else {
                        self.clause.push(!cause);
                    }
                }
            }
            let last = trail.find(|literal| self.marks[literal.variable()] == Mark::Implied);
            let &last = last.expect("a conflict has a cause at its own level");
            open -= 1;
            if open == 0 {
                self.clause[0] = !last;
                return;
            }
            self.state.explain(self.state.reasons[last.variable()], &mut self.causes);
        }
    }

    /// Notes the clause's levels, and gives their number.
    fn count_levels(&mut self) -> u32 {
        self.stamp += 1;
        let mut levels = 0;
        for literal in &self.clause {
            let seen_at = &mut self.level_seen_at[self.state.levels[literal.variable()] as usize];
            levels += u32::from(std::mem::replace(seen_at, self.stamp) != self.stamp);
        }
        levels
    }

    /// Whether a variable's causes all follow from the clause's other literals.
    fn is_implied(&mut self, variable: usize, depth: u32) -> bool {
        const MAX_DEPTH: u32 = 32;
        let (reason, level) = (self.state.reasons[variable], self.state.levels[variable]);
        if matches!(reason, Reason::None)
            || self.level_seen_at[level as usize] != self.stamp
            || depth == MAX_DEPTH
        {
            return false;
        }
        let start = self.causes.len();
        self.state.explain(reason, &mut self.causes);
        let is_implied = (start..self.causes.len()).all(|place| {
            let cause = self.causes[place].variable();
            if self.state.levels[cause] > 0 && self.marks[cause] == Mark::None {
                let is_implied = self.is_implied(cause, depth + 1);
                self.marks[cause] = if is_implied { Mark::Implied } else { Mark::NotImplied };
                self.marked.push(cause as u32);
            }
            self.marks[cause] != Mark::NotImplied
        });
        self.causes.truncate(start);
        is_implied
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, 1, … at a place from 1.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
