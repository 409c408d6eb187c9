//! Problems as sums of 0-1 variables.
//!
//! The constraints are never stored. Each writer asks for them, as often as it needs, and gets
//! them one at a time, so memory does not grow with the model.

use std::{fmt, io};

use linefree_model::queens::{Diagonal, MostProblem, QueensProblem, Regions, Square};
use linefree_model::stones::StonesProblem;
use linefree_model::{Direction, Shape};
use linefree_run::{Error, Result};
use linefree_stones::geometry::for_each_line;
use linefree_stones::grid::{Given, Grid};
use linefree_stones::task::Task;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

pub(crate) use linefree_cover::opb::Sense;

/// The most terms that a model may have, in all its constraints together.
const MAX_TERMS: u128 = 500_000_000;

/// What a model is a model of.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Subject {
    /// Place n queens.
    #[non_exhaustive]
    Queens {
        /// The board.
        problem: QueensProblem,
    },
    /// Place the most queens on a box.
    #[non_exhaustive]
    Most {
        /// The box.
        problem: MostProblem,
        /// Place at least so many.
        at_least: Option<usize>,
    },
    /// Remove the fewest stones.
    #[non_exhaustive]
    #[serde(alias = "avoid")]
    Stones {
        /// The board.
        problem: StonesProblem,
        /// Remove at most so many.
        at_most: Option<usize>,
    },
}

impl Subject {
    /// Place n queens.
    pub fn queens(problem: QueensProblem) -> Self {
        Self::Queens { problem }
    }

    /// Place the most queens, and `at_least` so many.
    pub fn most(problem: MostProblem, at_least: Option<usize>) -> Self {
        Self::Most { problem, at_least }
    }

    /// Remove the fewest stones, and `at_most` so many.
    pub fn stones(problem: StonesProblem, at_most: Option<usize>) -> Self {
        Self::Stones { problem, at_most }
    }
}

impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self {
            Self::Queens { problem } => {
                map.serialize_entry("kind", "queens")?;
                map.serialize_entry("problem", problem)?;
            }
            Self::Most { problem, at_least } => {
                map.serialize_entry("kind", "most")?;
                map.serialize_entry("problem", problem)?;
                at_least.iter().try_for_each(|least| map.serialize_entry("at_least", least))?;
            }
            Self::Stones { problem, at_most } => {
                map.serialize_entry("kind", if problem.spelled_k().is_some() { "stones" } else { "avoid" })?;
                map.serialize_entry("problem", problem)?;
                at_most.iter().try_for_each(|most| map.serialize_entry("at_most", most))?;
            }
        }
        map.end()
    }
}

/// What to do with the sum of all variables.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Satisfy,
    Minimise,
    Maximise,
}

/// The name of a constraint, such as `row3`.
#[derive(Clone, Copy)]
pub(crate) struct Label(&'static str, u32);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, self.1)
    }
}

/// A bound on the sum of some different variables, of which there is at least one.
pub(crate) struct Constraint<'a> {
    pub label: Label,
    pub cells: &'a [u32],
    pub sense: Sense,
    pub bound: usize,
}

type Visit<'a> = &'a mut dyn FnMut(Constraint) -> io::Result<()>;

/// Numbers the constraints of one kind as they are passed on.
fn family<'a>(
    visit: Visit<'a>,
    name: &'static str,
    sense: Sense,
    bound: usize,
) -> impl FnMut(&[u32]) -> io::Result<()> + 'a {
    let mut number = 0;
    move |cells| {
        number += 1;
        visit(Constraint { label: Label(name, number), cells, sense, bound })
    }
}

pub(crate) struct Model {
    pub subject: Subject,
    pub shape: Shape,
    pub variables: u32,
    pub goal: Goal,
    /// Where stones are removed, the problem as the solvers see it.
    task: Option<Task>,
}

