//! A board small enough to hold cell by cell: a box, a torus, or one period of a lattice.

use std::convert::Infallible;
use std::ops::ControlFlow;

use itertools::Itertools;
use linefree_model::rules::ForbiddenSet;
use linefree_model::stones::{Lattice, Mirror, Part};
use linefree_model::{Cell, Direction, Shape, Window};

use super::task::{Forbidden, Task};
use crate::geometry::try_for_each_window;

pub use linefree_folds::Given;

/// Which forbidden set a row of the model is: its first cell, and its direction or family.
pub type Origin = (u32, usize);

/// Why no board is valid.
#[derive(Clone, Debug)]
pub struct Stuck {
    /// Stones that must stay and break the rule, or one that must stay where a cell is empty.
    pub cells: Vec<Cell>,
    pub window: Option<Window>,
}

/// Cells are known by their position in reading order. A variable of the model is a cell, or an orbit of tied cells.
#[derive(Clone, Debug)]
pub struct Grid {
    pub shape: Shape,
    /// For a period, the task whose rule it obeys.
    pub task: Task,
    /// How the faces are joined, if they are.
    pub lattice: Option<Lattice>,
    is_period: bool,
    directions: Vec<Direction>,
    pub given: Vec<Given>,
}

impl Grid {
    /// The caller has made sure that the task is small enough.
    pub fn new(task: &Task) -> Self {
        let (shape, mut given) = (task.shape.clone(), given_cells(task));
        if let Some(ties) = &task.ties {
            let staying = task.fixed.iter().map(|cell| ties.orbit_of[shape.index(cell)]).collect_vec();
            for cell in ties.unfolded(&staying).into_iter().map(|cell| cell as usize) {
                if given[cell] == Given::Free {
                    given[cell] = Given::Fixed;
                }
            }
        }
        let lattice = task.torus.then(|| Lattice::of_torus(&shape));
        Self { shape, task: task.clone(), lattice, is_period: false, directions: task.directions(), given }
    }

    /// One period of a crystal for the task's rule. For rows it may have fewer axes than the task.
    pub fn periodic(lattice: Lattice, task: &Task) -> Self {
        let (shape, given) = (lattice.period().clone(), vec![Given::Free; lattice.size()]);
        let task = Task {
            shape: shape.clone(),
            torus: true,
            rule: task.rule.clone(),
            equations: task.equations.clone(),
            empty: vec![],
            fixed: vec![],
            ties: None,
            required: vec![],
        };
        Self { shape, directions: task.directions(), task, lattice: Some(lattice), is_period: true, given }
    }

    /// Whether [`for_each_set`](Self::for_each_set) may come to the same cells twice.
    pub fn may_repeat_sets(&self) -> bool {
        self.is_period || self.task.torus && self.task.has_windows()
    }

    pub fn variable(&self, cell: u32) -> u32 {
        self.task.ties.as_ref().map_or(cell, |ties| ties.orbit_of[cell as usize])
    }

    pub fn variables(&self) -> usize {
        self.task.ties.as_ref().map_or(self.given.len(), |ties| ties.sizes.len())
    }

    pub fn first_cell(&self, variable: u32) -> u32 {
        self.task.ties.as_ref().map_or(variable, |ties| ties.firsts[variable as usize])
    }

    /// How far a variable is from the centre, where a stone is in the most copies.
    pub fn ring(&self, variable: u32) -> usize {
        let cell = self.shape.cell(self.first_cell(variable) as usize);
        cell.iter().zip(self.shape.sides()).map(|(at, side)| (2 * at + 1).abs_diff(*side)).max().unwrap_or(0)
    }

    /// The stones that these variables remove, in reading order.
    pub fn stones_of(&self, variables: &[u32]) -> Vec<u32> {
        let cells = self.task.ties.as_ref().map_or_else(|| variables.into(), |ties| ties.unfolded(variables));
        cells.into_iter().filter(|&cell| self.given[cell as usize] == Given::Free).sorted().collect()
    }

    /// The variables that are tied to an empty cell, and so must go.
    pub fn doomed(&self) -> Vec<u32> {
        let empty = self.task.empty.iter().filter(|_| self.task.ties.is_some());
        empty.map(|cell| self.variable(self.shape.index(cell) as u32)).sorted().dedup().collect()
    }

    fn window(&self, (start, direction): Origin) -> Option<Window> {
        Some(Window { start: self.shape.cell(start as usize), direction: self.directions.get(direction)?.clone() })
    }

    /// A forbidden set as a certificate names it.
    pub fn part(&self, origin: Origin) -> Part {
        let Some(sets) = self.task.sets() else {
            return Part::Window(self.window(origin).expect("rows have directions"));
        };
        let (first, mut cells) = (self.shape.cell(origin.0 as usize), Vec::new());
        sets.lay(origin.1, &std::array::from_fn(|axis| first.get(axis).map_or(0, |&at| at as i64)), &mut cells);
        Part::Copy(cells.into_iter().map(|cell| cell as usize).sorted().collect())
    }

