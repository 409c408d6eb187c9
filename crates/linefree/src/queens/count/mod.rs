//! Counting solutions: the choice of engine, and the bookkeeping of counts that last.

mod audit;
mod backtrack;
mod books;
mod counter;
mod cpu;
mod crew;
mod device;
mod estimate;
mod layout;
mod split;
mod symmetric;
#[cfg(test)]
mod tests;
mod torus;
mod units;

use std::path::PathBuf;
use std::str::FromStr;

pub use books::{Ledger, MergeOptions, Merged, UnitCount, merge};
pub use cpu::Simd;
pub use device::{Device, DeviceInfo, devices};
pub use estimate::estimate;
pub use split::Split;
pub(crate) use torus::is_counted_by_triples;
pub use units::{UnitCounter, count_units};

use super::{QueensProblem, count_constrained, ones};
use crate::{Budget, Count, Error, Problem, Result, Shard};

/// The longest side of an empty board that can be counted.
pub const MAX_COUNT_SIDE: usize = 32;

/// How to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that fits the problem.
    #[default]
    Auto,
    /// The colour split, with a join or a search for each colour. It needs the empty board.
    Join,
    /// Backtracking, which shares no code with the join and so can check it.
    Backtrack,
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "join" => Ok(Self::Join),
            "backtrack" => Ok(Self::Backtrack),
            _ => Err(Error::Invalid(format!("the engines are auto, join and backtrack, not `{name}`"))),
        }
    }
}

/// The choices of [`count`] and [`estimate`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Count boards that are rotations or reflections of each other once.
    pub unique: bool,
    /// The method.
    pub engine: Engine,
    /// The instructions of the join, if not the fastest that the processor has.
    pub simd: Option<Simd>,
    /// Do only this part of the work.
    pub shard: Option<Shard>,
    /// Record finished work in this file, and skip what it holds already.
    pub checkpoint: Option<PathBuf>,
    /// The cut of the work into units. The default is that of the checkpoint, or else the newest.
    pub split: Option<Split>,
    /// Who counts. None at all means the processor.
    pub devices: Vec<Device>,
}

impl CountOptions {
    /// Refuses the options that do not apply to this problem, as [`count`] would.
    pub fn validate(&self, problem: &QueensProblem) -> Result<()> {
        problem.validate()?;
        let join_only = [
            ("a checkpoint", self.checkpoint.is_some()),
            ("a shard", self.shard.is_some()),
            ("a choice of vector instructions", self.simd.is_some()),
            ("a split", self.split.is_some()),
            ("a device", self.devices.iter().any(|&device| device != Device::Cpu)),
            ("the join", self.engine == Engine::Join),
        ];
        match join_only.into_iter().find(|(_, given)| *given) {
            Some((option, _)) if !problem.is_plain() => {
                return Err(Error::Invalid(format!(
                    "{option} applies only to the empty board with the ordinary rules"
                )));
            }
            Some((option, _)) if self.engine == Engine::Backtrack => {
                return Err(Error::Invalid(format!("{option} does not apply to the backtrack engine")));
            }
            _ => {}
        }
        if self.unique && self.shard.is_some() {
            return Err(Error::Invalid("a shard has no count of classes: ask for it when you merge the shards".into()));
        }
        if problem.is_plain() {
            countable(problem.n)?;
        }
        simd_or_fastest(self.simd).map(drop)
    }
}

/// Counts the solutions. If the budget ends first, or only a shard was asked for, the count is partial.
///
/// ```
/// use linefree::queens::{self, CountOptions, QueensProblem};
///
/// let count = queens::count(&QueensProblem::new(12)?, &CountOptions::default(), &linefree::Budget::default())?;
/// assert_eq!(count.value(), Some(&14_200_u32.into()));
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn count(problem: &QueensProblem, options: &CountOptions, budget: &Budget) -> Result<Count> {
    options.validate(problem)?;
    if options.engine == Engine::Auto && is_counted_by_triples(problem) {
        return torus::count(problem, options.unique, budget);
    } else if !problem.is_plain() {
        return count_constrained(problem, options.unique, budget);
    }
    if options.engine == Engine::Backtrack {
        return backtrack::count(problem.n, budget)?.into_count(problem.n, options.unique, budget);
    }
    let mut ledger = Ledger::with_options(problem.n, options, budget)?;
    let mut crews =
        crew::assemble(problem.n, options, budget).or_else(|failure| ledger.revoke_for(&failure).and(Err(failure)))?;
    units::complete(&mut ledger, &mut crews, budget)?;
    let split = ledger.split().number();
    let mut count = ledger.close()?.into_count(problem.n, options.unique, budget)?;
    (count.shard, count.split) = (options.shard, options.shard.map(|_| split));
    Ok(count)
}

/// The solutions that an engine has counted on the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Total {
    boards: u128,
    reach: Reach,
}

/// How far the work got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    Stopped,
    Shard,
    Board,
}

impl Total {
    fn into_count(self, n: usize, unique: bool, budget: &Budget) -> Result<Count> {
        let problem = Problem::Queens(QueensProblem::new(n)?);
        let whole = (self.reach == Reach::Board).then_some(self.boards);
        let whole = match whole {
            Some(boards) if unique => symmetric::classes(n, boards, budget)?,
            whole => whole,
        };
        let mut count = match whole {
            Some(whole) => Count::complete(problem, whole),
            // A class has eight boards at most.
            None => Count::partial(problem, if unique { self.boards / 8 } else { self.boards }),
        };
        count.unique = unique;
        count.shard_finished = self.reach == Reach::Shard;
        Ok(count)
    }
}

fn countable(n: usize) -> Result<usize> {
    match n {
        1..=MAX_COUNT_SIDE => Ok(n),
        _ => Err(Error::Invalid(format!(
            "the empty board can be counted from n = 1 to {MAX_COUNT_SIDE}, not for n = {n}"
        ))),
    }
}

fn simd_or_fastest(wanted: Option<Simd>) -> Result<Simd> {
    match wanted {
        Some(simd) if Simd::available().any(|available| available == simd) => Ok(simd),
        Some(simd) => {
            let available: Vec<String> = Simd::available().map(|simd| simd.to_string()).collect();
            Err(Error::Invalid(format!("this processor has no {simd}; it has {}", available.join(", "))))
        }
        None => Ok(Simd::available().next().unwrap_or(Simd::Plain)),
    }
}
