//! The free squares of a board as an exact cover problem.
//!
//! A line is a set of squares that limits the queens on it. Rows, columns, regions and the diagonals
//! of a torus are exact: each holds just its demand, which is one unless there are several stars.
//! Ordinary diagonals are loose, and hold one at most. So do the 2x2 blocks that keep stars from touching.

use itertools::Either;
use linefree_model::queens::{Placement, QueensProblem, Square, Unit};
use linefree_run::{Budget, Error, Result};
use rustc_hash::FxHashMap;

use super::open::{OpenBoard, fill};

pub struct Cover {
    /// The free squares in reading order. Elsewhere a square is its index here.
    pub squares: Vec<Square>,
    /// The number of queens to place.
    pub open: usize,
    /// The squares of each line. The exact ones come first, and rows before all.
    pub lines: Vec<Vec<u32>>,
    /// How many lines are rows.
    pub rows: usize,
    /// The queens that each exact line lacks.
    pub demands: Vec<u8>,
    /// How many kinds of line are exact.
    pub exact_kinds: usize,
    /// For each square, its line of each kind.
    crossings: Vec<u32>,
    kinds: usize,
}

impl Cover {
    /// The most free squares whose table of attacks, a bit for each pair, fits in half the memory.
    pub fn capacity(budget: &Budget) -> usize {
        (budget.memory().saturating_mul(4)).isqrt().min(1 << 20)
    }

    /// Refuses a board with more free squares than [`Self::capacity`].
    pub fn new(board: &OpenBoard, budget: &Budget) -> Result<Self> {
        let (problem, most) = (board.problem, Self::capacity(budget));
        let mut squares = vec![];
        for &row in &board.rows {
            squares.extend(board.columns.iter().map(|&column| Square { row, column }).filter(|&at| board.is_free(at)));
            if squares.len() > most {
                let megabytes = budget.memory() / 1_000_000;
                return Err(Error::TooLarge(format!(
                    "this board has over {most} free squares, the limit of a complete search in {megabytes} MB"
                )));
            } else if row % 64 == 63 && budget.exhausted() {
                return Err(Error::Stopped("the search had not begun".into()));
            }
        }
        let (exact_kinds, kinds) = match (problem.forbids_touching(), &problem.regions, problem.torus) {
            (true, Some(_), _) => (3, 7),
            (true, None, _) => (2, 6),
            (false, _, true) => (4, 4),
            (false, _, false) => (2, 4),
        };
        let rows = board.rows.len();
        let mut numbers: FxHashMap<usize, usize> =
            board.open_units().map(|unit| unit.index(problem.n)).zip(0..).collect();
        let mut demands: Vec<u8> = board.open_units().map(|unit| board.lack(unit)).collect();
        let open = demands[..rows].iter().map(|&demand| usize::from(demand)).sum();
        // A diagonal of the torus gets its number from its first free square, and one with none stays empty.
        let mut next_diagonal = [2 * rows, 3 * rows];
        demands.extend(std::iter::repeat_n(1, if exact_kinds == 4 { 2 * rows } else { 0 }));
        let mut lines = vec![vec![]; demands.len()];
        let mut crossings = Vec::with_capacity(kinds * squares.len());
        for (index, &square) in (0..).zip(&squares) {
            for (kind, name) in names(board, square).enumerate() {
                let line = *numbers.entry(name).or_insert_with(|| {
                    if kind < exact_kinds {
                        next_diagonal[kind - 2] += 1;
                        return next_diagonal[kind - 2] - 1;
                    }
                    lines.push(vec![]);
                    lines.len() - 1
                });
                if lines[line].last() != Some(&index) {
                    lines[line].push(index);
                }
                crossings.push(line as u32);
            }
        }
        if lines.iter().any(|line| line.len() >= i16::MAX as usize) {
            return Err(Error::TooLarge(format!("a region or a line may have up to {} free squares", i16::MAX - 1)));
        }
        Ok(Self { squares, open, lines, rows, demands, exact_kinds, crossings, kinds })
    }

    /// The number of exact lines.
    pub fn exact(&self) -> usize {
        self.demands.len()
    }

    /// Whether some line takes more than one queen.
    pub fn has_several(&self) -> bool {
        self.demands.iter().any(|&demand| demand > 1)
    }

    /// The most queens that a line takes.
    pub fn demand(&self, line: usize) -> usize {
        self.demands.get(line).map_or(1, |&demand| demand.into())
    }

    /// The lines through a square, the exact ones first.
    pub fn lines_of(&self, square: u32) -> &[u32] {
        &self.crossings[square as usize * self.kinds..][..self.kinds]
    }

    pub fn placement(&self, problem: &QueensProblem, chosen: &[u32]) -> Placement {
        fill(problem, chosen.iter().map(|&square| self.squares[square as usize]))
    }
}

/// A name for the line of each kind through a square.
fn names(board: &OpenBoard, square: Square) -> impl Iterator<Item = usize> {
    let (problem, row, column) = (board.problem, square.row as usize, square.column as usize);
    let period = if problem.torus { problem.n } else { problem.n + 1 };
    let block = move |(down, right)| (row + down) % period * period + (column + right) % period;
    let others = match problem.forbids_touching() {
        true => Either::Left([(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(block)),
        false => Either::Right(board.diagonals(square).into_iter()),
    };
    Unit::through(square, problem).map(|unit| unit.index(problem.n)).chain(others.map(|name| 3 * problem.n + name))
}
