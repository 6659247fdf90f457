//! Where puzzles come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use unriddle::Limits;

use super::{Fault, Lines};

/// A file, standard input or a text, which may hold many puzzles.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    File(PathBuf),
    StandardInput,
    Bytes(Vec<u8>),
}

impl Source {
    /// A file. Its path is its name in reports.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), origin: Origin::File(path) }
    }

    /// A text, with the name that reports give it.
    pub fn text(name: &str, text: impl Into<String>) -> Self {
        Self::bytes(name, text.into().into_bytes())
    }

    /// The content of a file, in any of the usual encodings.
    pub fn bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.to_owned(), origin: Origin::Bytes(bytes) }
    }

    /// An argument of the command line: `-` for standard input, a file, or else a puzzle on one
    /// line, if it looks like one.
    pub fn argument(argument: &Path) -> Self {
        match argument.to_str() {
            Some("-") => Self { name: "-".to_owned(), origin: Origin::StandardInput },
            Some(text) if !argument.exists() && is_inline_puzzle(text) => {
                Self::text("argument", text)
            }
            _ => Self::file(argument),
        }
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn extension(&self) -> Option<String> {
        Some(Path::new(&self.name).extension()?.to_str()?.to_ascii_lowercase())
    }

    /// All its text, decoded as puzzles are, or a fault past `most_bytes`.
    pub fn whole_text(&self, limits: &Limits, most_bytes: usize) -> Result<String, Fault> {
        let mut lines = self.lines(limits)?;
        lines.sample(|_| false);
        lines.rest(most_bytes)
    }

    /// Opens it. A wait for a pipe or a terminal ends when `limits` are cancelled.
    pub(super) fn lines(&self, limits: &Limits) -> Result<Lines, Fault> {
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => Fault::new("no such file"),
            _ => Fault::new(format!("cannot open: {error}")),
        };
        let bytes: Box<dyn Read + Send> = match &self.origin {
            Origin::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
            Origin::StandardInput => Box::new(Relay::new(io::stdin(), limits).map_err(explain)?),
            Origin::File(path) => {
                let file = File::open(path).map_err(explain)?;
                match file.metadata().map_err(explain)? {
                    facts if facts.is_dir() => {
                        return Err(Fault::new("this is a folder, not a file"));
                    }
                    facts if facts.is_file() => Box::new(file),
                    _ => Box::new(Relay::new(file, limits).map_err(explain)?),
                }
            }
        };
        Ok(Lines::new(bytes))
    }
}

/// Whether a text has the marks of a link, a game ID or a Sudoku line, damaged or not. A mistyped
/// file name has none of them.
fn is_inline_puzzle(text: &str) -> bool {
    let is_link = text.contains("://") || text.contains("/p?") || text.contains("/p.html?");
    let is_game_id = text.split_once([':', '#']).is_some_and(|(parameters, _)| {
        parameters.starts_with(|first: char| first.is_ascii_digit())
            && parameters.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    let is_cell = |byte: u8| byte.is_ascii_digit() || b".-_*".contains(&byte);
    let is_grid = match text.len() {
        ..16 => false,
        16..100 => text.bytes().filter(|&byte| !is_cell(byte)).count() * 20 < text.len(),
        100.. => text.bytes().all(|byte| is_cell(byte) || byte.is_ascii_alphabetic()),
    };
    is_link || is_game_id || is_grid
}

/// Reads a pipe on a thread of its own, since a blocked read cannot be cancelled.
struct Relay {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    limits: Limits,
}

impl Relay {
    fn new(mut pipe: impl Read + Send + 'static, limits: &Limits) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(4);
        std::thread::Builder::new().stack_size(1 << 16).spawn(move || {
            loop {
                let mut block = vec![0; super::decode::BLOCK_BYTES];
                let read = pipe.read(&mut block);
                if matches!(read, Ok(0)) {
                    return;
                }
                block.truncate(*read.as_ref().unwrap_or(&0));
                if sender.send(read.map(|_| block)).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { blocks, block: Cursor::default(), limits: limits.clone() })
    }
}

impl Read for Relay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            match self.blocks.recv_timeout(Duration::from_millis(20)) {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) if self.limits.is_cancelled() => {
                    return Err(io::Error::other("interrupted"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.block.read(buffer)
    }
}
