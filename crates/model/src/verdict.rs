//! What the checker says where it finds nothing false: what it verified, and what it took on trust.

use std::fmt;

use itertools::Itertools;

use crate::searched::{Searched, Standing};

/// The outcome of a check that found nothing false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The claims that were verified, in words.
    pub checked: Vec<String>,
    /// The claims that were taken on trust, in words.
    pub unchecked: Vec<String>,
    /// The claims that a replay computed again with the same result, where there are no cases to check.
    pub recomputed: Vec<String>,
    /// The positions in `unchecked` of the bounds that rest on search, each with its searches.
    searches: Vec<(usize, Vec<Searched>)>,
}

/// `valid`, and a line for each claim, with those that were taken on trust first.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.unchecked.is_empty() { "valid" } else { "valid, but not every claim could be checked" })?;
        [("unchecked", &self.unchecked), ("recomputed", &self.recomputed), ("checked", &self.checked)]
            .into_iter()
            .try_for_each(|(word, claims)| claims.iter().try_for_each(|claim| write!(f, "\n  {word}: {claim}")))
    }
}

impl Verdict {
    /// Whether every claim was checked.
    pub fn verified(&self) -> bool {
        self.unchecked.is_empty() && self.recomputed.is_empty()
    }

    /// Adds a claim that was verified.
    pub fn proved(mut self, claim: impl Into<String>) -> Self {
        self.checked.push(claim.into());
        self
    }

    /// Adds a claim that has to be taken on trust.
    pub fn trusted(mut self, claim: impl Into<String>) -> Self {
        self.unchecked.push(claim.into());
        self
    }

    /// Adds a claim that is verified but for these searches.
    pub(crate) fn resting_on(mut self, searches: Vec<Searched>, claim: String) -> Self {
        if searches.is_empty() {
            return self.proved(claim);
        }
        self.searches.push((self.unchecked.len(), searches));
        self.trusted(claim)
    }

    /// The searches on which its unchecked bounds rest.
    pub fn searches(&self) -> impl Iterator<Item = &Searched> {
        self.searches.iter().flat_map(|(_, searches)| searches)
    }

    /// The verdict after a replay, from the standing of each of its [`searches`](Self::searches), or else of its one unchecked
    /// claim. A bound stands as well as the weakest of its searches.
    pub fn replayed(mut self, mut standings: &[Standing]) -> Self {
        let claims =
            std::mem::take(&mut self.searches).into_iter().map(|(position, searches)| (position, searches.len()));
        let claims = Some(claims.collect_vec()).filter(|claims| !claims.is_empty()).unwrap_or(vec![(0, 1)]);
        for (position, searches) in claims.into_iter().rev() {
            let own;
            (standings, own) = standings.split_at(standings.len() - searches);
            let weakest = own.iter().min_set_by_key(|standing| standing.rank());
            let claim = format!("{}; {}", self.unchecked.remove(position), weakest.iter().unique().join("; "));
            match weakest[0] {
                Standing::Unchecked(_) => self.unchecked.insert(position, claim),
                Standing::Recomputed(_) => self.recomputed.insert(0, claim),
                Standing::Verified => self.checked.push(claim),
            }
        }
        self
    }
}
