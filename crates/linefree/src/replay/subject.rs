//! The results that a replay is about: their claims, and their verdict once a notebook has something to say of those.
//!
//! A claim is named by the first result that makes it and its place among that result's claims, both from 1. Under that
//! name a notebook has the outline of its tree, or as a fact its [`Finding`].

use linefree_model::cover::{Outline, Path};
use linefree_model::{Document, Report, Shard, Standing, Verdict, Violation};
use linefree_read::{ReadOptions, Source, json, read};
use linefree_run::Result;
use linefree_run::notebook::Notebook;
use serde_json::Value;

use super::backlog::{share_closed, units_of};
use super::claim::Finding;
use crate::check::{Checked, Claim, gather};

pub struct Subject {
    source: Source,
    /// None if a result is false as it stands.
    pub claims: Vec<(String, Claim)>,
}

/// The name of the fact that holds the top of a claim's tree.
pub fn top_name(claim: &str) -> String {
    format!("{claim}/top")
}

impl Subject {
    pub fn new(source: Source) -> Result<Self> {
        let mut subject = Self { source, claims: vec![] };
        let mut claims: Vec<(String, Claim)> = vec![];
        for (entry, result) in (1..).zip(subject.results()?) {
            let result = result?;
            let verdict = match result.check() {
                Ok(verdict) => verdict,
                Err(limit @ Violation::Limit(_)) => return Err(limit.into()),
                Err(_) => {
                    claims.clear();
                    break;
                }
            };
            for (place, claim) in (1..).zip(Claim::all_of(&result, &verdict)) {
                if claims.iter().all(|known| known.1 != claim) {
                    claims.push((format!("{entry}.{place}"), claim));
                }
            }
        }
        subject.claims = claims;
        Ok(subject)
    }

    fn results(&self) -> Result<impl Iterator<Item = Result<Report>>> {
        if json::is_verdict(&self.source) {
            return Err(self.source.error("this is the verdict of an earlier check; replay the result itself"));
        }
        Ok(read(&self.source, &ReadOptions::default())?.map(|document| match document? {
            Document::Report(result) => Ok(result),
            _ => Err(self.source.error("this is a board, and only a result in JSON has a search to replay")),
        }))
    }

    /// The results as one line of JSON, without the weaker certificates that make up most of them.
    pub fn line(&self) -> Result<String> {
        let slim = |result: Report| {
            let mut json = serde_json::to_value(result).expect("a result has string keys");
            for certificate in ["/certificate", "/density_bound/certificate"] {
                json.pointer_mut(certificate).and_then(Value::as_object_mut).map(|keys| keys.remove("checkable"));
            }
            json.to_string()
        };
        Ok(format!("[{}]", self.results()?.map(|result| result.map(slim)).collect::<Result<Vec<_>>>()?.join(",")))
    }

    /// The claims with a tree, and the others that are dealt to this shard.
    pub fn claims_of(&self, shard: Shard) -> impl Iterator<Item = &(String, Claim)> {
        let is_dealt = move |number: u32| number % shard.parts() == shard.part() - 1;
        (0..)
            .zip(&self.claims)
            .filter(move |(number, (_, claim))| claim.of_tree().is_some() || is_dealt(*number))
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

    /// The verdict on all results. `otherwise` says why a claim of which the notebook has no end is unchecked.
    pub fn judge(&self, notebook: &Notebook, otherwise: &str) -> Result<Checked> {
        let mut ends = Vec::new();
        for (name, claim) in &self.claims {
            let end = match (notebook.fact(name)?, claim) {
                (Some(Finding::Better(cells)), Claim::Bound(bound)) => Err(bound.refutation(cells)?),
                (Some(Finding::False(reason)), _) => Err(Violation::Claim(reason)),
                _ if *notebook.cases(name) == Outline::Closed => Ok(Standing::Verified),
                (Some(Finding::Stands(standing)), _) => Ok(standing),
                _ => Ok(Standing::Unchecked(otherwise.into())),
            };
            ends.push((claim, end));
        }
        let end_of = |claim: &Claim| ends.iter().find(|end| end.0 == claim).map(|end| end.1.clone());
        let replayed = |result: Report| -> Result<Verdict, Violation> {
            let verdict = result.check()?;
            let standings: Option<Vec<_>> = Claim::all_of(&result, &verdict).iter().map(end_of).collect();
            Ok(match standings.into_iter().flatten().collect::<Result<Vec<_>, _>>()? {
                standings if standings.is_empty() => verdict,
                standings => verdict.replayed(&standings),
            })
        };
        let checked = gather(self.results()?.map(|result| result.map(replayed)))?;
        Ok(Checked { problem: json::stated_problem(&self.source).filter(|_| !checked.several), ..checked })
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
