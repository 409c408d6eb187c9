//! The problems of a file, for those who want one kind of board from it.

use linefree_model::queens::QueensProblem;
use linefree_model::stones::{Crystal, Lattice, StonesProblem};
use linefree_model::{Document, Problem, Report};
use linefree_run::Result;

use crate::documents::Documents;
use crate::options::{Puzzle, ReadOptions};
use crate::source::Source;
use crate::{json, printed};

/// The problems of a file, and what the user should hear of its reading.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problems {
    /// At least one.
    pub problems: Vec<Problem>,
    /// As from [`Documents::remarks`].
    pub remarks: Vec<String>,
}

/// Reads a file of one problem or of many, all of this puzzle. Of a result, it takes the problem.
///
/// ```
/// # use linefree_read::{Puzzle, ReadOptions, Source, read_problems};
/// let source = Source::new("puzzles", r#"[{"id": 1, "n": 4}, {"id": 2, "n": 6, "blocks": [[0, 1]]}]"#);
/// let read = read_problems(&source, Puzzle::Queens, &ReadOptions::default())?;
/// assert_eq!(read.problems.len(), 2);
/// assert!(read.remarks[0].ends_with("`id`"));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn read_problems(source: &Source, puzzle: Puzzle, options: &ReadOptions) -> Result<Problems> {
    let mut documents = Documents::new(source, ReadOptions { puzzle: Some(puzzle), ..options.clone() }, false)?;
    let problem = |document| match document? {
        Document::Queens(problem) => Ok(Problem::Queens(problem)),
        Document::Stones(problem) => Ok(Problem::Stones(problem)),
        Document::Report(_) => Err(source.error("this result holds no board to work on")),
    };
    let problems: Vec<Problem> = documents.by_ref().map(problem).collect::<Result<_>>()?;
    if problems.is_empty() {
        return Err(source.error("there is no board in it"));
    }
    Ok(Problems { problems, remarks: documents.remarks() })
}

fn read_one(source: &Source, puzzle: Puzzle, options: &ReadOptions) -> Result<Problem> {
    let problems = <[Problem; 1]>::try_from(read_problems(source, puzzle, options)?.problems);
    problems.map(|[problem]| problem).map_err(|_| source.error("it holds several boards, and one is needed"))
}

/// Reads a file that holds one queens board. Of a result, it takes the problem.
pub fn read_queens(source: &Source, options: &ReadOptions) -> Result<QueensProblem> {
    match read_one(source, Puzzle::Queens, options)? {
        Problem::Queens(problem) => Ok(problem),
        _ => Err(source.error("this is a board of stones, not of queens")),
    }
}

/// Reads a file that holds one stone grid. Of a result, it takes the problem.
pub fn read_stones(source: &Source, options: &ReadOptions) -> Result<StonesProblem> {
    match read_one(source, Puzzle::Stones, options)? {
        Problem::Stones(problem) => Ok(problem),
        _ => Err(source.error("this is a board of queens, not of stones")),
    }
}

/// The same for a grid that is only a drawing, and so may not have rules. Of an answer, it takes the board.
pub(crate) fn read_drawing(source: &Source, options: &ReadOptions) -> Result<StonesProblem> {
    let mut grid = read_stones(source, options)?;
    if let Some(answer) = read_solved(source).as_ref().and_then(Report::stones_answer) {
        let removed = answer.cells.clone().ok_or_else(|| source.error("this result does not list its cells"))?;
        grid.empty.extend(removed);
    }
    grid.spelled_k()
        .map(|_| grid)
        .ok_or_else(|| source.error("this board has rules of its own, in place of k in a row"))
}

/// Reads a crystal cell: a stone grid, whose empty cells are those that the crystal removes, a stored or printed
/// [`CrystalCell`](linefree_model::stones::CrystalCell), or an answer on a torus.
pub fn read_crystal(source: &Source, options: &ReadOptions) -> Result<Crystal> {
    // This also refuses a file of several.
    let grid = read_drawing(source, options)?;
    match first_result(source) {
        Some(Report::CrystalCell(cell)) => Ok(Crystal { lattice: cell.lattice, cells: cell.cells }),
        Some(_) if !grid.torus => Err(source.error("this result is no crystal cell")),
        _ => {
            let lattice = Lattice::rectangular(&grid.shape).map_err(|cause| source.error(cause.0))?;
            Ok(Crystal { lattice, cells: grid.empty })
        }
    }
}

fn first_result(source: &Source) -> Option<Report> {
    printed::first_result(source).or_else(|| Report::from_json(json::first_result(source)?).ok())
}

/// The board of stones with its bound that a file holds, in JSON or as printed, if that is what it is.
pub fn read_solved(source: &Source) -> Option<Report> {
    let answer = first_result(source)?.stones_answer()?.clone();
    // Whoever has bettered a board by hand may have left its number as it was.
    let Some(removed) = answer.cells.as_ref().map(Vec::len) else { return Some(answer.into()) };
    Some(answer.with_removed(removed as u64).into())
}
