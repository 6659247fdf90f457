//! Pictures and replays.
//!
//! A puzzle supplies a *scene*: characters for the terminal, a *drawing* made of a few kinds of
//! shape and, if its answer unfolds in time, a *film* of frames. Every medium is written once
//! against that. Lettering is drawn from a font that is built in, so none need be installed.
//!
//! ```
//! use unriddle::Limits;
//! use unriddle_puzzles::draw::Picture;
//! use unriddle_puzzles::input::{Feed, ReadOptions, Source};
//!
//! let sources = [Source::text("example", "1.34\n3.12\n2.43\n4.21")];
//! let options = ReadOptions { kind: Some("sudoku".into()), ..ReadOptions::default() };
//! let item = Feed::new(&sources, &options, &Limits::none()).next().unwrap();
//! let svg = Picture::new(&item, Some("1234341221434321"))?.svg()?;
//! assert!(svg.contains("Solved"));
//! # Ok::<(), String>(())
//! ```

mod booklet;
mod cells;
mod font;
#[cfg(feature = "raster")]
mod gif;
mod ink;
mod page;
#[cfg(feature = "raster")]
mod raster;
mod scene;
mod shape;
mod sheet;
mod svg;

use std::ops::ControlFlow;
use std::path::Path;

pub use booklet::{Booklet, Leaf};
pub(crate) use cells::{Cells, Tint};
pub(crate) use font::{Weight, text_width};
pub(crate) use ink::{Hue, Ink};
pub(crate) use scene::{Drawing, Film, Frame, Reel, Scene, require_size};
pub(crate) use shape::{Pen, Point, Shape};
pub(crate) use sheet::one_line;

use crate::ask::{Question, Request};
use crate::input::Item;
use crate::report::Report;
use sheet::{Caption, Sheet};

/// A kind of file that a picture can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// A still picture of shapes.
    Svg,
    /// A still picture of pixels. It needs the feature `raster`.
    Png,
    /// A replay that loops. It needs the feature `raster`.
    Gif,
    /// A page that needs no other file, with controls if there is a replay.
    Html,
}

impl Medium {
    /// The medium that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// Refuses a medium that this build has left out.
    pub fn require_support(self) -> Result<(), String> {
        match self {
            Self::Png | Self::Gif if !cfg!(feature = "raster") => Err(NO_RASTER.to_owned()),
            _ => Ok(()),
        }
    }
}

const NO_RASTER: &str = "this build has no PNG or GIF, which need the feature `raster`";

/// A puzzle, perhaps with an answer, ready to be drawn. Each error is a message for people.
pub struct Picture<'a> {
    scene: Box<dyn Scene + 'a>,
    kind: &'static str,
    /// Which puzzle this is, for messages.
    place: String,
    title: Option<String>,
    verdict: Option<Caption>,
}

impl<'a> Picture<'a> {
    /// The picture of an item. The answer may be partial or wrong, and the caption then says so.
    pub fn new(item: &'a Item, answer: Option<&str>) -> Result<Self, String> {
        let Some(text) = answer else { return Self::uncaptioned(item, None) };
        let request = Request { question: Question::Verify(text.to_owned()), ..Request::default() };
        Self::judged(item, answer, &request.ask(item, 1, &mut |_| ControlFlow::Continue(())))
    }

    /// As [`new`](Self::new), with the caption taken from a report on that answer or its search.
    pub fn judged(item: &'a Item, answer: Option<&str>, report: &Report) -> Result<Self, String> {
        if let Some(error) = &report.error {
            return Err(error.clone());
        }
        Ok(Self { verdict: Some(Caption::of(item, report)), ..Self::uncaptioned(item, answer)? })
    }

    fn uncaptioned(item: &'a Item, answer: Option<&str>) -> Result<Self, String> {
        let (kind, puzzle) = item.puzzle()?;
        let place = format!("{}: puzzle {}", item.source, item.index);
        let scene = puzzle.scene(answer).map_err(|fault| format!("{place}: {fault}"))?;
        Ok(Self { scene, kind: kind.about().name, place, title: sheet::title(item), verdict: None })
    }

    /// Whether an answer to this puzzle unfolds in time.
    pub fn has_replay(&self) -> bool {
        self.scene.has_film()
    }

    /// Refuses a medium that does not suit this kind of puzzle.
    pub fn require_medium(&self, medium: Medium) -> Result<(), String> {
        if medium == Medium::Gif && !self.has_replay() {
            return Err(format!("{} has no replay; write .svg, .png or .html", self.kind));
        }
        medium.require_support()
    }

    /// Lines for a terminal, with or without ANSI colours, and without the title and caption.
    pub fn terminal(&self, is_coloured: bool) -> Result<String, String> {
        Ok(self.placed(self.scene.cells())?.text(is_coloured))
    }

    /// An SVG document, which may also stand inside HTML.
    pub fn svg(&self) -> Result<String, String> {
        Ok(svg::document(&self.sheet().still(self.still()?), self.name()))
    }

    /// A page that needs no other file. It replays the answer, where the kind has replays.
    pub fn html(&self) -> Result<String, String> {
        let film = match self.has_replay() {
            true => self.placed(self.scene.film(page::MOST_FRAMES))?,
            false => self.still()?.into(),
        };
        Ok(page::write(self.name(), &film, self.verdict.as_ref()))
    }

    /// The bytes of a file.
    pub fn render(&self, medium: Medium) -> Result<Vec<u8>, String> {
        self.require_medium(medium)?;
        match medium {
            Medium::Svg => self.svg().map(String::into_bytes),
            Medium::Html => self.html().map(String::into_bytes),
            #[cfg(feature = "raster")]
            Medium::Png => raster::png(&self.sheet().still(self.still()?)),
            #[cfg(feature = "raster")]
            Medium::Gif => {
                gif::write(&self.sheet().film(self.placed(self.scene.film(gif::MOST_FRAMES))?))
            }
            #[cfg(not(feature = "raster"))]
            Medium::Png | Medium::Gif => Err(NO_RASTER.to_owned()),
        }
    }

    fn name(&self) -> &str {
        self.title.as_deref().unwrap_or(sheet::proper_name(self.kind))
    }

    fn still(&self) -> Result<Drawing, String> {
        self.placed(self.scene.still())
    }

    fn sheet(&self) -> Sheet<'_> {
        Sheet { title: self.title.as_deref(), verdict: self.verdict.as_ref() }
    }

    fn placed<T>(&self, drawn: Result<T, String>) -> Result<T, String> {
        drawn.map_err(|why| format!("{}: {why}", self.place))
    }
}
