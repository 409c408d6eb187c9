//! A canvas as the renderer's tree of shapes.

use std::fmt::Display;

use linefree_run::{Error, Result};
use resvg::usvg;

use crate::canvas::Canvas;
use crate::font;

/// The points of a pixel, as in CSS.
pub(super) const POINTS: f64 = 0.75;

pub(super) fn failed(cause: impl Display) -> Error {
    Error::Invalid(format!("the picture cannot be made: {cause}"))
}

pub(super) fn tree(canvas: &Canvas) -> Result<usvg::Tree> {
    let resolvers = usvg::Resolvers { font: &font::Embedded, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(&canvas.svg(""), &usvg::Options::default(), &resolvers).map_err(failed)
}
