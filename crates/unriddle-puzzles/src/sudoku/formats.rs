//! The formats of a puzzle.

use unriddle_kit::text::Sample;
use unriddle_kit::{Confidence, Formats, Info, Options, Reader, named};

use super::covering::Model;
use super::puzzle::Sudoku;
use super::{read, write};

named! {
    pub enum Format { Line = "line", Grid = "grid", Sdk = "sdk", Csv = "csv", Dlx = "dlx" }
}

impl Formats for Sudoku {
    const INFO: Info = Info::unique("sudoku").title("Sudoku");
    type Format = Format;

    fn detect(sample: &Sample) -> Option<(Format, Confidence)> {
        let (is_list, confidence) = read::detect(sample)?;
        Some((if is_list { Format::Line } else { Format::Grid }, confidence))
    }

    fn reader(format: Format, options: &Options) -> Reader<Self> {
        read::reader(format == Format::Line, options)
    }

    fn write(&self, format: Format, title: Option<&str>) -> Result<String, String> {
        let (grid, lacks_boxes) = (&self.clues, || write::require_usual_boxes(&self.clues));
        match format {
            Format::Line => lacks_boxes().map(|()| grid.line() + "\n"),
            Format::Grid => Ok(write::grid(grid, title)),
            Format::Sdk => lacks_boxes().map(|()| write::sdk(grid, title)),
            Format::Csv => lacks_boxes().map(|()| write::csv(grid)),
            Format::Dlx => Ok(Model::new(grid).dlx(title)),
        }
    }

    fn reads(format: Format) -> bool {
        format != Format::Dlx
    }

    fn is_inline(text: &str) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_digit() || b".-_*".contains(&byte);
        match text.len() {
            ..16 => false,
            16..100 => text.bytes().filter(|&byte| !is_cell(byte)).count() * 20 < text.len(),
            100.. => text.bytes().all(|byte| is_cell(byte) || byte.is_ascii_alphabetic()),
        }
    }
}
