//! Reading Sudoku in the layouts that people bring, and answers in the same layouts.

mod block;
mod drawing;
mod row;
mod scan;
mod table;
mod written;

use scan::Scanner;
use unriddle_kit::text::{Fault, Lines, Sample};
use unriddle_kit::{Confidence, Entry, KindOption, Options, Reader, Size, Stage};

use super::check;
use super::grid::{Grid, Shape};
use super::puzzle::{BOX, Sudoku};
use super::symbols::{Alphabet, Mark};

/// Detection looks at this many puzzles, within this many lines.
const SAMPLED_PUZZLES: usize = 8;
const SAMPLED_LINES: usize = 120;

pub(super) const SYMBOLS: KindOption<String> = KindOption {
    name: "symbols",
    value_name: "SYMBOLS",
    help: "A Sudoku's symbols in order, such as 0123456789ABCDEF",
    stages: &[Stage::Read],
    parse: |text| Ok(text.to_owned()),
};

/// `is_list` says that each puzzle is expected on one line.
pub(super) fn reader(is_list: bool, options: &Options) -> Reader<Sudoku> {
    let (symbols, boxes) =
        (options.get(&SYMBOLS), options.get(&BOX).map(|Size(rows, columns)| (rows, columns)));
    let named = symbols.as_deref().unwrap_or_default();
    let is_list = is_list && named.chars().count() < 10 || named.chars().count() == 4;
    let (mut scanner, is_usual) =
        (Scanner::new(is_list, named), symbols.is_none() && boxes.is_none());
    Box::new(move |lines| {
        // Nearly every line of a long batch is 81 digits and dots, which needs no scanning.
        if is_usual
            && scanner.is_idle()
            && let Some(clues) = Grid::from_line(Shape::CLASSIC, lines.peek()?.text)
        {
            lines.next_line();
            scanner.is_in_list = true;
            return Some(Entry::new(Ok(Sudoku { clues, alphabet: Alphabet::Numbers })));
        }
        let scanned = scanner.next(lines)?;
        let entry = Entry::new(
            scanned.written.and_then(|written| written.puzzle(boxes, symbols.as_deref())),
        );
        Some(entry.with_id(scanned.id).with_title(scanned.title))
    })
}

/// Whether the text is a list with a puzzle on each line, and how well it fits.
pub(super) fn detect(sample: &Sample) -> Option<(bool, Confidence)> {
    let lines =
        || sample.text.lines().filter(|line| !row::is_comment(line) && !line.trim().is_empty());
    let first = lines().next()?;
    // Zeros and ones alone are more likely a matrix.
    if Grid::from_line(Shape::CLASSIC, first.trim()).is_some()
        && first.contains(|mark| !"01 ".contains(mark))
    {
        return Some((true, Confidence::Certain));
    }
    let start: Vec<_> = lines().take(SAMPLED_LINES).collect();
    // Words of sixteen characters are rows if one holds a value above 4.
    let words = || {
        start
            .iter()
            .filter(|line| !row::is_title(line) || line.contains(','))
            .flat_map(|line| row::words(line))
    };
    let long_words: Vec<_> =
        words().filter(|word| word.len() > 12 && !row::is_rule(word)).collect();
    let is_large_row = |word: &&str| {
        word.len() <= 29 && word.contains(|mark: char| mark.is_alphanumeric() && mark > '4')
    };
    let is_list = !long_words.is_empty()
        && long_words.iter().filter(|word| is_large_row(word)).count() * 2 < long_words.len();

    let kept: Vec<_> =
        sample.text.lines().filter(|line| !row::is_comment(line)).take(SAMPLED_LINES).collect();
    let (mut scanner, mut lines) = (Scanner::new(is_list, ""), Lines::of_text(&kept.join("\n")));
    let scanned = std::iter::from_fn(|| scanner.next(&mut lines)).take(SAMPLED_PUZZLES);
    let written: Vec<_> = scanned.map(|scanned| scanned.written).collect();
    let sound: Vec<_> = written.iter().flatten().collect();
    let puzzles: Vec<_> = sound.iter().flat_map(|written| written.puzzle(None, None)).collect();
    let is_binary = sound
        .iter()
        .flat_map(|written| &written.marks)
        .all(|mark| matches!(mark, Mark::Character('0' | '1')));
    let is_marked = scanner.is_in_table()
        || start.iter().any(|line| row::is_rule(line) && line.contains('+') && !sound.is_empty())
        || sound.iter().any(|written| {
            let is_line = written.is_on_one_line() && (written.side >= 9 || start.len() < 3);
            written.box_columns.is_some()
                || is_line && !is_binary && written.puzzle(None, None).is_ok()
        })
        || words().any(|word| {
            written::is_scientific(word)
                || (72..=90).contains(&word.len())
                    && word.contains('.')
                    && start.len() < 3
                    && row::is_puzzle_word(word, 0)
        });
    let is_mostly_sound = sound.len() * 2 >= written.len();
    let rows = start
        .iter()
        .filter(|line| !row::is_title(line) && row::words(line).map(str::len).sum::<usize>() >= 4)
        .count();
    let fit =
        if is_marked || is_mostly_sound && puzzles.iter().any(|puzzle| puzzle.clash().is_none()) {
            Confidence::Likely
        } else if is_mostly_sound && !puzzles.is_empty() {
            Confidence::Plausible
        } else if (rows >= 3 || is_list)
            && rows * 4 >= start.len() * 3
            && start.iter().all(|line| line.len() < 2000)
        {
            Confidence::Damaged
        } else {
            return None;
        };
    Some((is_list, fit))
}

/// An answer to a puzzle, whole or partial, in the puzzle's symbols or in those of solutions.
pub(super) fn answer(puzzle: &Sudoku, text: &str) -> Result<Grid, Fault> {
    let (shape, side) = (puzzle.clues.shape, puzzle.clues.shape.side());
    let keeps_clues = |grid: &Grid| {
        puzzle.alphabet == Alphabet::Numbers
            || check::changed_clues(&puzzle.clues, grid, &puzzle.alphabet).is_empty()
    };
    if let Some(grid) = Grid::from_line(shape, text).filter(keeps_clues) {
        return Ok(grid);
    }
    let symbols: String = (1..=side as u8).map(|value| puzzle.alphabet.symbol(value)).collect();
    let (mut scanner, mut lines) = (Scanner::new(side == 4, &symbols), Lines::of_text(text));
    let written = scanner.next(&mut lines).ok_or_else(|| Fault::new("there is no grid"))?.written?;
    if scanner.next(&mut lines).is_some() {
        return Err(Fault::new("there is more than one grid"));
    }
    if written.side != side {
        return Err(Fault::new(format!(
            "the grid is {0}x{0}, and the puzzle is {side}x{side}",
            written.side
        )));
    }
    let standard = written.grid(shape, &Alphabet::standard(side));
    match written.grid(shape, &puzzle.alphabet) {
        Ok(own) if keeps_clues(&own) || !standard.as_ref().is_ok_and(keeps_clues) => Ok(own),
        own => standard.or(own),
    }
}
