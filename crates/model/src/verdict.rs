//! What the checker says where it finds nothing false: what it verified, and what is left.

use std::fmt;

use itertools::Itertools;

use crate::searched::{Replayed, Searched, Standing};
use crate::{Claim, Violation};

/// The outcome of a check that found nothing false. Its claims are true only if it is [`settled`](Self::settled).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The claims that were verified, in words.
    pub checked: Vec<String>,
    /// The claims that are left, in words.
    pub unchecked: Vec<String>,
    /// The claims that a replay computed again with the same result, where there are no cases to check.
    pub recomputed: Vec<String>,
    /// What says nothing about the problem, and so is no claim.
    pub remarks: Vec<String>,
    /// The positions in `unchecked` of what a replay can settle, each with all that it rests on.
    open: Vec<(usize, Vec<Claim>)>,
}

/// `valid` or `unsettled`, and a line for each claim, with those that are left first.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.settled() { "valid" } else { "unsettled" })?;
        [("unchecked", &self.unchecked), ("recomputed", &self.recomputed), ("checked", &self.checked)]
            .into_iter()
            .try_for_each(|(word, claims)| claims.iter().try_for_each(|claim| write!(f, "\n  {word}: {claim}")))
    }
}

impl Verdict {
    /// Whether every claim was checked.
    pub fn verified(&self) -> bool {
        self.settled() && self.recomputed.is_empty()
    }

    /// Whether every claim was checked or computed again.
    pub fn settled(&self) -> bool {
        self.unchecked.is_empty()
    }

    /// Adds a claim that was verified.
    pub fn proved(mut self, claim: impl Into<String>) -> Self {
        self.checked.push(claim.into());
        self
    }

    /// Adds a claim that no replay can settle.
    pub fn trusted(mut self, claim: impl Into<String>) -> Self {
        self.unchecked.push(claim.into());
        self
    }

    /// Adds what is no claim.
    pub fn remarking(mut self, remark: impl Into<String>) -> Self {
        self.remarks.push(remark.into());
        self
    }

    /// Adds what is verified but for these claims.
    pub fn resting_on<C: Into<Claim>>(mut self, claims: Vec<C>, words: impl Into<String>) -> Self {
        if claims.is_empty() {
            return self.proved(words);
        }
        self.open.push((self.unchecked.len(), claims.into_iter().map(C::into).collect()));
        self.trusted(words)
    }

    /// What a replay has to settle.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.open.iter().flat_map(|(_, claims)| claims)
    }

    /// The searches on which its unchecked bounds rest.
    pub fn searches(&self) -> impl Iterator<Item = &Searched> {
        self.claims().filter_map(|claim| if let Claim::Bound(searched) = claim { Some(&**searched) } else { None })
    }

    /// Takes out what a replay can settle, as a verdict of its own.
    pub fn take_open(&mut self) -> Self {
        let mut open = Self::default();
        for (taken, (position, claims)) in std::mem::take(&mut self.open).into_iter().enumerate() {
            open = open.resting_on(claims, self.unchecked.remove(position - taken));
        }
        open
    }

    /// The verdict after a replay, given the end of each of its [`claims`](Self::claims). What rests on several stands as
    /// well as the weakest.
    pub fn replayed(
        mut self,
        mut end_of: impl FnMut(&Claim) -> Result<Replayed, Violation>,
    ) -> Result<Self, Violation> {
        let open = self.take_open();
        for (words, (_, claims)) in open.unchecked.iter().zip(&open.open) {
            let ends: Vec<Replayed> = claims.iter().map(&mut end_of).try_collect()?;
            let weakest = ends.iter().min_set_by_key(|end| end.standing.rank());
            let words = format!("{words}; {}", weakest.iter().map(ToString::to_string).unique().join("; "));
            match weakest[0].standing {
                Standing::Unchecked(_) => self.unchecked.push(words),
                Standing::Recomputed(_) => self.recomputed.push(words),
                Standing::Verified => self.checked.push(words),
            }
        }
        Ok(self)
    }
}
