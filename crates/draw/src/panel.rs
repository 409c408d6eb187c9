//! A finished board: its layers with their names and numbers, side by side or stacked in perspective.

use std::ops::Range;

use linefree_model::text::layer_name;

use super::board::{Board, Layer, split};
use super::canvas::{Anchor, Canvas, Label};
use super::font;
use super::marks::{FAINT, INK, Mark};

/// In a stack, how far each row is to the right of the next, and how far above it, in cells.
const SLANT: (f64, f64) = (0.45, 0.55);
/// With more layers, only the first has numbers along its edges.
const MAX_NUMBERED_LAYERS: usize = 64;
const LAYER_GAP: (f64, f64) = (14.0, 10.0);
/// Side by side, layers fill about this width before they form a square.
const LAYERS_WIDTH: f64 = 1150.0;

/// What a panel shows. A page can hide all but the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Topic {
    #[default]
    Board,
    Bound,
    Crystal,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Panel {
    pub topic: Topic,
    /// The words above it and below it. Either may be empty.
    pub title: String,
    pub caption: String,
    /// Pieces that a narrow page may wrap.
    pub layers: Vec<Canvas>,
    /// How many of them stand in a row on paper.
    pub across: usize,
    /// The pixels from one cell to the next.
    pub pitch: usize,
    pub is_nearly_bare: bool,
    pub key: Vec<(Mark, String)>,
}

impl Panel {
    pub fn of(board: &Board) -> Self {
        let layers = match board.room.is_stack {
            true => vec![stack(board)],
            false => (0..board.layers.len()).map(|layer| flat(board, layer)).collect(),
        };
        let (count, width, height) = (layers.len(), widest(&layers) + LAYER_GAP.0, layers[0].height + LAYER_GAP.1);
        let fit = ((LAYERS_WIDTH / width).max((count as f64 * height / width).sqrt()) as usize).clamp(1, count);
        // Past three dimensions, a row of layers runs along one axis.
        let across = match split(board.shown.sides()).0 {
            [_, .., inner] if (fit / 3..=2 * fit).contains(inner) && count / inner <= 3 * inner + 3 => *inner,
            [_, .., inner] if *inner <= fit => fit / inner * inner,
            _ => count.div_ceil(count.div_ceil(fit)),
        };
        Self {
            layers,
            across,
            pitch: board.pitch,
            is_nearly_bare: board.is_nearly_bare,
            key: board.key.clone(),
            ..Self::default()
        }
    }

    /// As it stands on paper.
    pub fn canvas(&self) -> Canvas {
        let layers = Canvas::table(self.layers.clone(), self.across, LAYER_GAP);
        let mut canvas = Canvas::paragraph(&self.title, layers.width.max(140.0), 12.0, INK);
        canvas.place(&layers, 0.0, canvas.height + if self.title.is_empty() { 0.0 } else { 2.0 });
        canvas.append(&Canvas::paragraph(&self.caption, layers.width.max(80.0), 11.0, FAINT), 3.0);
        canvas
    }
}

fn widest(canvases: &[Canvas]) -> f64 {
    canvases.iter().map(|canvas| canvas.width).fold(0.0, f64::max)
}

fn name(board: &Board, layer: usize) -> String {
    let mut first = board.shown.cell(layer * board.rows * board.columns);
    for axis in 0..board.shown.dimensions().saturating_sub(2) {
        match board.numbered_along(axis) {
            own if own.contains(&first[axis]) => first.0[axis] -= own.start,
            _ => return "not on the board".into(),
        }
    }
    layer_name(&first)
}

/// The rows and the columns that are numbered.
fn numbered(board: &Board) -> [Range<usize>; 2] {
    [2, 1].map(|back| board.shown.dimensions().checked_sub(back).map_or(0..1, |axis| board.numbered_along(axis)))
}

fn is_numbered(board: &Board) -> bool {
    (board.room.is_alone() || board.room.is_written_on) && !board.is_nested()
}

/// Numbers from 1 for as many of these lines, `pitch` pixels apart, as have room, each at the point that `at` gives.
fn numbers(
    lines: Range<usize>,
    pitch: f64,
    anchor: Anchor,
    at: impl Fn(f64) -> (f64, f64),
) -> impl Iterator<Item = Label> {
    let count = lines.len().max(1);
    let needed = if let Anchor::Middle = anchor { 6 * count.ilog10() + 10 } else { 12 };
    let every = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&every| every as f64 * pitch >= needed.into());
    let numbers = (1..=count).filter(move |number| number % every.unwrap_or(200) == 0);
    numbers.map(move |number| Label {
        text: number.to_string(),
        at: at((lines.start + number - 1) as f64),
        anchor,
        size: 10.0,
        colour: FAINT,
    })
}

