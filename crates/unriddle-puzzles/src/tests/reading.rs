//! Reading, for all kinds at once: how bytes arrive must not matter, and damage must not panic.

use std::io::{self, Read};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use unriddle::Limits;
use unriddle_driver::feed::{Feed, ReadOptions};
use unriddle_driver::source::Source;
use unriddle_kit::text::{Encoding, Lines, Sample};
use unriddle_kit::{Confidence, Options};

use crate::registry;

/// A text in each notation that has a reader.
const TEXTS: [&str; 24] = [
    "Café\r\n1.3..4..2..3...1\r\nDifficulty: Easy\r\n1.3./.4../2..3/...1\r\n",
    "name,puzzle\n\"one\ntwo\",1.3..4..2..3...1\nb,1x3xx4xx2xx3xxx1\n",
    "  1 2 3 4\nA 1 . 3 .\nB . 4 . .\nC 2 . . 3\nD . . . 1\n",
    "r1: 1.3.\nr2: .4..\nr3: 2..3\nr4: ...1\n",
    "1 24 | u3 24\n3 4 | 12 2\n-----+-----\n2 1 | 4 3\n34 3 | 24 1\n",
    ":0000:x:4.......1+3928..5....76.9...97.1.......1...6.......5.37...2.43....3..682.1.......9:512::\n",
    "2x2:1a3b4b2b3c1\nhttps://puzz.link/p?sudoku/4/4/1g3h4h2h3i1&from=x\n",
    "pzprv3\nsudoku\n4\n1 . 3 . \n. 4 . . \n2 . . 3 \n. . . 1 \n. 2 . . \n. . . . \n",
    "<opensudoku>\n<game data=\"1030040020030001\"/>\n<!-- é -->\n</opensudoku>\n",
    "Look: 4x3m2:1b3g2\n```\n3x3m2:2a2c2a2\n```\n",
    "4\r\n2\r\n1..3\r\n....\r\n...2\r\n",
    "1 0 0 3\n0 0 0 0\n0 0 0 2\n\n2··2\n",
    "1   2\n\n2   3\n",
    "pzprv3/hashikake/1/3/1 . 1 /0 0 /\n",
    "SAVEFILE:1:S\nGAME    :7:Bridges\nCPARAMS :5:3x1m2\nDESC    :3:1a1\nSTATEPOS:1:2\nMOVE    :10:L0,0,2,0,1\n",
    "// Menu\na b | x\na x:é // first\nb x:é\n| end of problem\n",
    "m = ((1, 0, 1),\n     (0, 1, 0))\n",
    "depth: 510\ntarget: 3,3\n",
    "Level: Flat\n>>R E\nwwwww\n",
    "start: 0,0 east\nslots: 3\ncalls: none\nbbB\n",
    "[{\"Colors\": [\"BB\",], \"Items\": [\".*\"], \"RobotRow\": 0, \"RobotCol\": 0, \"RobotDir\": 0,\n\"SubLengths\": [2], \"AllowedCommands\": 0, \"DisallowColors\": true,},]\n",
    "http://www.robozzle.com/beta/index.html?design=yZaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaeaaa\n",
    "start: r .\ngoal: . r\n",
    "{\"name\": \"a\u{2028}b\", \"claw\": 0, \"start\": [[\"red\"], []], \"goal\": [[], [\"red\"]]}\n",
];

/// Gives bytes in pieces of random lengths, up to `most`.
struct Chopped {
    bytes: io::Cursor<Vec<u8>>,
    most: usize,
    random: Random,
}

impl Read for Chopped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.random.random_range(1..=self.most).min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

