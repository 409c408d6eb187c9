//! Writing a proof, a model or a picture, so that the time limit and Ctrl-C hold meanwhile.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use linefree::{Budget, Error};

use crate::exit::{Failure, Outcome};
use crate::{signals, ticker};

/// The time in which a writer notices the end of its budget, and removes what it has begun.
const NOTICE: Duration = Duration::from_millis(300);

/// The time in which the result of a search may still be saved, once a limit or Ctrl-C has ended it.
/// The longer the search, the more is lost with its result, and the larger its proof.
pub fn grace(searched: Duration) -> Duration {
    (searched / 10).clamp(Duration::from_secs(2), Duration::from_secs(60))
}

/// Runs `write` until it is done, `limit` has passed or Ctrl-C comes. After an earlier Ctrl-C, only the limit counts.
///
/// Rendering a picture or waiting for a pipe never looks at the budget, so then the process is ended for it.
pub fn save<T>(name: impl Display, limit: Option<Duration>, write: impl FnOnce(&Budget) -> Outcome<T>) -> Outcome<T> {
    let interrupt = Some(signals::interrupt()).filter(|interrupt| !interrupt.is_cancelled()).unwrap_or_default();
    let budget = Budget::default().with_time_limit(limit.unwrap_or(Duration::MAX)).with_cancel(interrupt);
    let unwritten = Arc::new(Mutex::new(Some(format!("{name} is not written"))));
    let (watched, watched_budget, mut ended) = (unwritten.clone(), budget.clone(), None);
    ticker::every(ticker::TICK, move || {
        let Some(cause) = &*watched.lock().unwrap_or_else(PoisonError::into_inner) else { return false };
        if watched_budget.exhausted() && ended.get_or_insert_with(Instant::now).elapsed() >= NOTICE {
            std::process::exit(Failure::from(Error::Stopped(cause.clone())).explain() as i32);
        }
        true
    });
    let stand_down = move || drop(unwritten.lock().unwrap_or_else(PoisonError::into_inner).take());
    // A file that only waits for the disk is not given up.
    let on_syncing = stand_down.clone();
    let outcome = write(&budget.with_progress(move |_| on_syncing()));
    stand_down();
    outcome
}
