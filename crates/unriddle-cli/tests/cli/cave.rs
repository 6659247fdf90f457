//! The cave.

use crate::support::{object, objects, run, table};

/// The example of the puzzle's text: risk 114, and 45 minutes.
const EXAMPLE: &str = "depth: 510\ntarget: 10,10\n";

#[test]
fn the_published_example_is_solved_and_its_route_verifies() {
    assert_eq!(run(&["solve", "--format", "plain"], EXAMPLE).out, "114\n45\n");
    let solved = object(&["solve"], EXAMPLE);
    assert_eq!(solved["status"], "optimal");
    let verified =
        object(&["verify", "-", "--answer", solved["solution"].as_str().unwrap()], EXAMPLE);
    assert!(verified["status"] == "valid" && verified["cost"] == 45, "{verified}");
}

#[test]
fn a_cave_is_read_as_people_write_it() {
    let texts = [
        "My cave\n\n Depth : 510 \nTARGET: (10, 10)",
        "target: 10 10\ndepth: 510",
        "depth;510;\ntarget;10;10\n",
    ];
    for text in
        texts.into_iter().chain([run(&["convert", "-", "--to", "cave"], texts[0]).out.as_str()])
    {
        assert_eq!(object(&["solve"], text)["cost"], 45, "{text}");
    }
}

#[test]
fn a_bad_cave_is_refused_with_its_cause_and_the_next_is_solved() {
    let cases = [
        ("depth: 511\ntarget: 3,3", "wet"),
        ("depth: 510\ntarget: 1000000000000000000,1", "too far"),
        ("depth: 510\ntarget: -1,4", "whole number"),
        ("depth: 510\ntarget: 7", "two numbers"),
        ("depth: 99999999999999999999999\ntarget: 1,1", "too large"),
        ("depth: 510", "target: 10,10"),
    ];
    for (text, cause) in cases {
        let reports = objects(&["solve"], format!("{text}\n{EXAMPLE}"));
        assert!(reports[0]["error"].to_string().contains(cause), "{}", reports[0]);
        assert_eq!(reports[1]["cost"], 45);
    }
}

#[test]
fn a_wrong_route_is_told_where_it_goes_wrong() {
    let cases = [
        ("DRD", "not at the target"),
        ("CRRR", "3,0 is narrow"),
        ("N", "0,0 is rocky"),
        ("U", "edge"),
        ("T", "already"),
    ];
    for (route, rule) in cases {
        let verified = run(&["verify", "-", "--answer", route], EXAMPLE);
        assert!(verified.code == 1 && verified.out.contains(rule), "{}", verified.out);
    }
}

#[test]
fn hints_lead_on_from_the_players_route() {
    // A step down and back wastes two minutes.
    let mut route = "DU".to_owned();
    loop {
        let hint = object(&["hint", "-", "--answer", &route], EXAMPLE);
        if hint["status"] != "hint" {
            break;
        }
        route =
            hint["solution"].as_str().or(hint["details"]["answer"].as_str()).unwrap().to_owned();
    }
    let verified = object(&["verify", "-", "--answer", &route], EXAMPLE);
    assert!(verified["status"] == "valid" && verified["cost"] == 47, "{verified}");
}

#[test]
fn a_stopped_search_gives_a_true_lower_bound() {
    let stopped = object(&["solve", "--state-limit", "50"], EXAMPLE);
    assert_eq!(stopped["status"], "stopped");
    assert!((20..=45).contains(&stopped["lower_bound"].as_u64().unwrap()));
}

#[test]
#[ignore = "needs the corpus"]
fn every_case_has_its_risk_and_minutes() {
    for case in table("cave/cases.tsv") {
        let text = format!("depth: {}\ntarget: {},{}\n", case["depth"], case["x"], case["y"]);
        let expected = format!("{}\n{}\n", case["risk"], case["minutes"]);
        assert_eq!(run(&["solve", "--format", "plain"], text).out, expected);
    }
}
