//! `--proof`: a result's certificate as a VeriPB proof.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use linefree::Report;
use linefree::read::{Document, ReadOptions, Source, read};
use linefree::stones;

use crate::exit::{Outcome, refuse};
use crate::output::remark;
use crate::saving::save;

/// Writes a proof for each result of a file. The time limit is for all of them.
pub fn write_all(source: &Source, path: &Path, quiet: bool, time_limit: Option<Duration>) -> Outcome<()> {
    let began = Instant::now();
    let result = |document| match document? {
        Document::Report(result) if result.stones_answer().is_some() => Ok(result),
        _ => refuse(format!("{}: --proof needs results of `stones solve`, and nothing else", source.name())),
    };
    let results: Vec<Report> = read(source, &ReadOptions::default())?.map(result).collect::<Outcome<_>>()?;
    let paths: Vec<PathBuf> = match results.len() {
        0 => return refuse(format!("{}: there is no result in it for --proof", source.name())),
        1 => vec![path.into()],
        count => (1..=count).map(|number| numbered(path, number)).collect(),
    };
    for (answer, path) in results.iter().filter_map(Report::stones_answer).zip(&paths) {
        stones::check_proof_request(&answer.problem, path)?;
    }
    let time_left = || time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
    results.iter().zip(&paths).try_for_each(|(result, path)| write(result, path, quiet, time_left()))
}

/// `b-3.pbp` for `b.pbp`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(ending) = path.extension() {
        name.push(".");
        name.push(ending);
    }
    path.with_file_name(name)
}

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
