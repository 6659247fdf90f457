//! Exact cover through the binary.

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
    for algorithm in ["auto", "bits", "cells"] {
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
