//! `linefree merge`

use std::path::PathBuf;

use clap::Args;
use linefree::queens::{self, MergeOptions, Merged};
use linefree::replay;

use crate::counts::print_counts;
use crate::exit::{Outcome, refuse_options};
use crate::options::RunOptions;
use crate::session::Session;
use crate::verdict::{Printer, how_far};

/// Add up the shards of a count or of a replay
#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree merge q26.*.ckpt
  linefree merge q26/ --audit 5 --seed 2026

Exits with 2 if a shard is missing, given twice or at odds, or if symmetry rules out the total, with 3 if one is unfinished,
and with 1 if a replay has found a claim false.")]
pub struct Merge {
    /// The checkpoint of each shard, or a folder of them
    #[arg(value_name = "CHECKPOINT", required = true)]
    checkpoints: Vec<PathBuf>,
    /// Count K random units again, by a plain method that shares no code with the join
    #[arg(long, value_name = "K")]
    audit: Option<usize>,
    /// Count rotations and reflections of a board once
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    run: RunOptions,
}

impl Merge {
    pub fn run(self) -> Outcome {
        if replay::is_replay(&self.checkpoints) {
            refuse_options(&[("--audit", self.audit.is_some()), ("--unique", self.unique)], "to a replay")?;
            let checked = replay::merge(&self.checkpoints, &Session::start(&self.run, None).budget)?;
            return Printer { json: self.run.json, quiet: self.run.quiet, strict: false, replayed: true }
                .print(&checked);
        }
        let mut options = MergeOptions::default();
        (options.audit, options.unique) = (self.audit.unwrap_or(0), self.unique);
        let session = Session::start(&self.run, None);
        let Merged { count, .. } = queens::merge(&self.checkpoints, &options, &session.budget)?;
        if self.audit.is_some() {
            session.remark(format_args!("units counted again by the audit, all in agreement: {}", count.audited.len()));
        }
        for behind in &count.unfinished {
            session.remark(how_far(&format!("shard {}", behind.shard), behind));
        }
        print_counts(std::iter::once(Ok((None, count))), self.run.json, &session)
    }
}
