//! Checking a whole file: boards, results, or another solver's answer.
//!
//! The rules are all in the model crate. This only finds out what a file claims, and adds up the verdicts.

use itertools::Itertools;
use linefree_model::{Cell, Report, Shape, Verdict, Violation};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::answers::check_answers;
use super::queens::{COLUMNS, check_queens};
use crate::read::{Document, ReadOptions, Source, json, read, read_queens};
use crate::replay::Claim;
use crate::zero_one::read_subject;
use crate::{Error, Result, Shard, Unfinished};

/// The most different claims of each sort that a verdict spells out.
const MAX_CLAIMS: usize = 50;

/// How to check a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// How to read it.
    pub read: ReadOptions,
    /// Accept a queens board with open rows.
    pub partial: bool,
    /// What the file is an answer to: a model that linefree exported, or a queens puzzle.
    pub model: Option<Source>,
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
    /// The problem of a file with one entry.
    pub(crate) problem: Option<Value>,
}

impl Checked {
    fn new(outcome: Result<Verdict, Violation>, entries: usize, several: bool) -> Self {
        Self { outcome, entries, several, replayable: false, shard: None, unfinished: vec![], problem: None }
    }
}

/// Verifies everything in a file. An error means that it cannot be read; a false claim is in the outcome.
///
/// ```
/// use linefree::format::{CheckOptions, Source, check};
/// let checked = check(&Source::new("columns", "[2, 1, 3, 0]"), &CheckOptions::default())?;
/// assert!(checked.outcome.unwrap_err().to_string().contains("(row 1, column 3) and (row 2, column 2)"));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn check(source: &Source, options: &CheckOptions) -> Result<Checked> {
    let Some(model) = &options.model else { return check_documents(source, options) };
    if let Some(subject) = read_subject(model)? {
        if options.partial || options.read != ReadOptions::default() {
            return Err(Error::Invalid("a model holds its whole problem, so no option of reading applies".into()));
        }
        let problem = serde_json::to_value(&subject).ok().map(|mut subject| subject["problem"].take());
        return Ok(Checked { problem, ..gather(check_answers(source, subject)?.into_iter().map(Ok))? });
    }
    let puzzle =
        read_queens(model, &ReadOptions { base: None, ..options.read.clone() }).map_err(|error| match error {
            Error::Input { file, line, cause } => Error::Input {
                file,
                line,
                cause: format!("neither a model exported by linefree nor a puzzle: {cause}"),
            },
            other => other,
        })?;
    let reading = ReadOptions { base: options.read.base, ..ReadOptions::default() };
    let outcomes = read(source, &reading)?.map(|document| match document? {
        Document::Queens(board) if board.n == puzzle.n => Ok(check_queens(&puzzle, &board.queens, options.partial)),
        _ => Err(source.error(format!("an answer to {} is a queens board of side {}", model.name(), puzzle.n))),
    });
    let checked = gather(outcomes)?;
    Ok(Checked { problem: serde_json::to_value(&puzzle).ok(), ..checked })
}

fn check_documents(source: &Source, options: &CheckOptions) -> Result<Checked> {
    if json::is_verdict(source) && !options.partial && options.read == ReadOptions::default() {
        let verdict = Verdict::default().trusted("the verdict of an earlier check, which does not hold its board");
        return Ok(Checked { problem: json::stated_problem(source), ..Checked::new(Ok(verdict), 1, false) });
    }
    let (mut problem, mut first, mut replayable) = (None, true, false);
    let outcomes = read(source, &options.read)?.map(|document| {
        let document = document?;
        if options.partial && !matches!(document, Document::Queens(_)) {
            return Err(source.error("--partial applies only to a board of queens"));
        }
        let first = std::mem::take(&mut first);
        Ok(match document {
            Document::Queens(mut board) => {
                let queens = std::mem::take(&mut board.queens);
                problem = first.then(|| small_json(&board, board.blocked.len())).flatten();
                check_queens(&board, &queens, options.partial)
            }
            Document::Stones(grid) => {
                problem = small_json(&grid, grid.empty.len() + grid.fixed.len());
                grid.check_grid().map(|verdict| verdict.proved(tally(&grid.shape, &grid.empty)))
            }
            Document::Avoid(grid) => {
                problem = small_json(&grid, grid.empty.len() + grid.fixed.len());
                grid.check_grid().map(|verdict| verdict.proved(tally(&grid.shape, &grid.empty)))
            }
            Document::Report(report) => {
                problem = first.then(|| json::stated_problem(source)).flatten();
                report.check().inspect(|verdict| replayable = replayable || !Claim::all_of(&report, verdict).is_empty())
            }
        })
    });
    let checked = gather(outcomes)?;
    Ok(Checked { problem: problem.filter(|_| !checked.several), replayable, ..checked })
}

fn tally(shape: &Shape, empty: &[Cell]) -> String {
    let (cells, empty) = (shape.volume().unwrap_or(usize::MAX), empty.iter().unique().count());
    format!("{} stones stand, and {empty} cells are empty", cells - empty)
}

/// A problem as JSON, unless it lists so many cells that the copy would dwarf the check.
fn small_json(problem: &impl Serialize, cells: usize) -> Option<Value> {
    (cells <= 1_000_000).then(|| serde_json::to_value(problem).ok()).flatten()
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
            more.into_iter().for_each(|claim| add(claims, claim));
            // In a list, the columns of each board would only repeat the file.
            claims.retain(|claim| entries == 1 || !claim.starts_with(COLUMNS));
        }
    }
    if entries == 0 {
        all = all.trusted("an empty list, which shows no board");
    }
    Ok(Checked::new(Ok(all), entries, entries > 1))
}

fn add(claims: &mut Vec<String>, claim: String) {
    if claims.len() <= MAX_CLAIMS && !claims.contains(&claim) {
        claims.push(if claims.len() < MAX_CLAIMS { claim } else { "further claims".into() });
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nothing = Verdict::default();
        let verdict = self.outcome.as_ref().unwrap_or(&nothing);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &Report::FORMAT)?;
        map.serialize_entry("kind", "check")?;
        map.serialize_entry("problem", &self.problem)?;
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
            map.serialize_entry("reason", &violation.to_string())?;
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
