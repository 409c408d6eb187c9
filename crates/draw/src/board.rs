//! A box cut into layers, each a flat grid of cells with its own shapes.
//!
//! A cell's *spot* is its column, and its row counted on through all layers. Where a cell gets too few pixels for
//! a sign, the board is *dense*: cells are filled, in runs, which keeps a million of them to a few MB.

use std::fmt::Write;
use std::ops::Range;

use linefree_model::{Cell, Shape};

use super::canvas::{Anchor, Label};
use super::marks::{FAULT, Mark, RED};

/// The most cells in one picture. A larger board shows only its first corner, with a note.
const MAX_CELLS: usize = 4_000_000;
pub(super) const MAX_SIDE: usize = 2000;
const MAX_LAYERS: usize = 1024;

pub(super) const LEAST_PITCH_FOR_SIGNS: usize = 9;
/// The cells and the longest side of the corner that stands for a board that is too large.
const CORNER: (usize, usize) = (2500, 50);
/// The same for the close view of a dense board.
const DETAIL: (usize, usize) = (512, 20);
/// A panel beside the board is about this wide, with cells no smaller than the second figure.
const SIDE_PANEL: (usize, usize) = (330, 16);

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
    /// Whether it is in black and white.
    pub is_print: bool,
    /// Whether its layers lie above each other, in perspective.
    pub is_stack: bool,
}

impl Room {
    pub fn is_alone(self) -> bool {
        self.boards == 1
    }
}

/// What is drawn on one layer, in units of a cell from the centre of its first.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub shapes: String,
    pub labels: Vec<Label>,
}

pub(super) struct Board {
    /// The part of the box that is drawn: all of it, or its first corner.
    pub shown: Shape,
    pub rows: usize,
    pub columns: usize,
    pub layers: Vec<Layer>,
    /// The pixels from one cell to the next.
    pub pitch: usize,
    pub room: Room,
    /// The signs that were used, and what they mean.
    pub key: Vec<(Mark, String)>,
    pub notes: Vec<String>,
    /// Whether so little stands on it that a close view of a corner would show nothing.
    pub is_nearly_bare: bool,
    /// If only a part of it is the board whose rows, columns and layers are numbered: the first cell and the sides of that.
    pub numbered: Option<(Cell, Shape)>,
}

impl Board {
    /// A board with up to `widest_pitch` pixels to a cell.
    pub fn new(shape: &Shape, widest_pitch: usize, room: Room) -> Self {
        let shown = corner(shape, room);
        let notes = (shown != *shape && !room.detail)
            .then(|| format!("{shape} is too large to draw whole: this is its first {shown} corner"));
        let (outer, rows, columns) = split(shown.sides());
        let count = outer.iter().product();
        Self {
            notes: notes.into_iter().collect(),
            ..Self::of_layers(shown, [count, rows, columns], widest_pitch, room)
        }
    }

    /// The whole box as one layer, if that is within the limits. Its first `down` axes give the row, and the others the column.
    pub fn nested(shape: &Shape, down: usize, widest_pitch: usize, room: Room) -> Option<Self> {
        shape.volume().filter(|&cells| cells <= MAX_CELLS / room.boards && !room.detail)?;
        let (rows, columns) = (shape.sides()[..down].iter().product(), shape.sides()[down..].iter().product());
        (MAX_SIDE >= rows && MAX_SIDE >= columns)
            .then(|| Self::of_layers(shape.clone(), [1, rows, columns], widest_pitch, room))
    }

    /// Whether it is [`nested`](Self::nested), so that its rows and columns are not those of the box.
    pub fn is_nested(&self) -> bool {
        (self.rows, self.columns) != (split(self.shown.sides()).1, split(self.shown.sides()).2)
    }

