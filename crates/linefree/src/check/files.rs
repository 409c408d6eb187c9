//! Checking a whole file: boards, results, or another solver's answer.
//!
//! The rules are all in the model crate. This only finds out what a file claims, and adds up the verdicts.

use itertools::Itertools;
use linefree_model::queens::StepChecker;
use linefree_model::{Document, Report, Shard, Unfinished, Verdict, Violation};
use linefree_read::{Documents, Entry, Puzzle, ReadOptions, Source, add_distinct, json, read, read_queens};
use linefree_run::{Error, Result, options};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use serde_json::value::RawValue;

use super::answers::check_answers;
use super::queens::{COLUMNS, check_board, check_queens};
use super::stones::{MAX_SHOWN_CELLS, check_colours, grid_json, of_colour};
use crate::check::Claim;
use crate::zero_one::read_subject;

/// The most different claims of each sort that a verdict spells out.
const MAX_CLAIMS: usize = 50;

options! {
    /// How to check a file.
    pub struct CheckOptions {
        /// How to read it.
        pub read: ReadOptions,
        /// Accept a queens board that has open rows.
        #[flag]
        pub partial: bool,
        /// What the file is an answer to: a model that linefree exported, or a queens puzzle.
        pub model: Option<Source>,
    }
}

/// What [`check`] found. It serializes to the object that `check --json` prints.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checked {
    /// What holds, or the first claim that is false.
    pub outcome: Result<Verdict, Violation>,
    /// How many boards or results were looked at. A false one is the last.
    pub entries: usize,
    /// Whether the file has more than one.
    pub several: bool,
    /// Whether a [`replay`](crate::replay) would check more. It is false after one.
    pub replayable: bool,
    /// The part of a replay that was asked for, if not all of it.
    pub shard: Option<Shard>,
    /// How far a replay, or each shard of one, has got, unless it is finished.
    pub unfinished: Vec<Unfinished>,
    /// What the file was taken for, in words.
    pub read_as: String,
    /// What else the user should hear of its reading: the keys that were passed over.
    pub remarks: Vec<String>,
    /// On a board of two colours, the one that the false claim is about.
    pub colour: Option<String>,
    /// The problem of a file with one entry, as a line of JSON.
    pub(crate) problem: Option<String>,
}

impl Checked {
    /// The JSON object that `linefree check --json` prints, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("keys are strings")
    }

    fn new(outcome: Result<Verdict, Violation>, entries: usize, several: bool) -> Self {
        let (shard, unfinished, read_as, remarks, colour, problem) = Default::default();
        Self { outcome, entries, several, replayable: false, shard, unfinished, read_as, remarks, colour, problem }
    }

    fn of_documents(self, documents: &Documents) -> Self {
        Self { read_as: documents.read_as(), remarks: documents.remarks(), ..self }
    }

    /// The false claim in words, with its colour if the board has two.
    pub fn reason(&self) -> Option<String> {
        self.outcome.as_ref().err().map(|violation| of_colour(self.colour.as_deref(), violation.to_string()))
    }
}

/// Verifies everything in a file. An error means that it cannot be read; a false claim is in the outcome.
///
/// ```
/// use linefree::check::{CheckOptions, check};
/// use linefree::read::Source;
/// let checked = check(&Source::new("columns", "[2, 1, 3, 0]"), &CheckOptions::default())?;
/// assert!(checked.outcome.unwrap_err().to_string().contains("(row 1, column 3) and (row 2, column 2)"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn check(source: &Source, options: &CheckOptions) -> Result<Checked> {
    let Some(model) = &options.model else { return check_documents(source, options) };
    if let Some(exported) = read_subject(model)? {
        if options.partial || options.read != ReadOptions::default() {
            return Err(Error::Invalid("a model holds its whole problem, so no option of reading applies".into()));
        }
        let problem = serde_json::to_value(&exported.subject).ok().map(|subject| subject["problem"].to_string());
        let (dialect, outcomes) = check_answers(source, exported)?;
        return Ok(Checked { problem, read_as: dialect.into(), ..gather(outcomes.map(Ok))? });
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
    Ok(Checked { problem: serde_json::to_string(&puzzle).ok(), ..gather(outcomes)?.of_documents(&documents) })
}

