//! A box laid flat: its layers side by side on one grid of cells.
//!
//! The gaps between layers are whole cells, so every cell of the box has whole coordinates, its
//! spot, and one scale turns all of them into pixels. Where that leaves a cell too few pixels for a
//! sign, the board is dense: cells are filled, in runs, which keeps a million of them to a few MB.

use std::fmt::Write;

use super::canvas::{Anchor, Canvas, Label};
use super::marks::{FAINT, FAULT, INK, Mark, RED};
use super::{MAX_CELLS, MAX_LAYERS, MAX_SIDE, font};
use crate::{Cell, Shape};

const LEAST_PITCH_FOR_SIGNS: usize = 9;
/// The cells and the longest side of the corner that stands for a board that is too large.
const CORNER: (usize, usize) = (2500, 50);
/// The same for the close view of a dense board.
const DETAIL: (usize, usize) = (512, 20);

/// The centre of a cell, as (x, y).
pub(super) type Spot = (usize, usize);

/// The place of a board in its picture.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// How many boards share the picture.
    pub boards: usize,
    /// Whether this is the close view of a corner that goes with a dense board.
    pub detail: bool,
    /// Whether even a board on a sheet needs squares that are large enough for a pencil, and for labels.
    pub is_written_on: bool,
}

impl Room {
    pub fn is_alone(self) -> bool {
        self.boards == 1
    }
}

pub(super) struct Board {
    /// The part of the box that is drawn: all of it, or its first corner.
    pub shown: Shape,
    pub rows: usize,
    pub columns: usize,
    /// The first spot of each layer.
    pub layers: Vec<Spot>,
    /// The pixels from one cell to the next.
    pub pitch: usize,
    /// The signs that were used, and what they mean.
    pub key: Vec<(Mark, String)>,
    pub notes: Vec<String>,
    numbered: bool,
    shapes: String,
    labels: Vec<Label>,
}

impl Board {
    /// A board with up to `widest_pitch` pixels to a cell.
    pub fn new(shape: &Shape, widest_pitch: usize, room: Room) -> Self {
        let shown = corner(shape, room);
        let notes = (shown != *shape && !room.detail)
            .then(|| format!("{shape} is too large to draw whole: this is its first {shown} corner"));
        let (outer, rows, columns) = split(shown.sides());
        let count: usize = outer.iter().product();
        let (widest, area) = match room {
            _ if room.is_alone() => (widest_pitch, 1_500_000),
            Room { is_written_on: true, .. } => (widest_pitch.min(32), 600_000),
            _ => (18, 150_000),
        };
        let widest = if count > 1 { widest.min(26) } else { widest };
        let pitch = (area / (count * rows * columns)).isqrt().min(3000 / rows.max(columns)).clamp(2, widest);

        let label = if count > 1 { font::width(&layer_name(&shown, count - 1), 12.0) as usize } else { 0 };
        let step_x = (columns + 22_usize.div_ceil(pitch)).max((label + 12).div_ceil(pitch));
        let step_y = rows + 44_usize.div_ceil(pitch);
        let fit = (1150 / (step_x * pitch)).max((count * step_y / step_x).isqrt()).clamp(1, count);
        // Past three dimensions, a row of layers runs along one axis.
        let across = match outer {
            [_, .., inner] if (fit / 3..=2 * fit).contains(inner) && count / inner <= 3 * inner + 3 => *inner,
            [_, .., inner] if *inner <= fit => fit / inner * inner,
            _ => count.div_ceil(count.div_ceil(fit)),
        };
        let layers = (0..count).map(|layer| (layer % across * step_x, layer / across * step_y)).collect();
        let (notes, numbered) = (notes.into_iter().collect(), room.is_alone() || room.is_written_on);
        Self {
            shown,
            rows,
            columns,
            layers,
            pitch,
            key: vec![],
            notes,
            numbered,
            shapes: String::new(),
            labels: vec![],
        }
    }

    pub fn is_dense(&self) -> bool {
        self.pitch < LEAST_PITCH_FOR_SIGNS
    }

    /// Where a cell is drawn, if it is.
    pub fn spot(&self, cell: &[usize]) -> Option<Spot> {
        self.shown.contains(cell).then(|| self.spot_of_index(self.shown.index(cell)))
    }

    fn spot_of_index(&self, index: usize) -> Spot {
        let (x, y) = self.layers[index / (self.rows * self.columns)];
        (x + index % self.columns, y + index / self.columns % self.rows)
    }

    pub fn spots(&self, cells: &[Cell]) -> Vec<Spot> {
        cells.iter().filter_map(|cell| self.spot(cell)).collect()
    }

