//! `shape:OO/.O`: no copy of a drawn shape. The reader of files makes this rule of `shape:FILE` too.

use itertools::Itertools;

use crate::rules::definition::{
    Board, Definition, MAX_EXTENT, MAX_STONES, Naming, Nature, Spelling, Test, Words, ensure_axes,
};
use crate::rules::equation::Equation;
use crate::rules::family::{difference, point};
use crate::rules::finder::Finder;
use crate::rules::settings::{Copies, Setting};
use crate::words::number;
use crate::{Cell, Malformed, Shape, Violation};

#[derive(Debug)]
pub struct DrawnShape {
    pub cells: Vec<Cell>,
    pub copies: Copies,
}

impl Definition for DrawnShape {
    fn naming() -> Naming {
        Naming { name: "shape", forms: &["shape:OO/.O", "shape:FILE"], takes: Some(Setting::Copies) }
    }

    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed> {
        let Some(drawing) = spelling.argument else { return Ok(None) };
        Ok(Some(Self { cells: drawn(drawing)?, copies: spelling.settings.copies.unwrap_or_default() }))
    }

    fn words(&self) -> Words {
        let Self { cells, copies } = self;
        let lying = match copies {
            Copies::Moved => "wherever it is moved without turning",
            Copies::Turned => "however it is moved, mirrored or turned by right angles",
            Copies::Scaled => "however it is moved, mirrored, turned by right angles or enlarged by a whole factor",
            Copies::Similar => "in any place and size, mirrored or at any angle",
        };
        let demand = |shape: &str| format!("no {} stones in {shape}, {lying}", number(cells.len()));
        if !cells.iter().all(|cell| cell.len() == 2 && cell[0].max(cell[1]) < 8) {
            return Words::plain(format!("shape of {} stones ({copies})", cells.len()), demand("the given shape"));
        }
        let side = |axis: usize| 0..=cells.iter().map(|cell| cell[axis]).max().unwrap_or(0);
        let mark = |row, column| if cells.contains(&Cell(vec![row, column])) { 'O' } else { '.' };
        let drawing = side(0).map(|row| side(1).map(|column| mark(row, column)).join("")).join("/");
        Words::plain(format!("shape:{drawing} ({copies})"), demand(&format!("the shape {drawing}")))
    }

    fn validate(&self) -> Result<(), Malformed> {
        let (cells, stones) = (&self.cells, self.cells.len());
        if !(2..=MAX_STONES).contains(&stones) {
            Err(Malformed::out_of_range(
                stones > MAX_STONES,
                format!("a shape has 2 to {MAX_STONES} stones, not {stones}"),
            ))
        } else if !cells.iter().all_unique() || !cells.iter().map(|cell| cell.len()).all_equal() {
            Err(Malformed::new("the stones of a shape are different cells, each with as many coordinates"))
        } else if cells.iter().any(|cell| cell.iter().any(|&at| at >= MAX_EXTENT)) {
            Err(Malformed::too_large(format!("a shape is at most {MAX_EXTENT} cells long")))
        } else {
            Ok(())
        }
    }

    fn validate_on(&self, shape: &Shape, _: bool) -> Result<(), Malformed> {
        ensure_axes(self, self.axes().len(), shape)
    }

    fn nature(&self) -> Nature {
        Nature {
            has_fixed_size: matches!(self.copies, Copies::Moved | Copies::Turned),
            is_shiftable: true,
            is_turnable: self.copies != Copies::Moved,
        }
    }

    fn equation(&self) -> Option<Equation> {
        None
    }

    fn test(&self, _: &Board) -> Result<Test, Violation> {
        Ok(Test::ByCopies)
    }

    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed> {
        let axes = self.axes();
        let skipped = if self.copies == Copies::Moved { finder.ground.shape.dimensions() - axes.len() } else { 0 };
        let lay =
            |cell: &[usize]| point(std::iter::repeat_n(0, skipped).chain(axes.iter().map(|&axis| cell[axis] as i64)));
        let points = self.cells.iter().map(|cell| difference(&lay(cell), &lay(&self.cells[0]))).collect_vec();
        match self.copies {
            Copies::Moved => finder.shifts(&points),
            Copies::Turned => finder.turns(&points, axes.len(), Finder::shifts),
            Copies::Scaled => finder.turns(&points, axes.len(), Finder::scaled),
            Copies::Similar => finder.similar(&points),
        }
    }
}

impl DrawnShape {
    /// The axes of the drawing that a board must have too. One that may turn needs only those along which it extends.
    fn axes(&self) -> Vec<usize> {
        let all = 0..self.cells[0].len();
        let extends = |axis: &usize| !self.cells.iter().map(|cell| cell[*axis]).all_equal();
        if self.copies == Copies::Moved {
            all.skip_while(|axis| !extends(axis)).collect()
        } else {
            all.filter(extends).collect()
        }
    }
}

fn drawn(drawing: &str) -> Result<Vec<Cell>, Malformed> {
    let mut cells = Vec::new();
    let rows: Vec<&str> = drawing.split('/').collect();
    if rows.len() > 1 && rows.iter().any(|row| row.trim().is_empty()) {
        return Err(Malformed::new(format!(
            "the shape `{drawing}` has a row with no cells: write an empty cell as a dot"
        )));
    }
    for (row, line) in rows.into_iter().enumerate() {
        for (column, letter) in line.trim().chars().enumerate() {
            match letter {
                'O' | 'o' | '1' => cells.push(Cell(vec![row, column])),
                '.' | '0' if !(drawing.contains('.') && drawing.contains('0')) => {}
                _ => {
                    return Err(Malformed::new(format!(
                        "a shape is drawn with O and dots, and / between rows, not with `{letter}`"
                    )));
                }
            }
        }
    }
    Ok(cells)
}
