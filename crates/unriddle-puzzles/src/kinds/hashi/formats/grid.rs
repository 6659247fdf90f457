//! Grids: CodinGame's, `.has` and janko's, which differ in their headers, and the bare grid.

use super::row::{self, Row};
use super::{MOST_TITLE_LINES, Preamble, comment};
use crate::input::{Fault, Lines, Sample};
use crate::kinds::hashi::board::{Board, Cell, MOST_SIDE, Rules};
use crate::puzzle::{Entry, Fit};

/// A sample of this many bytes was cut short for its size, and not because the writer paused.
const FULL_SAMPLE: usize = 60_000;

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    width: usize,
    height: usize,
    /// The number of islands, in `.has`.
    islands: Option<usize>,
}

/// The format whose header would start with this line.
fn header_format(text: &str) -> Option<&'static str> {
    let codingame = row::numbers::<1>(text).map(|_| "codingame");
    let janko = || row::numbers::<2>(text).map(|_| "janko");
    codingame.or_else(janko).or_else(|| row::numbers::<3>(text).map(|_| "has"))
}

/// Whether a line above a puzzle is no part of it. A header cannot be mistaken for a title with
/// digits or for a rule of dashes, but a bare grid's first row can.
fn is_title(text: &str, has_header: bool) -> bool {
    match has_header {
        true => !row::is_row(text),
        false => !row::resembles(text) && !row::is_hollow(text),
    }
}

pub(super) fn detect(sample: &Sample) -> Option<(&'static str, Fit)> {
    let lines = sample.text.lines().filter(|line| !row::is_hollow(line) && comment(line).is_none());
    let titles = lines.clone().take(MOST_TITLE_LINES).position(row::is_row)?;
    let body = lines.skip(titles).take_while(|line| row::resembles(line));
    let first = body.clone().next()?;
    let headed = header_format(first);
    // Rows of 0 and 1 are a matrix for exact cover: more than two 1s can never be connected.
    let is_matrix = |header_lines| {
        let mut marks = body.clone().skip(header_lines).flat_map(str::chars);
        !marks.any(|mark| matches!(mark, '2'..='9' | '.' | '-' | '_' | '·' | '?'))
            && body.clone().skip(header_lines).flat_map(|line| line.matches('1')).nth(2).is_some()
    };
    let reads = |format| {
        let mut lines = Lines::of_text(&sample.text);
        Preamble::read(&mut lines, |text| is_title(text, format != "islands"));
        let board = read_board(format, &mut lines);
        let is_cut_short = !sample.whole && sample.text.len() >= FULL_SAMPLE;
        let ran_out = is_cut_short && lines.peek().is_none();
        (board, ran_out)
    };
    // The rows that would be tried first tell most other kinds apart, at little cost.
    let tried = || body.clone().take(12).map(row::parse);
    if 2 * tried().filter(Result::is_err).count()
        > tried().count() + 2 * usize::from(headed.is_some())
    {
        return None;
    }
    let mut damaged = None;
    if let Some(format) = headed.filter(|&format| format != "janko" || !is_matrix(1)) {
        match reads(format) {
            (Ok(_), _) => return Some((format, Fit::Certain)),
            (Err(fault), true) if fault.message.starts_with(ENDS_EARLY) => {
                return Some((format, Fit::Certain));
            }
            _ => {}
        }
        let second = body.clone().nth(1);
        let is_whole = format != "codingame" || second.and_then(row::numbers::<1>).is_some();
        // Rows of digits alone are numbers too, but no side has four digits or starts with 0.
        let is_short =
            first.trim().len() < 4 || second.is_some_and(|next| next.len() != first.len());
        damaged = (is_whole && is_short && second.is_some()).then_some((format, Fit::Damaged));
    }
    if is_matrix(0) || headed == Some("janko") && is_matrix(1) {
        return None;
    }
    match reads("islands").0 {
        // One long line is a Sudoku.
        Ok(board) if board.height == 1 && board.width >= 16 => None,
        Ok(board) if board.islands().nth(1).is_some() => Some(("islands", Fit::Plausible)),
        _ if damaged.is_some() => damaged,
        _ if body.clone().any(|line| line.contains('9') || line.len() > 80) => None,
        _ => body.clone().nth(1).map(|_| ("islands", Fit::Damaged)),
    }
}

pub(super) fn read(format: &'static str, lines: &mut Lines) -> Option<Entry> {
    let preamble = Preamble::read(lines, |text| is_title(text, format != "islands"));
    if lines.peek().is_none() {
        return preamble.without_puzzle();
    }
    let board = read_board(format, lines);
    if board.is_err() && format != "islands" {
        // What is left of a bad puzzle is no second one.
        while lines.next_if(|text| row::resembles(text) && !starts(format, text)).is_some() {}
    }
    Some(Entry::new(board).titled(preamble.title))
}

/// Whether a line could start a header of this format.
fn starts(format: &str, text: &str) -> bool {
    let is_side = |side: &usize| (1..=MOST_SIDE).contains(side);
    header_format(text) == Some(format)
        && row::numbers::<1>(text).is_none_or(|[side]| is_side(&side))
}

fn read_board(format: &'static str, lines: &mut Lines) -> Result<Board, Fault> {
    if format == "islands" {
        let line = lines.number() + 1;
        return assemble(read_bare_rows(lines)?, None, line);
    }
    let header = read_header(format, lines)?;
    let board = assemble(read_rows(format, header, lines)?, Some(header.width), header.line)?;
    match (header.islands, board.islands().count()) {
        (Some(said), found) if said != found => Err(Fault::at(
            header.line,
            format!("the header says {said} islands; there are {found}"),
        )),
        _ => Ok(board),
    }
}

