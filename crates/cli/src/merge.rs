//! `linefree merge`

use std::path::PathBuf;

use clap::Args;
use linefree::queens::{self, MergeOptions, Merged};
use linefree::replay;

use crate::counts::print_counts;
use crate::exit::{Outcome, refuse_options};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::session::Session;
use crate::verdict::{Effort, Printer, how_far};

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
    #[command(flatten)]
    options: Flags<MergeOptions>,
    #[command(flatten)]
    run: RunOptions,
}

impl Merge {
    pub fn run(self) -> Outcome {
        if replay::is_replay(&self.checkpoints) {
            refuse_options(&self.options.given(), "to a replay")?;
            let checked = replay::merge(&self.checkpoints, &Session::start(&self.run, None).budget)?;
            return Printer { json: self.run.json, quiet: self.run.quiet, strict: false, effort: Effort::Merge }
                .print(&checked);
        }
        let session = Session::start(&self.run, None);
        let Merged { count, .. } = queens::merge(&self.checkpoints, &self.options, &session.budget)?;
        if self.options.has("--audit") {
            session.remark(format_args!("units counted again by the audit, all in agreement: {}", count.audited.len()));
        }
        for behind in &count.unfinished {
            session.remark(how_far(&format!("shard {}", behind.shard), behind));
        }
        print_counts(std::iter::once(Ok((None, count))), self.run.json, &session)
    }
}
