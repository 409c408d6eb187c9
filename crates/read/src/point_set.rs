//! A set of points in the making, and the board on which just they hold stones. Every format of sets ends here.

use fixedbitset::FixedBitSet;
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Document, Shape};
use linefree_run::Result;

use crate::context::Context;
use crate::{Drawn, Entry};

/// A few digits can name a huge box, whose empty cells a picture has to list. So one box has at most so many cells,
pub const MAX_SET_CELLS: usize = 1 << 22;
/// and the boxes of a file together have at most so many more for each of its bytes.
const CELLS_PER_BYTE: usize = 1000;

pub struct PointSet<'a> {
    /// Where the set starts in the text.
    top: &'a str,
    /// Each with its place in the text.
    points: Vec<(Cell, &'a str)>,
    /// The sides of the least box from 0.
    reach: Vec<usize>,
}

impl<'a> PointSet<'a> {
    pub fn new(top: &'a str, axes: usize) -> Self {
        Self { top, points: vec![], reach: vec![1; axes] }
    }

    /// The point has a coordinate for each axis.
    pub fn add(&mut self, context: &Context, point: Vec<usize>, place: &'a str) -> Result<()> {
        for (side, at) in self.reach.iter_mut().zip(&point) {
            *side = at.saturating_add(1).max(*side);
        }
        let volume = self.reach.iter().try_fold(1_usize, |volume, &side| volume.checked_mul(side));
        if volume.is_none_or(|volume| volume > MAX_SET_CELLS) || self.points.len() == MAX_SET_CELLS {
            let cause = format!("with this point the set passes its limit, a box of {MAX_SET_CELLS} cells");
            return Err(context.source.error_at(place, cause));
        }
        self.points.push((Cell(point), place));
        Ok(())
    }

    /// Whether the points touch every face of a cube from 0, of this side if there is one.
    fn spans_cube(&self, side: Option<usize>) -> bool {
        let side = side.unwrap_or(self.reach[0]);
        let spans = |axis: usize| self.reach[axis] == side && self.points.iter().any(|(point, _)| point[axis] == 0);
        (0..self.reach.len()).all(spans)
    }

    /// The box: the user's, the file's `shape` or cube of that `side`, or else the least.
    fn shape(&self, context: &Context, shape: Option<Shape>, side: Option<usize>) -> Result<Shape> {
        let (source, size) = (context.source, context.source.option("size"));
        let refuse = |cause: String| Err(source.error_at(self.top, cause));
        let of_sides = |sides: Vec<usize>| Shape::new(sides).map_err(|cause| source.error_at(self.top, cause.0));
        let is_stated = shape.is_some();
        let own = shape.map(Ok).or(side.map(|side| of_sides(vec![side; self.reach.len()]))).transpose()?;
        // One side stands for all.
        let given = match context.size() {
            Some(given) if given.dimensions() == 1 => Some(of_sides(vec![given.sides()[0]; self.reach.len()])?),
            given => given.cloned(),
        };
        match (given, own) {
            (Some(given), Some(own)) if given != own => refuse(format!("its size is {own}, and {size} says {given}")),
            (Some(given), _) => Ok(given),
            (None, _) if context.options.torus && !is_stated && !self.spans_cube(side) => {
                refuse(format!("the verdict on a torus hangs on its size, which these points do not show; give {size}"))
            }
            (None, Some(own)) => Ok(own),
            (None, None) if self.points.is_empty() => refuse(format!("a set with no point needs {size}")),
            (None, None) => of_sides(self.reach.clone()),
        }
    }

    /// `shape` or `side` is the size that the file states.
    pub fn into_entry(self, context: &Context, shape: Option<Shape>, side: Option<usize>) -> Result<Entry> {
        let (source, shape) = (context.source, self.shape(context, shape, side)?);
        if shape.dimensions() != self.reach.len() {
            let cause = format!("these points have {} coordinates, and their box is {shape}", self.reach.len());
            return Err(source.error_at(self.top, cause));
        }
        let volume = self.count_cells(context, &shape)?;
        let mut empty = FixedBitSet::with_capacity(volume);
        for (point, place) in &self.points {
            if !shape.contains(point) {
                let cause = format!("the point {:?}, counted from 0, is outside a box of {shape}", point.0);
                return Err(source.error_at(place, cause));
            } else if empty.put(shape.index(point)) {
                return Err(source.error_at(place, format!("the point {:?}, counted from 0, is listed twice", point.0)));
            }
        }
        empty.toggle_range(..);
        let k = context.k_by_title(self.top).unwrap_or(StonesProblem::DEFAULT_K);
        let problem = StonesProblem::new(shape, k).map_err(|cause| source.error_at(self.top, cause.0))?;
        let drawn = Drawn { colour: None, empty, fixed: FixedBitSet::new() };
        Ok(Entry { document: Document::Stones(problem), drawn: vec![drawn] })
    }

    /// The volume of the box, which is added to that of the file's other sets.
    fn count_cells(&self, context: &Context, shape: &Shape) -> Result<usize> {
        let refuse = |cause| Err(context.source.error_at(self.top, cause));
        let Some(volume) = shape.volume().filter(|&volume| volume <= MAX_SET_CELLS) else {
            return refuse(format!("the box of a set has at most {MAX_SET_CELLS} cells, and {shape} has more"));
        };
        let most = context.source.text().len().saturating_mul(CELLS_PER_BYTE).saturating_add(MAX_SET_CELLS);
        context.cells_of_sets.set(context.cells_of_sets.get() + volume);
        if context.cells_of_sets.get() > most {
            return refuse(format!("the boxes of a file of this length have at most {most} cells in all; split it"));
        }
        Ok(volume)
    }
}
