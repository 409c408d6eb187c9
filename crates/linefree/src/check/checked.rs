//! What a check has found, and its JSON.

use linefree_model::{Inherited, Report, Shard, Unfinished, Verdict, Violation};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use serde_json::value::RawValue;

use super::stones::of_colour;

/// How a check has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every claim was verified or recomputed. After a quick check, it says only that nothing false was seen.
    Valid,
    /// Nothing false was seen, but a claim is left.
    Unsettled,
    /// A claim is false.
    Invalid,
}

/// What [`check`](super::check) found. It serializes to the object that `check --json` prints.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checked {
    /// What holds and what is left, or the first claim that is false. To accept a file, ask [`is_valid`](Self::is_valid).
    pub outcome: Result<Verdict, Violation>,
    /// How many boards or results were looked at, or the number of the false one.
    pub entries: usize,
    /// Whether the file has more than one.
    pub several: bool,
    /// Whether no search was wanted.
    pub quick: bool,
    /// Whether the file has claims that only a [`replay`](crate::replay) can settle.
    pub replayable: bool,
    /// The part of a replay that was asked for, if not all of it.
    pub shard: Option<Shard>,
    /// How far a replay, or each shard of one, has got, unless it is finished.
    pub unfinished: Vec<Unfinished>,
    /// The work that this run did not do itself, with all claims counted alike.
    pub inherited: Option<Inherited>,
    /// What the file was taken for, in words.
    pub read_as: String,
    /// What else the user should hear: the keys and lines that were passed over, and what is no claim.
    pub remarks: Vec<String>,
    /// On a board of two colours, the one that the false claim is about.
    pub colour: Option<String>,
    /// The problem of a file with one entry, as a line of JSON.
    pub(super) problem: Option<String>,
}

impl Checked {
    pub(super) fn new(outcome: Result<Verdict, Violation>, entries: usize, several: bool) -> Self {
        let (quick, replayable, shard, unfinished, inherited, read_as, remarks, colour, problem) = Default::default();
        Self {
            outcome,
            entries,
            several,
            quick,
            replayable,
            shard,
            unfinished,
            inherited,
            read_as,
            remarks,
            colour,
            problem,
        }
    }

    /// How the check has ended.
    pub fn status(&self) -> Status {
        match &self.outcome {
            Ok(verdict) if verdict.settled() || self.quick => Status::Valid,
            Ok(_) => Status::Unsettled,
            Err(_) => Status::Invalid,
        }
    }

    /// Whether its status is [`Status::Valid`].
    pub fn is_valid(&self) -> bool {
        self.status() == Status::Valid
    }

    /// Whether there is a claim, and the checker has passed every one.
    pub fn is_verified(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|verdict| verdict.verified() && !verdict.checked.is_empty())
    }

    /// The false claim in words, with its colour if the board has two.
    pub fn reason(&self) -> Option<String> {
        self.outcome.as_ref().err().map(|violation| of_colour(self.colour.as_deref(), violation.to_string()))
    }

    /// The JSON object that `linefree check --json` prints, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("keys are strings")
    }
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
        map.serialize_entry("status", &self.status())?;
        map.serialize_entry("verified", &self.is_verified())?;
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
        if let Some(inherited) = &self.inherited {
            map.serialize_entry("inherited", inherited)?;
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
