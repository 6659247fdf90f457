//! Hints: the mistake in a player's bridges, or the easiest argument that adds to them.
//!
//! A partial answer holds only bridges, so every step builds one. What closes a channel is not a
//! step of its own, and is told as part of the step that needs it.

use std::ops::ControlFlow;

use unriddle::{Stop, run::Meter};

use super::board::{Board, Link, bridges};
use super::chart::Chart;
use super::check::Laid;
use super::deduce::{Argument, Deduction, GRADES};
use super::position::{Cap, Position};
use super::{answer, explain, solve};
use crate::advice::{Grade, HintEnd, Hinted, Step};
use crate::input::Fault;
use crate::puzzle::{Broken, Task};

type Steps<'a> = &'a mut dyn FnMut(Step) -> ControlFlow<()>;

pub(super) fn hint(
    board: &Board,
    partial: &str,
    task: &Task,
    steps: Steps<'_>,
) -> Result<Hinted, Fault> {
    let links = answer::read(board, partial)?;
    let mut meter = Meter::new(task.limits.clone());
    let end = match Laid::new(board, &links).broken {
        broken if !broken.is_empty() => HintEnd::Wrong(broken),
        _ => walk(board, &links, &mut meter, steps).unwrap_or_else(HintEnd::Stopped),
    };
    Ok(Hinted { end, stats: meter.stats() })
}

fn walk(board: &Board, links: &[Link], meter: &mut Meter, steps: Steps) -> Result<HintEnd, Stop> {
    let chart = meter.timed(|meter| Chart::metered(board, meter))?;
    let solution = meter.timed(|meter| solutions(&chart, links, 1, meter))?.pop();
    let (Some(solution), Ok(mut position)) = (solution, lay(&chart, links)) else {
        return meter.timed(|meter| mistakes(&chart, links, meter));
    };
    while !position.is_solved() {
        let step = meter.timed(|meter| advance(&mut position, &solution, meter))?;
        if steps(step).is_break() {
            return Ok(HintEnd::Enough);
        }
    }
    Ok(HintEnd::Complete(answer::write(chart.links(&position.built))))
}

/// The position with links that the checker accepts, or the link that cuts a group off.
fn lay<'a>(chart: &'a Chart, links: &[Link]) -> Result<Position<'a>, Broken> {
    let mut position = Position::new(chart);
    for link in links {
        let channel = chart.channel_of(link);
        if !channel.is_some_and(|channel| position.build(channel, link.amount as u8)) {
            let rule = match channel.map(|channel| position.spare(channel, Grade::Hard).1) {
                Some(Cap::Isolation(size)) => {
                    format!("it completes a group of {size} islands, cut off from the others")
                }
                _ => "no solution has it".to_owned(),
            };
            return Err(Broken::new(link.place(), rule));
        }
    }
    Ok(position)
}

/// Up to `most` solutions that have these links at least.
fn solutions(
    chart: &Chart,
    links: &[Link],
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<u8>>, Stop> {
    lay(chart, links).map_or(Ok(vec![]), |position| solve::some_solutions(position, most, meter))
}

/// What is to blame when no solution extends the links.
fn mistakes(chart: &Chart, links: &[Link], meter: &mut Meter) -> Result<HintEnd, Stop> {
    let known = solutions(chart, &[], 2, meter)?;
    let Some(solution) = known.first() else { return Ok(HintEnd::Unsolvable) };
    let allowed = |link: &Link| chart.channel_of(link).map_or(0, |channel| solution[channel]);
    let (mut ordered, suspects): (Vec<Link>, Vec<Link>) =
        links.iter().partition(|link| link.amount <= allowed(link).into());
    let first_suspect = ordered.len();
    ordered.extend(&suspects);
    let isolating = lay(chart, &ordered).err();
    let blame = |link: &Link, rule: String| match &isolating {
        Some(broken) if broken.place == link.place() => broken.clone(),
        _ => Broken::new(link.place(), rule),
    };
    if known.len() == 1 {
        let broken = suspects.iter().map(|link| match allowed(link) {
            0 => blame(link, "the solution has no bridge here".to_owned()),
            amount => blame(link, format!("the solution has only {} here", bridges(amount))),
        });
        return Ok(HintEnd::Wrong(broken.collect()));
    }
    // A suspect may be right in another solution, so bisect for one that ends them all.
    let (mut extended, mut refuted) = (first_suspect, ordered.len());
    while refuted - extended > 1 {
        let middle = extended.midpoint(refuted);
        match solutions(chart, &ordered[..middle], 1, meter)?.is_empty() {
            true => refuted = middle,
            false => extended = middle,
        }
    }
    let rule = "no solution has it together with the other bridges".to_owned();
    Ok(HintEnd::Wrong(vec![blame(&ordered[extended], rule)]))
}

/// Takes the easiest step from an unsolved position that `solution` extends.
fn advance(position: &mut Position, solution: &[u8], meter: &mut Meter) -> Result<Step, Stop> {
    let chart = position.chart;
    let (mut step, additions) = match easiest(position, meter)? {
        Some((deduction, grade)) => {
            (explain::step(position, deduction, grade), deduction.additions(chart).collect())
        }
        None => {
            let lacking = (0..solution.len()).find(|&at| solution[at] > position.built[at]);
            let channel = lacking.ok_or(Stop::Incomplete)?;
            (explain::reveal(position, channel), vec![(channel, 1)])
        }
    };
    for (channel, added) in additions {
        let is_sound =
            position.build(channel, added) && position.built[channel] <= solution[channel];
        if !is_sound {
            return Err(Stop::failed("a hint contradicts the solution, which is a bug"));
        }
    }
    step.answer = answer::write(chart.links(&position.built));
    Ok(step)
}

fn easiest(position: &Position, meter: &mut Meter) -> Result<Option<(Deduction, Grade)>, Stop> {
    meter.poll()?;
    for grade in GRADES {
        for island in (0..position.missing.len()).filter(|&island| position.missing[island] > 0) {
            meter.tick()?;
            if let Ok(Some(mut deduction)) = position.argue(island, grade) {
                // Each channel has a remainder of its own, and one is enough to explain.
                if deduction.argument == Argument::Remainder {
                    let ways = deduction.added.iter_mut().filter(|added| **added > 0);
                    ways.skip(1).for_each(|added| *added = 0);
                }
                return Ok(Some((deduction, grade)));
            }
        }
    }
    Ok(position.only_exits().first().map(|&exit| (exit, Grade::Hard)))
}
