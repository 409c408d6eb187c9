//! `linefree merge`

use std::path::PathBuf;

use clap::Args;
use linefree::Unfinished;
use linefree::queens::{self, MergeOptions, Merged};

use crate::counts::print_count;
use crate::exit::Outcome;
use crate::options::RunOptions;
use crate::session::Session;

/// Add up the shards of a count
#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree merge q26.*.ckpt
  linefree merge q26/ --audit 5 --seed 2026

Exits with 2 if a shard is missing, given twice or at odds, or if symmetry rules out the total, and with 3 if one is unfinished.")]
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
        let mut options = MergeOptions::default();
        (options.audit, options.unique) = (self.audit.unwrap_or(0), self.unique);
        let session = Session::start(&self.run, None);
        let Merged { count, .. } = queens::merge(&self.checkpoints, &options, &session.budget)?;
        if self.audit.is_some() {
            session.remark(format_args!("units counted again by the audit, all in agreement: {}", count.audited.len()));
        }
        for &Unfinished { shard, share_done, .. } in &count.unfinished {
            // Rounded down, so that it never reads 100.
            let percent = (share_done * 1000.0).floor() / 10.0;
            session.remark(format_args!("shard {shard} is unfinished: {percent:.1}% of its work is done"));
        }
        print_count(count, None, self.run.json, &session)
    }
}
