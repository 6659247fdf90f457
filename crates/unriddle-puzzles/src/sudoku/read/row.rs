//! One line of a Sudoku file: what it is, and the marks on it.

use super::super::grid::{LARGEST_SIDE, Shape};
use super::super::symbols::{BLANKS, Mark};

const BARS: [char; 5] = ['|', '│', '┃', '║', '!'];
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// What programs and spreadsheets wrap cells in.
const WRAPPING: [char; 6] = ['"', '\'', '[', ']', '{', '}'];

pub(super) fn is_comment(text: &str) -> bool {
    unriddle_kit::text::comment(text).is_some()
}

fn is_line_drawing(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{257f}') && !BARS.contains(&character)
}

/// Whether a line only separates boxes, or frames the grid. A row of dashes passes too.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |character| matches!(character, '-' | '=' | '—') || is_line_drawing(character);
    let is_joint = |character| "+*.:'` ".contains(character) || BARS.contains(&character);
    let strokes = text.chars().filter(|&character| is_stroke(character)).count();
    strokes >= 3 && text.trim().chars().all(|character| is_stroke(character) || is_joint(character))
}

/// Whether a line is only the brackets round a program's array.
pub(super) fn is_bracket(text: &str) -> bool {
    matches!(text.trim().trim_end_matches([',', ';']), "[" | "]" | "{" | "}")
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || [&BARS[..], &DELIMITERS, &WRAPPING].iter().any(|set| set.contains(&character))
}

/// The stretches of a line between spaces, bars and delimiters.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || BLANKS.contains(&character)
}

/// The side of the grid that has this many cells.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && Shape::usual(side).is_some())
}

/// Whether a word is a whole puzzle, sound or damaged, given that no row is longer than `row`.
pub(super) fn is_puzzle_word(word: &str, row: usize) -> bool {
    let length = word.chars().count();
    let plain = word.chars().filter(|&character| is_digit_or_blank(character)).count();
    let is_lettered = length >= 64
        && word.chars().all(|mark| mark.is_ascii_alphabetic() || is_digit_or_blank(mark));
    length > row && (plain * 2 > length || is_lettered)
}

/// Whether a line is prose. A row with a stray character, or of the wrong length, is not.
pub(super) fn is_title(text: &str) -> bool {
    let words: Vec<&str> = words(text).collect();
    let marks = || words.iter().flat_map(|word| word.chars());
    let (cells, letters) = (marks().count(), marks().filter(|mark| mark.is_alphabetic()).count());
    let is_spaced_row = words.len() >= 4 && words.iter().all(|word| word.len() <= 2);
    if letters == 0
        || is_spaced_row
        || Row::delimited(text).is_some_and(|row| row.marks.contains(&Mark::Stray))
    {
        return false;
    }
    if words.len() == 2
        && words[0].starts_with(char::is_alphabetic)
        && words[0].len() != words[1].len()
    {
        return true;
    }
    let is_even = words.iter().all(|word| word.len() == words[0].len());
    let plain = marks().filter(|&mark| is_digit_or_blank(mark)).count();
    let is_damaged_row = letters <= 2 && plain >= 3 || is_even && plain * 2 > cells;
    let mut distinct: Vec<_> = marks().filter(|mark| mark.is_alphabetic()).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let is_filled_row = Shape::usual(cells).is_some() && distinct.len() + 1 >= letters;
    let blanks = marks().filter(|&mark| mark == '0' || BLANKS.contains(&mark)).count();
    let is_one_case = !(marks().any(char::is_lowercase) && marks().any(char::is_uppercase));
    let is_lettered_row =
        is_even && cells >= 10 && (blanks * 4 >= cells || is_filled_row && is_one_case);
    !is_damaged_row && !is_lettered_row
}

/// A line without the quotes and empty cells that a spreadsheet adds.
pub(super) fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(DELIMITERS).trim_matches('"').trim()
}

/// The marks of a row.
#[derive(Debug)]
pub(super) struct Row {
    pub marks: Vec<Mark>,
    /// Separators stand between the cells, so a cell may hold two digits.
    pub is_spaced: bool,
}

impl Row {
    pub fn of(text: &str) -> Self {
        Self::delimited(text).unwrap_or_else(|| {
            let spaced: Option<Vec<_>> =
                words(text).map(|word| Mark::of_field(word, false)).collect();
            // Two words of two marks are the two boxes of a 4x4 row.
            match spaced.filter(|marks| marks.len() > 3) {
                Some(marks) => Self { marks, is_spaced: true },
                None => Self::of_characters(words(text).flat_map(str::chars)),
            }
        })
    }

    pub fn of_characters(characters: impl Iterator<Item = char>) -> Self {
        Self { marks: characters.map(Mark::Character).collect(), is_spaced: false }
    }

    /// A row in which a cell may be empty, since something other than a space ends each.
    fn delimited(text: &str) -> Option<Self> {
        let text = match text.trim().strip_prefix(['[', '{']) {
            Some(array) => array.trim_end_matches([']', '}', ',', ';', ' ']),
            None => text,
        };
        let fields: Vec<&str> = match DELIMITERS.iter().find(|&&delimiter| text.contains(delimiter))
        {
            Some(&delimiter) => text.split(delimiter).collect(),
            None => Some(segments(text))
                .filter(|cells| cells.len() > LARGEST_SIDE.isqrt() || is_tight(cells))?,
        };
        let is_delimited = text.contains(DELIMITERS);
        let mark =
            |field: &&str| Mark::of_field(field.trim().trim_matches(WRAPPING).trim(), is_delimited);
        let marks: Vec<_> = fields.iter().map(|field| mark(field).unwrap_or(Mark::Stray)).collect();
        let count = |kind: Mark| marks.iter().filter(|&&mark| mark == kind).count();
        let (strays, written) = (count(Mark::Stray), marks.len() - count(Mark::Empty));
        // A stray or two among sound cells is a damaged row. More is prose, or another layout.
        let is_row = marks.len() > 3 && (strays == 0 || strays <= 2 && written > 2 * strays);
        is_row.then_some(Self { marks, is_spaced: true })
    }
}

/// Whether the stretches between bars are too narrow to be the boxes of a 16x16 or larger grid.
fn is_tight(segments: &[&str]) -> bool {
    segments.len() == 4 && segments.iter().all(|segment| segment.len() <= 3)
}

pub(super) fn has_bars(text: &str) -> bool {
    text.contains(BARS)
}

/// The stretches of a line between its bars. A bar at both ends is a frame.
fn segments(text: &str) -> Vec<&str> {
    let framed = text.trim().strip_prefix(BARS).and_then(|text| text.strip_suffix(BARS));
    framed.unwrap_or(text).split(BARS).collect()
}

/// The columns at which a line has bars.
pub(super) fn bar_columns(text: &str) -> Vec<usize> {
    text.chars()
        .enumerate()
        .filter(|(_, character)| BARS.contains(character))
        .map(|(column, _)| column)
        .collect()
}

/// The number of cells between two bars, if that is the same all along the row.
pub(super) fn box_width(text: &str, is_spaced: bool) -> Option<usize> {
    let cells = |segment: &str| {
        words(segment).map(|word| if is_spaced { 1 } else { word.chars().count() }).sum()
    };
    let widths: Vec<usize> = text.split(BARS).map(cells).filter(|&cells| cells > 0).collect();
    (widths.len() > 1 && widths[0] > 1 && widths.iter().all(|&width| width == widths[0]))
        .then(|| widths[0])
}
