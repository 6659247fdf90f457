//! Exact cover beside Knuth's programs. `KNUTH_PROGRAMS` names the folder of their binaries, and a
//! row whose program is not there is left out.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::cover::PROBLEMS;
use crate::harness::{Bench, Timed, duration, geometric_mean, ratio, row, table, time};

pub const SECTION: crate::Section = crate::Section { name: "knuth", measure, child: None };

const DENSE_ROUNDS: usize = 2;

fn measure(bench: &Bench) -> Result<()> {
    let Some(folder) = std::env::var_os("KNUTH_PROGRAMS").map(PathBuf::from) else {
        eprintln!("KNUTH_PROGRAMS is not set, so Knuth's programs are left out");
        return Ok(());
    };
    hard(bench, &folder)?;
    dense(bench, &folder.join("ssxcc"))
}

/// Each problem beside the fastest program for it, which the table of answers names.
fn hard(bench: &Bench, folder: &Path) -> Result<()> {
    let columns = ["Problem", "Answer", "Program", "Its time", "unriddle", "Speed-up"];
    table("Hard, huge and weighted covers: one thread, whole process", &columns);
    for case in bench.rows("cover/hard/expected.tsv")? {
        let (name, answer, program) = (&case["file"], &case["answer"], &case["knuth_program"]);
        let (file, peer) = (bench.data(&format!("cover/hard/{name}")), folder.join(program));
        if !peer.exists() {
            continue;
        }
        let is_count = case["question"] == "count";
        let (verb, status) = if is_count { ("count", "counted") } else { ("solve", "optimal") };
        let theirs = run(&peer, &file)?;
        let ours = time(bench.unriddle(&format!("{verb} --format json --threads 1")).arg(&file))?;
        let said = ours.objects()?.pop().context("unriddle printed nothing")?;
        let number = said[if is_count { "count" } else { "cost" }].to_string();
        ensure!(said["status"] == status && number.trim_matches('"') == answer, "{name}: {said}");
        // DLX6 counts modulo 2^64.
        let wrapped = answer.parse::<u128>()? as u64;
        let words = if is_count { "Altogether " } else { "The optimum cost is $" };
        ensure!(number_after(words, &theirs) == Some(wrapped), "{program} differs on {name}");
        let times = [theirs.seconds, ours.seconds].map(duration);
        let cells = [name.replace(".dlx", ""), answer.clone(), program.to_uppercase()];
        row(&[&cells[..], &times, &[ratio(theirs.seconds / ours.seconds)]].concat());
    }
    Ok(())
}

fn dense(bench: &Bench, peer: &Path) -> Result<()> {
    if !peer.exists() {
        return Ok(());
    }
    let columns = ["Problem", "SSXCC", "auto", "Speed-up", "cells", "Speed-up"];
    table("Dense covers beside SSXCC: counting on one thread with AVX2, whole process", &columns);
    let mut ratios = [Vec::new(), Vec::new()];
    for (name, _) in PROBLEMS {
        let (file, mut best) = (bench.data(&format!("cover/{name}.dlx")), [f64::INFINITY; 3]);
        for _ in 0..DENSE_ROUNDS {
            let theirs = run(peer, &file)?;
            best[0] = best[0].min(theirs.seconds);
            for (algorithm, best) in ["auto", "cells"].into_iter().zip(&mut best[1..]) {
                let args = format!("count --format plain --threads 1 --algorithm {algorithm}");
                let ours = time(bench.unriddle(&args).arg(&file).env("UNRIDDLE_NO_AVX512", "1"))?;
                let count = Some(ours.output.trim().parse()?);
                ensure!(
                    number_after("Altogether ", &theirs) == count,
                    "the counts of {name} differ"
                );
                *best = best.min(ours.seconds);
            }
        }
        let mut cells = vec![name.to_owned(), duration(best[0])];
        for (ours, ratios) in best[1..].iter().zip(&mut ratios) {
            ratios.push(best[0] / ours);
            cells.extend([duration(*ours), ratio(best[0] / ours)]);
        }
        row(&cells);
    }
    let ([auto, cells], blank) = (ratios.map(|ratios| ratio(geometric_mean(&ratios))), String::new);
    row(&["Geometric mean".into(), blank(), blank(), auto, blank(), cells]);
    Ok(())
}

/// These programs read standard input, and report on standard error. DLX6's diagram is dropped.
fn run(program: &Path, file: &Path) -> Result<Timed> {
    let start = Instant::now();
    let ran = Command::new(program).stdin(File::open(file)?).stdout(Stdio::null()).output()?;
    Ok(Timed { seconds: start.elapsed().as_secs_f64(), output: String::from_utf8(ran.stderr)? })
}

fn number_after(words: &str, run: &Timed) -> Option<u64> {
    run.output.rsplit_once(words)?.1.split_whitespace().next()?.parse().ok()
}
