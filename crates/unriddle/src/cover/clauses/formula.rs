//! An exact cover as a formula.
//!
//! There is a variable for each option, and after those one for each colour of each item. A *group*
//! lets at most so many of its literals hold. Groups are kept whole, where clauses for them would
//! take the square of their size, or further variables.

use std::ops::Not;

use crate::Stop;
use crate::cover::matrix::Matrix;
use crate::cover::storage::{Lists, StepCounter, contains, filled};
use crate::cover::{OptionId, Part};
use crate::run::Meter;

/// Twice a variable, plus 1 for its negation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(pub u32);

impl Literal {
    #[inline(always)]
    pub fn positive(variable: u32) -> Self {
        Self(2 * variable)
    }

    #[inline(always)]
    pub fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Default)]
pub(super) struct Formula {
    pub variables: usize,
    pub clauses: Lists,
    /// Each group's literals, and how many of them may hold: at least 1.
    pub groups: Lists,
    pub bounds: Vec<u32>,
}

impl Formula {
    /// All that a solver takes for the formula, and the making of it.
    pub fn bytes(matrix: &Matrix) -> usize {
        const PER_VARIABLE: usize = 256;
        const PER_USE: usize = 96;
        PER_VARIABLE * (matrix.options() + matrix.classes.len()) + PER_USE * matrix.uses.len()
    }

    /// The part's path is ignored.
    pub fn new(matrix: &Matrix, part: &Part, meter: &mut Meter) -> Result<Self, Stop> {
        let (items, options) = (matrix.columns.len(), matrix.options());
        let variables = options + matrix.classes.len() - items;
        let (mut formula, mut work) =
            (Self { variables, ..Self::default() }, StepCounter::default());
        // By item, the literals that compete for it: its plain uses, and its colours.
        let mut rivals = filled(Vec::new(), items, meter)?;
        let colour = |class: u32| Literal::positive(class - items as u32 + options as u32);
        for option in (0..options).map(OptionId::new) {
            work.spend(16 * (1 + matrix.span(option).len()), meter)?;
            let chosen = Literal::positive(option.0);
            if !contains(&matrix.usable, option.index()) {
                formula.add_clause([!chosen]);
            }
            for used in matrix.uses_of(option) {
                if used.is_coloured() {
                    formula.add_clause([!chosen, colour(used.class)]);
                } else {
                    rivals[used.item as usize].push(chosen);
                }
            }
        }
        for (class, &item) in (0..).zip(&matrix.classes).skip(items) {
            rivals[item as usize].push(colour(class));
        }
        for (column, rivals) in matrix.columns.iter().zip(&rivals) {
            work.spend(16 * (1 + rivals.len()), meter)?;
            // An item that no option uses may as well have a colour.
            let has_colours = rivals.last().is_some_and(|last| last.variable() >= options);
            formula.require_at_most(column.upper() as usize, rivals.iter().copied());
            match if has_colours { 1 } else { column.lower as usize } {
                1 => formula.add_clause(rivals.iter().copied()),
                lower if lower > rivals.len() => formula.add_clause([]),
                lower => {
                    formula.require_at_most(rivals.len() - lower, rivals.iter().map(|&it| !it))
                }
            }
        }
        part.forced.iter().for_each(|option| formula.add_clause([Literal::positive(option.0)]));
        part.excluded.iter().for_each(|option| formula.add_clause([!Literal::positive(option.0)]));
        Ok(formula)
    }

    fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        literals.into_iter().for_each(|literal| self.clauses.push(literal.0));
        self.clauses.end_list();
    }

    fn require_at_most(&mut self, bound: usize, literals: impl ExactSizeIterator<Item = Literal>) {
        if bound == 0 {
            literals.for_each(|literal| self.add_clause([!literal]));
        } else if bound < literals.len() {
            literals.for_each(|literal| self.groups.push(literal.0));
            self.groups.end_list();
            self.bounds.push(bound as u32);
        }
    }
}
