//! Classes of terms, by the number of white queens, and the test that rules some out.
//!
//! With the centre as origin, (r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2. Queens on different diagonals therefore need
//! rows and columns that lie far enough out, which terms with nearly all queens on one colour do not have.

use linefree_run::bits::ones;

use super::terms::Choice;

/// The terms with `size` white queens in odd rows.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    pub n: usize,
    pub size: usize,
}

impl Class {
    /// The most balanced first. For even n a mirror swaps the colours, so white need never have the fewer queens.
    pub fn all(n: usize) -> Vec<Self> {
        let half = n / 2;
        let mut sizes: Vec<usize> = (if n.is_multiple_of(2) { half.div_ceil(2) } else { 0 }..=half).collect();
        sizes.sort_by_key(|size| (2 * size).abs_diff(half));
        sizes.into_iter().map(|size| Self { n, size }).collect()
    }

    /// False only if no term of these choices has a solution.
    pub fn may_hold(self, choices: [&[Choice]; 4]) -> bool {
        let Self { n, size } = self;
        let white = 2 * size + n % 2;
        let moment = |lines: u32| ones(lines.into()).map(|line| (2 * line).abs_diff(n - 1).pow(2)).sum::<usize>();
        [white, n - white].into_iter().enumerate().all(|(colour, queens)| {
            let widest = choices.iter().map(|axis| axis.iter().map(|choice| moment(choice.lines[colour])).max());
            widest.sum::<Option<usize>>().is_some_and(|moment| moment >= least_moment(n, colour, queens))
        })
    }
}

/// The least sum of squared distances from the centre, in half squares, that leaves every queen two diagonals.
fn least_moment(n: usize, colour: usize, queens: usize) -> usize {
    let nearest = |parity: usize| {
        let diagonals = (0..2 * n - 1).filter(|diagonal| diagonal % 2 == parity);
        let mut squares: Vec<usize> = diagonals.map(|diagonal| (2 * diagonal.abs_diff(n - 1)).pow(2)).collect();
        squares.sort_unstable();
        squares.into_iter().take(queens).sum::<usize>()
    };
    (nearest(colour) + nearest((colour + n - 1) % 2)) / 2
}