/// The sample that the kind is told from, and all that each kind which claims it then reads.
fn reading(bytes: &[u8], most: usize, seed: u64) -> Vec<String> {
    let kinds = || registry().kinds.iter();
    let open = || {
        let (bytes, random) = (io::Cursor::new(bytes.to_vec()), Random::seed_from_u64(seed));
        let source = Box::new(Chopped { bytes, most, random });
        let mut lines = Lines::new(source, Encoding::default()).piped(|| true);
        let decides = |sample: &Sample| {
            kinds().any(|kind| matches!(kind.detect(sample), Some((_, Confidence::Certain))))
        };
        (lines.sample(decides), lines)
    };
    let (sample, _) = open();
    let mut said = vec![format!("{sample:?}")];
    for (kind, (format, _)) in kinds().filter_map(|&kind| Some((kind, kind.detect(&sample)?))) {
        let (mut read, (_, mut lines)) = (kind.reader(format, &Options::default()), open());
        while let Some(entry) = read(&mut lines) {
            let written = entry.puzzle.map(|puzzle| puzzle.convert(kind.about().formats[0], None));
            said.push(format!("{:?} {written:?} {:?}", entry.title, lines.take_undecoded()));
        }
    }
    said
}

#[test]
fn a_file_reads_the_same_however_its_bytes_are_cut() {
    let padding = "| a comment that is as long as a line should be, and no longer\n".repeat(1100);
    let late = format!("a b | x\n{padding}a x:é\nb x:è\n");
    for (seed, text) in (0..).zip(TEXTS.into_iter().chain([late.as_str()])) {
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let western = text.chars().map(|character| character as u8).collect();
        for bytes in [text.as_bytes().to_vec(), wide, western] {
            let whole = reading(&bytes, usize::MAX, 0);
            let cuts = if text == late { [50, 40_000] } else { [1, 20] };
            for most in cuts {
                assert_eq!(reading(&bytes, most, seed), whole, "{most} bytes at most");
            }
        }
    }
}

fn mutated(random: &mut Random) -> Vec<u8> {
    let mut pick = || TEXTS[random.random_range(0..TEXTS.len())].as_bytes();
    let (mut bytes, other) = (pick().to_vec(), pick());
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..=bytes.len());
        let end = (at + random.random_range(0..4)).min(bytes.len());
        let donor = if random.random() { other.to_vec() } else { bytes.clone() };
        let from = random.random_range(0..=donor.len());
        let length = [0, 1, 1, 2, 12][random.random_range(0..5)];
        bytes.splice(at..end, donor[from..].iter().copied().take(length));
    }
    bytes
}

/// `UNRIDDLE_MUTATIONS` asks for a longer run.
#[test]
fn a_damaged_text_is_refused_or_gives_a_puzzle_that_reads_back() {
    let runs = std::env::var("UNRIDDLE_MUTATIONS").map_or(1500, |runs| runs.parse().unwrap());
    let mut random = Random::seed_from_u64(1);
    let read = |bytes: Vec<u8>, kind: Option<&str>, format: Option<&str>| {
        let (kind, format) = (kind.map(str::to_owned), format.map(str::to_owned));
        let options = ReadOptions { kind, format, ..ReadOptions::default() };
        let sources = [Source::bytes("text", bytes)];
        let feed = Feed::new(registry(), &sources, &options, &Limits::none());
        feed.map(|item| item.into_owned()).filter(|item| item.puzzle().is_ok()).collect::<Vec<_>>()
    };
    for run in 0..runs {
        let bytes = mutated(&mut random);
        let named = registry().kinds[run % registry().kinds.len()].about().info.name;
        for item in [None, Some(named)].into_iter().flat_map(|it| read(bytes.clone(), it, None)) {
            let (kind, puzzle) = item.puzzle().unwrap();
            drop(puzzle.check(&String::from_utf8_lossy(&bytes)));
            let format = kind.about().formats[run / 7 % kind.about().formats.len()];
            if let (Ok(text), true) = (puzzle.convert(format, None), kind.reads(format)) {
                let again = read(text.clone().into(), item.kind_name(), Some(format));
                let again: Vec<_> = again.iter().map(|item| item.convert(format)).collect();
                assert_eq!(again, [Ok(text)], "{:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}
