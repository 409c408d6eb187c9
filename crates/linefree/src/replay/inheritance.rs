//! The work that a run finds done in a checkpoint. A checkpoint only says that a case is closed, as a forger could too,
//! so a verdict has to tell that work from the run's own.

use std::collections::HashMap;

use linefree_model::cover::Outline;
use linefree_model::{Claim, Inherited, Origin, Shard, Standing};
use linefree_run::notebook::Notebook;
use linefree_run::{Budget, Result};

use super::backlog::share_closed;
use super::cases::better_board;
use super::claim::Finding;
use super::subject::{Subject, units};

pub struct Inheritance {
    from: Origin,
    /// The share that was done of each claim of which anything was known.
    shares: HashMap<String, f64>,
    claims: usize,
}

impl Inheritance {
    /// What the notebook holds of a shard's claims. Ask before anything is added to it.
    pub fn new(subject: &Subject, shard: Shard, notebook: &Notebook, from: Origin) -> Result<Self> {
        let (mut shares, mut claims) = (HashMap::new(), 0);
        for (name, _) in subject.claims_of(shard) {
            claims += 1;
            let known = notebook.cases(name);
            let share = match notebook.fact(name)? {
                None | Some(Finding::Stands(Standing::Unchecked(_))) if *known == Outline::Open => continue,
                None | Some(Finding::Stands(Standing::Unchecked(_))) => match units(name, shard, notebook)? {
                    Some(units) => share_closed(known, &units),
                    None => known.share_closed(),
                },
                Some(_) => 1.0,
            };
            shares.insert(name.clone(), share);
        }
        Ok(Self { from, shares, claims })
    }

    /// For a computation that went on from a state in the checkpoint.
    pub fn add(&mut self, claim: &str, share: f64) {
        self.shares.insert(claim.into(), share);
    }

    pub fn of(&self, claim: &str) -> Option<Inherited> {
        self.shares.get(claim).map(|&share| Inherited { from: self.from, share })
    }

    /// All claims count alike.
    pub fn in_all(&self) -> Option<Inherited> {
        let share = self.shares.values().sum::<f64>() / self.claims as f64;
        (!self.shares.is_empty()).then_some(Inherited { from: self.from, share })
    }

    /// Looks briefly for a board that refutes a bound of which nothing is left to search, and notes the first.
    pub fn challenge(&self, subject: &Subject, notebook: &mut Notebook, budget: &Budget) {
        for (name, claim) in &subject.claims {
            if let (Claim::Bound(bound), Some(1.0)) = (claim, self.shares.get(name))
                && let Some(cells) = better_board(bound, budget)
            {
                return notebook.set_fact(name, &Finding::Better(cells));
            }
        }
    }
}
