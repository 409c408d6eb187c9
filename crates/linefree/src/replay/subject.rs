//! The file that a replay is about: its claims, and its verdict once a notebook has something to say of those.
//!
//! A claim is named by the first result that makes it and its place among that result's claims, both from 1. Under that
//! name a notebook has the outline of its tree, or as a fact its [`Finding`].

use std::collections::HashMap;

use linefree_model::cover::{Outline, Path};
use linefree_model::stones::StonesAnswer;
use linefree_model::{Claim, Document, Replayed, Report, Shard, Standing, Violation};
use linefree_read::{ReadOptions, Source, read};
use linefree_run::Result;
use linefree_run::notebook::Notebook;
use serde_json::Value;

use super::backlog::{share_closed, units_of};
use super::claim::{Finding, tree_of};
use super::inheritance::Inheritance;
use crate::check::{Checked, Tally};

pub struct Subject {
    tally: Tally,
    /// None if a result is false as it stands.
    pub claims: Vec<(String, Claim)>,
    /// The position of each in `claims`, by its JSON.
    positions: HashMap<String, usize>,
}

/// The name of the fact that holds the top of a claim's tree.
pub fn top_name(claim: &str) -> String {
    format!("{claim}/top")
}

/// How the names begin under which the methods that compute a claim again keep their states.
pub fn work_name(claim: &str) -> String {
    format!("{claim}/work/")
}

/// The results of a file as one line of JSON, without the weaker certificates that make up most of them.
pub fn line(results: &Source) -> Result<String> {
    let slim = |result: Report| {
        let mut json = serde_json::to_value(&result).expect("a result has string keys");
        // A true `kept` adds nothing, and the line must equal that of a release whose results had none.
        let is_true =
            |answer: &StonesAnswer| answer.kept.map(u128::from) == answer.problem.kept(answer.removed.unwrap_or(0));
        if result.stones_answer().is_some_and(is_true) {
            json.as_object_mut().map(|keys| keys.remove("kept"));
        }
        for certificate in ["/certificate", "/density_bound/certificate"] {
            json.pointer_mut(certificate).and_then(Value::as_object_mut).map(|keys| keys.remove("checkable"));
        }
        json.to_string()
    };
    let lines = read(results, &ReadOptions::default())?.map(|document| match document? {
        Document::Report(result) => Ok(slim(result)),
        _ => Err(results.error("this is a board, and only a result in JSON has a replay to keep in a checkpoint")),
    });
    Ok(format!("[{}]", lines.collect::<Result<Vec<_>>>()?.join(",")))
}

fn key(claim: &Claim) -> String {
    serde_json::to_string(claim).expect("a claim has string keys")
}

impl Subject {
    pub fn new(tally: Tally) -> Self {
        let (mut claims, mut positions) = (vec![], HashMap::new());
        for (entry, own) in tally.claims() {
            for (place, claim) in (1..).zip(own) {
                positions.entry(key(claim)).or_insert_with(|| {
                    claims.push((format!("{entry}.{place}"), claim.clone()));
                    claims.len() - 1
                });
            }
        }
        Self { tally, claims, positions }
    }

    /// The claims with a tree, and the others that are dealt to this shard.
    pub fn claims_of(&self, shard: Shard) -> impl Iterator<Item = &(String, Claim)> {
        let is_dealt = move |number: u32| number % shard.parts() == shard.part() - 1;
        (0..)
            .zip(&self.claims)
            .filter(move |(number, (_, claim))| tree_of(claim).is_some() || is_dealt(*number))
            .map(|claim| claim.1)
    }

    /// The share of a shard's work that its notebook holds, with all claims counted alike. `None` if that is all of it.
    pub fn unfinished(&self, shard: Shard, notebook: &Notebook) -> Result<Option<f64>> {
        let (mut shares, mut is_finished) = (vec![], true);
        for (name, _) in self.claims_of(shard) {
            let known = notebook.cases(name);
            let (share, is_done) = match (notebook.fact::<Finding>(name)?, units(name, shard, notebook)?) {
                (Some(finding), _) if finding.refutes() => return Ok(None),
                (Some(_), _) => (1.0, true),
                (None, Some(units)) => {
                    (share_closed(known, &units), units.iter().all(|unit| *known.at(unit) == Outline::Closed))
                }
                (None, None) => (0.0, false),
            };
            shares.push(share);
            is_finished &= is_done;
        }
        Ok((!is_finished).then(|| shares.iter().sum::<f64>() / shares.len() as f64))
    }

    /// The verdict on the file. `otherwise` says why a claim of which the notebook has no end is unchecked.
    pub fn judge(&self, notebook: &Notebook, inheritance: &Inheritance, otherwise: &str) -> Result<Checked> {
        let mut ends = Vec::new();
        for (name, claim) in &self.claims {
            let inherited = inheritance.of(name);
            let end = match (notebook.fact(name)?, claim) {
                (Some(Finding::Better(cells)), Claim::Bound(bound)) => Err(bound.refutation(cells)?),
                (Some(Finding::False(reason)), _) => Err(Violation::Claim(match inherited {
                    Some(inherited) => format!("{reason} ({inherited})"),
                    None => reason,
                })),
                _ if *notebook.cases(name) == Outline::Closed => Ok(Standing::Verified),
                (Some(Finding::Stands(standing)), _) => Ok(standing),
                _ => Ok(Standing::Unchecked(otherwise.into())),
            };
            ends.push(end.map(|standing| Replayed { standing, inherited }));
        }
        let mut checked = self.tally.replayed(|claim| ends[self.positions[&key(claim)]].clone());
        checked.inherited = inheritance.in_all();
        Ok(checked)
    }
}

/// A shard's units of a tree, once that has been cut.
pub fn units(claim: &str, shard: Shard, notebook: &Notebook) -> Result<Option<Vec<Path>>> {
    Ok(top(claim, notebook)?.map(|top| units_of(&top, shard)))
}

pub fn top(claim: &str, notebook: &Notebook) -> Result<Option<Outline>> {
    let name = top_name(claim);
    notebook.fact::<String>(&name)?.map(|text| text.parse().map_err(|cause| notebook.blame(&name, cause))).transpose()
}
