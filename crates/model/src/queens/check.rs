//! The rules of the game: which queens may stand together.
//!
//! Two queens attack each other when they share a line. So for each kind of line, one pass ticks
//! off the line of every queen, and a line ticked twice is an attack. That takes a bit for each
//! line, and time in proportion to the number of queens.

use itertools::Itertools;

use super::{Diagonal, Placement, QueensProblem, Square, Unit};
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
        let (n, found, piece) = (self.n, placement.columns().len(), self.piece());
        if found != n * self.per_row() {
            return Err(Violation::Claim(format!("a board of {n} needs {} {piece}s, not {found}", n * self.per_row())));
        } else if placement.rows().len() != n {
            return Err(Violation::Claim(format!("a board of {n} has {n} rows, not {}", placement.rows().len())));
        }
        if let Some(queen) = placement.squares().find(|queen| queen.column as usize >= n) {
            return Err(Violation::Claim(format!("the queen at {queen} is outside a board of {n}")));
        }
        let holds_queen = |square: Square| placement.holds(square);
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
        let (n, piece, stand) = (self.n, self.piece(), if queens == 1 { " stands" } else { "s stand" });
        let peace = match self.stars {
            Some(stars) if self.regions.is_some() => {
                format!("none touching, and no row, column or region has over {stars}")
            }
            Some(stars) => format!("none touching, and no row or column has over {stars}"),
            None => "and none attacks another".into(),
        };
        format!("{queens} {piece}{stand} on a {board} of {n}, {peace}")
    }

    /// `queens` are squares of the board, in reading order.
    fn check_together(
        &self,
        queens: impl Iterator<Item = Square> + Clone,
        holds_queen: impl Fn(Square) -> bool,
    ) -> Result<(), Violation> {
        let n = self.n;
        if self.regions.is_some()
            && let Some(queen) = queens.clone().find(|&queen| self.is_outside(queen))
        {
            return Err(Violation::Claim(format!("the {} at {queen} stands in no region", self.piece())));
        }
        if self.per_row() > 1 {
            self.none_overfull(queens.clone())?;
        } else {
            distinct(&queens, n, "share a row", |queen| queen.row as usize)?;
            distinct(&queens, n, "share a column", |queen| queen.column as usize)?;
            if let Some(regions) = &self.regions {
                distinct(&queens, n, "share a region", |queen| regions.of(queen, n).unwrap_or(0))?;
            }
        }
        if self.forbids_touching() {
            let mut pairs = queens.clone().flat_map(|first| self.touching(first).map(move |second| (first, second)));
            if let Some((first, second)) = pairs.find(|&(_, second)| holds_queen(second)) {
                return Err(Violation::Attack { first, second, reason: "touch" });
            }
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

    fn none_overfull(&self, stars: impl Iterator<Item = Square> + Clone) -> Result<(), Violation> {
        if let Some((star, _)) = stars.clone().tuple_windows().find(|(star, next)| star == next) {
            return Err(Violation::Claim(format!("the star at {star} is listed twice")));
        }
        let (most, mut held) = (self.per_row(), vec![0_u8; 3 * self.n]);
        for star in stars {
            for unit in Unit::through(star, self) {
                let held = &mut held[unit.index(self.n)];
                *held += 1;
                if usize::from(*held) > most {
                    let unit = unit.name(self);
                    return Err(Violation::Claim(format!("with the one at {star}, {unit} has more than {most} stars")));
                }
            }
        }
        Ok(())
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
