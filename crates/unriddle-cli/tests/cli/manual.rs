//! The documentation's commands give the output that it shows, and the command line keeps all
//! that it has promised.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{root, run};

fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let pages = paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn all_pages() -> impl Iterator<Item = PathBuf> {
    pages(&root().join("docs")).into_iter().chain([root().join("README.md")])
}

/// Whether the text is the pattern, in which `...` stands for any text.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else { return pattern == text };
    let Some(rest) = text.strip_prefix(head) else { return false };
    // A longer run of dots is a puzzle's own.
    let dots = tail.len() - tail.trim_start_matches('.').len() + 3;
    if rest.starts_with(&".".repeat(dots)) {
        return matches(&tail[dots - 3..], &rest[dots..]);
    }
    (0..=rest.len())
        .filter(|&start| rest.is_char_boundary(start))
        .any(|start| matches(tail, &rest[start..]))
}

#[cfg(unix)]
#[test]
fn every_console_block_prints_what_it_shows() {
    let binary = Path::new(env!("CARGO_BIN_EXE_unriddle"));
    let search_path =
        format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    // That page's commands are its example's, which tests them.
    for page in all_pages().filter(|page| !page.ends_with("your-own-puzzle.md")) {
        // Commands may write files, so each page has a folder of its own, with the samples in it.
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("puzzles"), folder.path().join("puzzles")).unwrap();
        fs::create_dir_all(folder.path().join("docs/images")).unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let example = example.replace("\\\n", "");
            let (line, shown) = example.split_once('\n').unwrap_or((&example, ""));
            let mut shell = Command::new("sh");
            let printed = shell
                .args(["-c", line])
                .env("PATH", &search_path)
                .current_dir(&folder)
                .output()
                .unwrap();
            let (out, err) = (
                String::from_utf8_lossy(&printed.stdout),
                String::from_utf8_lossy(&printed.stderr),
            );
            let is_clean = !shown.trim().is_empty() || printed.status.success();
            assert!(
                matches(shown.trim_end(), out.trim_end()) && is_clean,
                "{}: {line}\n{out}{err}",
                page.display()
            );
            commands += 1;
        }
    }
    assert!(commands > 20);
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    for page in all_pages() {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || page.with_file_name(target).exists() || target.is_empty(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

/// Each command, option and named value, a line each, as the shell's completions list them.
fn surface() -> BTreeSet<String> {
    let script = run(&["completions", "zsh"], "").out;
    let (mut command, mut surface) = ("", BTreeSet::new());
    for line in script.lines().map(str::trim) {
        if let Some(name) = line
            .strip_prefix('(')
            .and_then(|line| line.strip_suffix(')'))
            .filter(|name| !name.contains(' '))
        {
            command = name;
            surface.insert(command.to_owned());
        } else if let Some((option, _)) = line.split_once('[').filter(|_| line.starts_with('\'')) {
            let Some(option) =
                option.rsplit([')', '\'', '*']).next().filter(|option| option.starts_with('-'))
            else {
                continue;
            };
            let option = format!("{command} {}", option.trim_end_matches(['=', '+']));
            let values = line
                .rsplit_once(":(")
                .map_or("", |(_, values)| values.trim_end_matches([')', '\'', ' ', '\\']));
            let values =
                values.split(' ').filter(|value| !value.is_empty() && !values.starts_with('('));
            surface.extend(values.map(|value| format!("{option} {value}")));
            surface.insert(option);
        }
    }
    surface
}

/// `UNRIDDLE_BLESS=1` adds what is new to the list. Nothing is ever taken off it.
#[test]
fn the_command_line_loses_nothing() {
    let (path, surface) = (root().join("api/command-line.txt"), surface());
    let promised: BTreeSet<_> =
        fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    assert_eq!(promised.difference(&surface).collect::<Vec<_>>(), [""; 0], "these were promised");
    if std::env::var_os("UNRIDDLE_BLESS").is_some() {
        return fs::write(path, surface.iter().map(|line| format!("{line}\n")).collect::<String>())
            .unwrap();
    }
    assert_eq!(
        surface.difference(&promised).collect::<Vec<_>>(),
        [""; 0],
        "run with UNRIDDLE_BLESS=1 to promise these"
    );
}
