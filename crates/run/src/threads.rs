//! Starting threads, which the system may refuse.
//!
//! A call that can fail passes the refusal on. The engines that work in turns have no errors, so for them it ends the
//! budget, and [`Threads::watching_threads`] round the whole call turns that into the error.

use std::io;
use std::sync::OnceLock;
use std::thread::{self, Builder};

use super::Budget;
use crate::{Error, Result};

/// Runs `here` on this thread and each of `others` on a new one. Nothing runs unless all of them start.
pub fn side_by_side<Here, T: Send>(
    here: impl FnOnce() -> Here,
    others: impl IntoIterator<Item = impl FnOnce() -> T + Send>,
) -> io::Result<(Here, Vec<T>)> {
    let all_started = &OnceLock::new();
    thread::scope(|scope| {
        let start = |work| Builder::new().spawn_scoped(scope, move || bool::then(*all_started.wait(), work));
        let threads: io::Result<Vec<_>> = others.into_iter().map(start).collect();
        all_started.get_or_init(|| threads.is_ok());
        let (threads, here) = (threads?, here());
        let joined = threads.into_iter().map(|thread| thread.join());
        Ok((here, joined.filter_map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()))
    })
}

/// Work on the threads of a [`Budget`].
pub trait Threads {
    /// Runs `work`, whose parallel iterators then use this budget's threads.
    fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T>;

    /// Runs `work` once on each thread, with the thread's number, and gathers what they return.
    /// Where they cannot start, it ends a budget that is being watched, and runs the first alone.
    fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T>;

    /// The outcome of `work`, unless its threads could not start.
    fn watching_threads<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T>;
}

impl Threads for Budget {
    fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build();
        Ok(pool.map_err(|refusal| Error::Thread(io::Error::other(refusal)))?.install(work))
    }

    fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let work = &work;
        match side_by_side(|| work(0), (1..self.threads()).map(|number| move || work(number))) {
            Ok((first, others)) => std::iter::once(first).chain(others).collect(),
            Err(refusal) => {
                _ = self.refusal.as_ref().map(|first| first.set(refusal));
                vec![work(0)]
            }
        }
    }

    fn watching_threads<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let mut watched = self.clone();
        let refusal = watched.refusal.insert(Default::default()).clone();
        let outcome = work(&watched);
        refusal.get().map_or(outcome, |refusal| Err(Error::Thread(io::Error::new(refusal.kind(), refusal.to_string()))))
    }
}
