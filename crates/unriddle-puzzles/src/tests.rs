//! The built-in kinds pass the checks that the kit offers to every author.

mod reading;

use unriddle_kit::Kind;
use unriddle_kit::testing::check_kind;

fn check(kind: fn() -> Kind, samples: &[&str]) {
    for sample in samples {
        let path = format!("{}/../../puzzles/{sample}", env!("CARGO_MANIFEST_DIR"));
        let results = check_kind(kind(), &std::fs::read_to_string(path).unwrap());
        assert!(results.iter().all(|it| it.is_proved && it.solution.is_some()), "{sample}");
    }
}

#[test]
fn sudoku() {
    check(crate::sudoku::kind, &["sudoku/morning.txt", "sudoku/six.sdk"]);
}

#[test]
fn hashi() {
    check(crate::hashi::kind, &["hashi/harbour.txt", "hashi/ring.txt"]);
}

#[test]
fn cover() {
    check(crate::cover::kind, &["cover/queens-8.dlx", "cover/lunch.csv"]);
}

#[test]
fn cave() {
    check(crate::cave::kind, &["cave/small.txt"]);
}

#[test]
fn snakebird() {
    check(crate::snakebird::kind, &["snakebird/lunch.txt", "snakebird/shortcut.txt"]);
}

#[test]
fn robozzle() {
    check(crate::robozzle::kind, &["robozzle/hook.txt"]);
}

#[test]
fn cargobot() {
    check(crate::cargobot::kind, &["cargobot/far-shore.txt"]);
}
