//! A piece of a proof that any machine can work on, and what comes back. Both travel as JSON.

use linefree_model::cover::Path;
use linefree_model::{Claim, Searched};
use linefree_run::meter::Turn;
use linefree_run::{Budget, Result, Threads};
use serde::{Deserialize, Serialize};

use super::again;
use super::cases::{CaseSearch, Grown};
use super::claim::Finding;

/// Some open cases of a tree, or a claim to compute again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errand {
    /// What the notebook calls the claim.
    pub(super) name: String,
    pub(super) job: Job,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Job {
    Cases { claim: Box<Searched>, cases: Vec<Path>, ticks: u64 },
    Again(Claim),
}

/// What became of an [`Errand`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome(pub(super) News);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum News {
    /// An outline as text, and the ticks that it took on all threads.
    Cases(String, u64),
    Finding(Finding),
}

/// Runs errands, and keeps its tree laid out between those of one claim.
#[derive(Default)]
pub struct Worker(Option<CaseSearch>);

impl Worker {
    /// Cases that the budget does not suffice for stay open. A computation that it cuts short is an error.
    pub fn run(&mut self, errand: &Errand, budget: &Budget) -> Result<Outcome> {
        budget.watching_threads(|budget| self.work(errand, budget))
    }

    fn work(&mut self, errand: &Errand, budget: &Budget) -> Result<Outcome> {
        let (claim, cases, ticks) = match &errand.job {
            Job::Cases { claim, cases, ticks } => (&**claim, cases, *ticks),
            Job::Again(claim) => {
                self.0 = None;
                return again::compute(claim, budget).map(|finding| Outcome(News::Finding(finding)));
            }
        };
        let search = match self.0.take().filter(|search| search.claim == *claim) {
            Some(search) => self.0.insert(search),
            None => self.0.insert(CaseSearch::new(claim, budget)?),
        };
        let before = search.spent();
        Ok(Outcome(match search.work(cases, Turn { budget, ticks })? {
            Grown::Cases(outline) => News::Cases(outline.to_string(), search.spent() - before),
            Grown::Better(cells) => News::Finding(Finding::Better(cells)),
        }))
    }
}
