//! Snakebird's large levels, and level 45 beside jsnell/snakebird.
//!
//! `PEER_JSNELL` names that repository's program `snakebird.45`, which has the level built in.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::harness::{Bench, duration, ratio, row, table, time_and_memory};

pub const SECTION: crate::Section = crate::Section { name: "snakebird", measure, child: None };

/// Each level's file and its fewest moves.
const LEVELS: [(&str, u64); 6] = [
    ("level16", 65),
    ("levelstar4", 40),
    ("level19", 47),
    ("level29", 45),
    ("levelspace", 79),
    ("levelstar3", 63),
];

struct Run {
    states: String,
    seconds: f64,
    mebibytes: f64,
}

fn solve(bench: &Bench, (level, moves): (&str, u64), threads: &str) -> Result<Run> {
    let mut command = bench.unriddle("solve --format json --time-limit none --threads");
    command.arg(threads).arg(bench.data(&format!("snakebird/levels/{level}.txt")));
    let (run, mebibytes) = time_and_memory(&command)?;
    let report = run.objects()?.pop().context("no report")?;
    ensure!(report["status"] == "optimal" && report["cost"] == moves, "{level}: {report}");
    Ok(Run { states: report["stats"]["states"].to_string(), seconds: run.seconds, mebibytes })
}

fn measure(bench: &Bench) -> Result<()> {
    let memory = |mebibytes: f64| format!("{mebibytes:.0} MiB");
    table("Level 45", &["Solver", "Time", "Memory", "Speed-up"]);
    let mut before = None;
    let mut add = |solver: &str, seconds: f64, mebibytes| {
        let speed = before.replace(seconds).map(|before| ratio(before / seconds));
        row(&[solver.into(), duration(seconds), memory(mebibytes), speed.unwrap_or_default()]);
    };
    if let Some(path) = std::env::var_os("PEER_JSNELL") {
        let (run, mebibytes) = time_and_memory(&Command::new(path))?;
        let last_move = run.output.lines().find(|line| line.starts_with("Move "));
        ensure!(last_move == Some("Move 77"), "the peer's solution ends with {last_move:?}");
        add("jsnell", run.seconds, mebibytes);
    }
    for (solver, threads) in [("unriddle, one thread", "1"), ("unriddle, two threads", "2")] {
        let run = solve(bench, ("level45", 77), threads)?;
        add(solver, run.seconds, run.mebibytes);
    }

    table("Other large levels, on one thread", &["Level", "Moves", "States", "Time", "Memory"]);
    for (level, moves) in LEVELS {
        let Run { states, seconds, mebibytes } = solve(bench, (level, moves), "1")?;
        row(&[
            format!("`{level}`"),
            moves.to_string(),
            states,
            duration(seconds),
            memory(mebibytes),
        ]);
    }
    Ok(())
}
