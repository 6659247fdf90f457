//! Jobs: resuming, shards, merging, and folders that are not what they should be.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cover::{TWO_TO_THE_130, coins};
use crate::support::{Run, command, object, objects, root, run};

/// Four times the 2,339 tilings that Haselgrove found, since symmetric copies count.
const TILINGS: &str = "9356";
const PENTOMINOES: &str = "puzzles/cover/pentomino-6x10.dlx";
const QUEENS: &str = "puzzles/cover/queens-8.dlx";
/// Three crates go two stacks to the right, with no conditions.
const CRATES: &str = r#"{"name": "Haul", "claw": 0, "start": [["red", "blue", "red"], [], []],
    "goal": [[], [], ["red", "blue", "red"]], "slots": [8, 8], "conditions": [],
    "commands": ["right", "down", "left", "f1", "f2"], "stars": {"two": 9, "three": 7, "shortest": 7}}"#;

struct Folders(TempDir);

impl Folders {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: impl ToString) -> String {
        self.0.path().join(name.to_string()).to_str().unwrap().to_owned()
    }

    /// Runs each of `shards` shards in a folder of its own, and gives the folders.
    fn sharded(&self, args: &[&str], input: &str, shards: usize) -> Vec<String> {
        let run_shard = |shard| {
            let (folder, share) =
                (self.path(format!("{shard}-of-{shards}")), format!("{shard}/{shards}"));
            assert_eq!(
                object(&[args, &["--job", &folder, "--shard", &share]].concat(), input)["status"],
                "partial"
            );
            folder
        };
        (1..=shards).map(run_shard).collect()
    }
}

fn merge(folders: &[String], format: &str) -> Run {
    let args = ["merge", "--format", format].into_iter().chain(folders.iter().map(String::as_str));
    run(&args.collect::<Vec<_>>(), "")
}

fn verdict(object: &Value) -> [&Value; 4] {
    ["status", "count", "cost", "lower_bound"].map(|key| &object[key])
}

fn logs(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("done-")).collect()
}

fn logged_bytes(folder: &str) -> u64 {
    logs(folder).iter().map(|log| log.metadata().unwrap().len()).sum()
}

#[test]
fn a_count_survives_being_killed_twenty_times() {
    let (folders, mut random) = (Folders::new(), Xoshiro256PlusPlus::seed_from_u64(7));
    let folder = folders.path("job");
    let args = ["count", PENTOMINOES, "--job", &folder];
    for kill in 0..20 {
        // The first moments fall in start-up and splitting; the others, at a length of the log.
        let due = logged_bytes(&folder) + random.random_range(1..40_000);
        let mut child = command(&args).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(random.random_range(0..30)));
        while kill >= 3 && logged_bytes(&folder) < due && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(500));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(logs(&folder).len() > 5, "the kills should have fallen in the middle of the work");
    assert_eq!(object(&args, "")["count"], TILINGS);
}

#[test]
fn shards_add_up_and_a_missing_one_is_named() {
    let folders = Folders::new();
    for shards in [1, 3, 7] {
        let mut shares = folders.sharded(&["count", PENTOMINOES], "", shards);
        shares.push(shares[0].clone());
        assert_eq!(merge(&shares, "plain").out.trim(), TILINGS);
        if shards > 1 {
            let lacking = merge(&shares[2..], "json");
            let said = &lacking.objects()[0];
            assert_eq!((lacking.code, &said["reason"]), (3, &json!("incomplete")));
            assert!(
                said["details"]["missing"].as_str().unwrap().contains("(numbered from 0: 1, "),
                "{said}"
            );
        }
    }
}

#[test]
fn two_processes_on_one_folder_count_each_part_once() {
    let folders = Folders::new();
    let folder = folders.path("job");
    let args = ["count", PENTOMINOES, "--job", &folder, "--format", "plain"];
    for child in [command(&args).spawn().unwrap(), command(&args).spawn().unwrap()] {
        assert_eq!(
            String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().trim(),
            TILINGS
        );
    }
    assert_eq!(merge(std::slice::from_ref(&folder), "plain").out.trim(), TILINGS);
}

