//! Cargo-Bot and `distance` through the binary, and against the corpus and its referee.

use serde_json::{Value, json};

use crate::robozzle::compare_with_referee;
use crate::support::{data, object, objects, run};

const OFFICE: &str = "puzzles/cargobot/sorting-office.txt";
const LEVELS: &str = "cargobot/levels.json";

#[test]
fn all_streams_ever_shorter_programs_and_ends_with_the_proof() {
    let mut found =
        objects(&["solve", "puzzles/cargobot/far-shore.txt", "--all", "--threads", "1"], "");
    let verdict = found.pop().unwrap();
    assert!(found.is_sorted_by(|earlier, later| earlier["cost"].as_u64() > later["cost"].as_u64()));
    assert_eq!(
        (&verdict["status"], &verdict["cost"]),
        (&json!("optimal"), &found[found.len() - 1]["cost"])
    );
}

#[test]
fn the_proved_length_does_not_depend_on_threads_or_algorithm() {
    let cost = |algorithm, threads| {
        let solved = object(&["solve", OFFICE, "--algorithm", algorithm, "--threads", threads], "");
        assert_eq!(
            (&solved["status"], &solved["details"]["stars"]),
            (&json!("optimal"), &json!(3))
        );
        solved["cost"].clone()
    };
    assert_eq!([cost("auto", "1"), cost("auto", "3")], [cost("exact", "3"), cost("exact", "1")]);
}

#[test]
fn verify_says_where_and_why_a_program_loses() {
    let wrong = run(&["verify", OFFICE, "--answer", "down f2 | left left"], "");
    assert_eq!(wrong.code, 1);
    assert!(
        wrong.out.contains("step 4 (f2 slot 2)") && wrong.out.contains("wall"),
        "{}",
        wrong.out
    );
    assert_eq!(run(&["verify", OFFICE, "--answer", "jump"], "").code, 2);
}

#[test]
fn distance_takes_either_notation_and_gives_the_breakdown() {
    let cleanup = object(&["distance", "[[:r, :b], []]", r#"[["r"], ["b"]]"#], "");
    assert_eq!(
        cleanup,
        json!({"total": 3, "stacks": [2, 1], "crates": [[0, 2], []], "extras": [0, 1]})
    );
    assert_eq!(run(&["distance", "[[:r]]", "[[:r], []]"], "").code, 2);
}

fn corpus_list(file: &str, key: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data(&format!("cargobot/{file}"))).unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(&text).unwrap()[key].take()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn all_the_cleanup_cases_hold() {
    let cases = corpus_list("cleanup-cases.json", "cases");
    assert_eq!(cases.len(), 32);
    for case in cases {
        let args = ["distance", &case["target"].to_string(), &case["observed"].to_string()];
        assert_eq!(object(&args, ""), case["expected"], "{}", case["name"]);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_checker_agrees_with_the_referee_on_stored_and_random_programs() {
    const SCRIPT: &str = r#"
import json, random, sys
from cargobot import *
path, dice = Path(sys.argv[1]), random.Random(1)
levels = load_levels(path)
records = json.loads(path.with_name("records.json").read_text())["records"]
cases = [(record["level"], it["program"]) for record in records for it in record["programs"]]
for name in dice.choices(sorted(levels), k=10000):
    level = levels[name]
    commands = sorted(level.commands) + ["down", "down", "right"]
    tests = [":" + test for test in sorted(level.conditions)] + [""] * 4
    slots = lambda n: " ".join(dice.choice(commands) + dice.choice(tests) for _ in range(n))
    cases.append((name, "|".join(slots(dice.randint(0, n)) for n in level.slots)))
for name, text in cases:
    result = run(levels[name], parse_program(text, levels[name]))
    print(json.dumps([name, text, result.outcome, result.registers, result.steps]))
"#;
    let outcomes = compare_with_referee("cargobot", LEVELS, SCRIPT);
    assert!(outcomes.len() >= 4 && outcomes.values().sum::<usize>() > 10_000, "{outcomes:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn most_levels_get_three_stars_and_no_claim_contradicts_a_record() {
    let args = [
        "solve",
        &data(LEVELS),
        "--state-limit",
        "10000000",
        "--time-limit",
        "none",
        "--threads",
        "1",
    ];
    let (solved, records) = (objects(&args, ""), corpus_list("records.json", "records"));
    for (solved, record) in solved.iter().zip(&records) {
        assert_eq!(solved["name"], record["level"]);
        let bound = solved["lower_bound"].as_u64().or(solved["cost"].as_u64());
        assert!(bound.is_some() && bound <= record["best"].as_u64(), "{solved}");
    }
    let three_stars = solved.iter().filter(|solved| solved["details"]["stars"] == 3).count();
    let optimal = solved.iter().filter(|solved| solved["status"] == "optimal").count();
    assert!(
        three_stars >= 36 && optimal >= 28,
        "{three_stars} with three stars, {optimal} optimal"
    );
}

#[test]
fn a_first_call_with_a_condition_is_not_taken_for_the_name_of_a_function() {
    for answer in ["f2:none|down right down", "f2:multi f2:none | down right down"] {
        let said = objects(&["verify", "--answer", answer], "start: r .\ngoal: . r\n");
        assert_eq!(said[0]["status"], "valid", "{answer}: {}", said[0]);
    }
}
