//! Confirming a claim by two methods.
//!
//! The method that is likely to have given the claim goes first, since it is known to end. That exposes a forgery. A second
//! method, which would also expose a fault in the first, then gets a limited time.

use std::time::{Duration, Instant};

use linefree_model::Standing;
use linefree_run::checkpoint::Keeping;
use linefree_run::{Budget, Error, Result};

use super::super::claim::Finding;

/// Why a claim is false, or `None` if the method agrees. [`Error::Invalid`] says that it cannot do the job.
pub type Objection = Result<Option<Finding>>;
/// A method, by its name.
type Method<'a> = (&'a str, &'a dyn Fn(&Budget) -> Objection);

/// Runs the methods in turn until two agree with the claim, or one does not.
pub fn twice(methods: &[Method], budget: &Budget) -> Result<Finding> {
    let (mut first, mut failures) = (None::<(&str, Duration)>, Vec::new());
    // The first method may have done most of its work in an earlier run.
    let earlier = budget.time_in_checkpoint();
    for &(name, method) in methods {
        let (limit, began) = (first.map(|(_, took)| allowance(took, budget)), Instant::now());
        match (method(&limit.map_or(budget.clone(), |limit| budget.clone().with_time_limit(limit))), first) {
            (Ok(Some(objection)), _) => return Ok(objection),
            (Ok(None), None) => first = Some((name, began.elapsed() + earlier)),
            (Ok(None), Some((first, _))) => return Ok(recomputed(format!("{first} and by {name}"))),
            (Err(Error::Invalid(cause) | Error::TooLarge(cause)), _) => {
                failures.push(format!("{name} failed ({cause})"))
            }
            (Err(Error::Stopped(cause)), _) if !budget.exhausted() => failures.push(match limit {
                Some(limit) if began.elapsed() >= limit => {
                    format!("{name} did not end in {:.1} s", limit.as_secs_f64())
                }
                _ => format!("{name} failed ({cause})"),
            }),
            // What the first method has settled stays so.
            (Err(Error::Stopped(_)), Some(_)) => failures.push(format!("{name} was stopped")),
            (Err(error), _) => return Err(error),
        }
    }
    let failures = failures.join(", and ");
    Ok(match first {
        Some((first, _)) if failures.is_empty() => recomputed(format!("{first} alone")),
        Some((first, _)) => recomputed(format!("{first} alone, which may be the method that gave it: {failures}")),
        None => Finding::unchecked(failures),
    })
}

/// The time for a later method, after the first took this long.
pub fn allowance(took: Duration, budget: &Budget) -> Duration {
    took.max(Duration::from_secs(30)).min(spare_time(budget))
}

/// The time for work that a claim can do without. It is a small part of what is left, since other claims may wait.
pub fn spare_time(budget: &Budget) -> Duration {
    budget.time_left().map_or(Duration::MAX, |left| left / 10)
}

pub fn recomputed(methods: String) -> Finding {
    Finding::Stands(Standing::Recomputed(methods))
}

pub fn stopped<T>() -> Result<T> {
    Err(Error::Stopped("the computation is not complete".into()))
}
