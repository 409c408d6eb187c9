//! A sum over numbered parts, on all threads, that a later run can take up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Notes;
use crate::{Budget, Result, Threads};

/// How far a sum has got.
#[derive(Default, Serialize, Deserialize)]
pub struct Parts {
    /// The fingerprint of the cut. The work on another is of no use.
    cut: String,
    /// The parts below `begun` are in the sums, but for the `unfinished`.
    begun: usize,
    unfinished: BTreeSet<usize>,
    /// Each kind of thing that is counted, with its number.
    pub sums: BTreeMap<usize, u128>,
}

impl Parts {
    /// Goes on from the fact of this name. Each thread makes a `counter`, which gives the sums of one part, or `None` if the
    /// budget ended in it. `report` is told how many parts are done.
    pub fn add_up<Counter: FnMut(usize) -> Option<BTreeMap<usize, u128>>>(
        (notes, name): (&Notes, &str),
        (cut, parts): (String, usize),
        budget: &Budget,
        counter: impl Fn() -> Counter + Sync,
        report: impl Fn(usize) + Sync,
    ) -> Result<Self> {
        let known = notes.fact::<Self>(name)?.filter(|known| known.cut == cut);
        let known = known.unwrap_or(Self { cut, ..Self::default() });
        if known.begun > parts || known.unfinished.last().is_some_and(|&last| last >= known.begun) {
            return Err(notes.blame(name, format!("there are {parts} parts")));
        }
        let waiting = known.unfinished.clone().into_iter().chain(known.begun..parts);
        let shared = Mutex::new((known, waiting));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || {
            let (state, waiting) = &mut *lock();
            let part = waiting.next()?;
            state.unfinished.insert(part);
            state.begun = state.begun.max(part + 1);
            Some(part)
        };
        let work = |budget: &Budget| {
            let mut count = counter();
            while let Some(part) = take().filter(|_| !budget.exhausted()) {
                let Some(sums) = count(part) else { return };
                let (state, _) = &mut *lock();
                state.unfinished.remove(&part);
                sums.into_iter().for_each(|(kind, sum)| *state.sums.entry(kind).or_default() += sum);
                report(state.done());
                if notes.are_due() {
                    notes.set_fact(name, state);
                    notes.save();
                }
            }
        };
        budget.watching_threads(|budget| Ok(budget.on_each_thread(|_| work(budget))))?;
        let (state, _) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        notes.set_fact(name, &state);
        Ok(state)
    }

    pub fn done(&self) -> usize {
        self.begun - self.unfinished.len()
    }
}