/// The stored job has a single part, so only its remainders can add up.
#[test]
fn runs_shorter_than_a_part_add_up() {
    let folders = Folders::new();
    let folder = stored_job(&folders, "count");
    let mut counts = Vec::new();
    for algorithm in ["bits", "cells"].into_iter().cycle().take(200) {
        let said = object(
            &[
                "count",
                QUEENS,
                "--job",
                &folder,
                "--state-limit",
                "40",
                "--threads",
                "1",
                "--algorithm",
                algorithm,
            ],
            "",
        );
        counts.push(said["count"].as_str().unwrap().parse::<u32>().unwrap());
        if said["status"] == "counted" {
            break;
        }
    }
    assert!(counts.len() > 5 && counts.is_sorted() && counts.ends_with(&[92]), "{counts:?}");
}

#[test]
fn a_proof_gives_the_same_bound_whole_resumed_and_in_shards() {
    let (folders, whole) = (Folders::new(), object(&["solve", "--time-limit", "none"], CRATES));
    assert_eq!(whole["status"], "optimal");
    let folder = folders.path("job");
    let short = || object(&["solve", "--job", &folder, "--state-limit", "3000"], CRATES);
    let resumed =
        std::iter::repeat_with(short).take(500).find(|said| said["status"] == "optimal").unwrap();
    assert_eq!(verdict(&resumed), verdict(&whole));
    assert_eq!(
        verdict(&merge(&folders.sharded(&["solve"], CRATES, 3), "json").objects()[0]),
        verdict(&whole)
    );
}

#[test]
fn a_sharded_batch_prints_what_a_plain_run_does() {
    let puzzles = run(&["generate", "sudoku", "--count", "150", "--seed", "4"], "").out
        + "123\n11..............\n";
    let shares = Folders::new();
    let (plain, merged) = (
        run(&["solve", "--format", "plain"], &puzzles),
        merge(&shares.sharded(&["solve"], &puzzles, 3), "plain"),
    );
    assert_eq!((merged.out, merged.code), (plain.out, 2));
}

#[test]
fn a_puzzle_of_a_batch_that_was_stopped_is_tried_again() {
    let folders = Folders::new();
    let statuses = |states| -> Vec<_> {
        let args = [
            "count",
            QUEENS,
            "puzzles/sudoku/six.sdk",
            "--job",
            &folders.path("job"),
            "--state-limit",
            states,
        ];
        objects(&args, "").iter().map(|said| said["status"].as_str().unwrap().to_owned()).collect()
    };
    assert_eq!(statuses("100"), ["stopped", "counted"]);
    assert_eq!(statuses("none"), ["counted", "counted"]);
    assert_eq!(statuses("0"), ["counted", "counted"]);
}

#[test]
fn a_torn_record_is_redone_and_a_damaged_one_is_named() {
    let folders = Folders::new();
    let folder = folders.path("job");
    let count = || run(&["count", QUEENS, "--job", &folder, "--format", "plain"], "");
    assert_eq!(count().out, "92\n");
    let log = logs(&folder).remove(0);
    let whole = fs::read_to_string(&log).unwrap();
    let solved = whole.find("\"count\":\"1\"").unwrap();
    fs::write(&log, &whole[..solved + 10]).unwrap();
    assert_eq!(merge(std::slice::from_ref(&folder), "plain").out, "stopped\n");
    assert_eq!(count().out, "92\n");
    fs::write(&log, whole.replacen("\"count\":\"1\"", "\"count\":\"2\"", 1)).unwrap();
    let (refused, line) = (count(), whole[..solved].lines().count());
    assert!(
        refused.code == 2 && refused.err.contains(&format!("line {line}: the record is damaged")),
        "{}",
        refused.err
    );
}

#[test]
fn a_folder_of_another_puzzle_or_a_newer_format_is_named() {
    let folders = Folders::new();
    let (folder, other) = (stored_job(&folders, "count"), stored_job(&folders, "batch"));
    let refusal = |ran: Run| if ran.code == 2 { ran.err } else { ran.out };
    assert!(refusal(run(&["count", PENTOMINOES, "--job", &folder], "")).contains("another puzzle"));
    assert!(refusal(merge(&[folder.clone(), other], "text")).contains("another puzzle"));
    assert!(refusal(merge(&[folders.path("absent")], "text")).contains("no job's folder"));
    let manifest = Path::new(&folder).join("job.json");
    let text = fs::read_to_string(&manifest).unwrap();
    for (from, to, cause) in [
        ("\"format\":1", "\"format\":3", "newer format 3"),
        ("\"tree\":{", "\"tree\":{\"more\":0,", "damaged"),
    ] {
        fs::write(&manifest, text.replacen(from, to, 1)).unwrap();
        assert!(refusal(run(&["count", QUEENS, "--job", &folder], "")).contains(cause), "{cause}");
    }
}

