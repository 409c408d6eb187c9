//! PNG.

use linefree_run::Result;
use resvg::tiny_skia;

use super::tree::{failed, tree};
use crate::canvas::Canvas;

/// A PNG has twice the pixels each way, for print, while it stays under the first figure, and shrinks at the second.
const PIXELS: (f64, f64) = (12e6, 25e6);

pub(crate) fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let (width, height) = canvas.outer_size();
    let scale = if 4.0 * width * height <= PIXELS.0 { 2.0 } else { (PIXELS.1 / (width * height)).sqrt().min(1.0) };
    let pixmap = tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32);
    let mut pixmap = pixmap.ok_or_else(|| failed("it is too large"))?;
    resvg::render(&tree(canvas)?, tiny_skia::Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(failed)
}
