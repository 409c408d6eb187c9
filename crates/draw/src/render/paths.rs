//! A canvas as a flat list of filled and stroked paths in pixels, which is all that PDF and TikZ need.

use linefree_run::Result;
use tiny_skia::{PathSegment, Point, Transform};
use usvg::{Color, LineCap, Paint};

use super::tree::for_each_path;
use crate::canvas::Canvas;

pub(super) enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

/// Its joins are round.
pub(super) struct Pen {
    pub width: f32,
    pub is_round: bool,
    pub dashes: Vec<f32>,
}

pub(super) struct Painted {
    pub segments: Vec<Segment>,
    pub colour: Color,
    pub opacity: f32,
    /// Without one, the path is filled.
    pub pen: Option<Pen>,
}

/// The lowest path comes first.
pub(super) fn painted(canvas: &Canvas) -> Result<Vec<Painted>> {
    let mut all = vec![];
    for_each_path(canvas, Transform::identity(), &mut |path, transform| add(path, transform, &mut all))?;
    Ok(all)
}

fn add(path: &usvg::Path, transform: Transform, all: &mut Vec<Painted>) {
    let mut push = |data: &tiny_skia::Path, paint: &Paint, opacity: usvg::Opacity, pen: Option<Pen>| {
        if let Paint::Color(colour) = *paint {
            all.push(Painted { segments: segments(data, transform), colour, opacity: opacity.get(), pen });
        }
    };
    if let Some(fill) = path.fill() {
        push(path.data(), fill.paint(), fill.opacity(), None);
    }
    let (Some(stroke), scale) = (path.stroke(), transform.sx) else { return };
    if transform.has_skew() {
        // On a layer in perspective the pen itself is slanted, so its trace is filled instead.
        let pen = stroke.to_tiny_skia();
        let dashed = pen.dash.as_ref().and_then(|dash| path.data().dash(dash, scale));
        if let Some(trace) = dashed.as_ref().unwrap_or(path.data()).stroke(&pen, scale) {
            push(&trace, stroke.paint(), stroke.opacity(), None);
        }
    } else {
        let dashes = stroke.dasharray().unwrap_or_default().iter().map(|length| length * scale).collect();
        let pen = Pen { width: stroke.width().get() * scale, is_round: stroke.linecap() == LineCap::Round, dashes };
        push(path.data(), stroke.paint(), stroke.opacity(), Some(pen));
    }
}

fn segments(data: &tiny_skia::Path, transform: Transform) -> Vec<Segment> {
    let mut last = Point::zero();
    let mut moved = |mut point: Point| {
        transform.map_point(&mut point);
        (std::mem::replace(&mut last, point), point)
    };
    let third =
        |end: Point, control: Point| Point::from_xy((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0);
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => Segment::Move(moved(to).1),
        PathSegment::LineTo(to) => Segment::Line(moved(to).1),
        PathSegment::QuadTo(control, to) => {
            let ((from, control), (_, to)) = (moved(control), moved(to));
            Segment::Curve([third(from, control), third(to, control), to])
        }
        PathSegment::CubicTo(first, second, to) => Segment::Curve([first, second, to].map(|point| moved(point).1)),
        PathSegment::Close => Segment::Close,
    };
    data.segments().map(segment).collect()
}
