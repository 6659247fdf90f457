//! Exact cover through the binary.

use serde_json::json;

use crate::support::{data, object, objects, run, table};

const PENTOMINOES: &str = "puzzles/cover/pentomino-6x10.dlx";
const QUEENS: &str = "puzzles/cover/queens-8.dlx";

#[test]
fn the_pentominoes_have_their_published_count_on_two_threads() {
    // 2,339 packings, each in the four symmetries of the rectangle.
    let counted = object(&["count", PENTOMINOES, "--threads", "2"], "");
    assert_eq!((&counted["status"], &counted["count"]), (&"counted".into(), &"9356".into()));
}

#[test]
fn each_algorithm_tells_unique_from_multiple_and_unsolvable() {
    for algorithm in ["auto", "bits", "cells", "weighted", "layers", "clauses"] {
        let solve = |text| object(&["solve", "--algorithm", algorithm], text);
        let unique = solve("a b c\nb c\na b\nc");
        assert_eq!((&unique["status"], &unique["solution"]), (&"unique".into(), &"2 3".into()));
        assert_eq!(solve("a b\na\nb\na b\n")["status"], "multiple");
        assert_eq!(solve("a b c\na b\nb c\na c\n")["status"], "unsolvable");
    }
}

#[test]
fn the_empty_solution_is_a_solution() {
    let solved = object(&["solve", "--kind", "cover"], "0:1|a\n");
    assert_eq!((&solved["status"], &solved["solution"]), (&"unique".into(), &"".into()));
}

#[test]
fn all_streams_each_solution_once() {
    let objects = objects(&["solve", QUEENS, "--all"], "");
    let found = objects.iter().filter(|object| object["status"] == "found");
    let mut solutions: Vec<_> = found.map(|object| object["solution"].to_string()).collect();
    solutions.sort();
    solutions.dedup();
    assert_eq!((solutions.len(), objects.len()), (92, 93));
}

#[test]
fn a_count_that_is_cut_short_is_only_a_lower_bound() {
    for limit in [["--state-limit", "1000"], ["--max-solutions", "10"]] {
        let counted = object(&[&["count", PENTOMINOES], &limit[..]].concat(), "");
        assert_eq!(counted["status"], "stopped");
    }
}

#[test]
fn text_output_shows_items_and_verifies() {
    let solved = run(&["solve", QUEENS], "");
    assert_eq!(solved.out.lines().filter(|line| line.contains(": rank")).count(), 8);
    assert_eq!(object(&["verify", QUEENS, "--answer", &solved.out], "")["status"], "valid");
}

/// The covers are 1 for 9, 2 3 for 7, and 3 4 for 8.
const PRICED: &str = "a b\na b |9\na |1 |2\nb |4\na |4\n";

#[test]
fn costs_add_up_and_the_least_is_proved() {
    let solved = object(&["solve"], PRICED);
    let said = ["status", "solution", "cost", "lower_bound"].map(|key| solved[key].clone());
    assert_eq!(said, [json!("optimal"), json!("2 3"), json!(7), json!(7)]);
    assert_eq!(object(&["solve", "--first"], PRICED)["status"], "found");
    assert_eq!(object(&["count"], PRICED)["count"], "3");
    assert_eq!(object(&["verify", "--answer", "3 4"], PRICED)["cost"], 8);
    assert_eq!(object(&["solve"], "a b c\na b |1\nb c |1\na c\n")["status"], "unsolvable");

    let converted = run(&["convert", "--to", "dlx"], PRICED).out;
    assert_eq!(object(&["solve"], converted)["cost"], 7);
    assert!(run(&["convert", "--to", "matrix"], PRICED).err.contains("costs"));
}

#[test]
fn a_cost_that_is_no_whole_number_or_too_large_is_named() {
    let most = format!("|{} |1", u64::MAX);
    for (cost, cause) in [
        ("|-1", "not a cost"),
        ("|1.5", "not a cost"),
        ("| 3", "not a cost"),
        ("b|3", "not a cost"),
        (&most, "add up"),
    ] {
        let refused = run(&["solve", "--kind", "cover"], format!("a b\nb\na {cost}\n"));
        let is_named = refused.err.contains("line 3") && refused.err.contains(cause);
        assert!(refused.code == 2 && is_named, "{}", refused.err);
    }
}

/// So many items with two options each.
pub fn coins(items: usize) -> String {
    let names: Vec<_> = (0..items).map(|item| format!("coin{item}")).collect();
    names.iter().fold(names.join(" ") + "\n", |text, name| text + name + "\n" + name + "\n")
}

pub const TWO_TO_THE_130: &str = "1361129467683753853853498429727072845824";

