//! The formats that are made from a canvas's SVG, as the renderer understands it.

mod paths;
mod pdf;
mod png;
mod tikz;
mod tree;

pub(super) use pdf::pdf;
pub(super) use png::png;
pub(super) use tikz::tikz;
