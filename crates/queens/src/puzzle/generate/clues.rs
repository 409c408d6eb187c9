//! Completion puzzles: some queens of a solution, from which none can be dropped.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::queens::{Level, QueensProblem};
use linefree_run::Budget;
use linefree_run::bits::{BitSet, ones};

use super::super::grid::{Grid, Position};
use super::super::techniques::Reach;
use super::Found;
use crate::solutions;

/// Up to this side every puzzle is listed, so it is known at once whether there are enough.
pub const MAX_LISTED_SIDE: usize = 8;

impl<const W: usize> Grid<W> {
    /// Whether a position has a solution.
    fn has_solution(&self, mut position: Position<W>) -> bool {
        while self.settle(&mut position, Reach::OnlySquare) {
            let Some(square) = self.tightest(&position).pop() else { return true };
            if self.has_solution(self.with_queen(&position, square)) {
                return true;
            }
            position.free.remove(square);
        }
        false
    }

    /// Whether the other clues allow a solution without this one.
    fn is_needed(&self, clues: BitSet<W>, clue: usize) -> bool {
        let mut position = self.position(clues - BitSet::only(clue));
        position.free.remove(clue);
        self.has_solution(position)
    }

    fn is_puzzle(&self, clues: BitSet<W>, level: Option<Level>) -> bool {
        clues.iter().all(|clue| self.is_needed(clues, clue))
            && self.is_solved_at(clues, level.unwrap_or(Level::Hard))
            && self.needs(clues, level)
    }
}

fn puzzle<const W: usize>(board: &QueensProblem, grid: &Grid<W>, clues: BitSet<W>) -> QueensProblem {
    let mut puzzle = board.clone();
    puzzle.queens = grid.listed(clues);
    puzzle
}

/// Every puzzle of a small board, with its images.
pub fn all(board: &QueensProblem, level: Option<Level>) -> Vec<Found> {
    let (grid, mut found) = (Grid::<2>::new(board), vec![]);
    for solution in solutions(board.n).into_iter().flatten() {
        let queens = grid.set(solution.squares()).iter().collect_vec();
        let subsets = (0..1 << board.n).map(|rows| ones(rows).map(|row| queens[row]).collect());
        let puzzles = subsets.filter(|&clues| grid.is_puzzle(clues, level));
        found.extend(puzzles.map(|clues| (puzzle(board, &grid, clues), solution.clone())));
    }
    found
}

/// Drops queens in a random order, as long as the steps of the level still solve the board.
pub fn attempt<const W: usize>(
    board: &QueensProblem,
    grid: &Grid<W>,
    mut clues: BitSet<W>,
    level: Option<Level>,
    random: &mut Rng,
    budget: &Budget,
) -> Option<QueensProblem> {
    let mut order = clues.iter().collect_vec();
    random.shuffle(&mut order);
    for clue in order.into_iter().take_while(|_| !budget.exhausted()) {
        let fewer = clues - BitSet::only(clue);
        if grid.is_solved_at(fewer, level.unwrap_or(Level::Hard)) {
            clues = fewer;
        }
    }
    grid.is_puzzle(clues, level).then(|| puzzle(board, grid, clues))
}
