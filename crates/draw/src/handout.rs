//! A figure in pages. Each page has the heading, the rules and the key, so that it can be handed out alone.

use super::canvas::{Anchor, Canvas, Label};
use super::figure::Figure;
use super::marks::FAINT;
use super::paper::{self, GAP};
use super::render::POINTS;
use super::{DrawOptions, Paper, PicturePart};

/// The pixels from the edge of the paper to all that is printed: 14 mm.
const MARGIN: f64 = 53.0;
/// The room for the number of the page.
const FOOT: f64 = 20.0;
/// Boards shrink this far to make room for another row or column, and grow this far to fill the page.
const SCALES: (f64, f64) = (0.85, 1.35);

pub(super) fn pages(figure: &Figure, paper: Paper, options: &DrawOptions) -> Vec<Canvas> {
    let has_caption = options.shows(PicturePart::Caption);
    let (width, height) = (paper.points().0 / POINTS - 2.0 * MARGIN, paper.points().1 / POINTS - 2.0 * MARGIN);
    let mut head = paper::words(figure, has_caption, width / 1.15).scaled(1.15);
    if has_caption {
        head.append(&paper::key(figure, width), 6.0);
    }
    // A key of very many signs must leave the boards some room.
    let head = head.clone().scaled((height / 2.0 / head.height).min(1.0));
    let panels: Vec<Canvas> = figure.panels.iter().map(|panel| panel.canvas()).collect();
    let panels = if figure.is_sheet { panels } else { vec![paper::beside(panels)] };
    let bodies = fill(panels, (width, height - head.height - GAP.1 - FOOT));
    let (count, inset) = (bodies.len(), MARGIN - Canvas::MARGIN);
    let page = |(body, number): (Canvas, usize)| {
        let mut page = Canvas::default();
        page.place(&head, inset, inset);
        page.place(&body, inset + ((width - body.width) / 2.0).round(), (inset + head.height + GAP.1).round());
        let (text, at) = (format!("Page {number} of {count}"), (inset + width / 2.0, inset + height - 5.0));
        page.labels.extend((count > 1).then_some(Label {
            text,
            at,
            anchor: Anchor::Middle,
            size: 11.0,
            colour: FAINT,
        }));
        options.style.applied(page)
    };
    bodies.into_iter().zip(1..).map(page).collect()
}

/// Lays the panels in tables, each of which fits in this room.
fn fill(panels: Vec<Canvas>, room: (f64, f64)) -> Vec<Canvas> {
    let largest = |side: fn(&Canvas) -> f64| panels.iter().map(side).fold(1.0, f64::max).ceil();
    // How many fit along a side, and the scale at which they fill it.
    let along = |room: f64, side: f64, gap: f64, most: usize| {
        let count = (((room / SCALES.0 + gap) / (side + gap)) as usize).clamp(1, most);
        (count, room / (count as f64 * (side + gap) - gap))
    };
    let (across, to_width) = along(room.0, largest(|panel| panel.width), GAP.0, panels.len());
    let (down, to_height) = along(room.1, largest(|panel| panel.height), GAP.1, panels.len().div_ceil(across));
    let scale = (to_width.min(to_height).min(SCALES.1) * 1e4).floor() / 1e4;
    panels.chunks(across * down).map(|panels| Canvas::table(panels.to_vec(), across, GAP).scaled(scale)).collect()
}
