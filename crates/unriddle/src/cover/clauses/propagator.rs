//! An assignment, and all that the clauses and groups make of it.

use super::formula::Literal;
use crate::Stop;
use crate::cover::storage::{Lists, StepCounter};
use crate::run::Meter;

/// Why a literal holds.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// It was decided, or needs no decision.
    None,
    /// This literal alone implies it.
    Literal(Literal),
    /// It is the first of the clause that starts here, whose others are false.
    Clause(u32),
    /// This group is full.
    Group(u32),
}

/// A false literal, and a reason why it should hold.
pub(super) type Conflict = (Literal, Reason);

/// A clause to look at when one of its first two literals becomes false.
#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that holds, the clause need not be read.
    blocker: Literal,
}

/// The `clause` of a watch whose blocker is all the rest of it.
const BINARY: u32 = u32::MAX;
/// A clause's length and its glue come before its literals.
const HEADER: usize = 2;

pub(super) struct Propagator {
    /// By literal: 1 if it holds, -1 if its negation does.
    values: Vec<i8>,
    /// By variable.
    pub levels: Vec<u32>,
    pub reasons: Vec<Reason>,
    /// The literals that hold, of which the first `propagated` have been followed up; and where each
    /// level after 0 starts.
    pub trail: Vec<Literal>,
    propagated: usize,
    level_starts: Vec<usize>,
    /// The clauses of three literals or more, end to end.
    clauses: Vec<u32>,
    watches: Vec<Vec<Watch>>,
    groups: Lists,
    bounds: Vec<u32>,
    /// By literal: the groups that it is in. By group: its literals that hold, if `has_counts`.
    groups_of: Lists,
    counts: Vec<u32>,
    has_counts: bool,
    pub work: StepCounter,
}