#[test]
fn a_kind_that_cannot_be_split_says_so() {
    let folders = Folders::new();
    let ran = run(&["solve", "--job", &folders.path("job")], "depth: 510\ntarget: 10,10\n");
    assert!(ran.code == 2 && ran.err.contains("cannot be split"), "{}", ran.err);
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    use crate::support::{finish, in_shell};
    let folders = Folders::new();
    let args = ["count", PENTOMINOES, "--job", &folders.path("job"), "--format", "plain"];
    // A limit on the size of files refuses writes as a full disk does: first the manifest's, then
    // those of the log.
    for _ in 0..2 {
        let full = finish(in_shell("ulimit -f 100", &args), b"");
        assert!(full.code == 2 && full.err.contains("cannot write the job"), "{}", full.err);
        assert_eq!(run(&[&args[..], &["--state-limit", "50000"]].concat(), "").code, 3);
    }
    assert_eq!(run(&args, "").out.trim(), TILINGS);
}

/// A copy of one of the half-done jobs that are kept in format 1.
fn stored_job(folders: &Folders, name: &str) -> String {
    stored_in_format(1, folders, name)
}

fn stored_in_format(format: u32, folders: &Folders, name: &str) -> String {
    let folder = folders.path(name);
    fs::create_dir(&folder).unwrap();
    let stored = root().join(format!("crates/unriddle-cli/tests/jobs-format-{format}/{name}"));
    for entry in fs::read_dir(stored).unwrap().flatten() {
        fs::copy(entry.path(), Path::new(&folder).join(entry.file_name())).unwrap();
    }
    folder
}

fn folder_bytes(folder: &str) -> u64 {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum()
}

fn manifest(folder: &str) -> Value {
    serde_json::from_slice(&fs::read(Path::new(folder).join("job.json")).unwrap()).unwrap()
}

/// A tree as deep as it has items. At most one takes its second option, so there is one solution
/// more than there are items.
fn ladder(items: usize) -> String {
    let names: Vec<_> = (0..items).map(|item| format!("r{item}")).collect();
    names.iter().fold(names.join(" ") + " | s\n", |text, name| format!("{text}{name}\n{name} s\n"))
}

#[test]
fn splitting_obeys_the_limits_and_comes_out_the_same_however_it_is_stopped() {
    for (args, input) in [(&["count", QUEENS][..], ""), (&["solve"], CRATES)] {
        let folders = Folders::new();
        let [whole, pieced] = ["whole", "pieced"].map(|name| folders.path(name));
        let work = |folder: &str, limit: &[&str]| {
            object(&[args, &["--job", folder], limit].concat(), input)
        };
        assert_eq!(work(&pieced, &["--time-limit", "0s"])["reason"], "time");
        let mut states = Vec::new();
        while !Path::new(&pieced).join("job.json").exists() && states.len() < 100 {
            let said = work(&pieced, &["--state-limit", "150", "--threads", "1"]);
            states.push(said["stats"]["states"].as_u64().unwrap());
        }
        assert!(states.len() > 2 && states[..2] == [150, 300], "{states:?}");
        let finished = work(&whole, &[]);
        assert_eq!(verdict(&merge(&[pieced, whole], "json").objects()[0]), verdict(&finished));
    }
}

#[test]
fn a_deep_search_is_stored_in_step_with_its_depth() {
    const DEPTH: usize = 5000;
    let (folders, input) = (Folders::new(), coins(DEPTH));
    let folder = folders.path("job");
    let limits = ["--state-limit", "30000", "--memory-limit", "8MiB", "--threads", "1"];
    let args = [&["count", "--job", &folder, "--algorithm", "cells"], &limits[..]].concat();
    let counts = [(); 2].map(|()| {
        let said = object(&args, &input);
        assert_eq!(said["reason"], "states");
        said["count"].as_str().unwrap().parse::<u64>().unwrap()
    });
    assert!(0 < counts[0] && counts[0] < counts[1], "{counts:?}");
    // A part for each depth would name half the square of it.
    assert!(folder_bytes(&folder) < (DEPTH * DEPTH / 10) as u64);
}

