//! Adding up the checkpoints of a count's shards, after making sure that they belong together.

use std::collections::BinaryHeap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefree_model::{Count, Shard, Unfinished};
use linefree_run::checkpoint::{ShardSet, files};
use linefree_run::{Budget, Error, Progress, Result, Spending, Threads, options};

use super::UnitCount;
use super::checkpoint::CountReader;
use super::line::Header;
use crate::split::Plan;
use crate::total::{Reach, Total};
use crate::{audit, symmetric};

options! {
    /// The choices of [`merge`].
    pub struct MergeOptions {
        /// Count this many random units again, by a plain method that shares no code with the join.
        #[flag(value = "K")]
        pub audit: usize,
        /// Count rotations and reflections of a board once.
        #[flag]
        pub unique: bool,
    }
}

/// The sum of some shards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// Their count, which is complete if every shard is finished. If not, it says how far each has got.
    pub count: Count,
    /// The shards that are not finished.
    pub unfinished: Vec<Shard>,
}

/// Units to audit, as a random ticket, the unit, its count and its shard's place. The lowest tickets are kept.
type Drawn = BinaryHeap<(u64, u64, u128, usize)>;

/// Adds up the checkpoints of all shards of one count. A folder stands for the checkpoints in it. A shard that is
/// missing, given twice, of another count or refuted by the audit is an error, and so is a total that the board's
/// symmetries rule out.
pub fn merge(checkpoints: &[impl AsRef<Path>], options: &MergeOptions, budget: &Budget) -> Result<Merged> {
    let shards = gather(checkpoints)?;
    let plan = Arc::new(Plan::new(shards[0].1.n, shards[0].1.split));
    let (mut boards, mut unfinished, mut drawn) = (0, vec![], Drawn::new());
    let mut random = fastrand::Rng::with_seed(budget.seed());
    let keep = |drawn: &mut Drawn, ticket| {
        drawn.push(ticket);
        if drawn.len() > options.audit {
            drawn.pop();
        }
    };
    for (place, (path, header)) in shards.iter().enumerate() {
        if place > 0 && budget.exhausted() {
            return Err(Error::Stopped(format!("{place} of {} shards had been read", shards.len())));
        }
        budget.report(Progress::Work { done: place as u64, total: shards.len() as u64 });
        let file = File::open(path).map_err(Error::io(path))?;
        let mut reader = CountReader::new(path, &file);
        if reader.header()? != Some(*header) {
            return Err(Error::in_file(path, "this checkpoint was replaced during the merge"));
        }
        let draw = |drawn: &mut Drawn, count: UnitCount| keep(drawn, (random.u64(..), count.unit, count.boards, place));
        let (finished, own) = reader.records(*header, &plan, budget, draw)?;
        own.into_iter().for_each(|ticket| keep(&mut drawn, ticket));
        boards += finished.boards;
        if !finished.is_whole_shard() {
            let share_done = finished.effort as f64 / plan.effort_of_shard(header.shard) as f64;
            unfinished.push(Unfinished::new(header.shard, share_done));
        }
    }
    let audited = audit_drawn(&plan, &shards, drawn, budget)?;
    let total = Total { boards, reach: if unfinished.is_empty() { Reach::Board } else { Reach::Stopped } };
    if total.reach == Reach::Board {
        symmetric::confirm(plan.n, boards, budget)?;
    }
    let mut count = total.into_count(plan.n, options.unique, budget)?;
    (count.audited, count.split, count.unfinished) = (audited, Some(plan.split.number()), unfinished);
    Ok(Merged { unfinished: count.unfinished.iter().map(|behind| behind.shard).collect(), count })
}

/// Every shard of one count, once each and in order.
fn gather(checkpoints: &[impl AsRef<Path>]) -> Result<Vec<(PathBuf, Header)>> {
    let mut shards = ShardSet::<Header>::default();
    for path in &files(checkpoints)? {
        let header = CountReader::new(path, &File::open(path).map_err(Error::io(path))?).header()?;
        let header = header.ok_or_else(|| Error::in_file(path, "this checkpoint is empty: run its shard again"))?;
        let Header { n, shard, split, .. } = header;
        if let Some((other_path, other)) = shards.first() {
            let other_path = other_path.display();
            if (other.n, other.shard.parts()) != (n, shard.parts()) {
                let theirs = format!("{other_path}, which is shard {} of n = {}", other.shard, other.n);
                return Err(Error::in_file(path, format!("shard {shard} of n = {n} disagrees with {theirs}")));
            }
            if other.split != split {
                let cause = format!("this shard has split {split} and {other_path} has split {}", other.split);
                return Err(Error::in_file(path, cause + ", and work of two splits cannot be added up"));
            }
        }
        shards.insert(path, shard, header)?;
    }
    shards.whole()
}

fn audit_drawn(plan: &Plan, shards: &[(PathBuf, Header)], drawn: Drawn, budget: &Budget) -> Result<Vec<u64>> {
    let mut chosen = drawn.into_vec();
    chosen.sort_unstable_by_key(|&(_, unit, ..)| unit);
    let total = chosen.len() as u64;
    for (done, &(_, unit, boards, place)) in (0..).zip(&chosen) {
        budget.report(Progress::Work { done, total });
        let stopped = || Error::Stopped(format!("the audit had confirmed {done} of {total} units"));
        let again = budget.watching_threads(|budget| audit::recount(&plan.terms(unit), budget).ok_or_else(stopped))?;
        if again != boards {
            let cause =
                format!("unit {unit} disagrees with the audit: it records {boards}, and the audit counts {again}");
            return Err(Error::in_file(&shards[place].0, cause));
        }
    }
    Ok(chosen.into_iter().map(|(_, unit, ..)| unit).collect())
}