impl Propagator {
    pub fn new(
        variables: usize,
        groups: Lists,
        bounds: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Ok(Self {
            values: vec![0; 2 * variables],
            levels: vec![0; variables],
            reasons: vec![Reason::None; variables],
            trail: Vec::with_capacity(variables),
            propagated: 0,
            level_starts: Vec::new(),
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            groups_of: groups.transposed(2 * variables, meter)?,
            counts: vec![0; bounds.len()],
            has_counts: bounds.iter().any(|&bound| bound > 1),
            groups,
            bounds,
            work: StepCounter::default(),
        })
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    pub fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.trail.len());
        self.assign(literal, Reason::None);
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (1, -1);
        (self.levels[literal.variable()], self.reasons[literal.variable()]) =
            (self.level(), reason);
        self.trail.push(literal);
        if self.has_counts {
            self.groups_of
                .get(literal.index())
                .iter()
                .for_each(|&it| self.counts[it as usize] += 1);
        }
    }

    /// Takes back the levels after this one, and visits their literals.
    #[inline(always)]
    pub fn backtrack(&mut self, level: u32, mut visit: impl FnMut(Literal)) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        for literal in self.trail.drain(start..) {
            (self.values[literal.index()], self.values[(!literal).index()]) = (0, 0);
            if self.has_counts {
                let groups = self.groups_of.get(literal.index());
                groups.iter().for_each(|&group| self.counts[group as usize] -= 1);
            }
            visit(literal);
        }
        self.level_starts.truncate(level as usize);
        self.propagated = start;
    }

    /// Adds a clause that is not empty, watched by its first two literals, and gives it as the
    /// reason for the first. A glue of 0 keeps it for good.
    pub fn add_clause(&mut self, literals: &[Literal], glue: u32) -> Reason {
        let &[first, second, ..] = literals else { return Reason::None };
        let clause = if literals.len() == 2 { BINARY } else { self.clauses.len() as u32 };
        self.watches[first.index()].push(Watch { clause, blocker: second });
        self.watches[second.index()].push(Watch { clause, blocker: first });
        if clause == BINARY {
            return Reason::Literal(!second);
        }
        self.clauses.extend([literals.len() as u32, glue]);
        self.clauses.extend(literals.iter().map(|literal| literal.0));
        Reason::Clause(clause)
    }

    /// The glue and the literals of each clause that is stored.
    pub fn long_clauses(&self) -> impl Iterator<Item = (u32, &[u32])> {
        clauses_in(&self.clauses)
    }

    /// At level 0, with all propagated, keeps only the stored clauses that `keep` takes by their glue
    /// and length, and that do not yet hold.
    pub fn retain_clauses(&mut self, mut keep: impl FnMut(u32, usize) -> bool) {
        for watches in &mut self.watches {
            watches.retain(|watch| watch.clause == BINARY);
            watches.shrink_to(2 * watches.len() + 4);
        }
        let (clauses, mut unset) = (std::mem::take(&mut self.clauses), Vec::new());
        for (glue, literals) in clauses_in(&clauses) {
            let all = literals.iter().map(|&literal| Literal(literal));
            if keep(glue, literals.len()) && all.clone().all(|literal| self.value(literal) <= 0) {
                unset.clear();
                unset.extend(all.filter(|&literal| self.value(literal) == 0));
                self.add_clause(&unset, glue);
            }
        }
    }

    /// Appends the literals, all of which hold, that make up a reason.
    #[inline(always)]
    pub fn explain(&self, reason: Reason, causes: &mut Vec<Literal>) {
        match reason {
            Reason::None => {}
            Reason::Literal(cause) => causes.push(cause),
            Reason::Clause(start) => {
                let (header, literals) = self.clauses[start as usize..].split_at(HEADER);
                causes.extend(literals[1..header[0] as usize].iter().map(|&it| !Literal(it)));
            }
            // When it filled up, all its other literals became false.
            Reason::Group(group) => {
                let literals = self.groups.get(group as usize).iter().map(|&it| Literal(it));
                causes.extend(literals.filter(|&literal| self.value(literal) > 0));
            }
        }
    }

    /// Assigns all that follows, as far as the first conflict.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        /// The cost of an assignment and of its undoing, in steps.
        const STEPS: usize = 24;
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.propagate_groups(literal)?;
            let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
            self.work.add(STEPS + 6 * watches.len());
            let result = self.propagate_clauses(!literal, &mut watches);
            self.watches[(!literal).index()] = watches;
            result?;
        }
        Ok(())
    }

    #[inline(always)]
    fn propagate_groups(&mut self, literal: Literal) -> Result<(), Conflict> {
        for nth in 0..self.groups_of.get(literal.index()).len() {
            let group = self.groups_of.get(literal.index())[nth] as usize;
            let (bound, count) = (self.bounds[group], self.counts[group]);
            let reason = match bound {
                1 => Reason::Literal(literal),
                _ if count < bound => continue,
                _ if count > bound => return Err((!literal, Reason::Group(group as u32))),
                _ => Reason::Group(group as u32),
            };
            let size = self.groups.get(group).len();
            self.work.add(2 * size);
            for place in 0..size {
                let other = Literal(self.groups.get(group)[place]);
                match self.value(other) {
                    0 => self.assign(!other, reason),
                    1 if bound == 1 && other != literal => return Err((!other, reason)),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn propagate_clauses(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
    ) -> Result<(), Conflict> {
        let mut kept = 0;
        for index in 0..watches.len() {
            let Watch { clause, mut blocker } = watches[index];
            let mut reason = Reason::Literal(!falsified);
            if self.value(blocker) <= 0 && clause != BINARY {
                let (header, rest) = self.clauses[clause as usize..].split_at_mut(HEADER);
                let (watched, others) = rest[..header[0] as usize].split_at_mut(2);
                // Of the two watched literals, exclusive or leaves the one that is not `falsified`.
                blocker = Literal(watched[0] ^ watched[1] ^ falsified.0);
                if self.values[blocker.index()] <= 0 {
                    (watched[0], watched[1]) = (blocker.0, falsified.0);
                    if let Some(other) =
                        others.iter_mut().find(|it| self.values[**it as usize] >= 0)
                    {
                        std::mem::swap(other, &mut watched[1]);
                        self.watches[watched[1] as usize].push(Watch { clause, blocker });
                        continue;
                    }
                }
                reason = Reason::Clause(clause);
            }
            watches[kept] = Watch { clause, blocker };
            kept += 1;
            match self.value(blocker) {
                1 => {}
                0 => self.assign(blocker, reason),
                _ => {
                    watches.drain(kept..=index);
                    return Err((blocker, reason));
                }
            }
        }
        watches.truncate(kept);
        Ok(())
    }
}

fn clauses_in(mut words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    std::iter::from_fn(move || {
        let (&[length, glue], rest) = words.split_first_chunk::<HEADER>()?;
        let literals;
        (literals, words) = rest.split_at(length as usize);
        Some((glue, literals))
    })
}
