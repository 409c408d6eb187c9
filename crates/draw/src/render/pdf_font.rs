//! The font of a PDF: the glyphs that its lettering uses, and the letters that they stand for, so that it can be searched.

use std::collections::BTreeMap;

use linefree_run::Result;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use subsetter::GlyphRemapper;

use super::pdf::deflated;
use super::tree::failed;
use crate::font::{FILE, FONT};

/// A PDF measures glyphs in so many parts of the font's size.
const UNITS: f32 = 1000.0;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub(super) struct Glyphs {
    numbers: GlyphRemapper,
    /// The letter and the width of each glyph, by its number in the file.
    used: BTreeMap<u16, (char, f32)>,
}

impl Glyphs {
    /// The bytes that show a text, and its width as a multiple of the font's size.
    pub fn encode(&mut self, text: &str) -> (Vec<u8>, f64) {
        let (charmap, metrics) = (FONT.charmap(), FONT.glyph_metrics(Size::new(UNITS), LocationRef::default()));
        let (mut codes, mut total) = (vec![], 0.0);
        for letter in text.chars() {
            // What the font lacks is its box.
            let (glyph, letter) =
                charmap.map(letter).map_or((0_u16.into(), char::REPLACEMENT_CHARACTER), |glyph| (glyph, letter));
            let (number, width) =
                (self.numbers.remap(glyph.to_u32() as u16), metrics.advance_width(glyph).unwrap_or(0.0));
            self.used.entry(number).or_insert((letter, width));
            codes.extend(number.to_be_bytes());
            total += f64::from(width / UNITS);
        }
        (codes, total)
    }

    /// Writes the font as the object `font`, and its parts from `next` on.
    pub fn embed(self, file: &mut Pdf, font: Ref, next: &mut Ref) -> Result<()> {
        let [glyphs, descriptor, letters, program] = [(); 4].map(|()| next.bump());
        // Six capitals before the name mark a subset. They differ between subsets, which one document may come to hold.
        let hash =
            self.used.values().fold(0_u32, |hash, &(letter, _)| hash.wrapping_mul(31).wrapping_add(letter.into()));
        let tag: String = (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect();
        let name = format!("{tag}+LiberationSans");
        let name = Name(name.as_bytes());
        file.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(letters);

        let mut cid_font = file.cid_font(glyphs);
        cid_font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        let (mut widths, mut map) = (
            cid_font.cid_to_gid_map_predefined(Name(b"Identity")).widths(),
            UnicodeCmap::new(Name(b"Letters"), IDENTITY),
        );
        for (&number, &(letter, width)) in &self.used {
            widths.consecutive(number, [width]);
            map.pair(number, letter);
        }
        widths.finish();
        cid_font.finish();
        file.cmap(letters, &map.finish());

        let metrics = FONT.metrics(Size::new(UNITS), LocationRef::default());
        let bounds = metrics.bounds.unwrap_or_default();
        file.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
            .italic_angle(0.0)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(80.0)
            .font_file2(program);
        let subset = subsetter::subset(FILE, 0, &self.numbers).map_err(failed)?;
        file.stream(program, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        Ok(())
    }
}