/// A layer whose rows are `slant` apart, and the pixel of each of its points.
fn laid(board: &Board, layer: &Layer, (aside, depth): (f64, f64)) -> (Canvas, impl Fn(f64, f64) -> (f64, f64) + use<>) {
    let (pitch, rows, columns) = (board.pitch as f64, board.rows as f64, board.columns as f64);
    let pixel = move |x: f64, y: f64| ((x + 0.5 + aside * (rows - 0.5 - y)) * pitch, (y + 0.5) * depth * pitch);
    let ((left, top), shear, down) = (pixel(0.0, 0.0), 0.0 - aside * pitch, depth * pitch);
    let transform = format!("matrix({pitch} 0 {shear:.2} {down:.2} {left:.2} {top:.2})");
    let labels =
        layer.labels.iter().map(|label| Label { at: pixel(label.at.0, label.at.1), ..label.clone() }).collect();
    let shapes = format!("<g class='cells' transform='{transform}'>\n{}</g>", layer.shapes);
    (Canvas { width: (columns + aside * rows) * pitch, height: rows * down, shapes, labels }, pixel)
}

fn flat(board: &Board, layer: usize) -> Canvas {
    let ((mut grid, pixel), pitch) = (laid(board, &board.layers[layer], (0.0, 1.0)), board.pitch as f64);
    let has_rows = is_numbered(board) && board.shown.dimensions() > 1;
    if is_numbered(board) && (layer == 0 || board.layers.len() <= MAX_NUMBERED_LAYERS) {
        let [rows, columns] = numbered(board);
        grid.labels.extend(numbers(columns, pitch, Anchor::Middle, |x| (pixel(x, 0.0).0, -8.0)));
        grid.labels.extend(numbers(rows, pitch, Anchor::End, |y| (-4.0, pixel(0.0, y).1)).filter(|_| has_rows));
    }
    let left = if has_rows { f64::from(4 + 6 * (board.rows.ilog10() + 1)) } else { 0.0 };
    let mut canvas = Canvas::default();
    if board.layers.len() > 1 {
        canvas.place(&Canvas::paragraph(&name(board, layer), f64::MAX, 12.0, INK), left, 0.0);
    }
    canvas.place(&grid, left, canvas.height + if is_numbered(board) { 16.0 } else { 0.0 });
    canvas
}

/// The first layer is on top, and the first row at the back.
fn stack(board: &Board) -> Canvas {
    let (count, pitch) = (board.layers.len(), board.pitch as f64);
    let (rows, columns) = (board.rows as f64, board.columns as f64);
    let (left, step) = (
        (0..count).map(|layer| font::width(&name(board, layer), 12.0)).fold(0.0, f64::max).ceil() + 18.0,
        (rows * SLANT.1 * pitch).round() + 10.0,
    );
    let mut canvas = Canvas::default();
    for (number, layer) in board.layers.iter().enumerate() {
        let ((mut plate, pixel), top) = (laid(board, layer, SLANT), number as f64 * step);
        if number == 0 {
            let corners = [(-0.5, -0.5), (columns - 0.5, -0.5), (-0.5, rows - 0.5), (columns - 0.5, rows - 0.5)];
            let posts = corners
                .map(|(x, y)| pixel(x, y))
                .map(|(x, y)| format!("M{:.1} {y:.1}v{}", left + x, (count - 1) as f64 * step));
            canvas.shapes = format!("<path d='{}' stroke='#85827c' stroke-dasharray='3 4'/>", posts.concat());
        }
        if number == count - 1 && is_numbered(board) {
            let (bottom, edge) =
                (plate.height + 9.0, |y: f64| (pixel(columns - 0.5, y).0 + 7.0, pixel(0.0, y).1 + 1.0));
            let [down, across] = numbered(board);
            plate.labels.extend(numbers(across, pitch, Anchor::Middle, |x| (pixel(x, rows - 0.5).0, bottom)));
            plate.labels.extend(numbers(down, pitch * SLANT.1, Anchor::Start, edge));
            (plate.width, plate.height) = (plate.width + 16.0, plate.height + 16.0);
        }
        canvas.place(&plate, left, top);
        canvas.place(&Canvas::paragraph(&name(board, number), f64::MAX, 12.0, INK), 0.0, top + step / 2.0 - 10.0);
    }
    canvas
}
