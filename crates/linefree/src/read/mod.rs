//! Reading users' files. The public path of this is `format`.

mod assignments;
mod columns;
mod drawn;
mod facts;
mod fen;
mod grid;
pub(crate) mod json;
mod lists;
mod recognise;
mod regions;
mod scanner;
mod source;

pub use source::Source;
pub(crate) use source::quote;

use linefree_model::avoid::{AvoidProblem, BoardSymmetry, Directions, Rule};
use linefree_model::queens::QueensProblem;
use linefree_model::stones::StonesProblem;
use linefree_model::{Problem, Report};

use crate::Result;

/// One of the two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Place n queens.
    Queens,
    /// Remove stones.
    Stones,
}

/// What a file does not say itself. An option that does not apply to the file is refused.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The number of the first row and column, 0 or 1, in place of the format's own or a deduced one.
    pub base: Option<u32>,
    /// Take only so many of the file's excluded diagonals, from the start.
    pub diagonals: Option<usize>,
    /// The length of a forbidden row in a stone grid. The default is 5.
    pub k: Option<usize>,
    /// Join opposite edges.
    pub torus: bool,
    /// The puzzle, for a grid that could show either.
    pub puzzle: Option<Puzzle>,
    /// The rules of a stone grid, in place of k in a row.
    pub avoid: Vec<Rule>,
    /// The symmetry that a stone grid must have.
    pub symmetry: Option<BoardSymmetry>,
}

/// One thing that a file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "documents come one at a time, and a box would burden every match")]
pub enum Document {
    /// A queens board, with whatever queens stand on it: none, some or all.
    Queens(QueensProblem),
    /// A stone grid. Its empty cells are in [`StonesProblem::empty`].
    Stones(StonesProblem),
    /// A result, as `--json` prints it.
    Report(Report),
    /// A stone grid with rules or a symmetry.
    Avoid(AvoidProblem),
}

/// The documents of a file, read as they are asked for.
pub struct Documents<'a>(Box<dyn Iterator<Item = Result<Document>> + 'a>);

impl<'a> Documents<'a> {
    fn new(documents: impl Iterator<Item = Result<Document>> + 'a) -> Self {
        Self(Box::new(documents))
    }

    fn one(document: Document) -> Self {
        Self::new(std::iter::once(Ok(document)))
    }

    fn boards(boards: impl Iterator<Item = Result<QueensProblem>> + 'a) -> Self {
        Self::new(boards.map(|board| board.map(Document::Queens)))
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.0.next();
        if matches!(next, Some(Err(_))) {
            *self = Self::new(std::iter::empty());
        }
        next
    }
}

/// Recognises a file and gives its documents.
pub fn read<'a>(source: &'a Source, options: &ReadOptions) -> Result<Documents<'a>> {
    let has_rules = !options.avoid.is_empty() || options.symmetry.is_some();
    let puzzle = options.puzzle.or(has_rules.then_some(Puzzle::Stones));
    let documents = recognise::documents(source, &ReadOptions { puzzle, ..options.clone() })?;
    let options = options.clone();
    Ok(Documents::new(documents.map(move |document| apply(document?, source, &options))))
}

/// Reads a file that holds one queens board. Of a result, it takes the problem.
pub fn read_queens(source: &Source, options: &ReadOptions) -> Result<QueensProblem> {
    match read_problem(source, options, Puzzle::Queens)? {
        Document::Queens(problem) => Ok(problem),
        _ => Err(source.error("this is a board of stones, not of queens")),
    }
}

/// Reads a file that holds one stone grid. Of a result, it takes the problem.
pub fn read_stones(source: &Source, options: &ReadOptions) -> Result<StonesProblem> {
    match read_problem(source, options, Puzzle::Stones)? {
        Document::Stones(problem) => Ok(problem),
        Document::Avoid(_) => Err(source.error("this board has rules of its own, in place of k in a row")),
        _ => Err(source.error("this is a board of queens, not of stones")),
    }
}

/// The same for a stone grid that may have rules, from the file or the options. It is [`Problem::Stones`] or [`Problem::Avoid`].
pub fn read_stones_or_rules(source: &Source, options: &ReadOptions) -> Result<Problem> {
    match read_problem(source, options, Puzzle::Stones)? {
        Document::Stones(problem) => Ok(Problem::Stones(problem)),
        Document::Avoid(problem) => Ok(Problem::Avoid(problem)),
        _ => Err(source.error("this is a board of queens, not of stones")),
    }
}

