//! Telling a grid's format, and telling a grid from the text of other kinds.

use unriddle_kit::Confidence;
use unriddle_kit::text::{Lines, Sample, comment};

use super::format::Format;
use super::grid::{self, ENDS_EARLY};
use super::preamble::MAX_TITLE_LINES;
use super::row;

/// A sample of this many bytes was cut short for its size, and not because the writer paused.
const FULL_SAMPLE: usize = 60_000;
/// The lines of a grid that are looked at before the whole of it is read.
const GLANCE: usize = 12;
/// A line of so many cells may be a whole Sudoku.
const SUDOKU_LINE: usize = 16;

pub(super) fn detect(sample: &Sample) -> Option<(Format, Confidence)> {
    let lines = sample.text.lines().filter(|line| !row::is_hollow(line) && comment(line).is_none());
    let titles = lines.clone().take(MAX_TITLE_LINES).position(row::is_row)?;
    let body = lines.skip(titles).take_while(|line| row::resembles(line));
    let glance: Vec<_> = body.clone().take(GLANCE).collect();
    let headed = grid::header_format(glance.first()?);
    let header_lines = headed.map_or(0, |format| if format == Format::Codingame { 2 } else { 1 });
    let rows = glance.get(header_lines..).unwrap_or_default();
    let is_foreign = 2 * rows.iter().filter(|line| row::parse(line).is_err()).count() > rows.len();
    if is_foreign {
        return None;
    }
    let matched = headed.filter(|&format| matches_header(format, sample));
    // A matrix may have its size above it, but not the number of its islands.
    let grid = body.clone().skip(usize::from(headed == Some(Format::Janko)));
    if matched != Some(Format::Has) && is_matrix(grid) {
        return None;
    }
    if let Some(format) = matched {
        return Some((format, Confidence::Certain));
    }
    match grid::read_first(Format::Islands, &mut Lines::of_text(&sample.text)) {
        Ok(board) if board.height == 1 && board.width >= SUDOKU_LINE => None,
        Ok(board) if board.islands().nth(1).is_some() => {
            Some((Format::Islands, Confidence::Plausible))
        }
        _ if glance.len() < 2 => None,
        _ => match headed.filter(|&format| is_header(format, &glance)) {
            Some(format) => Some((format, Confidence::Damaged)),
            None if body.clone().any(|line| line.contains('9') || line.len() > 80) => None,
            None => Some((Format::Islands, Confidence::Damaged)),
        },
    }
}

/// Rows of 0 and 1 are a matrix for exact cover: more than two 1s can never be connected.
fn is_matrix<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let marks = rows.flat_map(str::chars).filter(|&mark| !row::is_padding(mark));
    marks.clone().all(|mark| matches!(mark, '0' | '1'))
        && marks.filter(|&mark| mark == '1').count() > 2
}

/// Whether the first grid is just what its header says, as far as the sample goes.
fn matches_header(format: Format, sample: &Sample) -> bool {
    let mut lines = Lines::of_text(&sample.text);
    let board = grid::read_first(format, &mut lines);
    match (board, lines.peek()) {
        (Ok(_), next) => {
            next.is_none_or(|line| !row::is_row(line.text) || grid::starts(format, line.text))
        }
        (Err(fault), None) => {
            !sample.whole
                && sample.text.len() >= FULL_SAMPLE
                && fault.message.starts_with(ENDS_EARLY)
        }
        (Err(_), Some(_)) => false,
    }
}

/// Whether numbers above a damaged grid are its header, and not a row of islands.
fn is_header(format: Format, lines: &[&str]) -> bool {
    let is_number = |line| row::numbers::<1>(line).is_some();
    let has_other_width = lines.last().is_some_and(|last| last.len() != lines[0].len());
    (format != Format::Codingame || is_number(lines[1])) && (lines.len() == 2 || has_other_width)
}
