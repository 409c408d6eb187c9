//! Classes of solutions.
//!
//! Two solutions of a problem are in one class when a symmetry of the board turns one into the
//! other: one of the eight of the square, followed on a torus by any shift. An image that breaks
//! the problem's own constraints is no solution, and so is no member.

use std::collections::HashSet;

use super::{Placement, QueensProblem};

impl QueensProblem {
    /// The longest side of a torus whose classes are worked out: each has up to 8n² members.
    pub const MAX_TORUS_CLASS_SIDE: usize = 100;

    /// Whether `solution` is a solution, and the first of its class in lexicographic order.
    pub fn is_first_of_class(&self, solution: &Placement) -> bool {
        self.check(solution).is_ok()
            && !self.images(solution).any(|image| image < *solution && self.check(&image).is_ok())
    }

    /// How many solutions are in the class of `solution`, or 0 if it is no solution.
    ///
    /// ```
    /// use linefree_model::queens::{Placement, QueensProblem};
    /// assert_eq!(QueensProblem::new(4)?.class_size(&Placement::new(vec![1, 3, 0, 2])), 2);
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn class_size(&self, solution: &Placement) -> usize {
        if self.check(solution).is_err() {
            return 0;
        }
        self.images(solution).filter(|image| self.check(image).is_ok()).collect::<HashSet<_>>().len()
    }

    fn images<'a>(&self, solution: &'a Placement) -> impl Iterator<Item = Placement> + 'a {
        let (n, per_row) = (self.n as u32, self.per_row());
        let shifts = if self.torus { n } else { 1 };
        let moves = (0..shifts).flat_map(move |down| (0..shifts).map(move |right| (down, right)));
        moves.flat_map(move |(down, right)| {
            (0..8).map(move |turn| {
                let (mut columns, mut filled) = (vec![0; solution.columns().len()], vec![0_u8; n as usize]);
                let mirror = |at: u32, bit: u8| if turn & bit == 0 { at } else { n - 1 - at };
                for queen in solution.squares() {
                    let (row, column) = (mirror(queen.row, 1), mirror(queen.column, 2));
                    let (row, column) = if turn & 4 == 0 { (row, column) } else { (column, row) };
                    let row = ((row + down) % n) as usize;
                    columns[row * per_row + usize::from(filled[row])] = (column + right) % n;
                    filled[row] += 1;
                }
                Placement::of_stars(per_row, columns)
            })
        })
    }
}
