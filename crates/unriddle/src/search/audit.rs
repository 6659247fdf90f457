//! A test of a problem's hooks against its plain rules.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt::Debug;

use super::cost::Cost;
use super::expand::{SuccessorOf, gather};
use super::hooks::{Dense, InPlace, Packed};
use super::problem::Problem;
use super::store::ID_LIMIT;
use crate::Limits;
use crate::run::Meter;

/// A state at which a hook disagrees with the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {state:?}: {fault}")]
#[non_exhaustive]
pub struct Mismatch<S: Debug> {
    /// The state.
    pub state: S,
    /// What is wrong there, in words that name the hook.
    pub fault: String,
}

/// A state that is being checked, with the state and the move that led to it.
struct Visit<P: Problem> {
    state: P::State,
    from: Option<(P::State, P::Move)>,
}

type Check<P> = fn(&P, &Visit<P>) -> Result<(), String>;

/// Tests [`canonical`](Problem::canonical) and the hooks that you name against the plain rules.
///
/// A wrong hook gives wrong answers without a sign, so run this in a test.
///
/// ```
/// use unriddle::search::{Audit, from_neighbours};
///
/// let doubling = from_neighbours(1u8, |&n| n.checked_mul(2), |_| false)
///     .with_index(|&n| usize::from(n % 100), |index| index as u8);
/// let mismatch = Audit::new(&doubling).dense().run(1000).unwrap_err();
/// assert_eq!(mismatch.to_string(), "at 128: `state(index(s))` is 28");
/// ```
#[must_use]
pub struct Audit<'a, P: Problem> {
    problem: &'a P,
    checks: Vec<Check<P>>,
}

impl<'a, P: Problem<State: Debug>> Audit<'a, P> {
    /// An audit of the canonical form, and that the successors are the same when asked for again.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, checks: vec![check_repeatable, check_canonical] }
    }

    /// Tests also that [`Dense::state`] undoes [`Dense::index`], on canonical states.
    pub fn dense(mut self) -> Self
    where
        P: Dense,
    {
        self.checks.push(|problem, visit| {
            let state = problem.canonical(visit.state.clone());
            let index = problem.index(&state);
            ensure(index < ID_LIMIT as usize, || {
                format!("`index` is {index}, and not below {ID_LIMIT}")
            })?;
            let back = problem.state(index);
            ensure(back == state, || format!("`state(index(s))` is {back:?}"))
        });
        self
    }

    /// Tests also that [`Packed::unpack`] undoes [`Packed::pack`], on canonical states.
    pub fn packed(mut self) -> Self
    where
        P: Packed,
    {
        self.checks.push(|problem, visit| {
            let state = problem.canonical(visit.state.clone());
            let back = problem.unpack(problem.pack(&state));
            ensure(back == state, || format!("`unpack(pack(s))` is {back:?}"))
        });
        self
    }

    /// Tests also that [`InPlace::moves`] and [`InPlace::make`] give the successors, with their
    /// costs and estimates, and that [`InPlace::unmake`] takes each move back.
    pub fn in_place(mut self) -> Self
    where
        P: InPlace,
    {
        self.checks.push(check_in_place);
        self
    }

    /// Checks up to `states` states, breadth first, and gives the number that it has checked.
    pub fn run(&self, states: usize) -> Result<usize, Mismatch<P::State>> {
        let starts = self.problem.starts().into_iter().filter(|start| self.problem.is_valid(start));
        let mut open: VecDeque<Visit<P>> =
            VecDeque::from_iter(starts.take(states).map(|state| Visit { state, from: None }));
        let mut seen: HashSet<_> =
            open.iter().map(|visit: &Visit<P>| visit.state.clone()).collect();
        while let Some(visit) = open.pop_front() {
            let mismatch = |fault| Mismatch { state: visit.state.clone(), fault };
            self.checks
                .iter()
                .try_for_each(|check| check(self.problem, &visit))
                .map_err(mismatch)?;
            for next in successors(self.problem, &visit.state).map_err(mismatch)? {
                if seen.len() < states && seen.insert(next.state.clone()) {
                    open.push_back(Visit {
                        state: next.state,
                        from: Some((visit.state.clone(), next.step)),
                    });
                }
            }
        }
        Ok(seen.len())
    }
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

