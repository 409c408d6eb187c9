//! The signs that stand on cells. Each differs from the others in form or in darkness, never in hue alone.

use std::borrow::Cow;

/// Paths that start at the centre of a cell of side 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mark {
    /// Relative path data with its attributes, lowest first.
    pub paths: &'static [(&'static str, &'static str)],
    /// What fills the cell instead, where cells are too small for a sign.
    pub fill: Option<&'static str>,
}

pub(super) const QUEEN_OUTLINE: &str = "m-.24 .2l-.1 -.37l.175 .22l-.015 -.31l.125 .29l.055 -.33l.055 .33l.125 -.29l-.015 .31l.175 -.22l-.1 \
.37zm-.152 -.38a.052 .052 0 1 1 0 .001zm.16 -.09a.052 .052 0 1 1 0 .001zm.18 -.04a.052 .052 0 1 1 0 \
.001zm.18 .04a.052 .052 0 1 1 0 .001zm.16 .09a.052 .052 0 1 1 0 .001zm-.528 .415h.48l.03 .1h-.54z";
pub(super) const STAR_OUTLINE: &str =
    "m0 -.33l.088 .239l.255 .01l-.2 .157l.069 .245l-.212 -.141l-.212 .141l.069 -.245l-.2 -.157l.255 -.01z";
/// With a round cap, this is a disc as wide as the stroke.
const DOT: &str = "h.001";
const CROSS: &str = "m-.23-.23l.46 .46m0-.46l-.46 .46";
const TILE: &str = "m-.46-.46h.92v.92h-.92z";
const BOX: &str = "m-.4-.4h.8v.8h-.8z";
const SQUARE: &str = "m-.5-.5h1v1h-1z";

pub(super) const INK: &str = "#1c1c1c";
pub(super) const FAINT: &str = "#5f5f5f";
pub(super) const WOOD: &str = "#ecd6a0";
pub(super) const BLUE: &str = "#005a9c";
pub(super) const RED: &str = "#b83200";

const fn mark(paths: &'static [(&'static str, &'static str)], fill: &'static str) -> Mark {
    Mark { paths, fill: Some(fill) }
}

const fn overlay(paths: &'static [(&'static str, &'static str)]) -> Mark {
    Mark { paths, fill: None }
}

pub(super) const QUEEN: Mark = mark(&[(QUEEN_OUTLINE, "fill='#1c1c1c'")], INK);
pub(super) const GIVEN_QUEEN: Mark = mark(&[(TILE, "fill='#005a9c'"), (QUEEN_OUTLINE, "fill='#fff'")], "#3d8fd1");
pub(super) const STAR: Mark = mark(&[(STAR_OUTLINE, "fill='#1c1c1c'")], INK);
pub(super) const GIVEN_STAR: Mark = mark(&[(TILE, "fill='#005a9c'"), (STAR_OUTLINE, "fill='#fff'")], "#3d8fd1");
pub(super) const BLOCKED: Mark = mark(
    &[(SQUARE, "fill='#85827c'"), ("m-.2-.2l.4 .4m0-.4l-.4 .4", "stroke='#e4e1da' stroke-width='.06'")],
    "#b9b6b0",
);
pub(super) const OUTSIDE: Mark = mark(&[(SQUARE, "fill='#85827c'")], "#85827c");
pub(super) const EXCLUDED: Mark = overlay(&[("m-.5-.5l1 1", EXCLUDED_LINE)]);
pub(super) const EXCLUDED_LINE: &str = "stroke='#5f5f5f' stroke-width='.06' stroke-dasharray='.1 .1357'";

pub(super) const SUBJECT: Mark =
    overlay(&[("m-.36-.36h.72v.72h-.72z", "stroke='#005a9c' stroke-width='.14' class='subject'")]);
pub(super) const WITHIN: Mark = overlay(&[(
    "m-.36-.36h.72v.72h-.72z",
    "stroke='#b83200' stroke-width='.12' stroke-dasharray='.01 .24' class='within'",
)]);
pub(super) const FAILING: Mark =
    overlay(&[("m-.36-.36h.72v.72h-.72z", "stroke='#b83200' stroke-width='.17' class='failing'")]);
pub(super) const CHOICE: Mark =
    overlay(&[("m-.15 0a.15 .15 0 1 1 0 .001z", "fill='#fff' stroke='#005a9c' stroke-width='.05' class='choice'")]);
const HOLLOW: &str = "fill='#fff' stroke='#005a9c' stroke-width='.035' class='supposed'";
pub(super) const SUPPOSED_QUEEN: Mark = overlay(&[(QUEEN_OUTLINE, HOLLOW)]);
pub(super) const SUPPOSED_STAR: Mark = overlay(&[(STAR_OUTLINE, HOLLOW)]);
pub(super) const TRIED: Mark =
    overlay(&[("m-.42 0a.42 .42 0 1 1 0 .001z", "stroke='#b83200' stroke-width='.06' class='tried'")]);
pub(super) const LOST: Mark = overlay(&[("m-.13-.13l.26 .26m0-.26l-.26 .26", "stroke='#005a9c' stroke-width='.05'")]);
pub(super) const DIFFERING: Mark =
    overlay(&[("m-.44 0a.44 .44 0 1 1 0 .001z", "stroke='#b83200' stroke-width='.08' class='differing'")]);
