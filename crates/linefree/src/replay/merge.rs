//! Adding up the checkpoints of a replay's shards. That their closed cases cover the whole tree is the checker's finding.

use std::path::Path;

use linefree_model::cover::Outline;
use linefree_model::{Origin, Shard, Unfinished};
use linefree_read::Source;
use linefree_run::checkpoint::{ShardSet, files};
use linefree_run::notebook::{Header, Notebook};
use linefree_run::{Budget, Error, Progress, Result, Spending};

use super::claim::{Finding, tree_of};
use super::inheritance::Inheritance;
use super::ledger::WORK;
use super::subject::{Subject, top, top_name};
use crate::check::{CheckOptions, Checked, inspect};

/// Whether the first of these checkpoints, or of those in these folders, is for [`merge`] and not of a count.
pub fn is_replay(checkpoints: &[impl AsRef<Path>]) -> bool {
    files(checkpoints).is_ok_and(|paths| paths.first().is_some_and(|path| Header::begins(path)))
}

/// The verdict of a replay, from the checkpoints of all its shards. A folder stands for the checkpoints in it.
///
/// A shard that is missing, given twice or of other results is an error, and so are finished shards that leave a case open.
/// All work is taken on trust from the checkpoints, as [`Checked::inherited`] says. Those that are not finished are in [`Checked::unfinished`]. A shard that has refuted a claim needs no other.
pub fn merge(checkpoints: &[impl AsRef<Path>], budget: &Budget) -> Result<Checked> {
    let (paths, mut shards, mut sum) = (files(checkpoints)?, ShardSet::default(), Notebook::default());
    let first = paths.first().ok_or_else(|| Error::Invalid("there is no checkpoint to merge".into()))?;
    let (mut expected, mut subject) = (None, None);
    for (done, path) in (0..).zip(&paths) {
        if done > 0 && budget.exhausted() {
            return Err(Error::Stopped(format!("{done} of {} shards had been read", paths.len())));
        }
        budget.report(Progress::Work { done, total: paths.len() as u64 });
        let (header, notebook) = Notebook::read(path)?;
        let expected = expected.get_or_insert_with(|| header.clone());
        let Header { work, shard, subject: results } = header;
        if work != WORK {
            return Err(Error::in_file(path, format!("this checkpoint is of a {work}, which has no shards")));
        } else if results != expected.subject {
            return Err(Error::in_file(path, format!("this shard is of other results than {}", first.display())));
        } else if shard.parts() != expected.shard.parts() {
            let theirs = format!("{}, which is shard {}", first.display(), expected.shard);
            return Err(Error::in_file(path, format!("shard {shard} disagrees with {theirs}")));
        }
        let subject = match &subject {
            Some(subject) => subject,
            None => &*subject.insert(subject_of(&Source::new(path.display().to_string(), results))?),
        };
        shards.insert(path, shard, subject.unfinished(shard, &notebook)?.map(|share| Unfinished::new(shard, share)))?;
        for (name, _) in &subject.claims {
            sum.add_cases(name, notebook.cases(name).clone());
            if let Some(top) = top(name, &notebook)? {
                sum.set_fact(&top_name(name), &top.to_string());
            }
            if let Some(finding) = notebook.fact::<Finding>(name)? {
                sum.set_fact(name, &finding);
                if finding.refutes() {
                    return judge(subject, sum, budget);
                }
            }
        }
    }
    let subject = subject.expect("there is a first checkpoint");
    let unfinished: Vec<Unfinished> = shards.whole()?.into_iter().filter_map(|(_, unfinished)| unfinished).collect();
    for (name, claim) in subject.claims.iter().filter(|_| unfinished.is_empty()) {
        if let (Some(bound), None) = (tree_of(claim), sum.fact::<Finding>(name)?)
            && *sum.cases(name) != Outline::Closed
        {
            return Err(Error::Invalid(format!(
                "every shard is finished, but they do not cover every case of {}: run them all with the same release",
                bound.problem
            )));
        }
    }
    let mut checked = judge(&subject, sum, budget)?;
    checked.unfinished = unfinished;
    Ok(checked)
}

fn subject_of(results: &Source) -> Result<Subject> {
    Ok(Subject::new(inspect(results, &CheckOptions::default())?.tally))
}

fn judge(subject: &Subject, mut sum: Notebook, budget: &Budget) -> Result<Checked> {
    let inheritance = Inheritance::new(subject, Shard::WHOLE, &sum, Origin::Shards)?;
    inheritance.challenge(subject, &mut sum, budget);
    subject.judge(&sum, &inheritance, "a shard of the replay is unfinished")
}
