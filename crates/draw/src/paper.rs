//! A figure laid out on paper: its panels, then the key and the caption.

use linefree_model::text::sentence;

use super::canvas::Canvas;
use super::figure::Figure;
use super::marks::{FAINT, INK, Mark, RED};

/// The least and the most width of the words, whatever that of the boards.
const TEXT_WIDTH: (f64, f64) = (340.0, 900.0);
/// Panels are kept to this width where they can be, so that the lettering is still legible in a column of text.
const PAPER_WIDTH: f64 = 960.0;
/// A sheet fills this width before it grows into a square.
const SHEET_WIDTH: f64 = 700.0;
pub(super) const GAP: (f64, f64) = (22.0, 14.0);

pub(super) fn canvas(figure: &Figure, has_caption: bool) -> Canvas {
    let panels: Vec<Canvas> = figure.panels.iter().map(|panel| panel.canvas()).collect();
    let mut whole = if figure.is_sheet { sheet(panels) } else { beside(panels) };
    // Lettering grows with a wide picture, which will be seen shrunk.
    let zoom = (whole.width / 600.0).floor().clamp(2.0, 8.0) / 2.0;
    let width = (whole.width / zoom).clamp(TEXT_WIDTH.0, TEXT_WIDTH.1);
    if has_caption {
        whole.append(&key(figure, width).scaled(zoom), 12.0 * zoom);
    }
    whole.append(&words(figure, has_caption, width).scaled(zoom), if has_caption { 10.0 } else { 2.0 } * zoom);
    whole
}

pub(super) fn key(figure: &Figure, width: f64) -> Canvas {
    Canvas::flow(figure.key().map(|(_, entry)| key_entry(entry, width)), width, (14.0, 4.0))
}

/// The heading and the remarks, if there is a caption, and the notes in any case.
pub(super) fn words(figure: &Figure, has_caption: bool, width: f64) -> Canvas {
    let heading = has_caption.then(|| Canvas::paragraph(&figure.heading, width, 15.0, INK));
    // The rules of a puzzle are no small print.
    let colour = if figure.is_handout { INK } else { FAINT };
    let remarks =
        figure.remarks.iter().filter(|_| has_caption).map(|remark| Canvas::paragraph(remark, width, 12.0, colour));
    let notes = figure.notes.iter().map(|note| Canvas::paragraph(&sentence(note), width, 12.0, RED));
    let mut words = Canvas::default();
    for part in heading.into_iter().chain(remarks).chain(notes) {
        words.append(&part, if words.height > 0.0 { 2.0 } else { 0.0 });
    }
    words
}

fn sheet(panels: Vec<Canvas>) -> Canvas {
    let largest = |side: fn(&Canvas) -> f64| panels.iter().map(side).fold(1.0, f64::max);
    let (count, width, height) = (panels.len(), largest(|panel| panel.width), largest(|panel| panel.height));
    let fit = (SHEET_WIDTH / width).max((count as f64 * height / width).sqrt()).round().max(1.0) as usize;
    Canvas::table(panels, count.div_ceil(count.div_ceil(fit)), GAP)
}

/// The others stand in a row beside the first, or in a column beside it, or else below it.
pub(super) fn beside(panels: Vec<Canvas>) -> Canvas {
    let row = panels.iter().map(|panel| panel.width + GAP.0).sum::<f64>();
    let widest_other = panels.iter().skip(1).map(|panel| panel.width).fold(0.0, f64::max);
    if row <= PAPER_WIDTH || panels[0].width + widest_other > PAPER_WIDTH {
        let width = panels[0].width.max(PAPER_WIDTH);
        return Canvas::flow(panels, width, GAP);
    }
    let mut panels = panels.into_iter();
    let first = panels.next().unwrap_or_default();
    Canvas::flow([first, Canvas::table(panels.collect(), 1, GAP)], f64::MAX, GAP)
}

pub(super) fn swatch(mark: &Mark) -> Canvas {
    let fill = mark
        .fill
        .filter(|_| mark.paths.is_empty())
        .map(|colour| format!("<path d='M-.4-.4h.8v.8h-.8z' fill='{colour}'/>"));
    let paths = mark.paths.iter().map(|(glyph, attributes)| format!("<path d='M0 0{glyph}' {attributes}/>"));
    let shapes = format!("<g transform='translate(9 8.5) scale(19)'>{}</g>", paths.chain(fill).collect::<String>());
    Canvas { width: 18.0, height: 18.0, shapes, labels: vec![] }
}

fn key_entry((mark, meaning): &(Mark, String), width: f64) -> Canvas {
    let mut entry = swatch(mark);
    entry.place(&Canvas::paragraph(meaning, width - 24.0, 12.0, INK), 24.0, 0.0);
    entry
}
