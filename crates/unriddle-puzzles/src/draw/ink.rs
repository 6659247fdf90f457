//! The colours of all pictures.
//!
//! The strong ones follow Okabe and Ito's palette for colour-blind readers. Where a rule depends
//! on a colour, an emblem says the same.

/// A colour, by what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Paper,
    /// The ground of a panel.
    Wash,
    /// Thin rules.
    Faint,
    /// Lettering of second rank.
    Muted,
    Text,
    /// What the answer adds.
    Answer,
    /// What breaks a rule.
    Wrong,
    /// Behind what runs now, and stars.
    Glow,
    Purple,
    Sand,
    Stone,
    Earth,
    Grass,
    Sky,
    Water,
    Strong(Hue),
    Pale(Hue),
}

/// The colours that games tell apart, in the order in which they number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Red,
    Green,
    Blue,
    Yellow,
}

impl Hue {
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];

    pub fn emblem(self) -> &'static str {
        ["●", "▲", "■", "◆"][self as usize]
    }

    pub fn letter(self) -> char {
        ['r', 'g', 'b', 'y'][self as usize]
    }
}

impl Ink {
    pub fn rgb(self) -> u32 {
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
        }
    }

    /// Its number among a terminal's 256 colours, chosen to be legible on dark and on light.
    /// `None` is the terminal's own.
    pub fn ansi(self) -> Option<u8> {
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
        }
    }
}
