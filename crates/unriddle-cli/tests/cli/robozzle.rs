//! Robozzle through the binary, and against the corpus and its referee.

use std::collections::HashMap;
use std::process::Command;

use serde_json::{Value, json};
use unriddle_kit::Options;
use unriddle_kit::dynamic::AnyPuzzle;
use unriddle_kit::text::Lines;

use crate::support::{data, object, objects, run, table};

const HOOK: &str = "puzzles/robozzle/hook.txt";
const ECHO: &str = "puzzles/robozzle/echo.txt";
const LEVELS: &str = "robozzle/levels.jsonl";

#[test]
fn solve_proves_the_shortest_program_and_verify_accepts_it() {
    let solved = object(&["solve", HOOK], "");
    // A loop needs a move, a turn and a call; without one, 12 tiles need 12 slots.
    assert_eq!((&solved["status"], &solved["cost"]), (&json!("optimal"), &json!(3)));
    let answer = solved["solution"].as_str().unwrap();
    let verified = object(&["verify", HOOK, "--answer", answer], "");
    assert_eq!((&verified["status"], &verified["details"]["steps"]), (&json!("valid"), &json!(15)));
}

#[test]
fn each_algorithm_wins_and_only_the_exact_one_claims_more() {
    for algorithm in ["exact", "beam", "anneal", "genetic"] {
        let args = ["solve", HOOK, "--algorithm", algorithm, "--state-limit", "50000"];
        let solved = object(&args, "");
        assert_eq!(solved["status"], if algorithm == "exact" { "optimal" } else { "found" });
    }
}

#[test]
fn a_search_with_no_win_shows_an_attempt_that_loses() {
    let level = "start: 0,0 east\nslots: 9 9\nbbbBbbb\nbb.b.bB\nB.bbb.b\nbbB.Bbb\nB.b.b.B";
    let stopped = object(&["solve", "--algorithm", "anneal", "--state-limit", "300"], level);
    assert_eq!((&stopped["status"], &stopped["solution"]), (&json!("stopped"), &Value::Null));
    let attempt = stopped["details"]["attempt"].as_str().unwrap();
    assert_eq!(run(&["verify", "-", "--answer", attempt], level).code, 1);
}

#[test]
fn too_few_slots_are_proved_unsolvable() {
    let level = "start: 0,0 east\nslots: 2\nbbb\n..B";
    assert_eq!(object(&["solve"], level)["status"], "unsolvable");
}

#[test]
fn hints_extend_the_players_slots_to_a_win_or_say_that_none_does() {
    let hint = |answer| objects(&["hint", ECHO, "--all", "--answer", answer], "");
    let last = hint("_2|_F").pop().unwrap();
    let solution = last["solution"].as_str().unwrap();
    assert!(solution.starts_with("_2") && solution.contains("|_F"), "{solution}");
    assert_eq!(run(&["verify", ECHO, "--answer", solution], "").code, 0);
    for hopeless in ["_L_F", "_F_F_F", "_3"] {
        assert_eq!(hint(hopeless)[0]["status"], "wrong", "{hopeless}");
    }
}

/// The levels of a JSON file of the corpus, by id or name.
pub fn corpus_levels(kind: &str, path: &str) -> HashMap<String, Box<dyn AnyPuzzle>> {
    let mut lines = Lines::of_text(&std::fs::read_to_string(data(path)).unwrap());
    let mut read =
        unriddle_puzzles::registry().named(kind).unwrap().reader("json", &Options::default());
    let entries = std::iter::from_fn(|| read(&mut lines));
    entries.map(|entry| (entry.id.or(entry.title).unwrap(), entry.puzzle.unwrap())).collect()
}

/// Runs a script beside the referees, which prints a level, a program, and the referee's outcome,
/// length and steps on each line. Our checker must agree. Gives the outcomes that occurred.
pub fn compare_with_referee(kind: &str, levels: &str, script: &str) -> HashMap<String, usize> {
    let mut python = Command::new("python3");
    python.args(["-B", "-c", script, &data(levels)]).current_dir(data("../referees"));
    let output = python.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (levels, mut outcomes) = (corpus_levels(kind, levels), HashMap::new());
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let (level, program, outcome, length, steps): (String, String, String, u64, u64) =
            serde_json::from_str(line).unwrap();
        let checked = levels[&level].check(&program).unwrap();
        let ours = checked.details.get("outcome").cloned().unwrap_or(json!("won"));
        assert_eq!(
            (ours, checked.cost, &checked.details["steps"]),
            (json!(outcome), Some(length), &json!(steps)),
            "{line}"
        );
        assert_eq!(checked.violations.is_empty(), outcome == "won", "{line}");
        *outcomes.entry(outcome).or_default() += 1;
    }
    outcomes
}