fn successors<P: Problem>(problem: &P, state: &P::State) -> Result<Vec<SuccessorOf<P>>, String> {
    let (mut list, meter) = (Vec::new(), &mut Meter::new(Limits::none()));
    gather::<P, true>(problem, state, 0, &mut list, meter)
        .map_err(|stop| format!("`successors` failed: {stop}"))?;
    Ok(list)
}

/// The least cost of a move to each state, after `form` is applied to that.
fn cheapest_moves<P: Problem>(
    problem: &P,
    state: &P::State,
    form: impl Fn(P::State) -> P::State,
) -> Result<HashMap<P::State, P::Cost>, String> {
    let mut costs = HashMap::new();
    for next in successors(problem, state)? {
        let cost = costs.entry(form(next.state)).or_insert(next.cost);
        *cost = next.cost.min(*cost);
    }
    Ok(costs)
}

fn check_repeatable<P: Problem>(problem: &P, visit: &Visit<P>) -> Result<(), String> {
    let moves = || cheapest_moves(problem, &visit.state, |next| next);
    ensure(moves()? == moves()?, || {
        "`successors` gives other states or costs when asked again".into()
    })
}

fn check_canonical<P: Problem<State: Debug>>(
    problem: &P,
    Visit { state, .. }: &Visit<P>,
) -> Result<(), String> {
    let form = problem.canonical(state.clone());
    let differs = |how: &str| format!("`canonical` gives {form:?}, which {how}");
    ensure(problem.canonical(form.clone()) == form, || differs("is not its own canonical form"))?;
    ensure(problem.is_valid(&form), || differs("is not valid"))?;
    ensure(problem.is_goal(&form) == problem.is_goal(state), || {
        differs("differs in being a goal")
    })?;
    let moves = |state| cheapest_moves(problem, state, |next| problem.canonical(next));
    ensure(moves(state)? == moves(&form)?, || differs("has other successors or costs"))
}

fn check_in_place<P: InPlace<State: Debug>>(
    problem: &P,
    Visit { state, from }: &Visit<P>,
) -> Result<(), String> {
    let mut moves = Vec::new();
    let last = from.as_ref().map(|(_, step)| step);
    problem.moves(state, problem.estimate(state), last, |step, cost, rest| {
        moves.push((step, cost, rest))
    });
    let expected = successors(problem, state)?;
    let mut reached = Vec::new();
    for (step, cost, rest) in moves.into_iter().filter(|&(.., rest)| rest != P::Cost::MAX) {
        let mut after = state.clone();
        problem.make(&mut after, &step);
        if problem.is_valid(&after) {
            let is_successor = expected.iter().any(|next| next.state == after && next.cost == cost);
            ensure(is_successor, || {
                format!("`make` gives {after:?} at cost {cost:?}, but `successors` does not")
            })?;
            let estimate = problem.estimate(&after);
            ensure(rest == estimate, || {
                format!("`moves` estimates {after:?} at {rest:?}, but `estimate` at {estimate:?}")
            })?;
            reached.push(after.clone());
        }
        problem.unmake(&mut after, &step);
        ensure(after == *state, || format!("`unmake` gives {after:?}"))?;
    }
    // The move that goes straight back may be left out, and so may one to a hopeless state.
    let is_optional = |next| {
        from.as_ref().is_some_and(|(parent, _)| parent == next)
            || problem.estimate(next) == P::Cost::MAX
    };
    match expected.iter().find(|next| !reached.contains(&next.state) && !is_optional(&next.state)) {
        Some(missing) => Err(format!("`moves` has no move to {:?}", missing.state)),
        None => Ok(()),
    }
}