#[test]
fn a_job_s_count_may_pass_128_bits() {
    let folders = Folders::new();
    let batch = coins(130) + "| end of problem\n" + &coins(2);
    let args = ["count", "--kind", "cover", "--job", &folders.path("batch")];
    for _ in 0..2 {
        assert_eq!(objects(&args, &batch)[0]["count"], TWO_TO_THE_130);
    }
    let folder = stored_in_format(2, &folders, "big");
    let said = object(&["count", "--job", &folder], coins(130));
    assert_eq!((&said["status"], &said["count"]), (&json!("counted"), &json!(TWO_TO_THE_130)));
}

#[test]
fn jobs_in_format_2_still_finish() {
    let folders = Folders::new();
    let finish = |name: &str, args: &[&str], input: &str| {
        object(&[args, &["--job", &stored_in_format(2, &folders, name)]].concat(), input)
    };
    assert_eq!(finish("path", &["count"], &ladder(100))["count"], "101");
    assert_eq!(finish("rest-of", &["count"], &coins(130))["count"], TWO_TO_THE_130);
    assert_eq!(finish("splitting", &["count", QUEENS], "")["count"], "92");
}

#[test]
fn a_job_in_format_1_moves_to_format_2_when_it_first_stores_a_path() {
    let folders = Folders::new();
    let folder = stored_job(&folders, "deep");
    let count = |states| {
        let args = ["count", "--job", &folder, "--algorithm", "cells", "--state-limit", states];
        object(&args, ladder(100))
    };
    assert_eq!(
        (&count("5")["status"], &manifest(&folder)["format"]),
        (&json!("stopped"), &json!(1))
    );
    assert_eq!(
        (&count("300")["status"], &manifest(&folder)["format"]),
        (&json!("stopped"), &json!(2))
    );
    assert_eq!(count("none")["count"], "101");
}

#[test]
fn jobs_in_format_1_still_finish() {
    let folders = Folders::new();
    let finish = |name: &str, args: &[&str], input: &str| {
        let folder = stored_job(&folders, name);
        assert_eq!(merge(std::slice::from_ref(&folder), "plain").code, 3, "{name} is half done");
        objects(&[args, &["--job", &folder]].concat(), input)
    };
    assert_eq!(finish("count", &["count", QUEENS], "")[0]["count"], "92");
    assert_eq!(finish("sudoku", &["count"], "................")[0]["count"], "288");
    // Of the two ways to double a ring's opposite sides, both leave it connected.
    assert_eq!(finish("hashi", &["count"], "3x3m2:3a3c3a3")[0]["count"], "2");
    assert_eq!(
        verdict(&finish("proof", &["solve"], CRATES)[0]),
        verdict(&object(&["solve"], CRATES))
    );
    let counts: Vec<_> = finish("batch", &["count"], "1234341221434321\n................\n")
        .iter()
        .map(|said| said["count"].clone())
        .collect();
    assert_eq!(counts, ["1", "288"]);
}

#[test]
fn batches_in_format_1_still_finish_with_each_read_option() {
    let plain = "1234341221434321\n................\n";
    let tall_boxes = "123456345612561234214365436521652143\n12345634561256123421436543652165214.\n\
                      123456345612561234..................\n";
    let letters = "WXYZYZWXXWZYZYXW\nWXYZ............\n................\n";
    let titled = "1234341221434321 full\n1234............ row\n................ empty\n";
    let batches = [
        ("kind", "--kind sudoku", plain, "1\n288\n"),
        ("from", "--from line", plain, "1\n288\n"),
        ("box", "--box 3x2", tall_boxes, "1\n1\n144\n"),
        ("symbols", "--symbols WXYZ", letters, "1\n12\n288\n"),
        ("level", "--from line --level full --level empty", titled, "1\n288\n"),
    ];
    let folders = Folders::new();
    for (name, options, input, counts) in batches {
        let folder = stored_job(&folders, &format!("batch-{name}"));
        assert_eq!(merge(std::slice::from_ref(&folder), "plain").code, 3, "{name} is half done");
        let args = ["count", "--format", "plain", "--job", &folder].into_iter();
        let ran = run(&args.chain(options.split(' ')).collect::<Vec<_>>(), input);
        assert_eq!(ran.out, counts, "{name}: {}", ran.err);
    }
}
