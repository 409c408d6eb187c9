//! What is left of a board once its given queens are taken off.

use linefree_model::queens::{Diagonal, Placement, QueensProblem, Square};
use rustc_hash::FxHashSet;

use crate::{Budget, Error, Result};

const NO_QUEEN: u32 = u32::MAX;
/// What this and the repair keep for each row, rounded up.
const BYTES_PER_ROW: usize = 48;

/// The open rows and columns of a problem whose given queens keep the rules.
pub(super) struct OpenBoard<'a> {
    pub problem: &'a QueensProblem,
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    /// The column of each row's given queen.
    given: Vec<u32>,
    /// The diagonals, by [`Self::plain_diagonals`], that are attacked or excluded.
    barred: Vec<bool>,
    taken_regions: Vec<bool>,
    blocked: FxHashSet<Square>,
}

impl<'a> OpenBoard<'a> {
    pub fn new(problem: &'a QueensProblem, budget: &Budget) -> Result<Self> {
        let n = problem.n;
        if n > budget.memory() / BYTES_PER_ROW {
            let (megabytes, most) = (budget.memory() / 1_000_000, budget.memory() / BYTES_PER_ROW);
            let needed = (n * BYTES_PER_ROW).div_ceil(1_000_000);
            return Err(Error::Invalid(format!(
                "{megabytes} MB allow a search on a side of up to {most}, not {n}, which needs about {needed} MB"
            )));
        }
        let mut board = Self {
            problem,
            rows: vec![],
            columns: vec![],
            given: vec![NO_QUEEN; n],
            barred: vec![false; 4 * n],
            taken_regions: vec![false; n],
            blocked: FxHashSet::default(),
        };
        let mut taken_columns = vec![false; n];
        for &queen in &problem.queens {
            board.given[queen.row as usize] = queen.column;
            taken_columns[queen.column as usize] = true;
            match &problem.regions {
                Some(regions) => board.taken_regions[regions.of(queen, n)] = true,
                None => board.bar_diagonals(queen),
            }
        }
        for diagonal in &problem.diagonals {
            board.barred[match *diagonal {
                Diagonal::Sum(number) => number as usize,
                Diagonal::Difference(number) => 2 * n + number as usize,
            }] = true;
        }
        board.rows = (0..n as u32).filter(|&row| board.given[row as usize] == NO_QUEEN).collect();
        board.columns = (0..n as u32).filter(|&column| !taken_columns[column as usize]).collect();
        let matters = |square: &Square| board.given[square.row as usize] == NO_QUEEN;
        board.blocked = problem.blocked.iter().copied().filter(matters).collect();
        Ok(board)
    }

    fn bar_diagonals(&mut self, queen: Square) {
        for diagonal in self.diagonals(queen) {
            self.barred[diagonal] = true;
            if self.problem.torus {
                self.barred[diagonal + self.problem.n] = true;
            }
        }
    }

    /// The two diagonals of a square as numbers below 4n, the edges not joined.
    fn plain_diagonals(&self, square: Square) -> [usize; 2] {
        let (n, row, column) = (self.problem.n, square.row as usize, square.column as usize);
        [row + column, 2 * n + row + n - 1 - column]
    }

    /// The two diagonals along which a queen attacks, as numbers below 4n.
    pub fn diagonals(&self, square: Square) -> [usize; 2] {
        let ([sum, difference], n) = (self.plain_diagonals(square), self.problem.n);
        let wrap = |number: usize, end: usize| if self.problem.torus && number >= end { number - n } else { number };
        [wrap(sum, n), wrap(difference, 3 * n)]
    }

    /// Whether a queen may stand where an open row meets an open column.
    pub fn is_free(&self, square: Square) -> bool {
        let [sum, difference] = self.plain_diagonals(square);
        let in_regions = self.problem.regions.as_ref().is_none_or(|regions| {
            !self.taken_regions[regions.of(square, self.problem.n)] && !self.touches_given(square)
        });
        !self.barred[sum] && !self.barred[difference] && in_regions && !self.blocked.contains(&square)
    }

    fn touches_given(&self, square: Square) -> bool {
        let beside = |at: u32| {
            let n = self.problem.n as u32;
            [(at + 1, at + 1 < n), (at + n - 1, at > 0)]
                .into_iter()
                .filter(|&(_, inside)| inside || self.problem.torus)
                .map(move |(next, _)| next % n)
        };
        beside(square.row).any(|row| beside(square.column).any(|column| self.given[row as usize] == column))
    }

    /// Names an open row or column that has no free square, if there is one.
    pub fn dead_line(&self, budget: &Budget) -> Option<String> {
        // Each line starts its look elsewhere, since free squares come in patches.
        let none_free = |at: usize, others: &[u32], square: &dyn Fn(u32) -> Square| {
            let start = (at as u64).wrapping_mul(0x9e37_79b9) as usize % others.len();
            !others[start..].iter().chain(&others[..start]).any(|&other| self.is_free(square(other)))
        };
        for (at, (&row, &column)) in self.rows.iter().zip(&self.columns).enumerate() {
            if at % 256 == 255 && budget.exhausted() {
                return None;
            } else if none_free(at, &self.columns, &|column| Square { row, column }) {
                return Some(format!("row {} has no free square", row + 1));
            } else if none_free(at, &self.rows, &|row| Square { row, column }) {
                return Some(format!("column {} has no free square", column + 1));
            }
        }
        None
    }
}

/// The whole board: the given queens, and one more in each open row.
pub(super) fn fill(problem: &QueensProblem, added: impl IntoIterator<Item = Square>) -> Placement {
    let mut columns = vec![NO_QUEEN; problem.n];
    for queen in problem.queens.iter().copied().chain(added) {
        columns[queen.row as usize] = queen.column;
    }
    Placement::new(columns)
}
