//! Puzzles on one line: the game IDs of Tatham's Bridges, and puzz.link's URLs.

use unriddle_kit::text::{Fault, Line, Lines, Sample, comment, excerpt};
use unriddle_kit::{Confidence, Entry, text};

use super::format::Format;
use super::preamble::{MAX_TITLE_LINES, Preamble};
use super::{grid, row};
use crate::hashi::board::{Board, Cell, Rules};

/// What puzz.link and its forks call the puzzle.
const GENRES: [&str; 4] = ["hashi", "hashikake", "hashiwokakero", "bridges"];

#[derive(Clone, Copy)]
enum Id<'a> {
    /// Parameters and cells; or parameters alone, before a random seed.
    Tatham(&'a str, Option<&'a str>),
    /// All that follows the genre.
    Puzzlink(&'a str),
}

impl<'a> Id<'a> {
    fn of_word(word: &'a str) -> Option<Self> {
        if let Some((_, query)) = word.split_once('?') {
            let (genre, rest) = query.split_once('/')?;
            let genre = genre.split('_').next()?;
            let is_ours = GENRES.iter().any(|name| name.eq_ignore_ascii_case(genre));
            return is_ours.then_some(Self::Puzzlink(rest));
        }
        // The game's web page carries the ID after its own address.
        let word = word.split_once("bridges.html#").map_or(word, |(_, id)| id);
        let split = |marks: [&str; 2]| marks.iter().find_map(|mark| word.split_once(mark));
        let (parameters, cells) = match split([":", "%3A"]) {
            Some((parameters, cells)) => (parameters, Some(cells)),
            None => (split(["#", "%23"])?.0, None),
        };
        let is_ours = parameters.starts_with(|first: char| first.is_ascii_digit())
            && parameters.contains(['x', 'X', 'm', 'M'])
            && parameters.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && cells != Some("");
        is_ours.then_some(Self::Tatham(parameters, cells))
    }

    /// The first ID of a line, with the text before and after it.
    fn of_line(line: &'a str) -> Option<(&'a str, Self, &'a str)> {
        let is_gap = |mark: char| mark.is_whitespace() || ",;\"'`<>()[]".contains(mark);
        line.split(is_gap).find_map(|word| {
            let id = Self::of_word(word)?;
            let (before, after) = line.split_once(word)?;
            comment(line).is_none().then_some((before, id, after))
        })
    }

    fn board(self) -> Result<Board, String> {
        match self {
            Self::Tatham(parameters, Some(cells)) => tatham(parameters, cells),
            Self::Tatham(_, None) => {
                Err("this is a random seed, not a puzzle; copy the game ID instead".to_owned())
            }
            Self::Puzzlink(rest) => puzzlink(rest),
        }
    }
}

pub(super) fn detect(sample: &Sample) -> Option<(Format, Confidence)> {
    let lines =
        sample.text.lines().filter(|line| !line.trim().is_empty() && comment(line).is_none());
    // The ID of a crowded board is mostly digits, as a row is, but no row has a colon.
    let is_above_grid = |line: &&str| line.contains(':') || !row::resembles(line);
    let above = lines.take(MAX_TITLE_LINES).take_while(is_above_grid);
    let mut marked = above.filter(|line| line.contains([':', '#', '?']));
    Some(match marked.find_map(Id::of_line)?.1 {
        Id::Puzzlink(_) => (Format::Puzzlink, Confidence::Certain),
        id @ Id::Tatham(parameters, _) if is_of_bridges(parameters) || id.board().is_ok() => {
            (Format::Tatham, Confidence::Certain)
        }
        Id::Tatham(..) => (Format::Tatham, Confidence::Damaged),
    })
}

/// Tatham's other games have IDs too, and a title may hold `9am:30`. Bridges always prints a size,
/// and later `m` with the most bridges on a line.
fn is_of_bridges(parameters: &str) -> bool {
    fn after(text: &str, letter: char) -> Option<&str> {
        let (_, rest) = text.split_once(letter)?;
        rest.starts_with(|first: char| first.is_ascii_digit()).then_some(rest)
    }
    after(parameters, 'x').and_then(|rest| after(rest, 'm')).is_some()
}

