//! Any exact-cover model as the searches of a puzzle: its solutions, its count and its parts.

use unriddle::Stop;
use unriddle::cover::{self, Hook, ModelError, Solver};

use crate::parts::{Divisible, Part, Worked};
use crate::puzzle::{End, Found, Searched, Task, relay};

/// A remainder can name a number of options that is the square of the search's depth.
const MOST_NAMED: usize = 1 << 24;

/// Runs the solvers that a closure makes, under a task's limits and threads.
///
/// The closure sets what belongs to the puzzle: the problem, a hook, fixed options, an algorithm.
/// It is called for each part, so it should own or borrow one finished problem, whose solvers then
/// share their set-up.
pub(crate) struct Adapter<F>(pub F);

impl<F, O, H> Adapter<F>
where
    F: Fn() -> Solver<O, H> + Sync,
    O: Clone + Send + Sync,
    H: Hook<O>,
{
    fn solver(&self, task: &Task) -> Solver<O, H> {
        self.0().limits(task.limits.clone()).threads(task.threads)
    }

    /// [`Puzzle::search`](crate::puzzle::Puzzle::search). `write` gives the text of a solution
    /// from the labels of its options, which come in the order in which they were added.
    pub fn search(
        &self,
        task: &Task,
        write: impl Fn(&[O]) -> String,
        found: Found<'_>,
    ) -> Searched {
        let mut solver = self.solver(task);
        let texts = solver.by_ref().map(|solution| Ok(write(solution?.options())));
        let end = relay(texts, found);
        Searched::new(end, solver.stats())
    }

    /// [`Puzzle::count`](crate::puzzle::Puzzle::count).
    pub fn count(&self, task: &Task) -> (u128, Searched) {
        let (mut solver, most) = (self.solver(task), task.wanted.unwrap_or(u128::MAX));
        let end = match solver.count_up_to(most) {
            Ok(count) if count == most => End::Enough,
            Ok(_) => End::Exhausted,
            Err(stop) => End::Stopped(stop),
        };
        (solver.solutions_found().min(most), Searched::new(end, solver.stats()))
    }

    /// [`Puzzle::divisible`](crate::puzzle::Puzzle::divisible). Parts name options by their order,
    /// so `model` must change if the options or their order ever do.
    pub fn divisible<'a>(self, model: String) -> Box<dyn Divisible + 'a>
    where
        F: 'a,
    {
        Box::new(Parts { adapter: self, model })
    }
}

struct Parts<F> {
    adapter: Adapter<F>,
    model: String,
}

impl<F, O, H> Divisible for Parts<F>
where
    F: Fn() -> Solver<O, H> + Sync,
    O: Clone + Send + Sync,
    H: Hook<O>,
{
    fn model(&self) -> String {
        self.model.clone()
    }

    fn split(&self, parts: usize, task: &Task) -> Worked {
        let mut solver = self.adapter.solver(task);
        let (parts, stop) = match solver.split(parts) {
            Ok(parts) => (parts, None),
            Err(stop) => (solver.remainder().collect(), Some(stop)),
        };
        let rest = parts.iter().map(stored).collect();
        Worked { rest, stop, stats: solver.stats(), ..Worked::default() }
    }

    fn work(&self, part: &Part, task: &Task) -> Result<Worked, String> {
        let tree = serde::Deserialize::deserialize(&part.tree)
            .map_err(|error| format!("the part is not one of an exact cover: {error}"))?;
        let mut solver = self.adapter.solver(task).threads(1).part(&tree);
        let stop = solver.count_up_to(task.wanted.unwrap_or(u128::MAX)).err();
        if let Some(Stop::Failed(failure)) = &stop
            && let Some(error) = failure.downcast_ref::<ModelError>()
        {
            return Err(format!("the part is not of this puzzle: {error}"));
        }
        let mut worked = Worked { stop, stats: solver.stats(), ..Worked::default() };
        let mut named = 0;
        for rest in solver.remainder() {
            named += rest.forced().len() + rest.excluded().len();
            if named > MOST_NAMED {
                return Ok(Worked { rest: vec![part.clone()], stop: Some(Stop::Memory), ..worked });
            }
            worked.rest.push(stored(&rest));
        }
        Ok(Worked { count: solver.solutions_found(), ..worked })
    }
}

fn stored(part: &cover::Part) -> Part {
    Part { tree: serde_json::to_value(part).expect("a part is two lists of numbers"), floor: None }
}
