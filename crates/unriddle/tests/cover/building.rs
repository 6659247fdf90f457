//! What the builder refuses, and what it leaves alone.

use unriddle::Stop;
use unriddle::cover::{Hook, ItemId, ModelError, OpenItem, OptionId, Problem, Solver};

fn two_items() -> Problem<char, ()> {
    let mut problem = Problem::new();
    problem.primary('a').unwrap();
    problem.secondary('x').unwrap();
    problem
}

#[test]
fn a_mistake_is_refused_with_its_place_and_changes_nothing() {
    let mut problem = two_items();
    assert_eq!(problem.secondary('a'), Err(ModelError::DuplicateItem));
    let (lower, upper) = (3, 2);
    assert_eq!(problem.primary_between('b', lower..=upper), Err(ModelError::EmptyBounds));
    assert_eq!(problem.option((), ['a', 'b']), Err(ModelError::UnknownItem { position: 1 }));
    let repeated = problem.coloured_option((), ['a', 'x'], [('x', 1)]);
    assert_eq!(repeated, Err(ModelError::RepeatedItem { position: 2 }));
    let coloured = problem.coloured_option((), [], [('a', 1)]);
    assert_eq!(coloured, Err(ModelError::ColouredPrimary { position: 0 }));
    let none = OptionId::new(0);
    assert_eq!(problem.exclusive([none]), Err(ModelError::UnknownOption(none)));

    assert_eq!(problem.option((), ['a', 'x']), Ok(OptionId::new(0)));
    assert_eq!(problem.items().len(), 2);
    assert_eq!(Solver::new(&problem).count_solutions(), Ok(1));
}

#[test]
fn a_change_to_a_problem_reaches_later_solvers_only() {
    let mut problem = two_items();
    problem.option((), ['a']).unwrap();
    assert_eq!(Solver::new(&problem).count_solutions(), Ok(1));
    let mut earlier = Solver::new(&problem);
    problem.option((), ['a']).unwrap();
    assert_eq!(Solver::new(&problem).count_solutions(), Ok(2));
    assert_eq!(earlier.count_solutions(), Ok(1));
}

#[test]
fn the_highest_bounds_do_not_overflow() {
    for (lower, expected) in [(0, 8), (u32::MAX, 0)] {
        let mut problem = Problem::new();
        problem.primary_between('a', lower..=u32::MAX).unwrap();
        for _ in 0..3 {
            problem.option((), ['a']).unwrap();
        }
        assert_eq!(Solver::new(problem).count_solutions(), Ok(expected));
    }
}

#[test]
fn forcing_an_unknown_option_fails_and_proves_nothing() {
    let mut solver = Solver::new(two_items()).force([OptionId::new(usize::MAX)]);
    assert!(matches!(solver.next(), Some(Err(Stop::Failed(_)))));
    assert!(solver.next().is_none());
}

#[derive(Clone)]
struct Prefers(ItemId);

impl<O> Hook<O> for Prefers {
    fn pick(&mut self, open: &mut dyn Iterator<Item = OpenItem>) -> Option<ItemId> {
        (open.count() == 2).then_some(self.0)
    }
}

#[test]
fn the_picked_item_is_branched_on_first_and_must_be_open() {
    let mut problem = Problem::new();
    let [a, b] = ['a', 'b'].map(|item| problem.primary(item).unwrap());
    let secondary = problem.secondary('x').unwrap();
    for label in ["a1", "a2", "b1", "b2"] {
        problem.option(label, label.chars().take(1)).unwrap();
    }
    let second = |item| Solver::new(&problem).hook(Prefers(item)).take(2).last().unwrap();
    assert_eq!(second(a).unwrap().options(), ["a1", "b2"]);
    assert_eq!(second(b).unwrap().options(), ["a2", "b1"]);
    assert!(matches!(second(secondary), Err(Stop::Failed(_))));
}