#[test]
fn a_count_beyond_128_bits_is_exact_in_every_format() {
    let counted = object(&["count"], coins(130));
    assert_eq!(
        (&counted["status"], &counted["count"]),
        (&json!("counted"), &json!(TWO_TO_THE_130))
    );
    assert_eq!(run(&["count", "--format", "plain"], coins(130)).out.trim(), TWO_TO_THE_130);
    assert!(run(&["count"], coins(130)).out.replace(',', "").contains(TWO_TO_THE_130));
    let capped = object(&["count", "--max-solutions", "9000000"], coins(130));
    assert_eq!((&capped["status"], &capped["count"]), (&json!("stopped"), &json!("9000000")));
}

#[test]
fn samples_follow_the_seed_and_prove_nothing_of_other_solutions() {
    let draw = |seed| {
        run(&["solve", QUEENS, "--sample", "20", "--seed", seed, "--format", "plain"], "").out
    };
    assert!(draw("1").lines().count() == 20 && draw("1") == draw("1") && draw("1") != draw("2"));
    let of_one = objects(&["solve", "--sample", "2"], "a b\na\nb\n");
    assert!(of_one.len() == 3 && of_one.iter().all(|said| said["status"] == "found"));
    assert_eq!(
        object(&["solve", "--sample", "2"], "a b c\na b\nb c\na c\n")["status"],
        "unsolvable"
    );
    assert!(run(&["solve", "--sample", "2"], "................").err.contains("cannot be sampled"));
}

#[test]
fn an_unknown_item_is_an_error_with_its_line() {
    let refused = run(&["solve", "--format", "json"], "a b\na\nb c\n");
    let error = refused.objects()[0]["error"].to_string();
    assert!(refused.code == 2 && error.contains('3') && error.contains("`c`"), "{error}");
}

#[test]
fn a_matrix_may_be_saved_as_floats() {
    for (zero, one) in [("0.00", "1.00"), ("0E+00", "1E+00"), ("0.000000e+00", "1.000000e+00")] {
        let matrix = "a b a\nb a b\na a a\n".replace('a', one).replace('b', zero);
        assert_eq!(object(&["count"], &matrix)["count"], "2", "{matrix}");
    }
    assert_eq!(run(&["count", "--kind", "cover"], "1.0 0.0 1.0\n0.0 1.01 0.0\n").code, 2);
}

#[test]
fn a_row_that_begins_with_a_failed_formula_is_no_comment() {
    for (kind, rows) in [("cover", "1,0,1\n#N/A,1,0\n1,1,1\n"), ("hashi", "2,,2\n#REF!,,\n2,,2\n")]
    {
        let error = object(&["solve", "--kind", kind], rows)["error"].to_string();
        assert!(error.contains("line 2") && error.contains("spreadsheet"), "{error}");
    }
}

#[test]
fn dlx_reads_back_though_it_resembles_another_puzzle() {
    for (problem, count) in [("0 1\n0 1\n1 0\n", "2"), ("a,grid,, b,,\n", "0")] {
        let written = run(&["convert", "--from", "dlx", "--to", "dlx"], problem).out;
        let report = object(&["count"], &written);
        assert!(report["kind"] == "cover" && report["count"] == count, "{report}");
    }
}

#[test]
fn the_smallest_matrices_read_back_with_their_counts() {
    for (rows, count) in [("0 0\n", "0"), ("1 1\n", "1"), ("1\n", "1"), ("1\n1\n1\n", "3")] {
        let titled = format!("# Lunch\n{rows}");
        let written = run(&["convert", "--from", "matrix", "--to", "matrix"], titled).out;
        assert_eq!(object(&["count"], &written)["count"], count, "{written}");
    }
}

#[test]
fn a_problem_keeps_its_count_through_a_matrix_and_back() {
    let matrix = run(&["convert", PENTOMINOES, "--to", "matrix"], "").out;
    let dlx = run(&["convert", "--to", "dlx"], matrix).out;
    assert_eq!(object(&["count"], dlx)["count"], "9356");
    assert_eq!(run(&["convert", QUEENS, "--to", "matrix"], "").code, 2);
}

#[test]
#[ignore = "needs the corpus"]
fn every_count_of_the_corpus_is_met_by_each_algorithm_on_one_thread_and_two() {
    for row in table("cover/expected.tsv") {
        let file = data(&format!("cover/{}", row["file"]));
        for (algorithm, threads) in ["bits", "cells"].into_iter().flat_map(|a| [(a, "1"), (a, "2")])
        {
            let counted =
                object(&["count", &file, "--algorithm", algorithm, "--threads", threads], "");
            assert_eq!(counted["status"], "counted", "{file} by {algorithm} on {threads}");
            assert_eq!(counted["count"], *row["solutions"], "{file} by {algorithm} on {threads}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_classic_of_the_corpus_is_detected_without_its_extension_and_has_its_status() {
    for row in table("cover/expected.tsv").iter().filter(|row| !row["file"].starts_with("edge")) {
        let text = std::fs::read(data(&format!("cover/{}", row["file"]))).unwrap();
        let expected = if row["solutions"] == "0" { "unsolvable" } else { "multiple" };
        assert_eq!(object(&["solve"], text)["status"], expected, "{}", row["file"]);
    }
}
