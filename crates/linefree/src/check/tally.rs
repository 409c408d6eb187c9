//! The sum of the verdicts on the entries of a file.

use linefree_model::{Claim, Replayed, Verdict, Violation};
use linefree_read::add_distinct;
use linefree_run::Result;

use super::Checked;
use super::queens::COLUMNS;

/// The most different claims of each sort that a verdict spells out.
const MAX_CLAIMS: usize = 50;

/// A check as far as it gets with no search.
#[derive(Clone, Debug)]
pub struct Tally {
    /// It lacks what is open.
    pub checked: Checked,
    /// What a replay can settle, with the number of its entry. Nothing is open once a claim is false.
    open: Vec<(usize, Verdict)>,
}

impl Tally {
    /// Adds up the verdicts, as far as the first that is false.
    pub fn gather(mut outcomes: impl Iterator<Item = Result<Result<Verdict, Violation>>>) -> Result<Self> {
        let (mut all, mut entries) = (Verdict::default(), 0);
        let mut open: Vec<(usize, Verdict)> = vec![];
        while let Some(outcome) = outcomes.next() {
            entries += 1;
            let mut verdict = match outcome? {
                Ok(verdict) => verdict,
                Err(limit @ Violation::Limit(_)) => return Err(limit.into()),
                outcome => {
                    let several = entries > 1 || outcomes.next().is_some();
                    return Ok(Self { checked: Checked::new(outcome, entries, several), open: vec![] });
                }
            };
            // Every line of a list has the same bound.
            let own = verdict.take_open();
            if !own.settled() && open.last().is_none_or(|(_, last)| *last != own) {
                open.push((entries, own));
            }
            add(&mut all, verdict);
            // In a list, the columns of each board would only repeat the file.
            all.checked.retain(|claim| entries == 1 || !claim.starts_with(COLUMNS));
        }
        if entries == 0 {
            all = all.trusted("an empty list, which shows no board; to claim that there is none, give a count of 0");
        }
        let (remarks, replayable) = (std::mem::take(&mut all.remarks), !open.is_empty());
        Ok(Self { checked: Checked { remarks, replayable, ..Checked::new(Ok(all), entries, entries > 1) }, open })
    }

    /// The open claims of each entry that has any, with its number.
    pub fn claims(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = &Claim>)> {
        self.open.iter().map(|(entry, verdict)| (*entry, verdict.claims()))
    }

    /// The verdict with every open claim unchecked.
    pub fn unreplayed(&self) -> Checked {
        self.closed_by(Ok)
    }

    /// The verdict, given the end of each open claim.
    pub fn replayed(&self, mut end_of: impl FnMut(&Claim) -> Result<Replayed, Violation>) -> Checked {
        self.closed_by(|open| open.replayed(&mut end_of))
    }

    fn closed_by(&self, mut close: impl FnMut(Verdict) -> Result<Verdict, Violation>) -> Checked {
        let mut checked = self.checked.clone();
        for (entry, open) in &self.open {
            match (close(open.clone()), &mut checked.outcome) {
                (Ok(verdict), Ok(all)) => add(all, verdict),
                (outcome, _) => return Checked { outcome, entries: *entry, ..checked },
            }
        }
        checked
    }
}

fn add(all: &mut Verdict, more: Verdict) {
    for (lines, more, rest) in [
        (&mut all.checked, more.checked, "further claims"),
        (&mut all.unchecked, more.unchecked, "further claims"),
        (&mut all.recomputed, more.recomputed, "further claims"),
        (&mut all.remarks, more.remarks, "further remarks"),
    ] {
        more.into_iter().for_each(|line| add_distinct(lines, line, MAX_CLAIMS, rest));
    }
}
