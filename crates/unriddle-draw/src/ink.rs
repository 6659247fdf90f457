//! The colours of all pictures.
//!
//! The strong ones follow Okabe and Ito's palette for colour-blind readers. Where a rule depends
//! on a colour, an emblem says the same.

/// The colours of [`Ink::Series`], each with its number in a terminal.
const SERIES: [(u32, u8); 16] = [
    (0x77aadd, 68),
    (0xee8866, 173),
    (0x44bb99, 36),
    (0xeedd88, 179),
    (0xffaabb, 175),
    (0x99ddff, 74),
    (0xbbcc33, 106),
    (0xb99be0, 140),
    (0xd9a066, 137),
    (0x9fe0c3, 79),
    (0xe07fb0, 169),
    (0xb8c2cc, 103),
    (0xaaaa44, 142),
    (0x6fc3c9, 37),
    (0xf7c59f, 216),
    (0x8f9fe8, 105),
];

/// A colour, by what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// White.
    Paper,
    /// The ground of a panel.
    Wash,
    /// Thin rules.
    Faint,
    /// Lettering of second rank.
    Muted,
    /// Nearly black.
    Text,
    /// What the answer adds.
    Answer,
    /// What breaks a rule.
    Wrong,
    /// Behind what runs now, and stars.
    Glow,
    /// Purple.
    Purple,
    /// Light floor.
    Sand,
    /// Grey-brown floor.
    Stone,
    /// Dark brown, for walls.
    Earth,
    /// Green ground.
    Grass,
    /// Very light blue.
    Sky,
    /// Light blue.
    Water,
    /// A game's colour.
    Strong(Hue),
    /// The same, as a ground.
    Pale(Hue),
    /// One of sixteen light colours that tell pieces apart. Higher numbers repeat them.
    Series(usize),
}

/// The colours that games tell apart, in the order in which they number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    /// Vermilion.
    Red,
    /// Bluish green.
    Green,
    /// Blue.
    Blue,
    /// Amber.
    Yellow,
}

impl Hue {
    /// Every hue, in order.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];

    /// A shape that says the same as the colour.
    pub fn emblem(self) -> &'static str {
        ["●", "▲", "■", "◆"][self as usize]
    }

    /// The name's first letter.
    pub fn letter(self) -> char {
        ['r', 'g', 'b', 'y'][self as usize]
    }
}

impl Ink {
    pub(crate) fn rgb(self) -> u32 {
        match self {
            Self::Paper => 0xffffff,
            Self::Wash => 0xf1f3f6,
            Self::Faint => 0xc5cbd4,
            Self::Muted => 0x667080,
            Self::Text => 0x1f2733,
            Self::Answer => 0x0072b2,
            Self::Wrong => 0xc24a00,
            Self::Glow => 0xffd23f,
            Self::Purple => 0xb85c96,
            Self::Sand => 0xf5eddc,
            Self::Stone => 0xc4b8a5,
            Self::Earth => 0x8a7663,
            Self::Grass => 0x8fb85a,
            Self::Sky => 0xeaf4fb,
            Self::Water => 0xa5d2ee,
            Self::Strong(hue) => [0xd55e00, 0x009e73, 0x0072b2, 0xe8b400][hue as usize],
            Self::Pale(hue) => [0xf8d5ba, 0xb8e6d6, 0xbcdcf2, 0xfcefb4][hue as usize],
            Self::Series(number) => SERIES[number % SERIES.len()].0,
        }
    }

    /// Its number among a terminal's 256 colours, chosen to be legible on dark and on light.
    /// `None` is the terminal's own.
    pub(crate) fn ansi(self) -> Option<u8> {
        match self {
            Self::Paper | Self::Wash | Self::Text => None,
            Self::Faint | Self::Muted => Some(244),
            Self::Answer => Some(32),
            Self::Wrong => Some(166),
            Self::Glow => Some(178),
            Self::Purple => Some(169),
            Self::Sand | Self::Stone | Self::Earth => Some(137),
            Self::Grass => Some(107),
            Self::Sky | Self::Water => Some(74),
            Self::Strong(hue) | Self::Pale(hue) => Some([166, 36, 32, 178][hue as usize]),
            Self::Series(number) => Some(SERIES[number % SERIES.len()].1),
        }
    }
}
