//! Cutting the lines of a source into written grids, each with its title.

use std::collections::VecDeque;

use unriddle_kit::text::{self, Fault, Lines, excerpt};

use super::super::grid::LARGEST_SIDE;
use super::super::symbols::BLANKS;
use super::block::Block;
use super::row::{self, Row};
use super::table::Table;
use super::written::{Written, is_scientific};

/// Grids with nothing between them are cut off after about this many lines, so that they stream.
const BLOCK_LINES: usize = 1000;
/// No puzzle or title needs a longer line.
const LINE_BYTES: usize = 1 << 14;

pub(super) struct Scanned {
    pub written: Result<Written, Fault>,
    pub id: Option<String>,
    pub title: Option<String>,
}

#[derive(Default)]
pub(super) struct Scanner {
    /// The most characters that a row has; a longer word is a puzzle.
    longest_row: usize,
    /// The symbols, in lower case, if they are known beforehand.
    symbols: String,
    /// What a `sep=` line named.
    separator: Option<u8>,
    table: Option<Table>,
    title: Option<(usize, String)>,
    /// Lone numbers above a grid.
    header: Vec<(usize, usize)>,
    /// Rows that are too few for a grid, unless more follow the next blank line.
    short: Block,
    /// The last line was a puzzle with no title. Prose here is a bad puzzle, and keeps its place.
    pub is_in_list: bool,
    ready: VecDeque<Scanned>,
}

impl Scanner {
    /// With `is_list`, sixteen characters are a 4x4 puzzle, and not a row of a 16x16 one.
    pub fn new(is_list: bool, symbols: &str) -> Self {
        let longest_row = if is_list { 12 } else { LARGEST_SIDE + 4 };
        Self { longest_row, symbols: symbols.to_lowercase(), ..Self::default() }
    }

    /// Whether a text has only blanks and the symbols that are known, however like prose it looks.
    fn is_spelled(&self, text: &str) -> bool {
        let is_cell = |mark| self.symbols.contains(mark) || BLANKS.contains(&mark);
        !self.symbols.is_empty()
            && row::words(&text.to_lowercase()).flat_map(str::chars).all(is_cell)
    }

    fn is_title(&self, text: &str) -> bool {
        row::is_title(text) && !self.is_spelled(text)
    }

    /// Whether the next line starts afresh.
    pub fn is_idle(&self) -> bool {
        self.ready.is_empty()
            && self.short.lines.is_empty()
            && self.header.is_empty()
            && self.title.is_none()
            && self.table.is_none()
    }

    pub fn is_in_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn next(&mut self, lines: &mut Lines) -> Option<Scanned> {
        while self.ready.is_empty() {
            let Some(line) = lines.next_line() else {
                self.close_block();
                self.close_header();
                if let Some((line, title)) = self.title.take() {
                    self.push(Err(Fault::at(line, format!("{} is no Sudoku", excerpt(&title)))));
                }
                break;
            };
            let (number, text) = (line.number, line.text.to_owned());
            self.scan(number, text, lines);
        }
        self.ready.pop_front()
    }

    fn scan(&mut self, number: usize, text: String, lines: &mut Lines) {
        let was_in_list = std::mem::take(&mut self.is_in_list);
        if text.len() > LINE_BYTES {
            self.close_block();
            self.push(Err(Fault::at(number, "the line is too long for a Sudoku")));
        } else if is_gap(&text) {
            if !self.short.lines.is_empty() && self.short.lines.len() < BLOCK_LINES {
                self.short.lines.push((number, String::new()));
            }
        } else if row::is_comment(&text) || row::is_bracket(&text) {
        } else if let Some(&[separator]) =
            text.trim_end_matches(' ').trim_matches('"').strip_prefix("sep=").map(str::as_bytes)
        {
            self.separator = Some(separator);
        } else if self.table.is_some() {
            self.scan_record(number, &text);
        } else if let Some((written, title)) = self.one_line(number, &text) {
            self.close_block();
            self.close_header();
            self.is_in_list = self.title.is_none();
            self.title = self.title.take().or(title.map(|title| (number, title)));
            self.push(written);
        } else if self.is_title(&text) {
            self.close_block();
            self.close_header();
            self.scan_prose(number, &text, was_in_list, lines);
        } else if let Some(lone) = lone_number(&text).filter(|_| self.short.lines.is_empty()) {
            if self.header.len() == 2 {
                self.close_header();
            }
            self.header.push((number, lone));
        } else {
            self.scan_rows(number, text, lines);
        }
    }

    fn scan_prose(&mut self, number: usize, text: &str, was_in_list: bool, lines: &mut Lines) {
        let heads_records = lines.peek().is_none_or(|next| {
            is_gap(next.text) || !self.is_row(next.text) || row::words(next.text).count() < 4
        });
        let has_columns =
            row::unquoted(text).contains([',', ';', '\t']) || self.separator.is_some();
        let heads_list = lines.peek().is_some_and(|next| self.one_line(0, next.text).is_some());
        self.table = Table::from_header(text, self.separator)
            .filter(|_| has_columns && heads_records || heads_list);
        let title = &text::title(text).unwrap_or_default();
        match &mut self.title {
            _ if self.table.is_some() => {}
            Some((_, earlier)) if earlier.len() < 200 => *earlier = format!("{earlier} {title}"),
            None if !was_in_list => self.title = Some((number, title.to_owned())),
            _ => {
                self.push(Err(Fault::at(number, format!("{} is no Sudoku", excerpt(title)))));
                self.is_in_list = was_in_list;
            }
        }
    }

