//! The formats that are made from a canvas's SVG, as the renderer understands it.

mod paths;
mod pdf;
mod tikz;

use std::fmt::Display;

use linefree_run::{Error, Result};
use resvg::{tiny_skia, usvg};

use super::canvas::Canvas;
use super::font;

pub(super) use pdf::pdf;
pub(super) use tikz::tikz;

/// A PNG has twice the pixels each way, for print, while it stays under the first figure, and shrinks at the second.
const PIXELS: (f64, f64) = (12e6, 25e6);
/// The points of a pixel, as in CSS.
const POINTS: f64 = 0.75;

fn failed(cause: impl Display) -> Error {
    Error::Invalid(format!("the picture cannot be made: {cause}"))
}

fn tree(canvas: &Canvas) -> Result<usvg::Tree> {
    let resolvers = usvg::Resolvers { font: &font::Embedded, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(&canvas.svg(""), &usvg::Options::default(), &resolvers).map_err(failed)
}

pub(super) fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let (width, height) = canvas.outer_size();
    let scale = if 4.0 * width * height <= PIXELS.0 { 2.0 } else { (PIXELS.1 / (width * height)).sqrt().min(1.0) };
    let pixmap = tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32);
    let mut pixmap = pixmap.ok_or_else(|| failed("it is too large"))?;
    resvg::render(&tree(canvas)?, tiny_skia::Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(failed)
}