    fn of_layers(shown: Shape, [count, rows, columns]: [usize; 3], widest_pitch: usize, room: Room) -> Self {
        let (widest, area) = match room {
            _ if room.is_alone() => (widest_pitch, 1_500_000),
            Room { is_written_on: true, .. } => (widest_pitch.min(32), 600_000),
            _ => (18, 150_000),
        };
        let widest = if count > 1 && !room.is_stack { widest.min(26) } else { widest };
        let pitch = (area / (count * rows * columns)).isqrt().min(3000 / rows.max(columns)).clamp(2, widest);
        let layers = vec![Layer::default(); count];
        Self {
            shown,
            rows,
            columns,
            layers,
            pitch,
            room,
            key: vec![],
            notes: vec![],
            is_nearly_bare: false,
            numbered: None,
        }
    }

    /// An empty board for a panel beside this one, if all of it can be drawn with signs.
    pub fn beside(&self, shape: &Shape) -> Option<Self> {
        let (outer, _, columns) = split(shape.sides());
        let pitch = if outer.is_empty() || self.room.is_stack { SIDE_PANEL.0 / columns } else { 0 };
        let board = Self::new(shape, pitch.max(SIDE_PANEL.1).min(self.pitch), Room { detail: false, ..self.room });
        (!board.is_dense() && board.shown == *shape).then_some(board)
    }

    /// Along an axis, the cells that are numbered from 1.
    pub fn numbered_along(&self, axis: usize) -> Range<usize> {
        match &self.numbered {
            Some((first, shape)) => first[axis]..(first[axis] + shape.sides()[axis]).min(self.shown.sides()[axis]),
            None => 0..self.shown.sides()[axis],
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
        (index % self.columns, index / self.columns)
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

    /// Draws the same path on every layer.
    pub fn path(&mut self, data: &str, attributes: &str) {
        (0..self.layers.len()).for_each(|layer| self.path_on(layer, data, attributes));
    }

    fn path_on(&mut self, layer: usize, data: &str, attributes: &str) {
        if !data.is_empty() {
            let _ = writeln!(self.layers[layer].shapes, "<path d='{data}' {attributes}/>");
        }
    }

    /// Draws relative paths, each from its spot.
    pub fn paths(&mut self, glyphs: impl IntoIterator<Item = (Spot, impl AsRef<str>)>, attributes: &str) {
        let mut data = vec![String::new(); self.layers.len()];
        for ((x, y), glyph) in glyphs {
            let (layer, row) = (y / self.rows, y % self.rows);
            let _ = write!(data[layer], "M{x} {row}{}", glyph.as_ref());
            // Renderers are slow on one long path, and XML parsers limit an attribute's length.
            if data[layer].len() > 4096 {
                self.path_on(layer, &std::mem::take(&mut data[layer]), attributes);
            }
        }
        data.iter().enumerate().for_each(|(layer, data)| self.path_on(layer, data, attributes));
    }

    /// Repeats one relative path at each spot.
    pub fn repeat(&mut self, spots: &[Spot], glyph: &str, attributes: &str) {
        self.paths(spots.iter().map(|&spot| (spot, glyph)), attributes);
    }

    /// Draws the edges that part the cells which are `inside` from the others. It is asked of cells beyond those shown too.
    pub fn outline(&mut self, inside: impl Fn(&[usize]) -> bool, attributes: &str) {
        let (last, mut edges) = (self.shown.dimensions() - 1, vec![]);
        let sides = [(0, -1, "m-.5-.5v1"), (0, 1, "m.5-.5v1"), (1, -1, "m-.5-.5h1"), (1, 1, "m-.5 .5h1")];
        for cell in self.shown.cells().filter(|cell| inside(cell)) {
            for (back, step, edge) in sides {
                let next = last.checked_sub(back).and_then(|axis| {
                    let mut next = cell.clone();
                    next.0[axis] = cell[axis].checked_add_signed(step)?;
                    Some(next)
                });
                edges.extend(self.spot(&cell).filter(|_| !next.is_some_and(|next| inside(&next))).zip(Some(edge)));
            }
        }
        self.paths(edges, attributes);
    }

    /// The border of every layer.
    pub fn frames(&mut self, attributes: &str) {
        let (rows, columns, width) = (self.rows, self.columns, 1.2 / self.pitch as f64);
        self.path(&format!("M-.5-.5h{columns}v{rows}h-{columns}z"), &format!("{attributes} stroke-width='{width:.3}'"));
    }

    /// Paints whole cells, a run at a time.
    pub fn fill(&mut self, mut spots: Vec<Spot>, colour: &str) {
        spots.sort_unstable_by_key(|&(x, y)| (y, x));
        spots.dedup();
        let (rows, style) = (self.rows, "transform='translate(-.5)' stroke-linecap='butt'");
        let crisp = if self.room.is_stack { "" } else { " shape-rendering='crispEdges'" };
        for batch in spots.chunk_by(|a, b| a.1 / rows == b.1 / rows).flat_map(|layer| layer.chunks(4096)) {
            let (mut data, mut pen) = (String::new(), (0, 0));
            for run in batch.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
                let (x, y) = (run[0].0 as isize, (run[0].1 % rows) as isize);
                let _ = write!(data, "m{} {}h{}", x - pen.0, y - pen.1, run.len());
                pen = (x + run.len() as isize, y);
            }
            self.path_on(batch[0].1 / rows, &data, &format!("stroke='{colour}' {style}{crisp}"));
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
                mark.paths.iter().for_each(|(glyph, attributes)| self.repeat(&spots, glyph, attributes));
                self.explain(mark, meaning);
            }
        }
    }

