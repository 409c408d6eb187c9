//! Symmetry classes, by Burnside's lemma: their number is the mean count of boards that a symmetry fixes.
//!
//! No mirror fixes a board of two or more queens, since a queen would attack its image or another
//! queen on the axis. That leaves the half turn and the two quarter turns, whose boards are few
//! enough to find one by one.

use linefree_run::{Budget, Error, Result, Threads};
use rayon::prelude::*;

/// Up to this side, finding the symmetric boards takes well under a second.
const LONGEST_QUICK_SIDE: usize = 21;

/// The classes among all `boards` solutions of side `n`, or `None` if the budget ends first.
pub(super) fn classes(n: usize, boards: u128, budget: &Budget) -> Result<Option<u128>> {
    if n == 1 {
        return Ok(Some(boards));
    }
    let fixed = budget.in_parallel(|| Some(fixed_by(n, 2, budget)? + 2 * fixed_by(n, 4, budget)?))?;
    let classes = |fixed: u128| match (boards + fixed) % 8 {
        0 => Ok((boards + fixed) / 8),
        _ => Err(ruled_out(boards, 8, (8 - fixed % 8) % 8)),
    };
    fixed.map(classes).transpose()
}

/// Refuses a total that no board of this side can have.
///
/// A class has 8 or 4 boards, unless a quarter turn fixes them. In such a board any one orbit of four queens can be
/// mirrored alone, so with two orbits or more these boards come in fours as well.
pub(super) fn confirm(n: usize, boards: u128, budget: &Budget) -> Result<()> {
    if n >= 6 && !boards.is_multiple_of(4) {
        return Err(ruled_out(boards, 4, 0));
    }
    if n <= LONGEST_QUICK_SIDE { classes(n, boards, budget).map(drop) } else { Ok(()) }
}

fn ruled_out(boards: u128, divisor: u128, remainder: u128) -> Error {
    Error::Invalid(format!(
        "the units add up to {boards}, which the symmetries of the board rule out: the true total leaves {remainder} \
         when divided by {divisor}, so some unit is wrong"
    ))
}

#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    sums: u64,
    differences: u64,
}

struct Search<'a> {
    n: usize,
    /// How many of the turns make a full one.
    order: usize,
    budget: &'a Budget,
}

fn fixed_by(n: usize, order: usize, budget: &Budget) -> Option<u128> {
    let search = Search { n, order, budget };
    let start = if n % 2 == 1 { search.place(Lines::default(), n / 2, n / 2)? } else { Lines::default() };
    let mut boards = vec![start];
    for _ in 0..n / 8 {
        boards = boards.iter().flat_map(|&lines| search.successors(lines)).collect();
    }
    boards.into_iter().par_bridge().map(|lines| search.count(lines)).sum()
}

impl Search<'_> {
    fn place(&self, lines: Lines, row: usize, column: usize) -> Option<Lines> {
        let add = |taken: u64, line: usize| (taken >> line & 1 == 0).then_some(taken | 1 << line);
        Some(Lines {
            rows: add(lines.rows, row)?,
            columns: add(lines.columns, column)?,
            sums: add(lines.sums, row + column)?,
            differences: add(lines.differences, column + self.n - 1 - row)?,
        })
    }

    /// Each way to put a queen in the first free row, together with its images.
    fn successors(&self, lines: Lines) -> impl Iterator<Item = Lines> {
        let (row, last) = (lines.rows.trailing_ones() as usize, self.n - 1);
        let open = !(lines.columns | lines.sums >> row | lines.differences >> (last - row));
        linefree_run::bits::ones(open & ((1 << self.n) - 1)).filter_map(move |column| {
            let orbit = [(row, column), (last - row, last - column), (column, last - row), (last - column, row)];
            orbit[..self.order].iter().try_fold(lines, |lines, &(row, column)| self.place(lines, row, column))
        })
    }

    fn count(&self, lines: Lines) -> Option<u128> {
        match self.n - lines.rows.count_ones() as usize {
            0 => Some(1),
            14.. if self.budget.exhausted() => None,
            _ => self.successors(lines).map(|next| self.count(next)).sum(),
        }
    }
}