#[test]
#[ignore = "needs the corpus"]
fn the_checker_agrees_with_the_referee_on_stored_and_random_programs() {
    const SCRIPT: &str = r#"
import csv, json, random, sys
from robozzle import *
path, dice = Path(sys.argv[1]), random.Random(1)
levels = load_levels(path)
tables = [path.with_name(n + ".tsv") for n in ("solutions", "over_step_limit", "peer_arnfaldur")]
rows = [row for table in tables for row in csv.DictReader(table.open(), delimiter="\t")]
cases = [(int(row["id"]), row["program"]) for row in rows if row["program"]]
for id in dice.choices(sorted(levels), k=10000):
    level = levels[id]
    actions = "FFLR" + level.paints + "".join(f for f, n in zip(CALLS, level.capacities) if n)
    slots = lambda n: "".join(dice.choice("__rgb") + dice.choice(actions) for _ in range(n))
    cases.append((id, "|".join(slots(dice.randint(n // 2, n)) for n in level.capacities)))
for index, (id, text) in enumerate(cases):
    program = parse_text(text)
    verdict = run(levels[id], program)
    link = "?program=" + format_url_code(program, levels[id].capacities)
    print(json.dumps([str(id), link if index % 4 == 3 else text, verdict.outcome, verdict.length, verdict.steps]))
"#;
    let outcomes = compare_with_referee("robozzle", LEVELS, SCRIPT);
    assert!(outcomes.len() == 5 && outcomes.values().sum::<usize>() > 10_000, "{outcomes:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn links_are_written_as_the_stored_ones() {
    let levels = corpus_levels("robozzle", LEVELS);
    for row in table("robozzle/solutions.tsv") {
        let link = levels[&row["id"]].check(&row["program"]).unwrap().details["link"].clone();
        let query = format!("?puzzle={}&program={}", row["id"], row["url_code"]);
        assert!(link.as_str().unwrap().ends_with(&query), "{link} for {query}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_layout_of_the_site_is_detected_and_reads_as_the_same_level() {
    let board = |args: &[&str]| {
        let typed = run(&[&["convert", "--to", "typed"], args].concat(), "");
        assert_eq!((typed.code, &typed.err[..]), (0, ""), "{args:?}");
        typed.out
    };
    let service = ["24", "100", "178", "692"].map(|id| (format!("service-json/{id}.json"), id));
    let others =
        ["react-json/data-excerpt.json", "play-page/140.txt"].map(|it| (it.to_owned(), "140"));
    for (file, id) in service.into_iter().chain(others) {
        let original = data(&format!("robozzle/original/{file}"));
        assert_eq!(board(&[&original, "--level", id]), board(&[&data(LEVELS), "--level", id]));
    }
    let missing = object(&["solve", &data("robozzle/original/service-json/30.json")], "");
    assert_eq!(missing["status"], "invalid");
}

#[test]
#[ignore = "needs the corpus"]
fn no_bound_contradicts_a_stored_program_or_a_published_bound() {
    let stored = table("robozzle/solutions.tsv");
    let levels = data(LEVELS);
    let mut args = vec!["solve", &levels, "--algorithm", "exact", "--state-limit", "700000"];
    args.extend(["--time-limit", "none"]);
    args.extend(stored.iter().flat_map(|row| ["--level", &row["id"]]));
    let mut proved = 0;
    for solved in objects(&args, "") {
        let row = stored.iter().find(|row| solved["name"] == row["id"]).unwrap();
        let bound = solved["lower_bound"].as_u64().or(solved["cost"].as_u64()).unwrap();
        assert!(bound <= row["length"].parse().unwrap(), "{solved}");
        if solved["status"] == "optimal" {
            assert!(bound >= row["lower_bound"].parse().unwrap_or(0), "{solved}");
            proved += 1;
        }
    }
    assert!(proved >= 120, "{proved}");
}

#[test]
#[ignore = "needs the corpus"]
fn breeding_beats_random_programs_given_as_many_runs() {
    let (levels, bench) = (data(LEVELS), table("robozzle/bench200.tsv"));
    let solved = |population| {
        let mut args = vec!["solve", &levels, "--algorithm", "genetic", "--first"];
        args.extend(["--state-limit", "50000", "--population", population]);
        args.extend(bench.iter().flat_map(|row| ["--level", &row["id"]]));
        objects(&args, "").iter().filter(|solved| solved["status"] == "found").count()
    };
    // A population as large as the limit never gets past its first, random, generation.
    let (bred, random) = (solved("256"), solved("50000"));
    assert!(bred > random + 10, "{bred} against {random}");
}
