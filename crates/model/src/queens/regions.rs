//! The regions of a puzzle.

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Square;
use crate::Malformed;

/// A division of the board into n regions, which changes the rules: one queen in each row, column
/// and region, and no two on touching squares. A square may lie in no region, and then holds no queen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Regions {
    /// The name of each region.
    pub labels: Vec<String>,
    /// For each square in reading order, its region as an index into `labels`, or [`OUTSIDE`](Self::OUTSIDE).
    #[serde(serialize_with = "with_nulls", deserialize_with = "from_nulls")]
    pub squares: Vec<u32>,
}

fn with_nulls<S: Serializer>(squares: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(squares.iter().map(|&region| (region != Regions::OUTSIDE).then_some(region)))
}

fn from_nulls<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let squares = Vec::<Option<u32>>::deserialize(deserializer)?;
    Ok(squares.into_iter().map(|region| region.unwrap_or(Regions::OUTSIDE)).collect())
}

impl Regions {
    /// What stands in `squares` for one that lies in no region. In JSON it is `null`.
    pub const OUTSIDE: u32 = u32::MAX;

    /// The regions that walls cut a board into, lettered in reading order, or past 26 numbered.
    /// `is_wall` is asked of two squares side by side, by their positions, the earlier first.
    pub fn between_walls(n: usize, is_wall: impl Fn(usize, usize) -> bool) -> Self {
        let (mut squares, mut count) = (vec![Self::OUTSIDE; n * n], 0);
        for first in 0..n * n {
            if squares[first] != Self::OUTSIDE {
                continue;
            }
            squares[first] = count;
            let mut edge = vec![first];
            while let Some(at) = edge.pop() {
                for next in Self::beside(at, n) {
                    if squares[next] == Self::OUTSIDE && !is_wall(at.min(next), at.max(next)) {
                        squares[next] = count;
                        edge.push(next);
                    }
                }
            }
            count += 1;
        }
        let labels = match count {
            ..=26 => ('A'..='Z').take(count as usize).map(String::from).collect(),
            _ => (1..=count).map(|number| number.to_string()).collect(),
        };
        Self { labels, squares }
    }

    /// The squares that share a side with one on a board of side `n`, all by their positions in reading order.
    #[inline]
    pub fn beside(at: usize, n: usize) -> impl Iterator<Item = usize> {
        let (row, column) = (at / n, at % n);
        let steps = [
            (row > 0, at.wrapping_sub(n)),
            (column > 0, at.wrapping_sub(1)),
            (column + 1 < n, at + 1),
            (row + 1 < n, at + n),
        ];
        steps.into_iter().filter_map(|(is_inside, next)| is_inside.then_some(next))
    }

    /// The region of a square of a board of side `n`, as an index into `labels`, if it lies in one.
    #[inline]
    pub fn of(&self, square: Square, n: usize) -> Option<usize> {
        let region = self.squares[square.row as usize * n + square.column as usize];
        (region != Self::OUTSIDE).then_some(region as usize)
    }

    /// Each region that is not connected on the page, with its number of pieces. The regions must be valid.
    pub fn in_pieces(&self) -> Vec<(u32, usize)> {
        let pieces =
            Self::between_walls(self.labels.len(), |first, second| self.squares[first] != self.squares[second]);
        let owners = pieces.squares.iter().zip(&self.squares).unique().map(|(_, &region)| region);
        let counts = owners.filter(|&region| region != Self::OUTSIDE).counts();
        counts.into_iter().filter(|&(_, pieces)| pieces > 1).sorted().collect()
    }

    pub(super) fn validate(&self, n: usize) -> Result<(), Malformed> {
        let (labels, squares) = (self.labels.len(), self.squares.len());
        if labels != n || Some(squares) != n.checked_mul(n) {
            return Err(Malformed::new(format!(
                "a puzzle of side {n} has {n} regions over {n}x{n} squares, not {labels} over {squares}"
            )));
        }
        let mut used = vec![false; n];
        for &region in self.squares.iter().filter(|&&region| region != Self::OUTSIDE) {
            let missing = || Malformed::new(format!("region {region} has no label"));
            *used.get_mut(region as usize).ok_or_else(missing)? = true;
        }
        match used.iter().position(|used| !used) {
            Some(region) => Err(Malformed::new(format!("region {:?} has no square", self.labels[region]))),
            None => Ok(()),
        }
    }
}
