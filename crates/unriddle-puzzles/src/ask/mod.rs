//! The questions that can be put to a puzzle, and how far each answer is proved.

mod hint;
mod memory;
mod solve;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use unriddle::Limits;

pub use memory::Ceilings;

use crate::input::Item;
use crate::puzzle::{About, Breeding, Checked, End, Goal, Presolved, Puzzle, Task};
use crate::report::{Reason, Report, Status};

/// What is asked of each puzzle.
#[derive(Clone, Debug, Default)]
pub enum Question {
    /// The strongest answer within the limits.
    #[default]
    Solve,
    /// The number of solutions.
    Count,
    /// Whether this answer is right.
    Verify(String),
    /// The next step from this partial answer.
    Hint(String),
}

/// The time limit for each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeLimit {
    /// The kind's own.
    #[default]
    Usual,
    /// None, whatever the kind.
    Lifted,
    /// This long.
    Of(Duration),
}

/// A question with its options.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// What is asked.
    pub question: Question,
    /// The algorithm's name; `auto`, if there is none.
    pub algorithm: Option<String>,
    /// The time for each puzzle.
    pub time_limit: TimeLimit,
    /// The other limits, and who watches.
    pub limits: Limits,
    /// The threads for all puzzles together; all cores, if none is given.
    pub threads: Option<usize>,
    /// The seed of every random choice.
    pub seed: u64,
    /// Stop at the first valid answer.
    pub first: bool,
    /// Report every solution, or every step of a hint.
    pub all: bool,
    /// Stop listing or counting at this many solutions.
    pub max_solutions: Option<u128>,
    /// The status below which a solution is a failure.
    pub require: Option<Status>,
    /// Grade each puzzle too.
    pub grade: bool,
    /// Settings of the genetic algorithm.
    pub breeding: Breeding,
}

/// Takes a solution or a step that comes before the verdict, and says whether to go on.
pub type Interim<'a> = &'a mut dyn FnMut(&Report) -> ControlFlow<()>;

impl Request {
    /// The number of threads to use.
    pub fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores).max(1)
    }

    /// The task for one puzzle of a kind, or why the request does not apply to that kind.
    pub fn task(&self, about: &About, threads: usize) -> Result<Task, String> {
        let kind = about.name;
        let algorithm = match self.algorithm.as_deref() {
            None | Some("auto") => "auto",
            Some(name) => {
                about.algorithms.iter().find(|&&known| known == name).ok_or_else(|| {
                    let known = about.algorithms.join(", ");
                    format!("{kind} has no algorithm `{name}`; it has auto, {known}")
                })?
            }
        };
        match (about.goal, &self.question, self.require) {
            (Goal::Cheapest(_), Question::Count, _) => {
                return Err(format!("the solutions of {kind} cannot be counted"));
            }
            (Goal::Cheapest(_), _, Some(Status::Unique)) => {
                return Err(format!("a solution of {kind} can be optimal, but not unique"));
            }
            (Goal::Unique, _, Some(Status::Optimal)) => {
                return Err(format!("a solution of {kind} can be unique, but has no cost"));
            }
            _ => {}
        }
        let time = match self.time_limit {
            TimeLimit::Usual => about.default_seconds.map(Duration::from_secs),
            TimeLimit::Lifted => None,
            TimeLimit::Of(time) => Some(time),
        };
        let limits = time.into_iter().fold(self.limits.clone(), Limits::time);
        let wanted = match self.question {
            Question::Count => self.max_solutions,
            _ if self.first => Some(1),
            Question::Solve if self.all => self.max_solutions,
            _ => (about.goal == Goal::Unique).then_some(2),
        };
        Ok(Task { algorithm, limits, threads, seed: self.seed, wanted, breeding: self.breeding })
    }

    /// Puts the question to one item.
    pub fn ask(&self, item: &Item, threads: usize, interim: Interim<'_>) -> Report {
        let (kind, puzzle) = match item.puzzle() {
            Ok(read) => read,
            Err(error) => return Report::invalid(error),
        };
        let task = match self.task(kind.about(), threads) {
            Ok(task) => task,
            Err(error) => return Report::invalid(error),
        };
        let goal = kind.about().goal;
        // One puzzle's panic must not take the rest of the batch with it.
        let answer = AssertUnwindSafe(|| match &self.question {
            Question::Solve => {
                let report = solve::solve(puzzle, goal, self, task.wanted, interim, |found| {
                    puzzle.search(&task, found)
                });
                if self.grade { hint::graded(report, puzzle, &task.limits) } else { report }
            }
            Question::Count => count(puzzle, &task),
            Question::Verify(answer) => verify(puzzle, answer),
            Question::Hint(partial) => hint::hint(puzzle, partial, &task, self.all, interim),
        });
        catch_unwind(answer).unwrap_or_else(|_| Report::bug("the search panicked"))
    }

    /// Puts the question to each item in turn, and together where their kind is faster so.
    /// `listen` takes every report, with whether it is the item's last.
    pub fn ask_each(
        &self,
        items: &[Item],
        threads: usize,
        listen: &mut dyn FnMut(&Item, &Report, bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut presolved = self.presolve(items).into_iter();
        for item in items {
            let interim: Interim = &mut |report| listen(item, report, false);
            let early = in_company(item).and_then(|puzzle| Some((puzzle, presolved.next()??)));
            let report = match early {
                Some((puzzle, early)) => solve::conclude(puzzle, self, early, interim),
                None if item.ordinal > items[0].ordinal && self.limits.is_cancelled() => break,
                None => self.ask(item, threads, interim),
            };
            listen(item, &report, true)?;
        }
        ControlFlow::Continue(())
    }

    /// The last report on each item.
    pub(crate) fn verdicts(&self, items: &[Item], threads: usize) -> Vec<Report> {
        let mut reports = Vec::new();
        let _ = self.ask_each(items, threads, &mut |_, report, is_last| {
            reports.extend(is_last.then(|| report.clone()));
            ControlFlow::Continue(())
        });
        reports
    }

    /// Whether a batch gains by handing over many puzzles at once.
    pub(crate) fn presolves(&self) -> bool {
        matches!(self.question, Question::Solve) && !self.all && !self.grade
    }

    fn presolve(&self, items: &[Item]) -> Vec<Option<Presolved>> {
        let first = items.iter().find(|item| in_company(item).is_some());
        let Some(kind) = first.and_then(|item| item.kind).filter(|_| self.presolves()) else {
            return Vec::new();
        };
        let puzzles: Vec<_> = items.iter().filter_map(in_company).collect();
        self.task(kind.about(), 1).map(|task| kind.search_many(&puzzles, &task)).unwrap_or_default()
    }
}

