//! The books of a count: which units are done, and what each gave.

use std::sync::Arc;

use linefree_model::{Count, Shard};
use linefree_run::checkpoint::{Keeping, Place, open_locked};
use linefree_run::{Budget, Error, Progress, Result};

use super::UnitCount;
use super::checkpoint::{CountReader, CountWriter};
use super::finished::Finished;
use super::line::{Header, Line};
use super::mark::may_be_of_one_card;
use super::noted::NotedUnits;
use crate::options::{CountOptions, countable};
use crate::split::{Plan, Split, shards};
use crate::total::{Reach, Total};

/// The books of a count of the empty board, for those who spread its units over machines themselves.
/// A unit counts once, however often it is reported. [`UnitCounter`](crate::UnitCounter) has an example.
#[derive(Debug)]
pub struct Ledger {
    finished: Finished,
    /// The rough cost of all units of the shard.
    effort: u64,
    next_round: u64,
    checkpoint: Option<Checkpoint>,
    /// Whether some of the finished units are not to be believed.
    revoked: bool,
}

#[derive(Debug)]
enum Checkpoint {
    Own(CountWriter),
    Noted(NotedUnits),
}

impl Ledger {
    /// Opens the books of the options' shard and split. Their checkpoint, or else the budget's, is created or resumed,
    /// and locked against other processes.
    pub fn with_options(n: usize, options: &CountOptions, budget: &Budget) -> Result<Self> {
        let (n, shard) = (countable(n)?, options.shard.unwrap_or(Shard::WHOLE));
        let plan = |split: Option<Split>| Arc::new(Plan::new(n, split.unwrap_or_default()));
        let fresh = || Finished::new(plan(options.split), shard);
        let path = &match budget.place(options.checkpoint.as_deref()) {
            Place::File(path) => path,
            Place::Nowhere => return Ok(Self::new(fresh(), None)),
            Place::Automatic(checkpoint) => {
                let finished = fresh();
                let writer = CountWriter::automatic(&checkpoint, &finished.header(), budget);
                return Ok(Self::new(finished, Some(Checkpoint::Own(writer))));
            }
            Place::Within(..) => {
                let mut finished = fresh();
                let noted = NotedUnits::open(&mut finished, budget)?;
                return Ok(Self::new(finished, Some(Checkpoint::Noted(noted))));
            }
        };
        let file = open_locked(path, budget)?;
        let mut reader = CountReader::new(path, &file);
        let finished = match reader.header()? {
            None => fresh(),
            Some(found) if (found.n, found.shard) != (n, shard) => {
                let holds = format!("it holds n = {}, shard {}, not n = {n}, shard {shard}", found.n, found.shard);
                return Err(Error::in_file(path, format!("this checkpoint is of another problem: {holds}")));
            }
            Some(Header { split, .. }) if options.split.is_some_and(|wanted| wanted != split) => {
                let cause = format!("this checkpoint has split {split}, and work of two splits cannot be added up");
                return Err(Error::in_file(path, cause));
            }
            Some(found) => reader.records(found, &plan(Some(found.split)), budget, |(), _| {})?.0,
        };
        let writer = reader.resume(&finished.header())?;
        Ok(Self::new(finished, Some(Checkpoint::Own(writer))))
    }

    fn new(finished: Finished, checkpoint: Option<Checkpoint>) -> Self {
        let effort = finished.plan.effort_of_shard(finished.shard);
        Self { finished, effort, next_round: 0, checkpoint, revoked: false }
    }

    /// The split that numbers these units.
    pub fn split(&self) -> Split {
        self.finished.plan.split
    }

    /// The next unit that is neither done nor handed out before.
    pub fn next_unit(&mut self) -> Option<u64> {
        loop {
            let unit = shards::dealt(self.finished.shard, self.next_round);
            if unit >= self.finished.plan.units() {
                return None;
            }
            self.next_round += 1;
            if !self.finished.holds(unit) {
                return Some(unit);
            }
        }
    }

    /// Enters the count of a unit. A second report of it must agree with the first.
    pub fn enter(&mut self, count: UnitCount) -> Result<()> {
        let UnitCount { unit, boards, .. } = count;
        self.refuse_if_revoked()?;
        if !self.finished.header().admits(count) {
            return Err(Error::Invalid(format!("{boards} solutions in unit {unit} are no part of this count")));
        }
        match self.finished.agrees(count) {
            Some(true) => Ok(()),
            Some(false) => Err(Error::Invalid(format!("unit {unit} gave {boards} now, and another count before"))),
            None => {
                self.append(Line::Record(count))?;
                self.finished.insert(count);
                Ok(())
            }
        }
    }

    /// Voids all that the device with this mark may have counted, after an [`Error::Mismatch`]. These books then take and
    /// give nothing more. When their checkpoint is opened again, it lacks those units.
    pub fn revoke(&mut self, mark: u32) -> Result<()> {
        self.revoked = true;
        let mut marks = self.finished.marks.clone();
        marks.retain(|&other| may_be_of_one_card(mark, other));
        marks.insert(mark);
        marks.into_iter().try_for_each(|mark| self.append(Line::Revoked(mark)))
    }

    pub(in super::super) fn revoke_for(&mut self, failure: &Error) -> Result<()> {
        if let Error::Mismatch { mark, .. } = *failure { self.revoke(mark) } else { Ok(()) }
    }

    fn refuse_if_revoked(&self) -> Result<()> {
        if self.revoked {
            Err(Error::Invalid("a device was found wrong, so these books are closed".into()))
        } else {
            Ok(())
        }
    }

    fn append(&mut self, line: Line) -> Result<()> {
        match &mut self.checkpoint {
            Some(Checkpoint::Own(writer)) => writer.append(line)?,
            Some(Checkpoint::Noted(noted)) => noted.append(line),
            None => {}
        }
        Ok(())
    }

    /// How much of the work is done, with each unit weighted by its rough cost.
    pub fn progress(&self) -> Progress {
        Progress::Work { done: self.finished.effort, total: self.effort }
    }

    /// Closes the checkpoint and gives the count, which is complete if every unit of the board is in.
    pub fn finish(self) -> Result<Count> {
        let Header { n, shard, split, .. } = self.finished.header();
        let mut count = self.close()?.into_count(n, false, &Budget::default())?;
        count.shard = Some(shard).filter(|&shard| shard != Shard::WHOLE);
        count.split = count.shard.map(|_| split.number());
        Ok(count)
    }

    pub(in super::super) fn plan(&self) -> Arc<Plan> {
        self.finished.plan.clone()
    }

    pub(in super::super) fn close(mut self) -> Result<Total> {
        if let Some(Checkpoint::Own(writer)) = self.checkpoint.take() {
            writer.lines.close()?;
        }
        self.refuse_if_revoked()?;
        let reach = match self.finished.is_whole_shard() {
            false => Reach::Stopped,
            true if self.finished.shard == Shard::WHOLE => Reach::Board,
            true => Reach::Shard,
        };
        Ok(Total { boards: self.finished.boards, reach })
    }
}