/// The board of stones with its bound that a file holds, if that is what it is.
pub fn read_solved(source: &Source) -> Option<Report> {
    let is_json = source.text().contains('{');
    match is_json.then(|| read(source, &ReadOptions::default()).ok()?.next()?.ok())?? {
        Document::Report(
            result @ (Report::StonesAnswer(_)
            | Report::StonesOptimum(_)
            | Report::AvoidAnswer(_)
            | Report::AvoidOptimum(_)),
        ) => Some(result),
        _ => None,
    }
}

fn read_problem(source: &Source, options: &ReadOptions, puzzle: Puzzle) -> Result<Document> {
    let options = ReadOptions { puzzle: Some(puzzle), ..options.clone() };
    let mut documents = recognise::documents(source, &options)?;
    let first = documents.next().ok_or_else(|| source.error("there is no board in it"))??;
    if documents.next().transpose()?.is_some() {
        return Err(source.error("it holds several boards, and one is needed"));
    }
    let document = match first {
        Document::Report(_) => match json::stated_problem(source).and_then(|json| serde_json::from_value(json).ok()) {
            Some(Problem::Queens(problem)) => Document::Queens(problem),
            Some(Problem::Stones(problem)) => Document::Stones(problem),
            Some(Problem::Avoid(problem)) => Document::Avoid(problem),
            _ => return Err(source.error("this result holds no board to work on")),
        },
        board => board,
    };
    apply(document, source, &options)
}

/// Adds what the options say to a document, and validates it.
fn apply(mut document: Document, source: &Source, options: &ReadOptions) -> Result<Document> {
    let refuse = |given: bool, option: &str, what: &str| match given {
        true => Err(source.error(format!("{option} does not apply to {what}"))),
        false => Ok(()),
    };
    let has_rules = !options.avoid.is_empty() || options.symmetry.is_some();
    refuse(options.k.is_some() && !options.avoid.is_empty(), "-k", "a board with other rules")?;
    if let Document::Stones(grid) = &document
        && has_rules
    {
        document = Document::Avoid(grid.clone().into());
    }
    match &mut document {
        Document::Queens(problem) => {
            if options.puzzle == Some(Puzzle::Stones) {
                return Err(source.error("this is a board of queens, not of stones"));
            }
            refuse(options.k.is_some(), "-k", "a board of queens")?;
            refuse(has_rules, "a rule or a symmetry", "a board of queens")?;
            problem.torus |= options.torus;
            if let Some(wanted) = options.diagonals {
                let listed = problem.diagonals.len();
                refuse(listed == 0, "--diagonals", "a file with no excluded diagonals")?;
                if wanted > listed {
                    return Err(source.error(format!("it lists {listed} diagonals, and --diagonals asks for {wanted}")));
                }
                problem.diagonals.truncate(wanted);
            }
            problem.validate().map_err(|cause| source.error(cause.0))?;
        }
        Document::Stones(problem) => {
            if options.puzzle == Some(Puzzle::Queens) {
                return Err(source.error("this is a board of stones, not of queens"));
            }
            refuse(options.diagonals.is_some(), "--diagonals", "a board of stones")?;
            problem.torus |= options.torus;
            problem.k = options.k.unwrap_or(problem.k);
            problem.validate().map_err(|cause| source.error(cause.0))?;
        }
        Document::Avoid(problem) => {
            if options.puzzle == Some(Puzzle::Queens) {
                return Err(source.error("this is a board of stones, not of queens"));
            }
            refuse(options.diagonals.is_some(), "--diagonals", "a board of stones")?;
            (problem.torus, problem.symmetry) = (problem.torus | options.torus, options.symmetry.or(problem.symmetry));
            match options.k {
                Some(k) => problem.avoid = vec![Rule::Row { k, directions: Directions::Queen }],
                None if options.avoid.is_empty() => {}
                None => problem.avoid.clone_from(&options.avoid),
            }
            problem.validate().map_err(|cause| source.error(cause.0))?;
        }
        Document::Report(_) => {
            let what = "a result, which holds its whole problem";
            refuse(options.k.is_some(), "-k", what)?;
            refuse(has_rules, "a rule or a symmetry", what)?;
            refuse(options.torus, "--torus", what)?;
            refuse(options.diagonals.is_some(), "--diagonals", what)?;
        }
    }
    Ok(document)
}

impl ReadOptions {
    /// For the formats that number no rows or columns.
    fn refuse_base(&self, source: &Source) -> Result<()> {
        match self.base {
            Some(_) => Err(source.error("--base does not apply to this format, which leaves no doubt about it")),
            None => Ok(()),
        }
    }
}
