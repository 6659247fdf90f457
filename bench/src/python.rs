//! The Python package beside the command line, and Dask on one worker and on two.
//!
//! It runs `bench/python.py` with the `python3` on the `PATH`, which must have `unriddle[dask]`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Section;
use crate::harness::{Bench, duration, ratio, row, table, time};
use crate::jobs::{LONG_COUNT, long_count};

pub const SECTION: Section = Section { name: "python", measure, child: None };

const ROUNDS: usize = 5;

fn measure(bench: &Bench) -> Result<()> {
    batch(bench)?;
    cluster()
}

fn beside(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The script's own seconds, which leave out the start of Python and Dask, and its answers.
fn script(task: &str, input: &Path, width: usize) -> Result<(f64, String)> {
    let mut command = Command::new("python3");
    command.arg(beside("python.py")).arg(task).arg(input).arg(width.to_string());
    let output = command.output().context("cannot run python3")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let output = String::from_utf8(output.stdout)?;
    let (seconds, answers) = output.split_once('\n').context("the script printed nothing")?;
    Ok((seconds.parse()?, answers.to_owned()))
}

fn batch(bench: &Bench) -> Result<()> {
    let file = bench.data("sudoku/sets/17-clue.txt");
    table(
        "Python: `solve_many` on `17-clue.txt`, and its speed as a share of the command line's",
        &["Threads", "Command line", "The path", "Speed", "A list of its lines", "Speed"],
    );
    for threads in [1, 2] {
        let arguments = format!("solve --format plain --threads {threads}");
        let mut best = [f64::INFINITY; 3];
        for _ in 0..ROUNDS {
            let binary = time(bench.unriddle(&arguments).arg(&file))?;
            best[0] = best[0].min(binary.seconds);
            for (task, best) in ["path", "lines"].into_iter().zip(&mut best[1..]) {
                let (seconds, answers) = script(task, &file, threads)?;
                ensure!(answers == binary.output, "the solutions differ");
                *best = best.min(seconds);
            }
        }
        let [binary, path, lines] = best;
        row(&[
            threads.to_string(),
            duration(binary),
            duration(path),
            ratio(binary / path),
            duration(lines),
            ratio(binary / lines),
        ]);
    }
    Ok(())
}

fn cluster() -> Result<()> {
    let puzzle = long_count()?;
    let on = |workers| script("dask", puzzle.path(), workers);
    let ((one, count), (two, again)) = (on(1)?, on(2)?);
    ensure!(count == LONG_COUNT && again == LONG_COUNT, "the counts differ");
    table(
        "Dask: 17 queens twice over, on workers of one thread",
        &["Solutions", "One worker", "Two workers", "Speed-up"],
    );
    row(&[count.trim().to_owned(), duration(one), duration(two), ratio(one / two)]);
    Ok(())
}
