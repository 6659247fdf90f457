//! Where puzzles come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use unriddle::Limits;
use unriddle_kit::Registry;
use unriddle_kit::text::{Fault, Lines};

use crate::reading::ReadMeter;

/// The most bytes that are taken from a pipe at once.
const BLOCK_BYTES: usize = 1 << 16;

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
    /// line, if a kind takes it for one.
    pub fn argument(argument: &Path, registry: &Registry) -> Self {
        let is_inline_puzzle = |text| registry.kinds.iter().any(|kind| kind.is_inline(text));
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

    pub(crate) fn extension(&self) -> Option<String> {
        Some(Path::new(&self.name).extension()?.to_str()?.to_ascii_lowercase())
    }

    /// All its text, decoded as puzzles are, or a fault past `max_bytes`.
    pub fn whole_text(&self, limits: &Limits, max_bytes: usize) -> Result<String, Fault> {
        self.metered_text(&ReadMeter::new(limits), max_bytes)
    }

    pub(crate) fn metered_text(
        &self,
        meter: &ReadMeter,
        max_bytes: usize,
    ) -> Result<String, Fault> {
        let mut lines = self.lines(meter)?;
        lines.sample(|_| false);
        lines.rest(max_bytes)
    }

    /// Opens it. A wait for a pipe or a terminal ends when the meter's limits are cancelled.
    pub(crate) fn lines(&self, meter: &ReadMeter) -> Result<Lines, Fault> {
        let limits = meter.limits();
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => Fault::new("no such file"),
            _ => Fault::new(format!("cannot open: {error}")),
        };
        let bytes: Box<dyn Read + Send> = match &self.origin {
            Origin::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
            Origin::StandardInput => {
                Box::new(PipeReader::new(io::stdin(), limits).map_err(explain)?)
            }
            Origin::File(path) => {
                let file = File::open(path).map_err(explain)?;
                match file.metadata().map_err(explain)? {
                    facts if facts.is_dir() => {
                        return Err(Fault::new("this is a folder, not a file"));
                    }
                    facts if facts.is_file() => Box::new(file),
                    _ => Box::new(PipeReader::new(file, limits).map_err(explain)?),
                }
            }
        };
        Ok(Lines::new(meter.watch(bytes)))
    }
}

/// Reads a pipe on a thread of its own, since a blocked read cannot be cancelled.
struct PipeReader {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    limits: Limits,
}

impl PipeReader {
    fn new(mut pipe: impl Read + Send + 'static, limits: &Limits) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(4);
        std::thread::Builder::new().stack_size(1 << 16).spawn(move || {
            loop {
                let mut block = vec![0; BLOCK_BYTES];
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

impl Read for PipeReader {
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
