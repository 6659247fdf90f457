//! The layers that have been expanded, in memory or in a file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::key::BucketKey;
use super::run::{Run, Storage, decode};
use crate::Stop;
use crate::run::Meter;

/// Makes a file that vanishes when it is closed.
pub(super) type MakeFile = fn() -> io::Result<File>;

/// Runs that are only read whole, by their numbers.
pub(super) struct Archive {
    entries: Vec<Entry>,
    /// The entries before this one are in the file.
    first_in_memory: usize,
    file: Option<Mutex<File>>,
    /// Set once the disk has refused, after which memory has to do.
    is_full: bool,
}

struct Entry {
    keys: usize,
    place: Place,
}

enum Place {
    Memory(Box<[u8]>),
    Disk { offset: u64, length: usize },
}

impl Archive {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), first_in_memory: 0, file: None, is_full: false }
    }

    /// Keeps runs, and gives their numbers.
    pub(super) fn add<K: BucketKey>(
        &mut self,
        runs: Vec<Run<K>>,
        storage: &Storage,
    ) -> Range<usize> {
        let first = self.entries.len();
        let entry =
            |run: Run<K>| Entry { keys: run.len(), place: Place::Memory(run.into_bytes(storage)) };
        self.entries.extend(runs.into_iter().map(entry));
        first..self.entries.len()
    }

    pub(super) fn len_of(&self, number: usize) -> usize {
        self.entries[number].keys
    }

    /// Moves all that is in memory to the file, as far as the disk allows.
    pub(super) fn spill(
        &mut self,
        make_file: MakeFile,
        storage: &Storage,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while !self.is_full && self.first_in_memory < self.entries.len() {
            meter.poll()?;
            match self.spill_one(make_file) {
                Ok(bytes) => storage.meter().release(bytes),
                Err(_) => self.is_full = true,
            }
        }
        Ok(())
    }

    fn spill_one(&mut self, make_file: MakeFile) -> io::Result<usize> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(Mutex::new(make_file()?)),
        };
        let file = file.get_mut().unwrap_or_else(PoisonError::into_inner);
        let place = &mut self.entries[self.first_in_memory].place;
        let Place::Memory(bytes) = place else { unreachable!("entries are spilled in order") };
        let (offset, length) = (file.seek(SeekFrom::End(0))?, bytes.len());
        file.write_all(bytes)?;
        *place = Place::Disk { offset, length };
        self.first_in_memory += 1;
        Ok(length)
    }

    /// Replaces `keys` by those of a run.
    pub(super) fn read<K: BucketKey>(
        &self,
        number: usize,
        keys: &mut Vec<K>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let entry = &self.entries[number];
        keys.clear();
        meter.grow(keys, entry.keys)?;
        match entry.place {
            Place::Memory(ref bytes) => decode(bytes, K::ZERO, entry.keys, keys),
            Place::Disk { offset, length } => {
                let bytes = self.read_back(offset, length).map_err(|error| {
                    Stop::failed(format!("cannot read the search's temporary file: {error}"))
                })?;
                decode(&bytes, K::ZERO, entry.keys, keys);
            }
        }
        Ok(())
    }

    fn read_back(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let file = self.file.as_ref().expect("the run was written to the file");
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
