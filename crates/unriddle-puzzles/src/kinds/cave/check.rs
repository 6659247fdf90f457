//! The rules of the cave, applied plainly to a route.

use super::moves::broken_at;
use super::{Cave, Move, REACH, Tool};
use crate::input::Fault;
use crate::puzzle::Broken;

/// The most cells in the rectangle from the mouth that holds a route.
const MOST_AREA: i64 = 250_000_000;
/// A route that is wrong throughout gets a message of bounded length.
const MOST_MISTAKES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Rocky,
    Wet,
    Narrow,
}

impl Region {
    pub(super) fn allows(self, tool: Tool) -> bool {
        match self {
            Self::Rocky => matches!(tool, Tool::Torch | Tool::Gear),
            Self::Wet => matches!(tool, Tool::Gear | Tool::Neither),
            Self::Narrow => matches!(tool, Tool::Torch | Tool::Neither),
        }
    }

    fn name(self) -> &'static str {
        ["rocky", "wet", "narrow"][self as usize]
    }
}

/// Where the climber is, with what, and when.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub(super) at: (i32, i32),
    pub(super) tool: Tool,
    pub(super) minutes: u64,
}

/// The pose at the mouth and after each move, allowed or not.
pub(super) fn replay(moves: &[Move]) -> Vec<Pose> {
    let mut poses = vec![Pose { at: (0, 0), tool: Tool::Torch, minutes: 0 }];
    for (index, &step) in moves.iter().enumerate() {
        let Pose { at, tool, minutes } = poses[index];
        poses.push(match step {
            Move::Step(direction) => Pose { at: direction.of(at), tool, minutes: minutes + 1 },
            Move::Change(tool) => Pose { at, tool, minutes: minutes + 7 },
        });
    }
    poses
}

/// The first `width` regions of each row, from the top down without end.
pub(super) fn rows(cave: &Cave, width: i32) -> impl Iterator<Item = Vec<Region>> {
    let mut erosion = vec![0u32; width as usize];
    let depth = (cave.depth % 20183) as u32;
    (0..).map(move |y| {
        let mut left = 0;
        for (x, level) in (0..).zip(&mut erosion) {
            let index = match (x, y) {
                at if at == cave.target => 0,
                (_, 0) => x as u32 * 16807,
                (0, _) => y as u32 * 48271,
                _ => left * *level,
            };
            left = (index + depth) % 20183;
            *level = left;
        }
        let regions = [Region::Rocky, Region::Wet, Region::Narrow];
        erosion.iter().map(|level| regions[*level as usize % 3]).collect()
    })
}

pub(super) fn risk(cave: &Cave) -> u64 {
    let (x, y) = cave.target;
    rows(cave, x + 1).take(y as usize + 1).flatten().map(|region| region as u64).sum()
}

/// The rules that are broken on the way.
pub(super) fn mistakes(cave: &Cave, poses: &[Pose]) -> Result<Vec<Broken>, Fault> {
    let inside = poses.iter().take_while(|pose| pose.at.0 >= 0 && pose.at.1 >= 0).count();
    let regions = regions_under(cave, &poses[..inside])?;
    let mut broken = Vec::new();
    for (index, pair) in poses[..inside].windows(2).enumerate() {
        let (Pose { at: (x, y), tool, .. }, region) = (pair[1], regions[index + 1]);
        if !region.allows(tool) {
            let rule =
                format!("{x},{y} is {}, and cannot be crossed with {}", region.name(), tool.name());
            broken.push(broken_at(index, rule));
        } else if (pair[0].at, pair[0].tool) == ((x, y), tool) {
            broken.push(broken_at(index, format!("the climber already has {}", tool.name())));
        }
        if broken.len() == MOST_MISTAKES {
            break;
        }
    }
    if inside < poses.len() {
        broken.push(broken_at(inside - 1, "the route enters solid rock, beyond the cave's edge"));
    }
    Ok(broken)
}

/// The region under each pose. Only one row is kept at a time.
fn regions_under(cave: &Cave, poses: &[Pose]) -> Result<Vec<Region>, Fault> {
    let (width, height) = poses.iter().fold((0, 0), |(width, height), Pose { at, .. }| {
        (width.max(at.0 + 1), height.max(at.1 + 1))
    });
    if width.max(height) > REACH || i64::from(width) * i64::from(height) > MOST_AREA {
        return Err(Fault::new(format!(
            "the route spans {width} by {height} cells, too many to check"
        )));
    }
    let mut by_row = vec![Vec::new(); height as usize];
    for (index, pose) in poses.iter().enumerate() {
        by_row[pose.at.1 as usize].push(index);
    }
    let mut regions = vec![Region::Rocky; poses.len()];
    for (indices, row) in by_row.into_iter().zip(rows(cave, width)) {
        indices.into_iter().for_each(|index| regions[index] = row[poses[index].at.0 as usize]);
    }
    Ok(regions)
}

/// What is missing at the end of a route.
pub(super) fn unfinished(cave: &Cave, last: Pose) -> Option<Broken> {
    let ((x, y), (target_x, target_y)) = (last.at, cave.target);
    let rule = if last.at != cave.target {
        format!("the route ends at {x},{y}, not at the target {target_x},{target_y}")
    } else if last.tool != Tool::Torch {
        format!("the route ends with {}, not with the torch", last.tool.name())
    } else {
        return None;
    };
    Some(Broken::new("the end", rule))
}
