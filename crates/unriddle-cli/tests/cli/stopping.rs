//! Every command stops at a limit or a signal, also while it reads or draws.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use serde_json::Value;

use crate::support::{finish, in_shell, run, signal, wait_until_busy};

/// If a limit fails, the system ends the process, and the test fails on the exit code.
const FENCE: &str = "ulimit -v 2000000; ulimit -t 20";
const QUEENS: &str = "puzzles/cover/queens-18.dlx";
/// Its replay has hundreds of large frames.
const CAVE: &str = "depth: 510\ntarget: 60,200\n";

/// Each command that reads puzzles and takes limits. `DIR` stands for a fresh folder.
const READING: [&str; 8] = [
    "solve",
    "solve --level last",
    "count",
    "count --job DIR/job",
    "verify --answer 1",
    "hint",
    "show",
    "show --solve --output DIR/a.svg",
];

/// Starts a command with JSON output, and keeps its folder.
fn start(setup: &str, line: &str) -> (Child, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let line = line.replace("DIR", folder.path().to_str().unwrap()) + " --format json";
    (in_shell(setup, &line.split(' ').collect::<Vec<_>>()).spawn().unwrap(), folder)
}

/// The exit code, the `reason` of the last report, and the messages.
fn ending(child: Child) -> (Option<i32>, String, String) {
    let output = child.wait_with_output().unwrap();
    let last = String::from_utf8_lossy(&output.stdout).lines().last().map(str::to_owned);
    let said: Value = serde_json::from_str(&last.unwrap_or_default()).unwrap_or_default();
    let reason = said["reason"].as_str().unwrap_or_default().to_owned();
    (output.status.code(), reason, String::from_utf8_lossy(&output.stderr).into_owned())
}

/// Writes an exact cover that never ends, and calls `midway` after its first megabyte.
fn feed_endlessly(child: &mut Child, midway: impl FnOnce(&Child)) {
    let (mut input, options) = (child.stdin.take().unwrap(), "a b\nb c\nc a\n".repeat(1000));
    input.write_all(b"a b c\n").unwrap();
    if (0..100).all(|_| input.write_all(options.as_bytes()).is_ok()) {
        midway(child);
    }
    while input.write_all(options.as_bytes()).is_ok() {}
}

#[test]
fn limits_on_time_and_memory_stop_the_reading_of_every_command() {
    for line in READING {
        // A job holds its text before it reads a puzzle, and only then does its time begin.
        let is_job = line.contains("--job");
        for (limit, reason) in [("--time-limit 1ms", "time"), ("--memory-limit 1KiB", "memory")] {
            let (mut child, _folder) = start(FENCE, &format!("{line} --kind cover {limit}"));
            if is_job && reason == "time" {
                let text = format!("a b c\n{}", "a b\nb c\nc a\n".repeat(100_000));
                child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
            } else {
                feed_endlessly(&mut child, |_| ());
            }
            let (code, said, messages) = ending(child);
            assert_eq!((code, said.as_str()), (Some(3), reason), "{line}: {messages}");
        }
    }
}

#[test]
fn a_signal_stops_the_reading_of_every_command() {
    for line in READING.into_iter().chain(["convert --to dlx"]) {
        let (mut child, _folder) = start(FENCE, &format!("{line} --kind cover"));
        feed_endlessly(&mut child, |child| signal(child, "INT"));
        let (code, reason, messages) = ending(child);
        let has_said_so = reason == "interrupt" || messages.contains("cancelled");
        assert!(code == Some(130) && has_said_so, "{line}: {code:?} {messages}");
    }
}

#[test]
fn convert_stays_within_ulimit() {
    let (mut child, _folder) = start("ulimit -d 100000", "convert --to dlx --kind cover");
    feed_endlessly(&mut child, |_| ());
    let (code, _, messages) = ending(child);
    assert!(code == Some(3) && messages.contains("memory"), "{code:?} {messages}");
}

#[test]
fn each_limit_and_a_signal_stop_the_search_of_every_command() {
    let lines = [
        "solve --algorithm dijkstra",
        "hint --algorithm dijkstra",
        "show --solve --algorithm dijkstra --output DIR/a.svg",
        &format!("count {QUEENS}"),
        &format!("count {QUEENS} --job DIR/job"),
    ];
    let ends = [
        (" --time-limit 20ms", 3, "time"),
        (" --state-limit 500", 3, "states"),
        (" --memory-limit 1KiB", 3, "memory"),
        ("", 130, "interrupt"),
    ];
    for (line, (limit, code, reason)) in lines.iter().flat_map(|line| ends.map(|end| (line, end))) {
        let (mut child, _folder) = start(FENCE, &format!("{line}{limit}"));
        // A command that names a file does not read this.
        let _ = child.stdin.take().unwrap().write_all(b"depth: 510\ntarget: 4000,4000\n");
        if limit.is_empty() {
            wait_until_busy(&child);
            signal(&child, "INT");
        }
        let ended = ending(child);
        assert_eq!((ended.0, ended.1.as_str()), (Some(code), reason), "{line}{limit}: {}", ended.2);
    }
}

