//! What is left of a board once its given queens are taken off.

use linefree_model::queens::{Diagonal, Placement, QueensProblem, Square, Unit};
use linefree_run::{Budget, Error, Result};
use rustc_hash::FxHashSet;

/// What this and the repair keep for each row, rounded up.
const BYTES_PER_ROW: usize = 48;

/// The open rows and columns of a problem whose given queens keep the rules.
pub struct OpenBoard<'a> {
    pub problem: &'a QueensProblem,
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    /// The queens that each row, column and region lacks, by [`Unit::index`].
    lacks: Vec<u8>,
    /// The diagonals, by [`Self::plain_diagonals`], that are attacked or excluded.
    barred: Vec<bool>,
    /// With the squares on and around given stars.
    blocked: FxHashSet<Square>,
}

impl<'a> OpenBoard<'a> {
    pub fn longest_side(budget: &Budget) -> usize {
        budget.memory() / BYTES_PER_ROW
    }

    pub fn new(problem: &'a QueensProblem, budget: &Budget) -> Result<Self> {
        let n = problem.n;
        if n > Self::longest_side(budget) {
            let (megabytes, most) = (budget.memory() / 1_000_000, Self::longest_side(budget));
            let needed = (n * BYTES_PER_ROW).div_ceil(1_000_000);
            return Err(Error::TooLarge(format!(
                "{megabytes} MB allow a search on a side of up to {most}, not {n}, which needs about {needed} MB"
            )));
        }
        let mut board = Self {
            problem,
            rows: vec![],
            columns: vec![],
            lacks: vec![problem.per_row() as u8; if problem.regions.is_some() { 3 * n } else { 2 * n }],
            barred: vec![false; 4 * n],
            blocked: FxHashSet::default(),
        };
        for &queen in &problem.queens {
            // A queen may be listed twice.
            if board.lack(Unit::Row(queen.row)) == 0 || board.blocked.contains(&queen) {
                continue;
            }
            Unit::through(queen, problem).for_each(|unit| board.lacks[unit.index(n)] -= 1);
            if problem.forbids_touching() {
                board.blocked.extend(problem.touching(queen).chain([queen]));
            } else {
                board.bar_diagonals(queen);
            }
        }
        for diagonal in &problem.diagonals {
            board.barred[match *diagonal {
                Diagonal::Sum(number) => number as usize,
                Diagonal::Difference(number) => 2 * n + number as usize,
            }] = true;
        }
        board.rows = (0..n as u32).filter(|&row| board.lack(Unit::Row(row)) > 0).collect();
        board.columns = (0..n as u32).filter(|&column| board.lack(Unit::Column(column)) > 0).collect();
        board.blocked.extend(problem.blocked.iter().filter(|square| board.lacks[square.row as usize] > 0));
        Ok(board)
    }

    /// How many more queens a row, a column or a region takes.
    pub fn lack(&self, unit: Unit) -> u8 {
        self.lacks[unit.index(self.problem.n)]
    }

    /// The rows, then the columns, then the regions that lack a queen.
    pub fn open_units(&self) -> impl Iterator<Item = Unit> {
        (0..self.lacks.len()).filter(|&index| self.lacks[index] > 0).map(|index| Unit::at(index, self.problem.n))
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
        let has_room = |region: usize| self.lack(Unit::Region(region as u32)) > 0;
        !self.barred[sum]
            && !self.barred[difference]
            && self
                .problem
                .regions
                .as_ref()
                .is_none_or(|regions| regions.of(square, self.problem.n).is_some_and(has_room))
            && !self.blocked.contains(&square)
    }

    /// An open row or column that has no free square, if there is one.
    pub fn dead_line(&self, budget: &Budget) -> Option<Unit> {
        // Each line starts its look elsewhere, since free squares come in patches.
        let none_free = |at: usize, others: &[u32], square: &dyn Fn(u32) -> Square| {
            let start = (at as u64).wrapping_mul(0x9e37_79b9) as usize % others.len();
            !others[start..].iter().chain(&others[..start]).any(|&other| self.is_free(square(other)))
        };
        for (at, (&row, &column)) in self.rows.iter().zip(&self.columns).enumerate() {
            if at % 256 == 255 && budget.exhausted() {
                return None;
            } else if none_free(at, &self.columns, &|column| Square { row, column }) {
                return Some(Unit::Row(row));
            } else if none_free(at, &self.rows, &|row| Square { row, column }) {
                return Some(Unit::Column(column));
            }
        }
        None
    }
}

/// The whole board: the given queens, and those that the open rows lacked.
pub(super) fn fill(problem: &QueensProblem, added: impl IntoIterator<Item = Square>) -> Placement {
    let queens = problem.queens.iter().copied().chain(added);
    if problem.per_row() > 1 {
        return Placement::of_squares(problem.per_row(), queens);
    }
    let mut columns = vec![0; problem.n];
    queens.for_each(|queen| columns[queen.row as usize] = queen.column);
    Placement::new(columns)
}
