//! The formats that are made from a canvas's SVG, as the renderer understands it.

mod paths;
mod pdf;
mod pdf_font;
mod png;
mod tikz;
mod tree;

pub(super) use pdf::pdf;
pub(super) use png::png;
pub use tikz::escape as text_in_tex;
pub(super) use tikz::tikz;
pub(super) use tree::POINTS;
