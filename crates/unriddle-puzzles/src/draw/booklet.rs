//! Many puzzles on a page for printing, with their answers at the back.

use std::fmt::Write;

use super::scene::Drawing;
use super::svg::{Writer, dimensions, escaped};
use super::{Picture, page, sheet};
use crate::advice::Grade;
use crate::input::Item;

const MOST_LEAVES: u64 = 1000;
const MOST_BYTES: usize = 32 << 20;
/// Millimetres on paper to a pixel: two 9x9 Sudokus fit a row, or three of their answers.
const SCALES: [f32; 2] = [0.217, 0.141];

/// One puzzle of a booklet, with its answer.
pub struct Leaf {
    kind: &'static str,
    heading: Vec<String>,
    puzzle: Drawing,
    answer: Option<Drawing>,
}

impl Leaf {
    /// Draws an item, and its solution if there is one.
    pub fn new(item: &Item, solution: Option<&str>, grade: Option<Grade>) -> Result<Self, String> {
        let bare = Picture::uncaptioned(item, None)?;
        let answer = solution.map(|_| Picture::uncaptioned(item, solution)?.still()).transpose()?;
        let grade = grade.map(|grade| grade.name().to_owned());
        let (kind, puzzle) = (bare.kind, bare.still()?);
        Ok(Self { kind, heading: bare.title.into_iter().chain(grade).collect(), puzzle, answer })
    }
}

/// A page of numbered puzzles, followed by their answers on a new sheet.
pub struct Booklet {
    remark: Option<String>,
    kinds: Vec<&'static str>,
    leaves: u64,
    writer: Writer,
    /// The figures of the puzzles, and of the answers.
    parts: [String; 2],
}

impl Booklet {
    /// An empty booklet, with a remark under its title.
    pub fn new(remark: Option<&str>) -> Self {
        let (remark, writer) = (remark.map(sheet::one_line), Writer::default());
        Self { remark, kinds: Vec::new(), leaves: 0, writer, parts: Default::default() }
    }

    /// Refuses more puzzles than a booklet holds.
    pub fn require_room(puzzles: u64) -> Result<(), String> {
        match puzzles {
            ..=MOST_LEAVES => Ok(()),
            _ => Err(format!("a booklet holds at most {MOST_LEAVES} puzzles")),
        }
    }

    /// Adds the next puzzle, unless the booklet is full.
    pub fn add(&mut self, Leaf { kind, heading, puzzle, answer }: Leaf) -> Result<(), String> {
        Self::require_room(self.leaves + 1)?;
        if self.parts.iter().map(String::len).sum::<usize>() > MOST_BYTES {
            let (most, leaves) = (MOST_BYTES >> 20, self.leaves);
            return Err(format!(
                "a booklet holds {most} MiB, which {leaves} of these puzzles fill"
            ));
        }
        self.leaves += 1;
        if !self.kinds.contains(&kind) {
            self.kinds.push(kind);
        }
        let heading = escaped(&heading.join(" · "));
        for ((part, drawing), scale) in
            self.parts.iter_mut().zip([Some(puzzle), answer]).zip(SCALES)
        {
            let Some(Drawing { size, shapes }) = drawing else { continue };
            let _ = writeln!(
                part,
                "<figure style=\"width:{:.0}mm\"><figcaption><b>{}</b> {heading}</figcaption>\
                 <svg role=\"img\" {}>{}</svg></figure>",
                size.0 * scale,
                self.leaves,
                dimensions(size),
                self.writer.shapes(&shapes),
            );
        }
        Ok(())
    }

    /// The page.
    pub fn html(&self) -> String {
        let names: Vec<_> = self.kinds.iter().map(|kind| sheet::proper_name(kind)).collect();
        let (title, [puzzles, answers]) = (names.join(", "), &self.parts);
        let mut body = format!(
            "<svg class=\"glyphs\">{}</svg>\n<h1>{} <small>{}</small></h1>\n\
             <section id=\"puzzles\">\n{puzzles}</section>\n",
            self.writer.definitions(),
            escaped(&title),
            escaped(self.remark.as_deref().unwrap_or_default()),
        );
        if !answers.is_empty() {
            let _ =
                write!(body, "<h2>Answers</h2>\n<section id=\"answers\">\n{answers}</section>\n");
        }
        page::document(&title, include_str!("web/booklet.css"), &body)
    }
}
