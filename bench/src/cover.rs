//! Exact-cover counts beside `miniexact`, and on two threads.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::harness::{
    Bench, Timed, duration, geometric_mean, median_pair, race, ratio, row, table,
};

pub const SECTION: crate::Section = crate::Section { name: "cover", measure, child: None };

const ROUNDS: usize = 3;
/// Each problem with the algorithm of `miniexact` for it.
pub const PROBLEMS: [(&str, &str); 7] = [
    ("queens-13", "-x"),
    ("queens-14", "-x"),
    ("langford-12", "-x"),
    ("soma", "-x"),
    ("pentomino-8x8-hole", "-x"),
    ("pentomino-6x10", "-x"),
    ("word-square-symmetric-2000", "-c"),
];

fn measure(bench: &Bench) -> Result<()> {
    let columns = ["Problem", "Solutions", "miniexact", "unriddle", "Speed-up"];
    table("Exact cover: counting on one thread, whole process", &columns);
    let mut ratios = Vec::new();
    for (name, algorithm) in PROBLEMS {
        ratios.push(compare(bench, name, miniexact(&["-D", algorithm], &dlx(bench, name))?)?);
    }
    let blank = String::new;
    row(&["Geometric mean".into(), blank(), blank(), blank(), ratio(geometric_mean(&ratios))]);

    table("Exact cover with multiplicities", &columns);
    for name in ["queen-domination-8-5", "no-three-in-line-8"] {
        let file = NamedTempFile::new()?;
        fs::write(&file, in_miniexact_syntax(&fs::read_to_string(dlx(bench, name))?)?)?;
        compare(bench, name, miniexact(&["-m"], file.path())?)?;
    }

    two_threads(bench, "pentomino-6x10")
}

fn two_threads(bench: &Bench, name: &str) -> Result<()> {
    table(
        "Exact cover: threads, the median pair of runs",
        &["Problem", "One thread", "Two threads", "Speed-up"],
    );
    let (one, two) = median_pair([&mut count(bench, name, 1), &mut count(bench, name, 2)])?;
    row(&[name.into(), duration(one), duration(two), ratio(one / two)]);
    Ok(())
}

fn dlx(bench: &Bench, name: &str) -> std::path::PathBuf {
    bench.data(&format!("cover/{name}.dlx"))
}

fn count(bench: &Bench, name: &str, threads: usize) -> Command {
    let mut command = bench.unriddle(&format!("count --format plain --threads {threads}"));
    command.arg(dlx(bench, name));
    command
}

/// `miniexact` itself. The first on the path may be a script that starts it, such as a shim of
/// pyenv, whose time would count against it.
fn miniexact(flags: &[&str], file: &Path) -> Result<Command> {
    let find = "import sysconfig; print(sysconfig.get_path('scripts'))";
    let scripts = String::from_utf8(Command::new("python3").args(["-c", find]).output()?.stdout)?;
    let binary = Path::new(scripts.trim()).join("miniexact");
    let mut command = Command::new(if binary.exists() { binary } else { "miniexact".into() });
    command.arg("-e").args(flags).arg(file);
    Ok(command)
}

/// Prints one row, and gives the speed-up.
fn compare(bench: &Bench, name: &str, mut peer: Command) -> Result<f64> {
    let [theirs, ours] = race(ROUNDS, [&mut peer, &mut count(bench, name, 1)])?;
    let solutions = ours.output.trim();
    ensure!(peer_count(&theirs) == Some(solutions), "the counts of {name} differ");
    let times = theirs.seconds / ours.seconds;
    let [theirs, ours] = [theirs.seconds, ours.seconds].map(duration);
    row(&[name.into(), solutions.into(), theirs, ours, ratio(times)]);
    Ok(times)
}

fn peer_count(run: &Timed) -> Option<&str> {
    run.output.lines().last()?.strip_prefix("Found ")?.split(' ').next()
}

/// A problem of primary items only, with `u:v|name` written as `name : u;v`.
fn in_miniexact_syntax(dlx: &str) -> Result<String> {
    let mut lines = dlx.lines().filter(|line| !line.starts_with('|'));
    let mut text = "<".to_owned();
    for item in lines.next().context("the problem has no items")?.split_whitespace() {
        let (bounds, name) = item.split_once('|').unwrap_or(("1", item));
        let (lower, upper) = bounds.split_once(':').unwrap_or((bounds, bounds));
        write!(text, " {name} : {lower};{upper}")?;
    }
    text.push_str(" >\n");
    lines.try_for_each(|option| writeln!(text, "{option};"))?;
    Ok(text)
}
