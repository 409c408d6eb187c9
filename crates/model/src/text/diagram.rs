//! A board as lines of text.

use itertools::Itertools;

use crate::queens::{Placement, QueensProblem, Square, Unit};

/// A board as text, with `Q` for a queen, `★` for a star and `#` for a blocked square. A region puzzle shows the label of
/// each square, with any sign after it, `♛` for a queen, and `@` for a square in no region. Excluded diagonals are not shown.
///
/// ```
/// use linefree_model::queens::{Placement, QueensProblem};
/// # use linefree_model::text::diagram;
/// let board = diagram(&QueensProblem::new(4)?, Some(&Placement::new(vec![1, 3, 0, 2])));
/// assert_eq!(board, ". Q . .\n. . . Q\nQ . . .\n. . Q .");
/// # Ok::<(), linefree_model::Malformed>(())
/// ```
pub fn diagram(problem: &QueensProblem, solution: Option<&Placement>) -> String {
    let n = problem.n;
    let mut signs = vec![None; n * n];
    let piece = match (problem.stars, &problem.regions) {
        (Some(_), _) => '★',
        (None, Some(_)) => '♛',
        (None, None) => 'Q',
    };
    let queens = problem.queens.iter().copied().chain(solution.into_iter().flat_map(Placement::squares));
    let queens = queens.filter(|queen| (queen.row.max(queen.column) as usize) < n);
    for (square, sign) in problem.blocked.iter().map(|&block| (block, '#')).chain(queens.map(|queen| (queen, piece))) {
        signs[square.row as usize * n + square.column as usize] = Some(sign);
    }
    let is_marked = signs.iter().any(Option::is_some);
    let label = |region: usize| Unit::Region(region as u32).words(problem).1.replace(char::is_whitespace, "_");
    let labels = problem.regions.iter().flat_map(|_| 0..n).map(label).collect_vec();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let cell = |square: Square| {
        let sign = signs[square.row as usize * n + square.column as usize];
        match problem.regions.as_ref().map(|regions| regions.of(square, n).map_or("@", |region| &labels[region])) {
            Some(label) if is_marked => format!("{label:>width$}{}", sign.unwrap_or(' ')),
            Some(label) => format!("{label:>width$}"),
            None => sign.unwrap_or('.').into(),
        }
    };
    let line = |row: u32| (0..n as u32).map(|column| cell(Square { row, column })).join(" ").trim_end().to_string();
    (0..n as u32).map(line).join("\n")
}