    /// The spots of the cells that `keep` accepts.
    pub fn select(&self, mut keep: impl FnMut(&[usize]) -> bool) -> Vec<Spot> {
        let (mut cell, mut spots) = (vec![0; self.shown.dimensions()], vec![]);
        for index in 0..self.layers.len() * self.rows * self.columns {
            if keep(&cell) {
                spots.push(self.spot_of_index(index));
            }
            for (at, &side) in cell.iter_mut().zip(self.shown.sides()).rev() {
                *at = (*at + 1) % side;
                if *at != 0 {
                    break;
                }
            }
        }
        spots
    }

    pub fn path(&mut self, data: &str, attributes: &str) {
        if !data.is_empty() {
            let _ = writeln!(self.shapes, "<path d='{data}' {attributes}/>");
        }
    }

    /// The border of every layer.
    pub fn frames(&mut self, attributes: &str) {
        let (rows, columns) = (self.rows, self.columns);
        let data = at_each(&self.layers, &format!("m-.5-.5h{columns}v{rows}h-{columns}z"));
        self.path(&data, &format!("{attributes} stroke-width='{:.3}'", 1.2 / self.pitch as f64));
    }

    /// Paints whole cells, a run at a time.
    pub fn fill(&mut self, mut spots: Vec<Spot>, colour: &str) {
        spots.sort_unstable_by_key(|&(x, y)| (y, x));
        spots.dedup();
        // Renderers are slow on one long path, and XML parsers limit an attribute's length.
        for batch in spots.chunks(4096) {
            let (mut data, mut pen) = (String::new(), (0, 0));
            for run in batch.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
                let (x, y) = (run[0].0 as isize, run[0].1 as isize);
                let _ = write!(data, "m{} {}h{}", x - pen.0, y - pen.1, run.len());
                pen = (x + run.len() as isize, y);
            }
            let style = "transform='translate(-.5)' stroke-linecap='butt' shape-rendering='crispEdges'";
            self.path(&data, &format!("stroke='{colour}' {style}"));
        }
    }

    /// Puts a sign on each spot, and `meaning`, unless it is empty, into the key.
    pub fn stamp(&mut self, mark: Mark, mut spots: Vec<Spot>, meaning: &str) {
        if spots.is_empty() || self.is_dense() && mark.fill.is_none() {
            return;
        }
        match mark.fill.filter(|_| self.is_dense()) {
            Some(colour) => {
                self.fill(spots, colour);
                self.explain(Mark { paths: &[], ..mark }, meaning);
            }
            None => {
                spots.sort_unstable();
                spots.dedup();
                for (glyph, attributes) in mark.paths {
                    spots.chunks(1024).for_each(|batch| self.path(&at_each(batch, glyph), attributes));
                }
                self.explain(mark, meaning);
            }
        }
    }

    pub fn explain(&mut self, mark: Mark, meaning: &str) {
        if !meaning.is_empty() && self.key.iter().all(|(_, known)| known != meaning) {
            self.key.push((mark, meaning.into()));
        }
    }

    /// Rings the spots, and joins the rings of each pair. Both stay visible however small the cells are.
    pub fn fault(&mut self, spots: &[Spot], joined: &[(Spot, Spot)], meaning: &str) {
        let (radius, width) = ((7.0 / self.pitch as f64).max(0.45), (2.5 / self.pitch as f64).max(0.09));
        let mut data = at_each(spots, &format!("m-{radius:.2} 0a{radius:.2} {radius:.2} 0 1 1 0 .001z"));
        for &((x, y), (to_x, to_y)) in joined {
            let (right, down) = (to_x as f64 - x as f64, to_y as f64 - y as f64);
            let part = radius / right.hypot(down);
            if part < 0.5 {
                let rest = 1.0 - 2.0 * part;
                let _ = write!(
                    data,
                    "M{x} {y}m{:.2} {:.2}l{:.2} {:.2}",
                    part * right,
                    part * down,
                    rest * right,
                    rest * down
                );
            }
        }
        self.path(&data, &format!("stroke='{RED}' stroke-width='{width:.2}' class='fault'"));
        self.explain(FAULT, if spots.is_empty() { "" } else { meaning });
    }

    /// Lettering at a point of the grid, `size` pixels high.
    pub fn label(&mut self, text: String, (x, y): (f64, f64), anchor: Anchor, size: f64, colour: &'static str) {
        let pitch = self.pitch as f64;
        self.labels.push(Label { text, at: ((x + 0.5) * pitch, (y + 0.5) * pitch), anchor, size, colour });
    }

    /// Adds the names of the layers and the numbers of rows and columns.
    pub fn finish(&mut self) -> Canvas {
        let pitch = self.pitch as f64;
        let digits = self.rows.max(self.columns).ilog10() as usize + 1;
        let every = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|every| every * self.pitch >= 7 * digits + 5);
        let every = every.unwrap_or(200);
        let ticks = |count: usize| (1..=count).filter(move |number| number % every == 0);
        let (numbers, named) = (if self.numbered { 16.0 } else { 0.0 }, self.layers.len() > 1);
        for (layer, (x, y)) in self.layers.clone().into_iter().enumerate() {
            let (left, top) = (x as f64 - 0.5, y as f64 - 0.5);
            if named {
                self.label(
                    layer_name(&self.shown, layer),
                    (left, top - (numbers + 9.0) / pitch),
                    Anchor::Start,
                    12.0,
                    INK,
                );
            }
            for number in ticks(if self.numbered && (y == 0 || self.layers.len() <= 64) { self.columns } else { 0 }) {
                self.label(
                    number.to_string(),
                    (left + number as f64 - 0.5, top - 8.0 / pitch),
                    Anchor::Middle,
                    10.0,
                    FAINT,
                );
            }
            for number in ticks(if self.numbered && x == 0 && self.shown.dimensions() > 1 { self.rows } else { 0 }) {
                self.label(
                    number.to_string(),
                    (left - 5.0 / pitch, top + number as f64 - 0.5),
                    Anchor::End,
                    10.0,
                    FAINT,
                );
            }
        }
        let extent = |part: fn(&Spot) -> usize| self.layers.iter().map(part).max().unwrap_or(0);
        let (last_x, last_y) = (extent(|spot| spot.0), extent(|spot| spot.1));
        let name = if named { font::width(&layer_name(&self.shown, self.layers.len() - 1), 12.0) } else { 0.0 };
        let half = pitch / 2.0;
        let grid = Canvas {
            width: last_x as f64 * pitch + name.max(self.columns as f64 * pitch),
            height: (last_y + self.rows) as f64 * pitch,
            shapes: format!(
                "<g class='cells' transform='translate({half} {half}) scale({pitch})'>\n{}</g>",
                self.shapes
            ),
            labels: std::mem::take(&mut self.labels),
        };
        let mut canvas = Canvas::default();
        let left = if self.numbered && self.shown.dimensions() > 1 { 4 + 6 * (self.rows.ilog10() + 1) } else { 0 };
        canvas.place(&grid, left.into(), numbers + if named { 18.0 } else { 0.0 });
        canvas
    }
}