pub(super) fn read(lines: &mut Lines) -> Option<Entry<Board>> {
    let is_title = |Line { text, .. }: Line| {
        // One long word is more likely the rest of an ID, or a link to another kind of puzzle.
        let is_word = !text.trim().contains([' ', '\t', ',', ';']);
        let is_scrap =
            is_word && (text.trim().len() > 24 || text.trim_end_matches(':').contains(':'));
        Id::of_line(text).is_none() && !is_scrap && !row::is_row(text)
    };
    let preamble = Preamble::read(lines, is_title);
    let Some(line) = lines.peek() else { return preamble.without_puzzle() };
    if Id::of_line(line.text).is_none() && row::is_row(line.text) {
        return grid::read(Format::Islands, lines);
    }
    let line = lines.next_line()?;
    let Some((before, id, after)) = Id::of_line(line.text) else {
        let text = excerpt(line.text.trim());
        return Some(Entry::invalid(line.fault(format!("{text} is no game ID or puzz.link URL"))));
    };
    let board = match Id::of_line(after) {
        Some(_) => Err("a line may hold only one puzzle".to_owned()),
        None => id.board(),
    };
    let caption =
        |text: &str| text::title(text.trim_matches(['\'', '`', '<', '>', '(', ')', '[', ']']));
    let title = caption(before).or_else(|| caption(after)).or(preamble.title);
    Some(Entry::new(board.map_err(|cause| Fault::at(line.number, cause))).with_title(title))
}

/// Takes the digits at the start of a text. Too many of them give the largest number.
fn take_number(text: &mut &str) -> Option<usize> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let number = text[..digits].parse().unwrap_or(usize::MAX);
    *text = &text[digits..];
    (digits > 0).then_some(number)
}

fn tatham(parameters: &str, cells: &str) -> Result<Board, String> {
    let mut rest = parameters;
    let width = take_number(&mut rest).unwrap_or(0);
    let (mut height, mut rules) = (width, Rules::USUAL);
    while let Some((letter, after)) = rest.split_at_checked(1) {
        rest = after;
        match (letter.to_ascii_lowercase().as_str(), take_number(&mut rest)) {
            ("x", Some(number)) => height = number,
            ("m", Some(most @ 1..=4)) => rules.max_bridges = most as u8,
            ("m", _) => return Err("`m`, the most bridges a pair, must be from 1 to 4".to_owned()),
            ("l", None) => rules.loops_allowed = false,
            // These only steer the game's generator.
            ("i" | "e" | "d", Some(_)) => {}
            _ => return Err(format!("{} are not the parameters of Bridges", excerpt(parameters))),
        }
    }
    unpack(width, height, rules, cells, |mark| match mark {
        'a'..='z' => Some((Cell::Water, mark as usize - 'a' as usize + 1)),
        '1'..='9' | 'A'..='G' => Some((Cell::Island(mark.to_digit(17)? as u8), 1)),
        _ => None,
    })
}

fn puzzlink(rest: &str) -> Result<Board, String> {
    let mut parts = rest.trim_end_matches('/').splitn(3, '/');
    let mut side = || parts.next().and_then(|part| part.parse().ok());
    let (Some(width), Some(height), Some(cells)) = (side(), side(), parts.next()) else {
        return Err("the URL must end in hashi/WIDTH/HEIGHT/CELLS, with no variant".to_owned());
    };
    unpack(width, height, Rules::USUAL, cells, |mark| match mark.to_ascii_lowercase() {
        '.' => Some((Cell::Unknown, 1)),
        run @ 'g'..='z' => Some((Cell::Water, run as usize - 'f' as usize)),
        digit => Some((Cell::Island(digit.to_digit(16)? as u8), 1)),
    })
}

/// A board from characters that each stand for a run of cells.
fn unpack(
    width: usize,
    height: usize,
    rules: Rules,
    text: &str,
    run_of: impl Fn(char) -> Option<(Cell, usize)>,
) -> Result<Board, String> {
    Board::check_size(width, height)?;
    let (mut cells, area) = (Vec::new(), width * height);
    for mark in text.chars() {
        let (cell, run) = run_of(mark).ok_or_else(|| format!("`{mark}` is no island or water"))?;
        if cells.len() + run > area {
            return Err(format!(
                "there are more cells than the {area} of a {width}x{height} board"
            ));
        }
        cells.resize(cells.len() + run, cell);
    }
    if cells.len() < area {
        return Err(format!("a {width}x{height} board has {area} cells, not {}", cells.len()));
    }
    Board::new(width, cells, rules)
}
