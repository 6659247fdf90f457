//! From a stream of bytes to a stream of text with `\n` for every line end.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(super) const BLOCK_BYTES: usize = 1 << 16;

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252, a block at a time.
pub(super) struct Decoding {
    source: Box<dyn Read + Send>,
    block: Vec<u8>,
    decoder: Option<Decoder>,
    after_carriage_return: bool,
    /// The last read did not fill the block, so the next may have to wait for a writer.
    pub(super) drained: bool,
}

impl Decoding {
    pub(super) fn new(source: Box<dyn Read + Send>) -> Self {
        let block = vec![0; BLOCK_BYTES];
        Self { source, block, decoder: None, after_carriage_return: false, drained: false }
    }

    /// Appends the next block's text. Returns false at the end of the source.
    pub(super) fn read_into(&mut self, text: &mut String) -> io::Result<bool> {
        // Telling the encoding takes a few bytes.
        let least = if self.decoder.is_some() { 1 } else { 4 };
        let mut filled = 0;
        while filled < least {
            match self.source.read(&mut self.block[filled..]) {
                Ok(0) => break,
                Ok(bytes) => filled += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let (bytes, ended) = (&self.block[..filled], filled < least);
        self.drained = filled < BLOCK_BYTES;
        let decoder = self.decoder.get_or_insert_with(|| encoding_of(bytes).new_decoder());
        let start = text.len();
        text.reserve(decoder.max_utf8_buffer_length(filled).unwrap_or(0));
        // Malformed bytes become U+FFFD, which a reader reports if it stands in a puzzle.
        let _ = decoder.decode_to_string(bytes, text, ended);
        let added = &text[start..];
        if self.after_carriage_return || !added.is_ascii() || added.contains('\r') {
            let added = text.split_off(start);
            self.tidy(&added, text);
        }
        Ok(!ended)
    }

    /// Unifies line ends, and undoes what pasting from a web page or joining files leaves behind.
    fn tidy(&mut self, added: &str, text: &mut String) {
        for character in added.chars() {
            match character {
                '\n' if self.after_carriage_return => {}
                '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
                '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => text.push(' '),
                '\u{feff}' | '\u{200b}' => {}
                _ => text.push(character),
            }
            self.after_carriage_return = character == '\r';
        }
    }
}

fn encoding_of(start: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(start) {
        return encoding;
    }
    match start {
        // Puzzles begin with ASCII, which in UTF-16 has a zero for every other byte.
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => match std::str::from_utf8(start) {
            Err(error) if error.error_len().is_some() => WINDOWS_1252,
            _ => UTF_8,
        },
    }
}
