//! The paths of a canvas's SVG. Canvases use plain colours only, and no images, masks or filters.

use std::fmt::Display;

use linefree_run::{Error, Result};
use tiny_skia::Transform;
use usvg::{Group, Node, Path};

use crate::canvas::Canvas;
use crate::font;

/// The points of a pixel, as in CSS.
pub(crate) const POINTS: f64 = 0.75;

pub(super) fn failed(cause: impl Display) -> Error {
    Error::Invalid(format!("the picture cannot be made: {cause}"))
}

/// Shows each path with its whole transform, the lowest first. Lettering becomes the outlines of its glyphs.
pub(super) fn for_each_path(canvas: &Canvas, outer: Transform, visit: &mut dyn FnMut(&Path, Transform)) -> Result<()> {
    let resolvers = usvg::Resolvers { font: &font::Embedded, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&canvas.svg(""), &usvg::Options::default(), &resolvers).map_err(failed)?;
    descend(tree.root(), outer, visit);
    Ok(())
}

fn descend(group: &Group, outer: Transform, visit: &mut dyn FnMut(&Path, Transform)) {
    let transform = outer.pre_concat(group.transform());
    for node in group.children() {
        match node {
            Node::Group(inner) => descend(inner, transform, visit),
            Node::Text(text) => descend(text.flattened(), transform, visit),
            Node::Path(path) => visit(path, transform),
            Node::Image(_) => {}
        }
    }
}
