//! The colours of tones.
//!
//! The classes are the Okabe-Ito colours, which stay apart under colour blindness, in an order that
//! keeps the first few apart in greyscale too.

use std::fmt;

use crate::scene::Tone;

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    pub const INK: Self = Self(0x1b, 0x1f, 0x27);
    pub const FAINT: Self = Self(0x62, 0x69, 0x75);
    pub const RULE: Self = Self(0xa9, 0xaf, 0xb9);
    pub const PAPER: Self = Self(0xff, 0xff, 0xff);

    /// The fill of a square.
    pub fn of(tone: Tone) -> Self {
        const CLASSES: [Colour; Tone::CLASSES as usize] = [
            Colour(0xe8, 0x68, 0x3c),
            Colour(0x00, 0x58, 0x96),
            Colour(0xf5, 0xe6, 0x63),
            Colour(0x4f, 0xc6, 0x9f),
            Colour(0xa8, 0x55, 0x93),
            Colour(0xa6, 0xd8, 0xf5),
            Colour(0xe6, 0x9f, 0x00),
            Colour(0x2b, 0x2b, 0x2b),
        ];
        const TINTS: [Colour; 8] = [
            Colour(0xa9, 0xcf, 0xee),
            Colour(0xf9, 0xd9, 0x9a),
            Colour(0xa8, 0xdf, 0xc6),
            Colour(0xf3, 0xb9, 0xa8),
            Colour(0xd5, 0xc3, 0xea),
            Colour(0xf6, 0xf0, 0xb4),
            Colour(0xc9, 0xd6, 0xa0),
            Colour(0xf2, 0xc9, 0xde),
        ];
        match tone {
            Tone::Light => Self(0xfa, 0xf7, 0xef),
            Tone::Dark => Self(0x3f, 0x63, 0x91),
            Tone::Accent => Self(0xf4, 0xa8, 0x36),
            Tone::Muted => Self(0xdc, 0xdf, 0xe4),
            Tone::Class(class) => CLASSES[usize::from(class) % CLASSES.len()],
            Tone::Tint(tint) => TINTS[usize::from(tint) % TINTS.len()],
        }
    }

    /// The colour of a line, which must show on white paper.
    pub fn of_line(tone: Tone) -> Self {
        match tone {
            Tone::Light | Tone::Muted | Tone::Tint(_) => Self::RULE,
            Tone::Class(class) if class % Tone::CLASSES == 2 => Self(0xd4, 0xb8, 0x00),
            Tone::Class(class) if class % Tone::CLASSES == 5 => Self(0x56, 0xb4, 0xe9),
            _ => Self::of(tone),
        }
    }

    /// The colour of text that is legible on this fill.
    pub fn writing(self) -> Self {
        let lightness = 299 * u32::from(self.0) + 587 * u32::from(self.1) + 114 * u32::from(self.2);
        if lightness < 125_000 { Self::PAPER } else { Self::INK }
    }

    /// The nearest of the 256 colours that nearly every terminal has.
    pub fn terminal_code(self) -> u8 {
        let Self(red, green, blue) = self;
        if red.max(green).max(blue) - red.min(green).min(blue) < 16 {
            return 232 + (green.saturating_sub(3) / 10).min(23);
        }
        let level = |value: u8| if value < 115 { u8::from(value >= 48) } else { (value - 35) / 40 };
        16 + 36 * level(red) + 6 * level(green) + level(blue)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
