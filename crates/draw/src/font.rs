//! The font that pictures carry, so that they are the same on every machine.
//!
//! Liberation Sans has the widths of Helvetica and Arial, which SVG asks for, so one layout serves every format.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use usvg::{Font, FontData, FontKey, FontResolver};

pub(super) static FILE: &[u8] = include_bytes!("font/LiberationSans-Regular.ttf");
pub(super) static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::new(FILE).expect("the font is part of the program"));

/// Gives the renderer this font, whichever it asks for.
pub(super) struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(FILE, 0))
    }
}

pub(super) fn width(text: &str, size: f64) -> f64 {
    let (glyphs, metrics) = (FONT.charmap(), FONT.glyph_metrics(Size::new(size as f32), LocationRef::default()));
    // A reader's own font may have what ours lacks, and such characters are mostly square.
    let advance =
        |letter: char| glyphs.map(letter).and_then(|glyph| metrics.advance_width(glyph)).map_or(size, f64::from);
    text.chars().map(advance).sum()
}
