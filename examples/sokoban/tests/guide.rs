//! `docs/your-own-puzzle.md` shows this crate's code, and what this tool prints.

use std::process::Command;

const GUIDE: &str = include_str!("../../../docs/your-own-puzzle.md");

fn blocks(fence: &str) -> Vec<&str> {
    GUIDE.split(fence).skip(1).map(|rest| rest.split("\n```").next().unwrap()).collect()
}

#[test]
fn the_code_is_the_crates() {
    let files = [
        include_str!("../src/main.rs"),
        include_str!("../src/picture.rs"),
        include_str!("../src/tests.rs"),
    ];
    let blocks = blocks("```rust\n");
    assert_eq!(blocks.len(), 6);
    for block in blocks {
        assert!(files.iter().any(|file| file.contains(block)), "{block}");
    }
}

#[cfg(unix)]
#[test]
fn the_commands_print_what_is_shown() {
    let examples: Vec<_> = blocks("```console")[0].split("\n$ sokoban ").skip(1).collect();
    assert_eq!(examples.len(), 3);
    for (line, shown) in examples.iter().map(|example| example.split_once('\n').unwrap()) {
        let args = ["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_sokoban")];
        let printed = Command::new("sh").args(args).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        // Dots stand for the rest, which has a time in it.
        let (start, rest) = shown.split_once("...").map_or((shown, false), |cut| (cut.0, true));
        assert!(printed.starts_with(start) && (rest || printed.trim_end() == shown), "{printed}");
    }
}
