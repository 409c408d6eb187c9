//! The time limit, while the input is being read.
//!
//! Readers know no budget, and until the work begins there is nothing to lose. So a command that is still reading
//! when its time is over is ended from outside.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use clap::ArgMatches;
use linefree::Error;

use crate::exit::Failure;
use crate::ticker;

/// So that even a limit of 0 gets the answer of a small file.
const GRACE: Duration = Duration::from_millis(350);

static READING_SINCE: Mutex<Option<Instant>> = Mutex::new(None);

fn reading_since() -> MutexGuard<'static, Option<Instant>> {
    READING_SINCE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock, if the command line has a time limit for a board that is read at the start.
pub fn start(command: &ArgMatches) {
    let Some(("queens" | "stones" | "export", puzzle)) = command.subcommand() else { return };
    let limit = puzzle.subcommand().and_then(|(_, verb)| verb.try_get_one::<Duration>("time_limit").ok()?);
    let Some(limit) = limit.map(|limit| limit.saturating_add(GRACE)) else { return };
    *reading_since() = Some(Instant::now());
    ticker::every(ticker::TICK, move || {
        let since = reading_since();
        if since.is_some_and(|since| since.elapsed() >= limit) {
            let stopped = Error::Stopped("the time was over before the board was read".into());
            std::process::exit(Failure::from(stopped).explain() as i32);
        }
        since.is_some()
    });
}

/// Says that the reading is done, and gives what it has left of the limit.
pub fn left_of(limit: Duration) -> Duration {
    limit.saturating_sub(reading_since().take().map_or(Duration::ZERO, |since| since.elapsed()))
}
