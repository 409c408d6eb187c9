//! Finding out what a file claims: boards, results, or another solver's answer. The rules are all in the model crate.

use itertools::Itertools;
use linefree_model::{Checker, Document, Verdict};
use linefree_read::{Documents, Entry, Puzzle, ReadOptions, Source, json, read, read_hitting_set, read_queens};
use linefree_run::{Error, Result};

use super::answers::check_answers;
use super::queens::{check_board, check_queens};
use super::stones::{MAX_SHOWN_CELLS, check_colours, grid_json};
use super::{CheckOptions, Tally};
use crate::zero_one::read_subject;

impl Tally {
    fn described(mut self, read_as: String, problem: Option<String>) -> Self {
        (self.checked.read_as, self.checked.problem) = (read_as, problem);
        self
    }

    fn of_documents(mut self, documents: &Documents, problem: Option<String>) -> Self {
        self.checked.remarks.extend(documents.remarks());
        self.described(documents.read_as(), problem)
    }
}

/// Verifies all of a file that takes no search.
pub(super) fn tally(source: &Source, options: &CheckOptions) -> Result<Tally> {
    let Some(model) = &options.model else { return check_documents(source, options) };
    let refuse_options = || match options.partial || options.read != ReadOptions::default() {
        true => Err(Error::Invalid("a model holds its whole problem, so no option of reading applies".into())),
        false => Ok(()),
    };
    if let Some(board) = read_hitting_set(model, source)? {
        refuse_options()?;
        let outcome = check_colours(board, vec![]).map_err(|(violation, _)| violation);
        return Ok(Tally::gather(std::iter::once(Ok(outcome)))?.described("a hitting set of PACE".into(), None));
    } else if let Some(exported) = read_subject(model)? {
        refuse_options()?;
        let problem = serde_json::to_value(&exported.subject).ok().map(|subject| subject["problem"].to_string());
        let (dialect, outcomes) = check_answers(source, exported)?;
        return Ok(Tally::gather(outcomes.map(Ok))?.described(dialect.into(), problem));
    }
    // What adds to a problem is for the puzzle, and what settles a doubt about rows is for the answer.
    // The symbols are for the puzzle only if it cannot be read without them.
    let (mut reading, mut posing) = (ReadOptions::default(), options.read.clone());
    reading.puzzle = Some(Puzzle::Queens);
    reading.base = posing.base.take();
    reading.layout = posing.layout.take();
    reading.symbols = std::mem::take(&mut posing.symbols);
    reading.skip_keys = posing.skip_keys.clone();
    let posed = read_queens(model, &posing).or_else(|_| {
        posing.symbols = std::mem::take(&mut reading.symbols);
        read_queens(model, &posing)
    });
    let puzzle = posed.map_err(|error| match error {
        Error::Input { file, line, cause } => {
            Error::Input { file, line, cause: format!("neither a model exported by linefree nor a puzzle: {cause}") }
        }
        other => other,
    })?;
    let mut documents = read(source, &reading)?;
    let outcomes = documents.by_ref().map(|document| match document? {
        Document::Queens(board) if board.n == puzzle.n => Ok(check_queens(&puzzle, &board.queens, options.partial)),
        _ => Err(source.error(format!("an answer to {} is a queens board of side {}", model.name(), puzzle.n))),
    });
    Ok(Tally::gather(outcomes)?.of_documents(&documents, serde_json::to_string(&puzzle).ok()))
}

fn check_documents(source: &Source, options: &CheckOptions) -> Result<Tally> {
    if json::is_verdict(source) && !options.partial && options.read == ReadOptions::default() {
        let claim = "the verdict of an earlier check, which does not hold its board; check the result itself";
        let tally = Tally::gather(std::iter::once(Ok(Ok(Verdict::default().trusted(claim)))))?;
        return Ok(tally.described("the verdict of a check, in JSON".into(), json::stated_problem(source)));
    }
    let mut documents = read(source, &options.read)?;
    let (mut problem, mut colour, mut first) = (None, None, true);
    let mut checker = Checker::default();
    let outcomes = std::iter::from_fn(|| documents.next_entry()).map(|entry| {
        let Entry { document, drawn } = entry?;
        if options.partial && !matches!(document, Document::Queens(_)) {
            return Err(source.error(format!("{} applies only to a board of queens", source.option("partial"))));
        }
        let first = std::mem::take(&mut first);
        let grid = match document {
            Document::Queens(mut board) => {
                let queens = std::mem::take(&mut board.queens);
                let listed = board.blocked.len() + board.regions.as_ref().map_or(0, |regions| regions.squares.len());
                problem = (first && listed <= MAX_SHOWN_CELLS).then(|| serde_json::to_string(&board).ok()).flatten();
                board.queens = queens;
                let is_puzzle = board.is_posed() && !options.partial;
                let outcome = if is_puzzle { board.check_posed() } else { check_board(board, &[], options.partial) };
                return Ok(outcome.map_err(|violation| (violation, None)));
            }
            Document::Report(report) => {
                problem = first.then(|| json::stated_problem(source)).flatten();
                return Ok(checker.check(&report).map_err(|violation| (violation, None)));
            }
            Document::Stones(problem) => problem,
        };
        problem = first.then(|| grid_json(&grid, &drawn)).flatten();
        Ok(check_colours(grid, drawn))
    });
    // The entry after the first false one is looked at too, and must not lend it its colour.
    let outcomes = outcomes.map_ok(|outcome| {
        outcome.map_err(|(violation, blamed)| {
            colour.get_or_insert(blamed);
            violation
        })
    });
    let mut tally = Tally::gather(outcomes)?;
    tally.checked.colour = colour.flatten();
    let problem = problem.filter(|_| !tally.checked.several);
    Ok(tally.of_documents(&documents, problem))
}