#[test]
fn each_limit_and_a_signal_stop_generate() {
    let line = "generate sudoku --count 1000000000 --seed 1 --output DIR/a.txt";
    let limits = [
        ("--time-limit 0s", "time"),
        ("--state-limit 1", "state"),
        ("--memory-limit 1KiB", "memory"),
    ];
    for (limit, cause) in limits {
        let (child, _folder) = start(FENCE, &format!("{line} {limit}"));
        let (code, _, messages) = ending(child);
        assert!(code == Some(3) && messages.contains(cause), "{limit}: {code:?} {messages}");
    }
    let (child, _folder) = start(FENCE, line);
    wait_until_busy(&child);
    signal(&child, "INT");
    let (code, _, messages) = ending(child);
    assert!(code == Some(130) && messages.contains("cancelled"), "{code:?} {messages}");
}

#[test]
fn a_signal_stops_merge() {
    let folder = tempfile::tempdir().unwrap();
    let (name, manifest) = (folder.path().to_str().unwrap(), folder.path().join("job.json"));
    assert_eq!(run(&["solve", "puzzles/sudoku/graded.txt", "--job", name], "").code, 0);
    // The manifest becomes a pipe, so the signal comes while it is being read.
    let text = fs::read(&manifest).unwrap();
    fs::remove_file(&manifest).unwrap();
    assert!(Command::new("mkfifo").arg(&manifest).status().unwrap().success());
    let (child, _folder) = start(FENCE, &format!("merge {name}"));
    let mut pipe = File::create(&manifest).unwrap();
    signal(&child, "INT");
    pipe.write_all(&text).unwrap();
    drop(pipe);
    let (code, reason, _) = ending(child);
    assert_eq!((code, reason.as_str()), (Some(130), "interrupt"));
}

#[cfg(feature = "raster")]
#[test]
fn a_replay_skips_to_its_end_at_a_limit_and_is_dropped_at_a_signal() {
    let route = run(&["solve", "--format", "json"], CAVE).objects()[0]["solution"].clone();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    let args = ["show", "--answer", route.as_str().unwrap(), "--output", path.to_str().unwrap()];

    let mut child = in_shell(FENCE, &args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(CAVE.as_bytes()).unwrap();
    wait_until_busy(&child);
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(130) && !output.stdout.is_empty() && !path.exists());

    let ran = run(&[&args[..], &["--time-limit", "0s"]].concat(), CAVE);
    assert!(ran.code == 0 && ran.err.contains("skips to its end"), "{}", ran.err);
    let frames = gif::Decoder::new(File::open(&path).unwrap()).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).count(), 1);
}

#[test]
fn at_a_terminal_ctrl_c_prints_what_is_known_and_then_kills() {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let keyboard = openpt(flags).unwrap();
    unlockpt(&keyboard).unwrap();
    let mut command = in_shell(FENCE, &["count", QUEENS]);
    let child = command.stdin(ioctl_tiocgptpeer(&keyboard, flags).unwrap()).spawn().unwrap();
    wait_until_busy(&child);
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(libc::SIGINT));
    assert!(String::from_utf8_lossy(&output.stdout).contains("stopped"));
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let (mut child, _folder) = start("trap '' INT", "solve");
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let line = ".......472...813........8...5..3...2...5..97......7.5...6..918.38..45.2..9.8.....";
    // The first answer shows that it is under way.
    writeln!(input, "{line}").unwrap();
    output.read_exact(&mut [0]).unwrap();
    signal(&child, "INT");
    writeln!(input, "{line}").unwrap();
    drop(input);
    assert_eq!(std::io::read_to_string(output).unwrap().matches("\"unique\"").count(), 2);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_socket_ends_a_search_quietly() {
    let (ours, theirs) = UnixStream::pair().unwrap();
    let child = in_shell(FENCE, &["count", QUEENS]).stdout(OwnedFd::from(theirs)).spawn().unwrap();
    drop(ours);
    assert_eq!(ending(child), (Some(0), String::new(), String::new()));
}

#[test]
fn ulimit_d_counts_only_data() {
    // Each thread's arena maps 64 MiB that is not data.
    let args = ["count", "puzzles/cover/pentomino-6x10.dlx", "--threads", "4", "--format", "plain"];
    assert_eq!(finish(in_shell("ulimit -d 60000", &args), b"").out, "9356\n");
    let args = ["solve", "--algorithm", "dijkstra", "--format", "json"];
    let ran = finish(in_shell("ulimit -d 60000", &args), b"depth: 510\ntarget: 4000,4000\n");
    assert_eq!((ran.code, &ran.objects()[0]["reason"]), (3, &"memory".into()));
}