impl Model {
    pub fn new(subject: Subject) -> Result<Self> {
        let task = match &subject {
            Subject::Stones { problem, .. } => Some(Task::within(problem, MAX_TERMS as f64)?),
            _ => None,
        };
        let (shape, goal, terms_per_cell) = match &subject {
            Subject::Queens { problem } => {
                problem.validate()?;
                (Shape::new([problem.n; 2])?, Goal::Satisfy, if problem.forbids_touching() { 7 } else { 4 })
            }
            Subject::Most { problem: MostProblem { shape, .. }, .. } => {
                (shape.clone(), Goal::Maximise, Direction::all(shape.dimensions()).len() as u128)
            }
            Subject::Stones { problem: StonesProblem { shape, .. }, .. } => {
                let volume = shape.volume().unwrap_or(usize::MAX);
                let terms = |task: &Task| match task.row_length() {
                    Some(k) => task.directions().len() as u128 * k.min(volume) as u128,
                    None => (task.entries() / volume as f64) as u128,
                };
                (shape.clone(), Goal::Minimise, task.as_ref().map_or(0, terms))
            }
        };
        match shape.volume().filter(|&cells| terms_per_cell.max(1).saturating_mul(cells as u128) <= MAX_TERMS) {
            Some(cells) => Ok(Self { subject, shape, variables: cells as u32, goal, task }),
            None => Err(Error::TooLarge(format!("the model of {shape} passes the limit of {MAX_TERMS} terms"))),
        }
    }

    /// The letter that every variable's name starts with.
    pub fn letter(&self) -> char {
        if self.goal == Goal::Minimise { 'x' } else { 'q' }
    }

    /// The name of a variable, with its cell counted from 1: `q_3_5`.
    pub fn name(&self, cell: u32) -> Name<'_> {
        Name(self, cell)
    }

    pub fn constraints(&self, visit: Visit) -> io::Result<()> {
        let everywhere = |visit: Visit, sense, bound: Option<usize>| match bound {
            Some(bound) => family(visit, "total", sense, bound)(&(0..self.variables).collect::<Vec<_>>()),
            None => Ok(()),
        };
        match &self.subject {
            Subject::Queens { problem } => self.queens(problem, visit),
            Subject::Most { at_least, .. } => {
                self.lines(&Direction::all(self.shape.dimensions()), family(visit, "line", Sense::AtMost, 1))?;
                everywhere(visit, Sense::AtLeast, *at_least)
            }
            Subject::Stones { at_most, .. } => {
                self.task.iter().try_for_each(|task| stones(&Grid::new(task), visit))?;
                everywhere(visit, Sense::AtMost, *at_most)
            }
        }
    }

    /// Every line of two cells or more, from edge to edge.
    fn lines(&self, directions: &[Direction], mut emit: impl FnMut(&[u32]) -> io::Result<()>) -> io::Result<()> {
        let mut outcome = Ok(());
        for direction in directions {
            for_each_line(&self.shape, direction, |line| unless_failed(&mut outcome, || emit(line)));
        }
        outcome
    }

    fn queens(&self, problem: &QueensProblem, visit: Visit) -> io::Result<()> {
        let (n, per_row) = (problem.n as u32, problem.per_row());
        let mut exact = |name, cell: &dyn Fn(u32, u32) -> u32| {
            let mut emit = family(visit, name, Sense::Exactly, per_row);
            (0..n).try_for_each(|line| emit(&(0..n).map(|at| cell(line, at)).collect::<Vec<_>>()))
        };
        exact("row", &|row, column| row * n + column)?;
        exact("col", &|column, row| row * n + column)?;
        if problem.forbids_touching() {
            if let Some(regions) = &problem.regions {
                let mut members = vec![vec![]; problem.n];
                let inside = (0..).zip(&regions.squares).filter(|(_, region)| **region != Regions::OUTSIDE);
                inside.for_each(|(cell, &region)| members[region as usize].push(cell));
                members.iter().map(Vec::as_slice).try_for_each(family(visit, "region", Sense::Exactly, per_row))?;
            }
            let mut touch = family(visit, "touch", Sense::AtMost, 1);
            let corners = if problem.torus && n > 2 { n } else { n - 1 };
            for (row, column) in (0..corners).flat_map(|row| (0..corners).map(move |column| (row, column))) {
                touch(&[0, 1, 2, 3].map(|at| (row + at / 2) % n * n + (column + at % 2) % n))?;
            }
        } else if problem.torus {
            exact("diag", &|line, row| row * n + (line + row) % n)?;
            exact("anti", &|line, row| row * n + (line + n - row) % n)?;
        } else {
            self.lines(&Direction::all(2)[2..], family(visit, "diag", Sense::AtMost, 1))?;
        }
        let cell = |square: &Square| square.row * n + square.column;
        let outside = problem.outside().collect();
        for (name, squares, value) in
            [("given", &problem.queens, 1), ("blocked", &problem.blocked, 0), ("outside", &outside, 0)]
        {
            let mut emit = family(visit, name, Sense::Exactly, value);
            squares.iter().try_for_each(|square| emit(&[cell(square)]))?;
        }
        let mut barred = family(visit, "barred", Sense::Exactly, 0);
        problem.diagonals.iter().try_for_each(|diagonal| {
            let column = |row: u32| match *diagonal {
                Diagonal::Sum(sum) => sum.checked_sub(row),
                Diagonal::Difference(difference) => (row + n - 1).checked_sub(difference),
            };
            let cells = (0..n).filter_map(|row| Some(row * n + column(row).filter(|&column| column < n)?));
            barred(&cells.collect::<Vec<_>>())
        })
    }
}

