//! `--proof`: a result's certificate as a VeriPB proof.

use std::path::Path;
use std::time::Duration;

use linefree::Report;
use linefree::stones;

use crate::exit::{Outcome, refuse};
use crate::output::remark;
use crate::saving::save;

pub fn write(result: &Report, path: &Path, quiet: bool, time_limit: Option<Duration>) -> Outcome<()> {
    let ((model, bound), claimed) = save(path.display(), time_limit, |budget| match result.stones_answer() {
        Some(answer) => Ok((stones::write_proof_within(answer, path, budget)?, answer.lower_bound)),
        None => refuse("--proof applies only to a result of `stones solve`"),
    })?;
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