fn read_header(format: &str, lines: &mut Lines) -> Result<Header, Fault> {
    let line = lines.number() + 1;
    let text = lines.next_line().map_or("", |line| line.text);
    let (header, layout) = match format {
        "janko" => {
            (row::numbers(text).map(|[height, width]| (width, height, None)), "rows and columns")
        }
        "has" => (
            row::numbers(text).map(|[height, width, islands]| (width, height, Some(islands))),
            "rows, columns and islands",
        ),
        _ => {
            let sides = row::numbers(text).and_then(|[width]| {
                lines.skip_blank();
                let [height] = row::numbers(lines.peek()?.text)?;
                lines.next_line().map(|_| (width, height, None))
            });
            (sides, "columns and rows, on a line each")
        }
    };
    let (width, height, islands) =
        header.ok_or_else(|| Fault::at(line, format!("expected the numbers of {layout}")))?;
    Board::check_size(width, height).map_err(|cause| Fault::at(line, cause))?;
    Ok(Header { line, width, height, islands })
}

const ENDS_EARLY: &str = "the grid ends";

/// Rows with their lines.
#[derive(Default)]
struct Rows {
    rows: Vec<(usize, Row)>,
    /// Whether water has a mark. Empty fields at the ends of a line are then only padding.
    marks_water: bool,
}

impl Rows {
    fn push(&mut self, line: usize, row: Row) {
        if !self.marks_water && row.contains(&Some(Cell::Water)) {
            self.marks_water = true;
            self.rows.retain(|(_, row)| row.iter().any(Option::is_some));
        }
        if !self.marks_water || row.iter().any(Option::is_some) {
            self.rows.push((line, row));
        }
    }
}

/// Takes the rows that a header announces, and waits for no line after them: CodinGame keeps its
/// input open until it has the answer.
fn read_rows(format: &str, header: Header, lines: &mut Lines) -> Result<Rows, Fault> {
    let Header { width, height, .. } = header;
    let mut rows = Rows::default();
    while rows.rows.len() < height {
        while lines.next_if(|text| is_blank(text) || comment(text).is_some()).is_some() {}
        let is_row = |text: &str| match row::parse(text) {
            Ok(row) if row.len() == width => true,
            _ => {
                !starts(format, text) && (row::resembles(text) || text.trim().len() == width)
                    || row::is_hollow(text)
            }
        };
        let Some(line) = lines.next_if(is_row) else {
            let cause = format!("{ENDS_EARLY} after {} of its {height} rows", rows.rows.len());
            return Err(Fault::at(lines.number(), cause));
        };
        rows.push(line.number, row::parse(line.text).map_err(|cause| line.fault(cause))?);
    }
    let is_surplus = |text: &str| {
        row::is_row(text)
            && !starts(format, text)
            && row::parse(text).is_ok_and(|row| row.len() == width)
    };
    if !lines.might_wait()
        && let Some(line) = lines.next_if(is_surplus)
    {
        return Err(line.fault(format!("the grid has more than the {height} rows of its header")));
    }
    Ok(rows)
}

/// A line of tabs is a spreadsheet's row of water.
fn is_blank(text: &str) -> bool {
    text.chars().all(|mark| mark == ' ')
}

/// Takes rows up to a title or a blank line; or two blank lines, where one follows the first row.
fn read_bare_rows(lines: &mut Lines) -> Result<Rows, Fault> {
    let (mut rows, mut fault, mut spacing) = (Rows::default(), None, 0);
    loop {
        let is_padding = |text: &str| row::is_hollow(text) && !is_blank(text);
        let is_water = !rows.marks_water && fault.is_none();
        let Some(line) = lines.next_if(|text| row::resembles(text) || is_water && is_padding(text))
        else {
            break;
        };
        match row::parse(line.text) {
            _ if fault.is_some() => {}
            Ok(_) if rows.rows.len() == MOST_SIDE => {
                fault = Some(line.fault(format!("the grid has more than {MOST_SIDE} rows")));
            }
            Ok(row) => rows.push(line.number, row),
            Err(cause) => fault = Some(line.fault(cause)),
        }
        let blanks = std::iter::from_fn(|| lines.next_if(is_blank).map(drop)).count();
        if rows.rows.len() == 1 && blanks == 1 {
            spacing = 1;
        }
        if blanks > spacing {
            break;
        }
    }
    // Taking the hollow lines here keeps them from being read as a board of water.
    while lines.next_if(row::is_hollow).is_some() {}
    fault.map_or(Ok(rows), Err)
}

fn assemble(mut rows: Rows, width: Option<usize>, first_line: usize) -> Result<Board, Fault> {
    for (_, row) in &mut rows.rows {
        let end = row.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if rows.marks_water {
            row.truncate(end);
            row.drain(..row.iter().position(Option::is_some).unwrap_or(0));
        } else if let Some(width) = width {
            row.truncate(end.max(width));
        }
    }
    let width = width.or(rows.rows.first().map(|(_, row)| row.len())).unwrap_or(0);
    if let Some((line, row)) = rows.rows.iter().find(|(_, row)| row.len() != width) {
        return Err(Fault::at(*line, format!("the row has {} cells, not {width}", row.len())));
    }
    let cells = rows.rows.iter().flat_map(|(_, row)| row).map(|cell| cell.unwrap_or(Cell::Water));
    Board::new(width, cells.collect(), Rules::USUAL).map_err(|cause| Fault::at(first_line, cause))
}