    pub fn explain(&mut self, mark: Mark, meaning: &str) {
        if !meaning.is_empty() && self.key.iter().all(|(_, known)| known != meaning) {
            self.key.push((mark, meaning.into()));
        }
    }

    /// Rings the spots, and joins the rings of each pair that shares a layer. Both stay visible however small the cells are.
    pub fn fault(&mut self, spots: &[Spot], joined: &[(Spot, Spot)], meaning: &str) {
        let (radius, width) = ((7.0 / self.pitch as f64).max(0.45), (2.5 / self.pitch as f64).max(0.09));
        let ring = format!("m-{radius:.2} 0a{radius:.2} {radius:.2} 0 1 1 0 .001z");
        let mut glyphs: Vec<(Spot, String)> = spots.iter().map(|&spot| (spot, ring.clone())).collect();
        for &(from, to) in joined.iter().filter(|(from, to)| from.1 / self.rows == to.1 / self.rows) {
            let (right, down) = (to.0 as f64 - from.0 as f64, to.1 as f64 - from.1 as f64);
            let part = radius / right.hypot(down);
            if part < 0.5 {
                let rest = 1.0 - 2.0 * part;
                glyphs.push((
                    from,
                    format!("m{:.2} {:.2}l{:.2} {:.2}", part * right, part * down, rest * right, rest * down),
                ));
            }
        }
        self.paths(glyphs, &format!("stroke='{RED}' stroke-width='{width:.2}' class='fault'"));
        self.explain(FAULT, if spots.is_empty() { "" } else { meaning });
    }

    /// Lettering that is `shift` cells from a spot, and `size` pixels high.
    pub fn label(
        &mut self,
        text: String,
        (x, y): Spot,
        shift: (f64, f64),
        anchor: Anchor,
        size: f64,
        colour: &'static str,
    ) {
        let at = (x as f64 + shift.0, (y % self.rows) as f64 + shift.1);
        self.layers[y / self.rows].labels.push(Label { text, at, anchor, size, colour });
    }
}

/// Each spot with the next.
pub(super) fn pairs(spots: &[Spot]) -> Vec<(Spot, Spot)> {
    spots.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// The axes that number the layers, then the row and the column. One axis alone is a row of `columns`.
pub(super) fn split(sides: &[usize]) -> (&[usize], usize, usize) {
    match sides {
        [outer @ .., rows, columns] => (outer, *rows, *columns),
        _ => (&[], 1, sides[0]),
    }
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