fn unless_failed(outcome: &mut io::Result<()>, step: impl FnOnce() -> io::Result<()>) {
    if outcome.is_ok() {
        *outcome = step();
    }
}

fn stones(grid: &Grid, visit: Visit) -> io::Result<()> {
    let (task, mut number) = (&grid.task, 0);
    let name = if task.has_windows() { "window" } else { "copy" };
    grid.try_for_each_set(|copy| {
        let bound @ 1.. = grid.lack(copy) as usize else { return Ok(()) };
        number += 1;
        visit(Constraint { label: Label(name, number), cells: copy.cells, sense: Sense::AtLeast, bound })
    })?;
    for (name, cells) in [("hole", &task.empty), ("stays", &task.fixed)] {
        let mut emit = family(visit, name, Sense::Exactly, 0);
        cells.iter().try_for_each(|cell| emit(&[grid.shape.index(cell) as u32]))?;
    }
    let Some(ties) = &task.ties else { return Ok(()) };
    // An empty cell has the variable 0 and no stone, so its images lose theirs. Any other cell is like the first of its orbit.
    let doomed = grid.doomed();
    let stones = (0..grid.given.len() as u32).filter(|&cell| grid.given[cell as usize] != Given::Empty);
    let (going, alike): (Vec<u32>, Vec<u32>) =
        stones.partition(|&cell| doomed.binary_search(&grid.variable(cell)).is_ok());
    going.chunks(1).try_for_each(family(visit, "image", Sense::Exactly, 1))?;
    let pairs = alike
        .into_iter()
        .map(|cell| [ties.firsts[grid.variable(cell) as usize], cell])
        .filter(|pair| pair[0] != pair[1]);
    (1..).zip(pairs).try_for_each(|(number, pair)| {
        visit(Constraint { label: Label("alike", number), cells: &pair, sense: Sense::Alike, bound: 0 })
    })
}

pub(crate) struct Name<'a>(&'a Model, u32);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(model, cell) = self;
        let mut stride = model.variables;
        write!(f, "{}", model.letter())?;
        model.shape.sides().iter().try_for_each(|&side| {
            stride /= side as u32;
            write!(f, "_{}", cell / stride % side as u32 + 1)
        })
    }
}
