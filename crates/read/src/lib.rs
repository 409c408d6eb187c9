//! Reading users' files. Most users want the `linefree` crate, which has the calls in `linefree::read`.
//!
//! Results, ASP facts and MiniZinc's messages have readers of their own. Every other file is parted into records (`text`). A record's rows
//! are read by the one layout that fits them (`layout`), and its named values are added to that board (`named`).

#![allow(missing_docs, reason = "what users see is documented, and the rest is for our other crates")]

mod context;
mod entry;
mod facts;
pub mod json;
mod keys;
mod layout;
mod named;
mod options;
mod rules;
mod source;
mod stream;
mod symbols;
mod text;

use std::rc::Rc;

use linefree_model::queens::QueensProblem;
use linefree_model::stones::{Crystal, Lattice, StonesProblem};
use linefree_model::{Document, Problem, Report};
use linefree_run::Result;

use context::Context;
pub use context::add_distinct;
use entry::Entries;
pub use entry::{Drawn, Entry};
pub use options::{Layout, Puzzle, ReadOptions};
pub use rules::parse_rules;
pub use source::Source;
pub use source::{is_digits, quote};
pub use symbols::Symbols;
use text::Records;

/// The documents of a file, read as they are asked for. A board of two colours is two documents.
pub struct Documents<'a> {
    context: Rc<Context<'a>>,
    entries: Entries<'a>,
    colours: std::vec::IntoIter<Document>,
}

impl<'a> Documents<'a> {
    fn new(source: &'a Source, options: ReadOptions, wants_answers: bool) -> Result<Self> {
        if options.base.is_some_and(|base| base > 1) {
            return Err(source.error("rows and columns count from 0 or from 1"));
        }
        source.refuse_size(source.text().len() as u64)?;
        let context = Rc::new(Context::new(source, options, wants_answers));
        let opening = Records::new(context.clone()).opening();
        let entries = if json::starts_results(source, opening) {
            json::results(&context, opening)
        } else if stream::starts(opening) {
            stream::read(&context, opening)
        } else if let Some(facts) = facts::start(source, opening) {
            facts::read(&context, facts)
        } else {
            let mut records = Records::new(context.clone());
            let first = records.next().ok_or_else(|| source.error("there is no board in it, in any known format"))?;
            let (first, context) = (named::read(&context, first?)?, context.clone());
            Box::new(first.chain(
                records.flat_map(move |record| entry::flatten(record.and_then(|record| named::read(&context, record)))),
            ))
        };
        Ok(Self { context, entries, colours: vec![].into_iter() })
    }

    /// What the documents so far were taken for, in words.
    pub fn read_as(&self) -> String {
        self.context.read_as()
    }

    /// What the user should hear of the documents so far: the keys that were passed over.
    pub fn remarks(&self) -> Vec<String> {
        self.context.remarks()
    }

    /// The next entry, with the options applied. An error is the last.
    pub fn next_entry(&mut self) -> Option<Result<Entry>> {
        let entry = self.entries.next()?.and_then(|Entry { document, drawn }| {
            let document = options::apply(document, self.context.source, &self.context.options)?;
            self.context.refuse_unused().map(|()| Entry { document, drawn })
        });
        if entry.is_err() {
            self.entries = Box::new(std::iter::empty());
        }
        Some(entry)
    }
}

impl Iterator for Documents<'_> {
    type Item = Result<Document>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.colours.len() == 0 {
            match self.next_entry()? {
                Ok(entry) => self.colours = entry.documents().into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.colours.next().map(Ok)
    }
}

/// Recognises a file and gives its documents, each board with the answer that the file has for it.
pub fn read<'a>(source: &'a Source, options: &ReadOptions) -> Result<Documents<'a>> {
    let has_rules = !options.avoid.is_empty() || options.symmetry.is_some();
    let puzzle = options.puzzle.or(has_rules.then_some(Puzzle::Stones)).or(options.stars.map(|_| Puzzle::Queens));
    Documents::new(source, ReadOptions { puzzle, ..options.clone() }, true)
}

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

/// The same for a grid that is only a drawing, and so may not have rules.
fn read_drawing(source: &Source, options: &ReadOptions) -> Result<StonesProblem> {
    let grid = read_stones(source, options)?;
    grid.spelled_k()
        .map(|_| grid)
        .ok_or_else(|| source.error("this board has rules of its own, in place of k in a row"))
}

/// Reads a crystal cell: a stone grid, whose empty cells are those that the crystal removes, or a stored
/// [`CrystalCell`](linefree_model::stones::CrystalCell).
pub fn read_crystal(source: &Source, options: &ReadOptions) -> Result<Crystal> {
    // This also refuses a file of several.
    let grid = read_drawing(source, options)?;
    match json::first_result(source).and_then(|text| Report::from_json(text).ok()) {
        Some(Report::CrystalCell(cell)) => Ok(Crystal { lattice: cell.lattice, cells: cell.cells }),
        Some(_) => Err(source.error("this result is no crystal cell")),
        None => {
            let lattice = Lattice::rectangular(&grid.shape).map_err(|cause| source.error(cause.0))?;
            Ok(Crystal { lattice, cells: grid.empty })
        }
    }
}

/// The board of stones with its bound that a file holds, if that is what it is.
pub fn read_solved(source: &Source) -> Option<Report> {
    json::first_result(source)
        .and_then(|text| Report::from_json(text).ok())
        .filter(|result| result.stones_answer().is_some())
}