    fn scan_record(&mut self, number: usize, text: &str) {
        let Some(record) = self.table.as_mut().and_then(|table| table.record(text)) else { return };
        let written = match record.puzzle.contains(' ') {
            true => Written::of_row(Row::of(&record.puzzle), number),
            false => Written::of_word(&record.puzzle, number),
        };
        let title = self.title.take().map(|(_, title)| title);
        self.ready.push_back(Scanned { written, id: record.name, title });
    }

    /// The puzzle on this line, if there is a whole one, and the rest of the line as its title.
    fn one_line(
        &self,
        number: usize,
        text: &str,
    ) -> Option<(Result<Written, Fault>, Option<String>)> {
        let cells = text.split('#').next().unwrap_or(text);
        let is_puzzle = |word: &&str| {
            row::is_puzzle_word(word, self.longest_row)
                || word.chars().count() > self.longest_row && self.is_spelled(word)
                || is_scientific(word)
        };
        let puzzles: Vec<_> = row::words(cells).filter(is_puzzle).collect();
        let is_open = |word: &&&str| word.contains(['0', '.', '-', '_', '*']);
        let word = match (&puzzles[..], &puzzles.iter().filter(is_open).collect::<Vec<_>>()[..]) {
            _ if row::is_rule(text) && row::side_of(text.trim().len()) != Some(9) => return None,
            ([], _) => {
                let row = Some(Row::of(cells))
                    .filter(|row| row.marks.len() > LARGEST_SIDE + 4 && !self.is_title(cells))?;
                return Some((Written::of_row(row, number), None));
            }
            // Beside a puzzle, a full grid is its solution.
            (&[word], _) | (_, &[&word]) | (&[word, ..], []) => word,
            (&[word, ..], _) if is_scientific(word) => word,
            _ => {
                return Some((
                    Err(Fault::at(
                        number,
                        "the line has several puzzles, and no header says which to read",
                    )),
                    None,
                ));
            }
        };
        let rest: Vec<_> =
            row::words(text).filter(|word| !is_puzzle(word) && *word != "#").collect();
        let title = Some(rest.join(" ")).filter(|title| !title.is_empty());
        Some((Written::of_word(word, number), title))
    }

    fn is_row(&self, text: &str) -> bool {
        text.len() <= LINE_BYTES
            && !is_gap(text)
            && !row::is_comment(text)
            && !row::is_bracket(text)
            && !self.is_title(text)
            && self.one_line(0, text).is_none()
    }

    /// Takes the rows up to the next blank line. They go on a short block if that does not
    /// overfill it, since some people leave a blank line between bands.
    fn scan_rows(&mut self, number: usize, text: String, lines: &mut Lines) {
        let mut block = Block { lines: vec![(number, text)] };
        let mut room = BLOCK_LINES;
        while block.lines.len() < room
            && let Some(line) = lines.next_if(|text| self.is_row(text))
        {
            block.lines.push((line.number, line.text.to_owned()));
            if block.lines.len() == BLOCK_LINES {
                let (rows, side) = block.extent();
                room += rows.next_multiple_of(side.max(1)) - rows;
            }
        }
        let joined = Block { lines: [&self.short.lines[..], &block.lines].concat() };
        let (rows, side) = joined.extent();
        if rows > side || joined.lines.len() >= BLOCK_LINES {
            self.close_block();
            self.short = block;
        } else {
            self.short = joined;
        }
        let (rows, side) = self.short.extent();
        if rows >= side {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        let mut block = std::mem::take(&mut self.short);
        while block.lines.pop_if(|(_, text)| text.is_empty()).is_some() {}
        for written in block.grids() {
            // A header gives the side, or else the side of a box and one number of no meaning.
            let fits = |side: usize| match self.header[..] {
                [(_, only)] => only == side || only * only == side,
                [(_, first), _] => first * first == side,
                _ => true,
            };
            let written = match (written, self.header.first()) {
                (Ok(written), Some(&(line, _))) if !fits(written.side) => Err(Fault::at(
                    line,
                    format!("the header does not match the {0}x{0} grid below it", written.side),
                )),
                (written, _) => written,
            };
            self.header.clear();
            self.push(written);
        }
    }

    fn close_header(&mut self) {
        for (line, lone) in std::mem::take(&mut self.header) {
            self.push(Err(Fault::at(
                line,
                format!("the number {lone} is no Sudoku, and no grid follows it"),
            )));
        }
    }

    fn push(&mut self, written: Result<Written, Fault>) {
        let title = self.title.take().map(|(_, title)| title);
        self.ready.push_back(Scanned { written, id: None, title });
    }
}

/// Whether a line is blank. Enough tabs are a row of empty cells.
fn is_gap(text: &str) -> bool {
    text.chars().all(|character| character.is_whitespace() || ",;\"".contains(character))
        && text.matches(['\t', ',', ';']).count() < 3
}

fn lone_number(text: &str) -> Option<usize> {
    Some(row::unquoted(text))
        .filter(|text| text.len() <= 2 && text.len() == text.trim_start_matches('+').len())?
        .parse()
        .ok()
}
