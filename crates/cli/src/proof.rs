//! `--proof`: a result's certificate as a VeriPB proof.

use std::path::Path;

use linefree::Report;
use linefree::avoid::{self, AvoidOptimum};
use linefree::stones::{self, StonesOptimum};

use crate::exit::{Outcome, refuse};
use crate::output::remark;

pub fn write(result: &Report, path: &Path, quiet: bool) -> Outcome<()> {
    let ((model, bound), claimed) = match result {
        Report::StonesAnswer(answer) | Report::StonesOptimum(StonesOptimum { answer, .. }) => {
            (stones::write_proof(answer, path)?, answer.lower_bound)
        }
        Report::AvoidAnswer(answer) | Report::AvoidOptimum(AvoidOptimum { answer, .. }) => {
            (avoid::write_proof(answer, path)?, answer.lower_bound)
        }
        _ => return refuse("--proof applies only to a result of `stones solve`"),
    };
    if let Some(claimed) = claimed.filter(|&claimed| claimed > bound && !quiet) {
        remark(format!(
            "the proof is of {bound}, not {claimed}: the rest is search, which a larger --max-cases may replace"
        ));
    }
    if !quiet {
        remark(format!("check the proof with: veripb {} {}", model.display(), path.display()));
    }
    Ok(())
}