pub(super) const MOVED: Mark =
    overlay(&[("m0-.4l.4 .4l-.4 .4l-.4-.4z", "stroke='#b83200' stroke-width='.08' class='moved'")]);
pub(super) const NODE: Mark =
    overlay(&[("m-.42 0a.42 .42 0 1 1 0 .001z", "fill='#fff' stroke='#1c1c1c' stroke-width='.06'")]);
pub(super) const SOLUTION: Mark = overlay(&[("m0-.36l.3 .36l-.3 .36l-.3-.36z", "fill='#b83200' class='solution'")]);
pub(super) const RULED_OUT: Mark = overlay(&[(DOT, "stroke='#5f5f5f' stroke-width='.14'")]);
pub(super) const NEW: Mark = overlay(&[("m-.42 0a.42 .42 0 1 1 0 .001z", "stroke='#005a9c' stroke-width='.06'")]);

pub(super) const STONE: Mark =
    overlay(&[(DOT, "stroke='#4a4a4a' stroke-width='.8'"), (DOT, "stroke='#fff' stroke-width='.72'")]);
/// Where only the few stones that stay are drawn, they are the ones to be seen, however small the cells.
pub(super) const KEPT: Mark =
    mark(&[(DOT, "stroke='#1c1c1c' stroke-width='.86'"), (DOT, "stroke='#fff' stroke-width='.62'")], INK);
pub(super) const FIXED_STONE: Mark = mark(&[(DOT, "stroke='#1c1c1c' stroke-width='.8'")], "#3d8fd1");
pub(super) const REMOVED: Mark =
    mark(&[(CROSS, "stroke='#fbf6ea' stroke-width='.32'"), (CROSS, "stroke='#8f1d00' stroke-width='.2'")], "#8f1d00");
pub(super) const EMPTY: Mark = mark(&[("m-.5 0h1m-.5-.5v1", "stroke='#8a7445' stroke-width='.025'")], "#d3c09b");

pub(super) const WINDOW: Mark = overlay(&[("m-.35 0h.7", "stroke='#005a9c' stroke-width='.25'")]);
pub(super) const CROSSING: Mark = overlay(&[("m-.3 0l.3-.3l.3 .3l-.3 .3z", "fill='#005a9c' class='bound'")]);
pub(super) const SUB_BOX: Mark = overlay(&[(BOX, "stroke='#005a9c' stroke-width='.08' fill='#e3eef7' class='bound'")]);
pub(super) const WEIGHTED_BOX: Mark = overlay(&[(BOX, "stroke='#005a9c' stroke-width='.04' class='bound'")]);
pub(super) const CELL: Mark = overlay(&[(BOX, CELL_LINE)]);
pub(super) const CELL_LINE: &str = "stroke='#1c1c1c' stroke-width='.13' class='crystal'";
pub(super) const COPY: Mark = overlay(&[(BOX, COPY_LINE)]);
pub(super) const COPY_LINE: &str = "stroke='#1c1c1c' stroke-width='.04' class='crystal'";
pub(super) const CROP: Mark = overlay(&[(BOX, CROP_LINE)]);
pub(super) const CROP_LINE: &str = "stroke='#005a9c' stroke-width='.24' stroke-dasharray='.01 .323' class='crop'";
pub(super) const CUT_OFF: Mark = overlay(&[(CROSS, "stroke='#85827c' stroke-width='.09'")]);

pub(super) const FAULT: Mark = overlay(&[("m-.36 0a.36 .36 0 1 1 0 .001z", "stroke='#b83200' stroke-width='.12'")]);

/// The colour of a region: Okabe and Ito's palette for the colour-blind, paled. Borders and labels do the real work.
pub(super) fn region_colour(region: usize) -> &'static str {
    const PALE: [&str; 20] = [
        "#f5d999", "#bbe1f6", "#99d8c7", "#f9f4b3", "#99c7e0", "#eebf99", "#ebc9dc", "#dcdcdc", "#faecc9", "#ddf0fb",
        "#ccece3", "#f0e87a", "#f7dfcc", "#dca3c3", "#c9c2e8", "#c5d9a0", "#f7f7f7", "#bdbdbd", "#e3a98f", "#7fc4c4",
    ];
    PALE[region % PALE.len()]
}

/// The red, green and blue of `#rrggbb` or `#rgb`.
pub(super) fn parts_of(colour: &str) -> [u8; 3] {
    let digits = (colour.len() - 1) / 3;
    [0, 1, 2].map(|part| {
        let value = u8::from_str_radix(&colour[1 + part * digits..][..digits], 16).expect("the colours are ours");
        if digits == 1 { 17 * value } else { value }
    })
}

/// Our own SVG with every ink black, every pale ground white, and what lies between grey.
pub(super) fn in_print(shapes: &str) -> String {
    const DARKEST_GREY: u32 = 120;
    const PALEST_GREY: u32 = 205;
    let grey = |colour: &str| {
        let [red, green, blue] = parts_of(colour).map(u32::from);
        let level = match (30 * red + 59 * green + 11 * blue) / 100 {
            ..DARKEST_GREY => 0,
            level @ ..=PALEST_GREY => level,
            _ => 255,
        };
        format!("#{level:02x}{level:02x}{level:02x}")
    };
    let values = shapes.split('\'').map(|value| if value.starts_with('#') { grey(value).into() } else { value.into() });
    values.collect::<Vec<Cow<str>>>().join("'")
}
