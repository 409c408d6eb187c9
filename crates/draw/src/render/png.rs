//! A canvas in pixels.

use linefree_run::Result;
use tiny_skia::{FillRule, Pixmap, Transform};
use usvg::{Opacity, Paint};

use super::tree::{failed, for_each_path};
use crate::canvas::Canvas;

/// A PNG has twice the pixels each way, for print, while it stays under the first figure, and shrinks at the second.
const PIXELS: (f64, f64) = (12e6, 25e6);

pub(crate) fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let (width, height) = canvas.outer_size();
    let scale = if 4.0 * width * height <= PIXELS.0 { 2.0 } else { (PIXELS.1 / (width * height)).sqrt().min(1.0) };
    let pixmap = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32);
    let mut pixmap = pixmap.ok_or_else(|| failed("it is too large"))?;
    let scaling = Transform::from_scale(scale as f32, scale as f32);
    for_each_path(canvas, scaling, &mut |path, transform| paint(path, transform, &mut pixmap))?;
    pixmap.encode_png().map_err(failed)
}

fn paint(path: &usvg::Path, transform: Transform, pixmap: &mut Pixmap) {
    let ink = |paint: &Paint, opacity: Opacity| {
        let Paint::Color(colour) = paint else { return None };
        let anti_alias = path.rendering_mode().use_shape_antialiasing();
        let mut ink = tiny_skia::Paint { anti_alias, ..tiny_skia::Paint::default() };
        ink.set_color_rgba8(colour.red, colour.green, colour.blue, opacity.to_u8());
        Some(ink)
    };
    if let Some(ink) = path.fill().and_then(|fill| ink(fill.paint(), fill.opacity())) {
        pixmap.fill_path(path.data(), &ink, FillRule::Winding, transform, None);
    }
    if let Some(stroke) = path.stroke()
        && let Some(ink) = ink(stroke.paint(), stroke.opacity())
    {
        pixmap.stroke_path(path.data(), &ink, &stroke.to_tiny_skia(), transform, None);
    }
}
