//! Running and timing whole processes, and printing tables.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::NamedTempFile;

/// Where the data and the binary under test are.
pub struct Bench {
    data: PathBuf,
    binary: PathBuf,
}

impl Bench {
    /// Builds the binary as a user would, unless `UNRIDDLE_BINARY` names one.
    pub fn new(data: &str) -> Result<Self> {
        let data = fs::canonicalize(data).with_context(|| format!("no data folder {data}"))?;
        if let Some(binary) = std::env::var_os("UNRIDDLE_BINARY") {
            return Ok(Self { data, binary: binary.into() });
        }
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let build =
            ["build", "--quiet", "--release", "-p", "unriddle-cli", "--target-dir", "target"];
        ensure!(
            Command::new("cargo").args(build).current_dir(&root).status()?.success(),
            "the build failed"
        );
        Ok(Self { data, binary: root.join("target/release/unriddle") })
    }

    /// A path in the data folder.
    pub fn data(&self, path: &str) -> PathBuf {
        self.data.join(path)
    }

    /// The rows of a tab-separated file in the data folder, by the names in its header.
    pub fn rows(&self, path: &str) -> Result<Vec<HashMap<String, String>>> {
        let text = fs::read_to_string(self.data(path)).with_context(|| path.to_owned())?;
        let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
        let header: Vec<String> = rows.next().context("the table is empty")?.collect();
        Ok(rows.map(|row| header.iter().cloned().zip(row).collect()).collect())
    }

    /// The binary under test, with arguments that are written between spaces.
    pub fn unriddle(&self, args: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(args.split_whitespace());
        command
    }

    /// This program, calling a section's `child`: a library then has a process of its own, whose
    /// time and memory can be measured.
    pub fn child(&self, section: &str) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--child", section]);
        Ok(command)
    }
}

/// One run of a process.
pub struct Timed {
    pub seconds: f64,
    pub output: String,
}

impl Timed {
    /// The objects of `--format json`.
    pub fn objects(&self) -> Result<Vec<Value>> {
        self.output.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }
}

/// Times a process from its start to its exit, with its output going to a file. Exit codes differ
/// among peers, so the caller checks the output.
pub fn time(command: &mut Command) -> Result<Timed> {
    let file = NamedTempFile::new()?;
    command.stdout(file.reopen()?).stderr(Stdio::null());
    let start = Instant::now();
    command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let seconds = start.elapsed().as_secs_f64();
    Ok(Timed { seconds, output: fs::read_to_string(file.path())? })
}

/// The fastest run of each command. They take turns, so that all meet the same machine.
pub fn race<const N: usize>(rounds: usize, mut commands: [&mut Command; N]) -> Result<[Timed; N]> {
    let mut best = [(); N].map(|()| Timed { seconds: f64::INFINITY, output: String::new() });
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let timed = time(command)?;
            if timed.seconds < best.seconds {
                *best = timed;
            }
        }
    }
    Ok(best)
}

/// The times of one command on one thread and on two, which must print the same.
///
/// A shared machine's cores change speed from moment to moment, and one thread meets a fast spell
/// more often than two do. So this takes the median of runs side by side, and not the best of each.
pub fn median_pair([one, two]: [&mut Command; 2]) -> Result<(f64, f64)> {
    const PAIRS: usize = 11;
    let mut pairs = Vec::new();
    for _ in 0..PAIRS {
        let (one, two) = (time(one)?, time(two)?);
        ensure!(one.output == two.output, "threads change the answers");
        pairs.push((one.seconds, two.seconds));
    }
    pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    Ok(pairs[PAIRS / 2])
}

/// Runs a command under GNU time, and gives its peak resident memory in MiB too.
pub fn time_and_memory(command: &Command) -> Result<(Timed, f64)> {
    let report = NamedTempFile::new()?;
    let mut wrapped = Command::new("time");
    wrapped.args(["--quiet", "--format=%M", "--output"]).arg(report.path());
    let timed = time(wrapped.arg(command.get_program()).args(command.get_args()))?;
    let kibibytes: f64 = fs::read_to_string(report.path())?.trim().parse()?;
    Ok((timed, kibibytes / 1024.0))
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// Starts a Markdown table under a heading.
pub fn table(heading: &str, columns: &[&str]) {
    println!("\n### {heading}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// A duration with three digits or so.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn ratio(times: f64) -> String {
    format!("{times:.2}×")
}
