//! The limits of a long call, and its line back to the caller.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use linefree_model::Report;

use crate::checkpoint::Place;
use crate::{AutomaticCheckpoint, Error, Result};

/// A flag that stops a call from another thread or a signal handler. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks every call that holds this flag to return what it has.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// News from a running call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Of `total` pieces of work, `done` are finished.
    Work {
        /// The pieces finished.
        done: u64,
        /// All pieces.
        total: u64,
    },
    /// The optimum lies between the best board so far and the proved bound.
    Bounds {
        /// The value of the best board.
        best: u64,
        /// The proved bound.
        bound: u64,
    },
    /// A warning: the checkpoint's file system has no locks, so nothing keeps a second process from using it.
    Unlocked,
    /// A warning: the checkpoint could not be added to, as on a full disk. The work goes on, and saving is tried again.
    Unsaved(io::ErrorKind),
}

/// What a long call may spend. The default is all cores, 2 GB, seed 0 and no deadline. A count of the empty
/// board takes more by default where it has more than 16 threads: 120 MB for each.
///
/// ```
/// # use linefree_run::Budget;
/// use std::time::Duration;
/// let budget = Budget::default().with_threads(2).with_time_limit(Duration::from_secs(30));
/// assert!(!budget.exhausted());
/// ```
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    cancels: Vec<Cancel>,
    threads: usize,
    memory: Option<usize>,
    seed: u64,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    unproved: Option<Arc<dyn Fn(Report) + Send + Sync>>,
    pub(super) place: Place,
    /// Within [`watching_threads`](crate::Threads::watching_threads), why a thread could not start.
    pub(super) refusal: Option<Arc<OnceLock<io::Error>>>,
}

impl Default for Budget {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let place = Place::Nowhere;
        Self {
            deadline: None,
            cancels: vec![],
            threads,
            memory: None,
            seed: 0,
            progress: None,
            unproved: None,
            place,
            refusal: None,
        }
    }
}

impl Budget {
    /// The most threads that a call starts.
    pub const MAX_THREADS: usize = 4096;

    /// Ends `limit` from now, unless it ends sooner already.
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// Also ends when `cancel` is raised.
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancels.push(cancel);
        self
    }

    /// Uses this many threads, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
        self
    }

    /// Keeps models, boards and the tables of a search within this many bytes. What cannot fit is refused.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Seeds every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Calls `callback` with news, from any thread.
    pub fn with_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(callback));
        self
    }

    /// Calls `callback` with the best answer, if a call that needs a proved optimum fails with [`Error::Stopped`] for lack of one.
    pub fn with_unproved(mut self, callback: impl Fn(Report) + Send + Sync + 'static) -> Self {
        self.unproved = Some(Arc::new(callback));
        self
    }

    /// Keeps the work of a search, a count or a replay in this file, and goes on from what it holds already.
    /// It serves one call, or one [`Series`](crate::Series). A checkpoint in the call's options takes its place.
    pub fn with_checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.place = Place::File(path.into());
        self
    }

    /// The same with a file that starts only if the call lasts.
    pub fn with_automatic_checkpoint(mut self, checkpoint: AutomaticCheckpoint) -> Self {
        self.place = Place::Automatic(checkpoint);
        self
    }

    /// Whether the deadline has passed or the call was cancelled.
    pub fn exhausted(&self) -> bool {
        self.cancels.iter().any(Cancel::is_cancelled)
            || self.refusal.as_ref().is_some_and(|refusal| refusal.get().is_some())
            || self.time_left() == Some(Duration::ZERO)
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The bytes that tables may take.
    pub fn memory(&self) -> usize {
        self.memory.unwrap_or(2_000_000_000)
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

/// The solver's side of a [`Budget`].
pub trait Spending {
    /// The limit on memory, if the caller gave one.
    fn stated_memory(&self) -> Option<usize>;

    /// Refuses a job that passes a stated limit. Without one, each job has its own limit on size.
    fn afford(&self, bytes: usize, job: impl FnOnce() -> String) -> Result<()>;

    /// The same budget, once this much of a stated limit is taken.
    fn less_memory(&self, bytes: usize) -> Self;

    /// Tells the caller.
    fn report(&self, progress: Progress);

    /// Gives the caller an answer that the call cannot return.
    fn report_unproved(&self, answer: Report);
}

impl Spending for Budget {
    fn stated_memory(&self) -> Option<usize> {
        self.memory
    }

    fn afford(&self, bytes: usize, job: impl FnOnce() -> String) -> Result<()> {
        let Some(limit) = self.memory.filter(|&limit| bytes > limit) else { return Ok(()) };
        let (job, needed, limit) = (job(), bytes.div_ceil(1_000_000), limit / 1_000_000);
        Err(Error::TooLarge(format!("{job} needs about {needed} MB, which passes the memory limit of {limit} MB")))
    }

    fn less_memory(&self, bytes: usize) -> Self {
        Self { memory: self.memory.map(|limit| limit.saturating_sub(bytes)), ..self.clone() }
    }

    fn report(&self, progress: Progress) {
        if let Some(callback) = &self.progress {
            callback(progress);
        }
    }

    fn report_unproved(&self, answer: Report) {
        if let Some(callback) = &self.unproved {
            callback(answer);
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_left", &self.time_left())
            .field("threads", &self.threads)
            .field("memory", &self.memory())
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
