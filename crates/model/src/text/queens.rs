//! Results about queens as text.

use std::collections::HashSet;
use std::fmt;

use itertools::Itertools;

use super::diagram::diagram;
use super::grid::layer_name;
use crate::queens::{
    GeneratedPuzzle, MostBound, MostQueens, MostStatus, Placement, PuzzleStep, QueensAnswer, QueensProblem,
    QueensSolution,
};
use crate::words::{counted, decimal, doubt, sentence};

/// A solution is drawn up to this side, which fills a line of 80.
const MAX_DRAWN_SIDE: usize = 40;
/// Past this many cells, the queens on a box are listed instead.
const MAX_DRAWN_CELLS: usize = 4096;
const LINE_WIDTH: usize = 100;

fn solution(problem: &QueensProblem, columns: &Placement, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if problem.n <= MAX_DRAWN_SIDE && problem.validate().is_ok() {
        writeln!(f, "{}{}", undrawn_rules(problem), diagram(problem, Some(columns)))?;
    }
    write!(f, "{columns}")
}

/// What a drawing does not show of its problem, as lines of named values.
fn undrawn_rules(problem: &QueensProblem) -> String {
    let stars = problem.stars.map(|stars| format!("stars = {stars}\n"));
    let torus = problem.torus.then(|| "torus = true\n".into());
    let diagonals = serde_json::to_string(&problem.diagonals).ok().filter(|_| !problem.diagonals.is_empty());
    [stars, torus, diagonals.map(|list| format!("diagonals = {list}\n"))].into_iter().flatten().collect()
}

/// The board up to a side of 40, and its columns; or `no solution` with the reason; or `unknown`.
impl fmt::Display for QueensAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.columns, &self.reason) {
            (Some(columns), _) => solution(&self.problem, columns, f),
            (None, Some(reason)) => write!(f, "no solution: {reason}"),
            (None, None) => f.write_str("unknown"),
        }
    }
}

/// The board up to a side of 40, and its columns.
impl fmt::Display for QueensSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        solution(&self.problem, &self.columns, f)
    }
}

impl fmt::Display for PuzzleStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.step, self.reason)?;
        self.grade.map_or(Ok(()), |grade| write!(f, "\nSolved, so this is the only solution. Grade: {grade}."))
    }
}

/// The puzzle unsolved, as a board that linefree reads back.
impl fmt::Display for GeneratedPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem.validate() {
            Err(fault) => write!(f, "{fault}"),
            Ok(()) if self.problem.n > LINE_WIDTH => write!(f, "a puzzle of side {}", self.problem.n),
            Ok(()) => write!(f, "{}{}", undrawn_rules(&self.problem), diagram(&self.problem, None)),
        }
    }
}

impl MostQueens {
    /// The sentence that comes first, if the bound does not meet the board.
    pub fn doubt(&self) -> Option<String> {
        doubt("the most queens that fit", self.placed as u64, self.upper_bound as u64)
    }

    /// Why no board does better, as a sentence.
    pub fn bound_in_words(&self) -> String {
        let (bound, reason) = (self.upper_bound, self.certificate.reason());
        let sum = match (&self.certificate, self.certificate.verify(&self.problem)) {
            (MostBound::Cliques { scale, cliques }, Ok(_)) => {
                let total = cliques.iter().map(|clique| u128::from(clique.weight)).sum();
                format!(", and all weights add up to {}", decimal(total, u128::from(*scale)))
            }
            (_, Ok(Some(parts))) => format!(", and there {} {parts}", if parts == 1 { "is" } else { "are" }),
            _ => String::new(),
        };
        sentence(format!("no board holds more than {bound}: {reason}{sum}"))
    }
}

/// The number of queens, the reason for the bound, and the layers side by side.
impl fmt::Display for MostQueens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = &self.problem.shape;
        let status = if self.status == MostStatus::Optimal { "optimal" } else { "the best found" };
        self.doubt().map_or(Ok(()), |doubt| writeln!(f, "{doubt}"))?;
        write!(f, "{shape}: {}, {status}\n{}", counted(self.placed, "queen"), self.bound_in_words())?;

        let (rows, columns) = match shape.sides() {
            [.., rows, columns] => (*rows, *columns),
            sides => (1, sides[0]),
        };
        let Some(volume) = shape.volume().filter(|&volume| volume <= MAX_DRAWN_CELLS && 2 * columns <= LINE_WIDTH)
        else {
            return self.cells.iter().try_for_each(|cell| write!(f, "\n{cell:#}"));
        };
        let queens: HashSet<usize> =
            self.cells.iter().filter(|cell| shape.contains(cell)).map(|cell| shape.index(cell)).collect();
        let (layers, label) =
            (volume / (rows * columns), |layer: usize| layer_name(&shape.cell(layer * rows * columns)));
        let width = (2 * columns).max(label(layers - 1).len()) + 2;
        for band in (0..layers).collect_vec().chunks((LINE_WIDTH / width).max(1)) {
            writeln!(f)?;
            let mut side_by_side = |text: &dyn Fn(usize) -> String| {
                write!(f, "\n{}", band.iter().map(|&layer| format!("{:width$}", text(layer))).join("").trim_end())
            };
            if shape.dimensions() > 2 {
                side_by_side(&label)?;
            }
            for row in 0..rows {
                side_by_side(&|layer| {
                    let cells = (0..columns).map(|column| (layer * rows + row) * columns + column);
                    cells.map(|cell| if queens.contains(&cell) { "Q " } else { ". " }).collect()
                })?;
            }
        }
        Ok(())
    }
}
