//! The rules of the game: which queens may stand together.
//!
//! Two queens attack each other when they share a line. So for each kind of line, one pass ticks
//! off the line of every queen, and a line ticked twice is an attack. That takes a bit for each
//! line, and time in proportion to the number of queens.

use super::{Diagonal, Placement, QueensProblem, Square};
use crate::{Verdict, Violation};

impl QueensProblem {
    /// Verifies that a placement solves this problem.
    ///
    /// ```
    /// use linefree_model::queens::{Placement, QueensProblem};
    /// let problem = QueensProblem::new(4)?;
    /// assert!(problem.check(&Placement::new(vec![1, 3, 0, 2])).is_ok());
    /// let attack = problem.check(&Placement::new(vec![2, 1, 3, 0])).unwrap_err();
    /// assert_eq!(attack.to_string(), "the queens at (row 1, column 3) and (row 2, column 2) share a diagonal");
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn check(&self, placement: &Placement) -> Result<(), Violation> {
        self.admit()?;
        let (n, columns) = (self.n, placement.columns());
        if columns.len() != n {
            return Err(Violation::Claim(format!("a board of {n} needs {n} queens, not {}", columns.len())));
        }
        if let Some(queen) = placement.squares().find(|queen| queen.column as usize >= n) {
            return Err(Violation::Claim(format!("the queen at {queen} is outside a board of {n}")));
        }
        let holds_queen = |square: Square| columns[square.row as usize] == square.column;
        self.check_together(placement.squares(), holds_queen)?;
        match self.queens.iter().find(|&&given| !holds_queen(given)) {
            Some(given) => Err(Violation::Claim(format!("the given queen at {given} is missing"))),
            None => Ok(()),
        }
    }

    /// Verifies that the queens already placed break no rule. They need not fill the board.
    pub fn check_given(&self) -> Result<Verdict, Violation> {
        self.admit()?;
        let mut queens = self.queens.clone();
        queens.sort_unstable();
        queens.dedup();
        self.check_together(queens.iter().copied(), |square| queens.binary_search(&square).is_ok())?;
        Ok(Verdict::default().proved(self.peace(queens.len())))
    }

    /// The claim that so many queens keep the rules.
    pub(super) fn peace(&self, queens: usize) -> String {
        let board = if self.torus { "torus" } else { "board" };
        let (n, stand) = (self.n, if queens == 1 { "queen stands" } else { "queens stand" });
        format!("{queens} {stand} on a {board} of {n}, and none attacks another")
    }

    /// `queens` are different squares of the board, in reading order.
    fn check_together(
        &self,
        queens: impl Iterator<Item = Square> + Clone,
        holds_queen: impl Fn(Square) -> bool,
    ) -> Result<(), Violation> {
        let n = self.n;
        distinct(&queens, n, "share a row", |queen| queen.row as usize)?;
        distinct(&queens, n, "share a column", |queen| queen.column as usize)?;
        if let Some(regions) = &self.regions {
            distinct(&queens, n, "share a region", |queen| regions.of(queen, n))?;
            self.none_touch(queens.clone().collect())?;
        } else {
            let wrap = |line: usize| if self.torus && line >= n { line - n } else { line };
            let reason = if self.torus { "share a diagonal of the torus" } else { "share a diagonal" };
            distinct(&queens, 2 * n, reason, |queen| wrap((queen.row + queen.column) as usize))?;
            distinct(&queens, 2 * n, reason, |queen| wrap(queen.row as usize + n - queen.column as usize))?;
        }
        if let Some(queen) = self.blocked.iter().find(|&&square| holds_queen(square)) {
            return Err(Violation::Claim(format!("the queen at {queen} stands on a blocked square")));
        }
        if !self.diagonals.is_empty() {
            let mut excluded = self.diagonals.clone();
            excluded.sort_unstable();
            let barred =
                |queen: &Square| Diagonal::through(*queen, n).iter().any(|line| excluded.binary_search(line).is_ok());
            if let Some(queen) = queens.clone().find(barred) {
                return Err(Violation::Claim(format!("the queen at {queen} stands on an excluded diagonal")));
            }
        }
        Ok(())
    }

    /// With one queen to a row, only neighbours in the list can touch, and on a torus its two ends.
    fn none_touch(&self, queens: Vec<Square>) -> Result<(), Violation> {
        let near = |a: u32, b: u32| a.abs_diff(b) == 1 || self.torus && a.abs_diff(b) as usize == self.n - 1;
        let ends = (queens.len() > 2).then(|| (queens[0], queens[queens.len() - 1]));
        let mut pairs = queens.windows(2).map(|pair| (pair[0], pair[1])).chain(ends);
        match pairs.find(|(first, second)| near(first.row, second.row) && near(first.column, second.column)) {
            Some((first, second)) => Err(Violation::Attack { first, second, reason: "touch" }),
            None => Ok(()),
        }
    }
}

/// Verifies that no two queens have the same `line`, which is a number below `lines`.
fn distinct(
    queens: &(impl Iterator<Item = Square> + Clone),
    lines: usize,
    reason: &'static str,
    line: impl Fn(Square) -> usize,
) -> Result<(), Violation> {
    let mut seen = vec![0_u64; lines.div_ceil(64)];
    for second in queens.clone() {
        let number = line(second);
        let (word, bit) = (&mut seen[number / 64], 1 << (number % 64));
        if *word & bit != 0 {
            let first = queens.clone().find(|&first| line(first) == number).unwrap_or(second);
            return Err(Violation::Attack { first, second, reason });
        }
        *word |= bit;
    }
    Ok(())
}