/// Path data that repeats a relative path at each spot.
pub(super) fn at_each(spots: &[Spot], glyph: &str) -> String {
    spots.iter().map(|(x, y)| format!("M{x} {y}{glyph}")).collect()
}

/// Each spot with the next.
pub(super) fn pairs(spots: &[Spot]) -> Vec<(Spot, Spot)> {
    spots.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The axes that number the layers, then the row and the column. One axis alone is a row of `columns`.
fn split(sides: &[usize]) -> (&[usize], usize, usize) {
    match sides {
        [outer @ .., rows, columns] => (outer, *rows, *columns),
        _ => (&[], 1, sides[0]),
    }
}

fn layer_name(shape: &Shape, layer: usize) -> String {
    let (_, rows, columns) = split(shape.sides());
    let first = shape.cell(layer * rows * columns);
    let from_one: Vec<String> = split(&first).0.iter().map(|at| (at + 1).to_string()).collect();
    format!("layer {}", from_one.join(", "))
}

/// The whole box if it is within the limits, or else a corner that is small enough to show every sign.
fn corner(shape: &Shape, room: Room) -> Shape {
    let fits = |sides: &[usize], cells: usize, side: usize| {
        let volume = sides.iter().try_fold(1_usize, |volume, &side| volume.checked_mul(side));
        volume.is_some_and(|volume| volume <= cells)
            && split(sides).0.iter().product::<usize>() <= (MAX_LAYERS / room.boards).max(32)
            && sides.iter().all(|&length| length <= side)
    };
    if !room.detail && fits(shape.sides(), MAX_CELLS / room.boards, MAX_SIDE) {
        return shape.clone();
    }
    let (cells, longest) = if room.detail { DETAIL } else { CORNER };
    let mut sides: Vec<usize> = shape.sides().iter().map(|&side| side.min(longest)).collect();
    while !fits(&sides, cells, longest) {
        let longest = sides.iter().copied().max().unwrap_or(1);
        sides.iter_mut().filter(|side| **side == longest).take(1).for_each(|side| *side -= 1);
    }
    Shape::new(sides).expect("a box of single cells fits")
}
