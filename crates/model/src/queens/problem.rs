//! A board for n queens, with whatever is already on it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Regions, Square};
use crate::{Malformed, Violation};

/// A diagonal of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Diagonal {
    /// The squares with this row + column.
    Sum(u32),
    /// The squares with this row - column + n - 1.
    Difference(u32),
}

impl Diagonal {
    /// The two diagonals through a square of a board of side `n`.
    pub fn through(square: Square, n: usize) -> [Self; 2] {
        [Self::Sum(square.row + square.column), Self::Difference(square.row + (n as u32 - 1 - square.column))]
    }
}

/// Place n queens so that none attacks another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct QueensProblem {
    /// The side of the board.
    pub n: usize,
    /// Whether opposite edges are joined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub torus: bool,
    /// Queens that are already placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub queens: Vec<Square>,
    /// Squares that hold no queen, and stop no attack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Square>,
    /// Diagonals that hold no queen. They end at the edge, on a torus too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagonals: Vec<Diagonal>,
    /// The regions of a region puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regions: Option<Regions>,
    /// The rules of Star Battle: so many stars in each row, column and region, and no two on touching squares.
    /// A region puzzle has one, unless this says otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stars: Option<usize>,
}

impl QueensProblem {
    /// The longest side.
    pub const MAX_SIDE: usize = 200_000_000;
    /// The most stars in a row.
    pub const MAX_STARS: usize = 100;

    /// The empty board of side `n`.
    pub fn new(n: usize) -> Result<Self, Malformed> {
        let (queens, blocked, diagonals) = Default::default();
        let problem = Self { n, torus: false, queens, blocked, diagonals, regions: None, stars: None };
        problem.validate().map(|()| problem)
    }

    /// Whether this is the classic problem, with nothing added.
    pub fn is_plain(&self) -> bool {
        !self.torus && self.is_empty_board()
    }

    /// Whether nothing is added to the classic problem, except perhaps that the edges are joined.
    pub fn is_empty_board(&self) -> bool {
        Self::new(self.n).is_ok_and(|plain| *self == Self { torus: self.torus, ..plain })
    }

    /// How many queens or stars a solution has in each row, column and region.
    pub fn per_row(&self) -> usize {
        self.stars.unwrap_or(1)
    }

    /// Whether pieces may not touch, in place of the rule that they share no diagonal.
    pub fn forbids_touching(&self) -> bool {
        self.regions.is_some() || self.stars.is_some()
    }

    /// Sets [`stars`](Self::stars), but leaves out a region puzzle's 1, so that every release can read that puzzle.
    pub fn set_stars(&mut self, stars: usize) {
        self.stars = (stars != 1 || self.regions.is_none()).then_some(stars);
    }

    /// Whether a square of the board lies in none of its regions.
    #[inline]
    pub fn is_outside(&self, square: Square) -> bool {
        self.regions.as_ref().is_some_and(|regions| regions.of(square, self.n).is_none())
    }

    /// All squares, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.n as u32).cartesian_product(0..self.n as u32).map(Square::from)
    }

    /// The squares of a region puzzle that lie in no region.
    pub fn outside(&self) -> impl Iterator<Item = Square> {
        self.regions.iter().flat_map(|_| self.squares()).filter(|&square| self.is_outside(square))
    }

    /// Whether this is a puzzle as it is posed: it has regions or forbidden squares, and no queen yet.
    pub fn is_posed(&self) -> bool {
        self.queens.is_empty() && (self.regions.is_some() || !self.blocked.is_empty() || !self.diagonals.is_empty())
    }

    /// What a piece is called.
    pub fn piece(&self) -> &'static str {
        if self.stars.is_some() { "star" } else { "queen" }
    }

    /// The other squares that share a side or a corner with this one. On a tiny torus, some come twice.
    pub fn touching(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        let (n, torus) = (self.n as u32, self.torus);
        let around = move |at: u32| {
            let steps = [(at + n - 1, at > 0), (at, true), (at + 1, at + 1 < n)];
            steps.into_iter().filter(move |&(_, inside)| inside || torus).map(move |(next, _)| next % n)
        };
        let block = around(square.row).flat_map(move |row| around(square.column).map(move |column| (row, column)));
        block.map(Square::from).filter(move |&other| other != square)
    }

    /// Refuses a problem that makes no sense.
    pub fn validate(&self) -> Result<(), Malformed> {
        if !(1..=Self::MAX_SIDE).contains(&self.n) {
            return Err(Malformed::out_of_range(
                self.n > 0,
                format!("a queens board has a side from 1 to {}, not {}", Self::MAX_SIDE, self.n),
            ));
        }
        if let Some(stars) = self.stars.filter(|stars| !(1..=Self::MAX_STARS).contains(stars)) {
            return Err(Malformed::out_of_range(
                stars > 0,
                format!("a row has from 1 to {} stars, not {stars}", Self::MAX_STARS),
            ));
        }
        let n = self.n;
        let outside = |square: &&Square| square.row.max(square.column) as usize >= n;
        if let Some(square) = self.queens.iter().chain(&self.blocked).find(outside) {
            return Err(Malformed::new(format!("the square {square} is outside a board of {n}")));
        }
        for &(Diagonal::Sum(number) | Diagonal::Difference(number)) in &self.diagonals {
            if number as usize > 2 * n - 2 {
                return Err(Malformed::new(format!("a board of {n} has diagonals 0 to {}, not {number}", 2 * n - 2)));
            }
        }
        self.regions.as_ref().map_or(Ok(()), |regions| regions.validate(n))
    }

    /// [`validate`](Self::validate) for the checker, to which a board that is too large is not thereby false.
    pub(crate) fn admit(&self) -> Result<(), Violation> {
        let refusal = if self.n > Self::MAX_SIDE { Violation::Limit } else { Violation::Claim };
        self.validate().map_err(|fault| refusal(fault.0))
    }

    /// Whether this is a torus that has no solution whatever stands on it.
    ///
    /// Pólya showed that n queens fit on a torus only if n shares no factor with 6. The numbers
    /// r, c, r + c and r - c must each run through all residues mod n: their sums rule out an even
    /// n, and the sums of their squares a multiple of 3.
    pub fn is_impossible_torus(&self) -> bool {
        self.torus && !self.forbids_touching() && (self.n.is_multiple_of(2) || self.n.is_multiple_of(3))
    }

    /// Why there is no solution, where that takes no look at the free squares.
    ///
    /// The 2S stars of two neighbouring rows have an empty column between each two, so the side is 4S - 1 or more.
    /// At just that, every pair of rows leaves the second column empty, so it has to be 4S.
    pub fn obstacle(&self) -> Option<String> {
        let (n, stars, piece) = (self.n, self.per_row(), self.piece());
        if let Err(clash) = self.check_given() {
            Some(clash.to_string())
        } else if self.is_impossible_torus() {
            Some("the side of the torus shares a factor with 6 (Pólya's theorem)".into())
        } else if self.forbids_touching() && n < 4 * stars && n * stars > 1 {
            let (least, plural) = (4 * stars, if stars == 1 { "" } else { "s" });
            Some(format!(
                "with {stars} {piece}{plural} to a row and none touching, the side is at least {least}, not {n}"
            ))
        } else {
            None
        }
    }
}
