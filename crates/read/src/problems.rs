//! The problems of a file, for those who want one kind of board from it.

use itertools::Itertools;
use linefree_model::queens::QueensProblem;
use linefree_model::stones::{Crystal, Lattice, StonesAnswer, StonesProblem};
use linefree_model::{Document, Problem, Report, Violation};
use linefree_run::{Error, Result};

use crate::documents::Documents;
use crate::options::{Puzzle, ReadOptions};
use crate::source::Source;
use crate::{Entry, json, printed};

const NO_BOARD: &str = "there is no board in it";

/// The problems of a file, and what the user should hear of its reading.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problems {
    /// At least one.
    pub problems: Vec<Problem>,
    /// As from [`Documents::remarks`].
    pub remarks: Vec<String>,
    /// From [`read_with_start`], the board that the file has for its only problem.
    pub start: Option<Report>,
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
    let mut documents = Documents::new(source, options.clone().with_puzzle(puzzle), false)?;
    let problems = collect(source, &mut documents)?;
    Ok(Problems { problems, remarks: documents.remarks(), start: None })
}

/// The boards of queens in a file, each read by itself.
#[derive(Debug)]
#[non_exhaustive]
pub struct Collection {
    /// Each board, or why it cannot be read. At least one can.
    pub entries: Vec<Result<QueensProblem>>,
    /// As from [`Documents::remarks`].
    pub remarks: Vec<String>,
}

/// Reads a file of queens boards, and goes on past a bad entry wherever it is clear where the next one starts.
/// If no entry is good, it fails as the first does.
///
/// ```
/// # use linefree_read::{ReadOptions, Source, read_collection};
/// let source = Source::new("puzzles", r#"[{"n": 4}, {"n": 0}, {"n": 6}]"#);
/// let entries = read_collection(&source, &ReadOptions::default())?.entries;
/// assert!(entries[1].as_ref().unwrap_err().to_string().starts_with("puzzles, line 1: entry 2: "));
/// assert_eq!(entries[2].as_ref().unwrap().n, 6);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn read_collection(source: &Source, options: &ReadOptions) -> Result<Collection> {
    let mut documents = Documents::new(source, options.clone().with_puzzle(Puzzle::Queens), false)?;
    let board = |entry: Result<Entry>| as_queens(source, as_problem(source, entry?.document)?);
    let entries = std::iter::from_fn(|| documents.next_of_collection()).map(board).collect_vec();
    if entries.iter().all(Result::is_err) {
        return Err(entries.into_iter().find_map(Result::err).unwrap_or_else(|| source.error(NO_BOARD)));
    }
    let numbered = |(entry, number): (Result<QueensProblem>, usize)| match entry {
        Err(Error::Input { file, line, cause }) => {
            Err(Error::Input { file, line, cause: format!("entry {number}: {cause}") })
        }
        other => other,
    };
    Ok(Collection { entries: entries.into_iter().zip(1..).map(numbered).collect(), remarks: documents.remarks() })
}

fn as_problem(source: &Source, document: Document) -> Result<Problem> {
    match document {
        Document::Queens(problem) => Ok(Problem::Queens(problem)),
        Document::Stones(problem) => Ok(Problem::Stones(problem)),
        Document::Report(_) => Err(source.error("this result holds no board to work on")),
    }
}

fn as_queens(source: &Source, problem: Problem) -> Result<QueensProblem> {
    match problem {
        Problem::Queens(problem) => Ok(problem),
        _ => Err(source.error("this is a board of stones, not of queens")),
    }
}

fn collect(source: &Source, documents: impl Iterator<Item = Result<Document>>) -> Result<Vec<Problem>> {
    let problems: Vec<Problem> = documents.map(|document| as_problem(source, document?)).collect::<Result<_>>()?;
    if problems.is_empty() {
        return Err(source.error(NO_BOARD));
    }
    Ok(problems)
}

/// Reads problems of stones to solve. A result or a set of points is an answer: its problem is its whole box, and its
/// board is the [`start`](Problems::start). A set must obey the rules.
///
/// ```
/// # use linefree_read::{ReadOptions, Source, read_with_start};
/// let options = ReadOptions::default().with_avoid(vec!["line:3".parse()?]);
/// let read = read_with_start(&Source::new("set", "x,y\n0,0\n0,1\n3,3"), &options)?;
/// assert_eq!(read.start.unwrap().stones_answer().unwrap().removed, Some(13));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn read_with_start(source: &Source, options: &ReadOptions) -> Result<Problems> {
    let options = options.clone().with_puzzle(Puzzle::Stones);
    let mut documents = Documents::new(source, options.clone(), false)?;
    let first = documents.next().transpose()?;
    if documents.are_sets() {
        return read_start(source, options);
    }
    let problems = collect(source, first.map(Ok).into_iter().chain(&mut documents))?;
    let start = (problems.len() == 1).then(|| read_solved(source)).flatten();
    Ok(Problems { problems, remarks: documents.remarks(), start })
}

fn read_start(source: &Source, options: ReadOptions) -> Result<Problems> {
    let mut documents = Documents::new(source, options, true)?;
    let (Some(Document::Stones(mut problem)), None) = (documents.next().transpose()?, documents.next()) else {
        return Err(source.error("it holds several sets of points, and a search starts from one"));
    };
    match problem.check_grid() {
        Err(limit @ Violation::Limit(_)) => return Err(limit.into()),
        Err(fault) => {
            return Err(source.error(format!("a set of points is a start, so it must obey the rules: {fault}")));
        }
        Ok(_) => {}
    }
    let removed = std::mem::take(&mut problem.empty);
    let start = StonesAnswer::new(problem.clone(), removed, printed::unrecorded(0));
    let mut remarks = documents.remarks();
    remarks.push(format!("{}: these points are a start on the whole box of {}", source.name(), problem.shape));
    Ok(Problems { problems: vec![Problem::Stones(problem)], remarks, start: Some(start.into()) })
}

fn read_one(source: &Source, puzzle: Puzzle, options: &ReadOptions) -> Result<Problem> {
    let problems = <[Problem; 1]>::try_from(read_problems(source, puzzle, options)?.problems);
    problems.map(|[problem]| problem).map_err(|_| source.error("it holds several boards, and one is needed"))
}

/// Reads a file that holds one queens board. Of a result, it takes the problem.
pub fn read_queens(source: &Source, options: &ReadOptions) -> Result<QueensProblem> {
    as_queens(source, read_one(source, Puzzle::Queens, options)?)
}

/// Reads a file that holds one stone grid or set of points. Of a result, it takes the problem.
pub fn read_stones(source: &Source, options: &ReadOptions) -> Result<StonesProblem> {
    match read_one(source, Puzzle::Stones, options)? {
        Problem::Stones(problem) => Ok(problem),
        _ => Err(source.error("this is a board of queens, not of stones")),
    }
}

/// The same for a grid that is only a drawing. Of an answer, it takes the board.
pub(crate) fn read_drawing(source: &Source, options: &ReadOptions) -> Result<StonesProblem> {
    let mut grid = read_stones(source, options)?;
    if let Some(answer) = read_solved(source).as_ref().and_then(Report::stones_answer) {
        let removed = answer.cells.clone().ok_or_else(|| source.error("this result does not list its cells"))?;
        grid.empty.extend(removed);
    }
    Ok(grid)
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