pub(crate) fn in_company<'a>(item: &'a Item) -> Option<&'a dyn Puzzle> {
    item.entry.puzzle.as_deref().ok().filter(|puzzle| puzzle.searches_in_company())
}

fn count(puzzle: &dyn Puzzle, task: &Task) -> Report {
    let (count, searched) = puzzle.count(task);
    let report = match searched.end {
        End::Exhausted => Report::new(Status::Counted),
        End::Enough => Report { reason: Some(Reason::Solutions), ..Report::new(Status::Stopped) },
        End::Stopped(stop) => Report::stopped(&stop),
        End::Refused(why) => return Report::invalid(why),
    };
    Report { count: Some(count), details: searched.details, stats: Some(searched.stats), ..report }
}

fn verify(puzzle: &dyn Puzzle, answer: &str) -> Report {
    match puzzle.check(answer) {
        Ok(checked) => judged(checked),
        Err(fault) => Report::invalid(format!("the answer: {fault}")),
    }
}

/// The report on what the checker found.
fn judged(Checked { broken, cost, mut details }: Checked) -> Report {
    let status = if broken.is_empty() { Status::Valid } else { Status::Wrong };
    if status == Status::Wrong {
        details.insert("broken".to_owned(), serde_json::json!(broken));
    }
    Report { cost, details, ..Report::new(status) }
}

/// The report on a solution that a search has given: `found` if the checker accepts it, and
/// otherwise a bug. Every solution that is reported passes through here.
pub fn checked(puzzle: &dyn Puzzle, solution: String) -> Report {
    let objection = match puzzle.check(&solution) {
        Ok(Checked { broken, cost, details }) => match broken.first() {
            None => {
                return Report {
                    solution: Some(solution),
                    cost,
                    details,
                    ..Report::new(Status::Found)
                };
            }
            Some(broken) => format!("{}: {}", broken.place, broken.rule),
        },
        Err(fault) => fault.to_string(),
    };
    Report::bug(&format!("the checker rejects the solver's answer ({objection})"))
}
