//! A box as a graph: cells by their index in reading order, joined when they lie on one line.

use linefree_cover::{Cover, System, keep};
use linefree_model::queens::MostProblem;
use linefree_model::{Direction, Shape};

use crate::geometry::Line;

pub struct AttackGraph {
    pub problem: MostProblem,
    pub volume: usize,
    /// The directions whose lines can hold two cells.
    pub directions: Vec<Direction>,
}

impl AttackGraph {
    pub fn new(problem: MostProblem) -> Self {
        let sides = problem.shape.sides();
        let mut directions = Direction::all(sides.len());
        directions.retain(|direction| longest_line(sides, direction) > 1);
        Self { volume: sides.iter().product(), directions, problem }
    }

    pub fn shape(&self) -> &Shape {
        &self.problem.shape
    }

    /// Visits every cell that a queen on `index` attacks.
    pub fn attacked(&self, index: usize, mut visit: impl FnMut(usize)) {
        let cell = self.shape().cell(index);
        for direction in &self.directions {
            Line::through(self.shape(), &cell, direction)
                .positions()
                .filter(|&other| other != index)
                .for_each(&mut visit);
        }
    }

    /// The cells that a queen on `index` attacks.
    pub fn neighbours(&self, index: usize) -> Vec<usize> {
        let mut all = vec![];
        self.attacked(index, |other| all.push(other));
        all
    }

    /// The pairs of cells of which one must stay empty, if the box is small enough for the searches on bit sets.
    pub fn cover(&self) -> Option<Cover> {
        let mut pairs = (self.volume <= keep::MAX_CELLS).then(|| System::new(vec![1; self.volume]))?;
        for cell in 0..self.volume {
            let earlier = self.neighbours(cell).into_iter().filter(|&other| other < cell);
            earlier.for_each(|other| pairs.push([other as u32, cell as u32], 1));
        }
        Some(Cover::new(pairs))
    }

    /// Adds a queen on every cell that is still free, in reading order.
    pub fn fill(&self, queens: &mut Vec<usize>) {
        let mut taken = vec![false; self.volume];
        for index in std::mem::take(queens).into_iter().chain(0..self.volume) {
            if !std::mem::replace(&mut taken[index], true) {
                self.attacked(index, |other| taken[other] = true);
                queens.push(index);
            }
        }
    }
}

/// The most cells on one line in this direction.
pub(super) fn longest_line(sides: &[usize], direction: &Direction) -> usize {
    let moving = sides.iter().zip(direction.steps()).filter(|(_, step)| **step != 0);
    moving.map(|(&side, _)| side).min().unwrap_or(1)
}
