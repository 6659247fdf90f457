//! Snakebird.

use crate::support::{data, object, objects, run, table};

/// The fruit is two steps away and the exit two more, so four moves are the fewest.
const WALK: &str = "Level: Walk\n>G F E\nwwwwww\n";

#[test]
fn a_level_is_solved_in_the_fewest_moves() {
    let solved = object(&["solve"], WALK);
    assert!(
        solved["status"] == "optimal" && solved["solution"] == "G:RRRR" && solved["name"] == "Walk",
        "{solved}"
    );
    // A beam proves nothing, unless its answer is as short as the way to the exit.
    assert_eq!(object(&["solve", "--algorithm", "beam"], WALK)["status"], "optimal");
    let detour = object(&["solve", "--algorithm", "beam", "puzzles/snakebird/lunch.txt"], "");
    assert_eq!(detour["status"], "found");
    assert_eq!(object(&["solve"], "Level:\n   E\n\n\n>G\nwwww\n")["status"], "unsolvable");
}

#[test]
fn a_level_is_read_as_people_save_it() {
    let texts = [
        "A walk\n\nmax: 9\nDecoration 0: 1\nO-O\nLEVEL: Walk\n\n>g f e  \nWWWWWW\n\n",
        "# no header\n>G F E\nwwwwww",
        &run(&["convert", "-", "--to", "snakebird"], WALK).out,
    ];
    for text in texts {
        assert_eq!(object(&["solve"], text)["solution"], "G:RRRR", "{text}");
    }
}

#[test]
fn a_bad_level_is_refused_with_its_cause_and_the_next_is_solved() {
    let wide = format!(">G E\n{}", "w".repeat(5000));
    let cases = [
        (">G E E\nwwwwww", "one exit"),
        (">G T E\nwwwwww", "two teleporters"),
        (">G < E\nwwwwww", "no head"),
        (">G G E\nwwwwww", "second head"),
        (">G ? E\nwwwwww", "no part of a map"),
        (">G E\n\nwwww", "nothing holds the green snake"),
        (&wide, "200 cells"),
    ];
    for (map, cause) in cases {
        let reports = objects(&["solve"], format!("Level: Bad\n{map}\n\nThe second one\n{WALK}"));
        assert!(reports[0]["error"].to_string().contains(cause), "{}", reports[0]);
        assert_eq!(reports[1]["cost"], 4);
    }
}

#[test]
fn a_wrong_answer_is_told_where_it_goes_wrong() {
    let cases = [
        ("G:RL", "own body"),
        ("G:D", "ground"),
        ("G:RR", "not left"),
        ("B:R", "not in the level"),
        ("ULLL", "water"),
    ];
    for (answer, rule) in cases {
        let verified = run(&["verify", "-", "--answer", answer], WALK);
        assert!(verified.code == 1 && verified.out.contains(rule), "{}", verified.out);
    }
    assert_eq!(run(&["verify", "-", "--answer", "g: r r r r"], WALK).code, 0);
}

#[test]
fn a_hint_gives_the_next_move_or_says_that_none_wins() {
    let pit = "Level:\n  >G E\nw www\nw www\nw www\nwwwww\n";
    assert!(run(&["hint", "-", "--answer", "G:R"], pit).out.contains("green snake right"));
    let hint = run(&["hint", "-", "--answer", "G:ULLD"], pit);
    assert!(hint.code == 1 && hint.out.contains("no solution goes on"), "{}", hint.out);
}

#[test]
#[ignore = "needs the corpus"]
fn every_level_with_a_count_of_states_has_its_published_optimum() {
    for level in table("snakebird/expected.tsv") {
        let path = data(&format!("snakebird/levels/{}.txt", level["level"]));
        if level["states"] == "-" {
            assert_eq!(object(&["solve", &path, "--state-limit", "10"], "")["status"], "stopped");
            continue;
        }
        let moves: u64 = level["moves"].parse().unwrap();
        let solved = object(&["solve", &path], "");
        assert!(solved["status"] == "optimal" && solved["cost"] == moves, "{solved}");
    }
}

/// The published 44 moves are for a map with a ceiling, and walls one column from the ground's
/// ends. With air all round, as the level's file has it, there is a shorter way.
#[test]
#[ignore = "needs the corpus"]
fn star_4_takes_its_published_44_moves_between_walls_and_40_without() {
    let text = std::fs::read_to_string(data("snakebird/levels/levelstar4.txt")).unwrap();
    let shorter = "G:UR R:UL G:RU R:UU G:LU R:RR G:RUURURRRRRULLL R:UURULLLL G:UUL R:L G:UU";
    let verified = object(&["verify", "-", "--answer", shorter], &text);
    assert!(verified["status"] == "valid" && verified["cost"] == 40, "{verified}");

    let solved = object(&["solve", "--memory-limit", "150MiB"], &text);
    assert!(solved["status"] == "optimal" && solved["cost"] == 40, "{solved}");

    let rows = text.split_once("Level:").unwrap().1.lines().skip(1);
    let rows = String::from_iter(rows.map(|row| format!("w {row:10}w\n")));
    let walled = format!("Level:\n{}\n{rows}{}\n", "w".repeat(13), "~".repeat(13));
    let solved = object(&["solve", "--memory-limit", "160MiB"], walled);
    assert!(solved["status"] == "optimal" && solved["cost"] == 44, "{solved}");
}
