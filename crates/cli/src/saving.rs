//! Writing a proof, a model or a picture, so that the time limit and Ctrl-C hold meanwhile.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use linefree::{Budget, Error};

use crate::exit::{Failure, Outcome};
use crate::{signals, ticker};

const LEAST_GRACE: Duration = Duration::from_secs(1);
/// The time in which a writer notices the end of its budget, and removes what it has begun.
const NOTICE: Duration = Duration::from_millis(300);

/// The time past a limit in which the result of a search that has used it up may still be saved.
pub fn grace(limit: Duration) -> Duration {
    (limit / 20).clamp(LEAST_GRACE, Duration::from_secs(60))
}

/// Runs `write` until it is done, `limit` has passed or Ctrl-C comes. A Ctrl-C that ended the search leaves a moment.
///
/// Rendering a picture or waiting for a pipe never looks at the budget, so then the process is ended for it.
pub fn save<T>(name: impl Display, limit: Option<Duration>, write: impl FnOnce(&Budget) -> Outcome<T>) -> Outcome<T> {
    let (interrupt, budget) = (signals::interrupt(), Budget::default().with_time_limit(limit.unwrap_or(Duration::MAX)));
    let budget =
        if interrupt.is_cancelled() { budget.with_time_limit(LEAST_GRACE) } else { budget.with_cancel(interrupt) };
    let unwritten = Arc::new(Mutex::new(Some(format!("{name} is not written"))));
    let (watched, watched_budget, mut ended) = (unwritten.clone(), budget.clone(), None);
    ticker::every(ticker::TICK, move || {
        let Some(cause) = &*watched.lock().unwrap_or_else(PoisonError::into_inner) else { return false };
        if watched_budget.exhausted() && ended.get_or_insert_with(Instant::now).elapsed() >= NOTICE {
            std::process::exit(Failure::from(Error::Stopped(cause.clone())).explain() as i32);
        }
        true
    });
    let outcome = write(&budget);
    unwritten.lock().unwrap_or_else(PoisonError::into_inner).take();
    outcome
}