    /// Visits every forbidden set. The solvers, the exported models and the proofs all take their rows from here.
    pub fn for_each_set(&self, mut visit: impl FnMut(ForbiddenSet)) {
        let Ok(()) = self.try_for_each_set::<Infallible>(|set| {
            visit(set);
            Ok(())
        });
    }

    /// The same, until `visit` fails.
    pub fn try_for_each_set<E>(&self, mut visit: impl FnMut(ForbiddenSet) -> Result<(), E>) -> Result<(), E> {
        match &self.task.rule {
            Forbidden::Rows(k) => self.directions.iter().enumerate().try_for_each(|(family, direction)| {
                try_for_each_window(&self.shape, self.lattice.as_ref(), direction, *k, |cells| {
                    visit(ForbiddenSet { family, cells, need: 1 })
                })
            }),
            Forbidden::Sets(sets) => {
                let each = |copy: ForbiddenSet| visit(copy).map_or_else(ControlFlow::Break, ControlFlow::Continue);
                let flow = match self.lattice.as_ref().filter(|_| self.is_period) {
                    Some(lattice) => sets.try_for_each_periodic(lattice, each),
                    None => sets.try_for_each(each),
                };
                flow.break_value().map_or(Ok(()), Err)
            }
        }
    }

    /// How many of a set's stones must still go, now that some cells are empty.
    pub fn lack(&self, copy: ForbiddenSet) -> u32 {
        copy.need
            .saturating_sub(copy.cells.iter().filter(|&&cell| self.given[cell as usize] == Given::Empty).count() as u32)
    }

    /// Removes more variables until the board is valid.
    pub fn repair(&self, removed: &mut [bool]) -> Result<(), Stuck> {
        let (given, doomed) = (|cell: &u32| self.given[*cell as usize], self.doomed());
        let is_doomed = |cell: &&Cell| doomed.binary_search(&self.variable(self.shape.index(cell) as u32)).is_ok();
        if let Some(fixed) = self.task.fixed.iter().find(is_doomed) {
            let orbit = |cell: &Cell| self.variable(self.shape.index(cell) as u32);
            let cells = self.task.empty.iter().filter(|cell| orbit(cell) == orbit(fixed)).take(1).cloned().collect();
            return Err(Stuck { cells, window: None });
        }
        doomed.iter().for_each(|&variable| removed[variable as usize] = true);
        let (mut stuck, mut going) = (None, Vec::<u32>::new());
        self.for_each_set(|copy| {
            let is_hole =
                |cell: &u32, removed: &[bool]| removed[self.variable(*cell) as usize] || given(cell) == Given::Empty;
            let holes = copy.cells.iter().filter(|cell| is_hole(cell, removed)).take(copy.need as usize).count();
            let mut lack = copy.need as usize - holes;
            if lack == 0 {
                return;
            }
            let spare = copy.cells.iter().rev().filter(|cell| given(cell) == Given::Free && !is_hole(cell, removed));
            going.extend(spare.take(lack));
            for cell in going.drain(..) {
                (removed[self.variable(cell) as usize], lack) = (true, lack - 1);
            }
            if lack > 0 && stuck.is_none() {
                let cells = copy.cells.iter().filter(|cell| given(cell) == Given::Fixed);
                let cells = cells.sorted().map(|&cell| self.shape.cell(cell as usize)).collect();
                stuck = Some(Stuck { cells, window: self.window((copy.cells[0], copy.family)) });
            }
        });
        stuck.map_or(Ok(()), Err)
    }

    /// The mirrors that map the problem onto itself, with the image of each cell. They form a group.
    /// Where all of them would be too many to hold, they are only those that turn no axis.
    pub fn mirrors(&self, most_images: usize) -> Vec<(Mirror, Vec<u32>)> {
        let (dimensions, affordable) = (self.shape.dimensions(), most_images / self.given.len());
        let sheared = self.lattice.as_ref().is_some_and(|lattice| !lattice.is_rectangular());
        let count = match Mirror::all(&self.shape).nth(affordable) {
            _ if sheared || 1 << dimensions > affordable => 1,
            Some(_) => 1 << dimensions,
            None => usize::MAX,
        };
        let mirrors = Mirror::all(&self.shape).take(count).filter(|mirror| self.task.is_kept_by(mirror));
        let with_images = mirrors.filter_map(|mirror| mirror.images(&self.shape).map(|images| (mirror, images)));
        // The cells as they were given, before a symmetry spread the stones that must stay.
        let given = given_cells(&self.task);
        let keeps_problem = |images: &[u32]| {
            given.iter().zip(images).all(|(here, &image)| *here == given[image as usize])
                && self.task.ties.as_ref().is_none_or(|ties| ties.are_kept_by(images))
        };
        with_images.filter(|(_, images)| keeps_problem(images)).collect()
    }
}

fn given_cells(task: &Task) -> Vec<Given> {
    let mut given = vec![Given::Free; task.shape.sides().iter().product()];
    task.fixed.iter().for_each(|cell| given[task.shape.index(cell)] = Given::Fixed);
    task.empty.iter().for_each(|cell| given[task.shape.index(cell)] = Given::Empty);
    given
}
