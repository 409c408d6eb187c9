//! The choices of a count, and which of them apply to which board.

use std::path::PathBuf;

use linefree_model::Shard;
use linefree_model::queens::QueensProblem;
use linefree_run::{Error, Result, choice, options};

use crate::cpu::Simd;
use crate::device::Device;
use crate::split::Split;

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

choice!(Engine, "the engine", Auto = "auto", Join = "join", Backtrack = "backtrack");

options! {
    /// The choices of a count or an estimate.
    pub struct CountOptions {
        /// Count rotations and reflections of a board once.
        #[flag]
        pub unique: bool,
        /// The method; backtrack is far slower, and shares no code with the join.
        #[flag]
        pub engine: Engine,
        /// The join's instructions. The default is the fastest that the processor has.
        #[flag]
        pub simd: Option<Simd>,
        /// Who counts: cpu, gpu for every GPU, or numbers from `linefree devices`, as in cpu,0. The default is cpu.
        #[flag(long = "device", keyword = "device", value = "LIST", commas = true)]
        pub devices: Vec<Device>,
        /// Record finished work in this file, and resume from it.
        #[flag(value = "FILE")]
        pub checkpoint: Option<PathBuf>,
        /// Do only part I of M, for `merge` to add up.
        #[flag(value = "I/M")]
        pub shard: Option<Shard>,
        /// The version of the cut into units and shards. The default is that of the checkpoint, or else 2.
        #[flag(value = "1|2")]
        pub split: Option<Split>,
    }
}

impl CountOptions {
    /// Refuses the options that do not apply to this problem, as a count would.
    pub fn validate(&self, problem: &QueensProblem) -> Result<()> {
        problem.validate()?;
        let join_only = [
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

pub(crate) fn countable(n: usize) -> Result<usize> {
    match n {
        1..=MAX_COUNT_SIDE => Ok(n),
        _ => Err(Error::out_of_range(
            n,
            format!("the empty board can be counted from n = 1 to {MAX_COUNT_SIDE}, not for n = {n}"),
        )),
    }
}

pub(crate) fn simd_or_fastest(wanted: Option<Simd>) -> Result<Simd> {
    match wanted {
        Some(simd) if Simd::available().any(|available| available == simd) => Ok(simd),
        Some(simd) => {
            let available: Vec<String> = Simd::available().map(|simd| simd.to_string()).collect();
            Err(Error::Invalid(format!("this processor has no {simd}; it has {}", available.join(", "))))
        }
        None => Ok(Simd::available().next().unwrap_or(Simd::Plain)),
    }
}