fn check_documents(source: &Source, options: &CheckOptions) -> Result<Checked> {
    if json::is_verdict(source) && !options.partial && options.read == ReadOptions::default() {
        let verdict = Verdict::default().trusted("the verdict of an earlier check, which does not hold its board");
        let (problem, read_as) = (json::stated_problem(source), "the verdict of a check, in JSON".into());
        return Ok(Checked { problem, read_as, ..Checked::new(Ok(verdict), 1, false) });
    }
    let mut documents = read(source, &options.read)?;
    let (mut problem, mut colour, mut first, mut replayable) = (None, None, true, false);
    let mut steps = StepChecker::default();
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
                return Ok(check_board(board, &[], options.partial).map_err(|violation| (violation, None)));
            }
            Document::Report(report) => {
                problem = first.then(|| json::stated_problem(source)).flatten();
                let note = |verdict: &Verdict| replayable = replayable || !Claim::all_of(&report, verdict).is_empty();
                let outcome = if let Report::PuzzleStep(step) = &report { steps.check(step) } else { report.check() };
                return Ok(outcome.inspect(note).map_err(|violation| (violation, None)));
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
    let checked = gather(outcomes)?.of_documents(&documents);
    Ok(Checked { problem: problem.filter(|_| !checked.several), replayable, colour: colour.flatten(), ..checked })
}

pub(crate) fn gather(mut outcomes: impl Iterator<Item = Result<Result<Verdict, Violation>>>) -> Result<Checked> {
    let (mut all, mut entries) = (Verdict::default(), 0);
    while let Some(outcome) = outcomes.next() {
        entries += 1;
        let verdict = match outcome? {
            Ok(verdict) => verdict,
            Err(limit @ Violation::Limit(_)) => return Err(limit.into()),
            outcome => return Ok(Checked::new(outcome, entries, entries > 1 || outcomes.next().is_some())),
        };
        for (claims, more) in [
            (&mut all.checked, verdict.checked),
            (&mut all.unchecked, verdict.unchecked),
            (&mut all.recomputed, verdict.recomputed),
        ] {
            more.into_iter().for_each(|claim| add_distinct(claims, claim, MAX_CLAIMS, "further claims"));
            // In a list, the columns of each board would only repeat the file.
            claims.retain(|claim| entries == 1 || !claim.starts_with(COLUMNS));
        }
    }
    if entries == 0 {
        all = all.trusted("an empty list, which shows no board");
    }
    Ok(Checked::new(Ok(all), entries, entries > 1))
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nothing = Verdict::default();
        let verdict = self.outcome.as_ref().unwrap_or(&nothing);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &Report::FORMAT)?;
        map.serialize_entry("kind", "check")?;
        let problem = self.problem.as_deref().and_then(|json| serde_json::from_str::<&RawValue>(json).ok());
        map.serialize_entry("problem", &problem)?;
        if !self.read_as.is_empty() {
            map.serialize_entry("read_as", &self.read_as)?;
        }
        if !self.remarks.is_empty() {
            map.serialize_entry("remarks", &self.remarks)?;
        }
        map.serialize_entry("status", if self.outcome.is_ok() { "valid" } else { "invalid" })?;
        map.serialize_entry("verified", &(self.outcome.is_ok() && verdict.verified()))?;
        map.serialize_entry("entries", &self.entries)?;
        map.serialize_entry("checked", &verdict.checked)?;
        map.serialize_entry("unchecked", &verdict.unchecked)?;
        if !verdict.recomputed.is_empty() {
            map.serialize_entry("recomputed", &verdict.recomputed)?;
        }
        if let Some(shard) = &self.shard {
            map.serialize_entry("shard", shard)?;
        }
        if !self.unfinished.is_empty() {
            map.serialize_entry("unfinished", &self.unfinished)?;
        }
        if let Err(violation) = &self.outcome {
            map.serialize_entry("reason", &self.reason())?;
            if let Some(colour) = &self.colour {
                map.serialize_entry("colour", colour)?;
            }
            match violation {
                Violation::Attack { first, second, .. } => map.serialize_entry("attack", &[first, second])?,
                Violation::Row { window, .. } => map.serialize_entry("window", window)?,
                Violation::Copy { cells, .. } => map.serialize_entry("copy", cells)?,
                Violation::Better { board, bound, cells, .. } => map.serialize_entry(
                    "better",
                    &json!({"board": board, "bound": bound, "removed": cells.len(), "cells": cells}),
                )?,
                _ => {}
            }
        }
        map.end()
    }
}
