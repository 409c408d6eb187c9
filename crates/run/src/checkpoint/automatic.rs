//! The checkpoint that a long call starts by itself. Until then its lines wait in memory, so a short call leaves no trace.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fmt, fs};

use etcetera::BaseStrategy;

use super::appender::{Appender, open_locked};
use super::place::Keeping;
use super::writer::Writer;
use crate::{Budget, Error, Result};

const DELAY: Duration = Duration::from_secs(30);
const DELAY_VARIABLE: &str = "LINEFREE_CHECKPOINT_AFTER";
const LONGEST_LABEL: usize = 60;

/// A checkpoint that starts by itself, in the user's state folder, once a call has run for 30 s. Clones share it.
///
/// The environment variable `LINEFREE_CHECKPOINT_AFTER` gives other seconds, or `never`. To resume, give its
/// [`path`](Self::path) to [`Budget::with_checkpoint`].
#[derive(Clone)]
pub struct AutomaticCheckpoint {
    label: String,
    due: Option<Instant>,
    announce: Arc<dyn Fn(&Path) + Send + Sync>,
    path: Arc<Mutex<Option<PathBuf>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AutomaticCheckpoint {
    /// Its name begins with the letters and digits of `label`. `announce` is told when it starts, from any thread.
    pub fn new(label: &str, announce: impl Fn(&Path) + Send + Sync + 'static) -> Result<Self> {
        let delay =
            match env::var(DELAY_VARIABLE).unwrap_or_default().as_str() {
                "" => DELAY,
                "never" => Duration::MAX,
                text => text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(
                    || Error::Invalid(format!("{DELAY_VARIABLE} is a number of seconds or `never`, not `{text}`")),
                )?,
            };
        let words = label.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let label = words.flat_map(|word| word.chars().chain(['-'])).take(LONGEST_LABEL).collect();
        let due = Instant::now().checked_add(delay);
        Ok(Self { label, due, announce: Arc::new(announce), path: Arc::default() })
    }

    /// The file, once it has started.
    pub fn path(&self) -> Option<PathBuf> {
        lock(&self.path).clone().filter(|path| path.exists())
    }

    /// Removes the file, if there is one. Call it when the work is complete and its answer is safe.
    pub fn remove(&self) {
        lock(&self.path).take().inspect(|path| _ = fs::remove_file(path));
    }

    pub(super) fn starts_within(&self, time: Option<Duration>) -> bool {
        self.due.is_some_and(|due| time.is_none_or(|time| due.saturating_duration_since(Instant::now()) <= time))
    }

    #[doc(hidden)]
    pub fn writer(&self, header: &str, budget: &Budget) -> Writer {
        let waiting = Waiting { checkpoint: self.clone(), budget: budget.clone(), lines: VecDeque::new(), file: None };
        Writer::automatic(header, Deferred::start(waiting))
    }

    fn create(&self, budget: &Budget) -> Result<Appender> {
        let folder = state_folder().map_err(Error::io(Path::new("~")))?;
        let create = || -> io::Result<PathBuf> {
            fs::create_dir_all(&folder)?;
            let file = tempfile::Builder::new().prefix(&self.label).suffix(".ckpt").tempfile_in(&folder)?;
            Ok(file.keep()?.1)
        };
        let path = create().map_err(Error::io(&folder))?;
        let file = open_locked(&path, budget).and_then(|file| Appender::new(&path, &file, 0));
        let file = file.inspect_err(|_| _ = fs::remove_file(&path))?;
        *lock(&self.path) = Some(path.clone());
        (self.announce)(&path);
        Ok(file)
    }
}

fn state_folder() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(|_| ErrorKind::NotFound)?;
    Ok(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("linefree"))
}

impl fmt::Debug for AutomaticCheckpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AutomaticCheckpoint").field("path", &self.path()).finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Waiting {
    checkpoint: AutomaticCheckpoint,
    budget: Budget,
    lines: VecDeque<String>,
    file: Option<Appender>,
}

impl Waiting {
    /// Writes the lines that wait, if it is time. Gives the file if it then has them all.
    fn flush(&mut self) -> Result<Option<&mut Appender>> {
        if self.file.is_none() && self.checkpoint.due.is_some_and(|due| due <= Instant::now()) {
            self.file = Some(self.checkpoint.create(&self.budget)?);
        }
        let Some(file) = &mut self.file else { return Ok(None) };
        while let Some(line) = self.lines.front() {
            file.write(line)?;
            self.lines.pop_front();
        }
        Ok(Some(file))
    }

    fn with_ready<T>(&mut self, action: impl FnOnce(&mut Appender) -> Result<T>) -> Option<T> {
        let outcome = self.flush().and_then(|file| file.map(action).transpose());
        outcome.inspect_err(|failure| self.budget.report_unsaved(failure)).ok().flatten()
    }
}

#[derive(Debug)]
pub(super) struct Deferred {
    waiting: Arc<Mutex<Waiting>>,
    /// A thread that starts the file on time, although the next line may be minutes away. Without it, that line does.
    alarm: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Deferred {
    fn start(waiting: Waiting) -> Self {
        const STACK_BYTES: usize = 1 << 18;
        let delay = waiting.checkpoint.due.map(|due| due.saturating_duration_since(Instant::now()));
        let (waiting, (alive, watch)) = (Arc::new(Mutex::new(waiting)), mpsc::channel());
        let watched = waiting.clone();
        let ring = move |delay| {
            if watch.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                lock(&watched).with_ready(|_| Ok(()));
            }
        };
        let spawn = |delay| thread::Builder::new().stack_size(STACK_BYTES).spawn(move || ring(delay)).ok();
        Self { waiting, alarm: delay.and_then(spawn).map(|thread| (alive, thread)) }
    }

    pub fn write(&self, line: String) {
        let mut waiting = lock(&self.waiting);
        waiting.lines.push_back(line);
        waiting.with_ready(|_| Ok(()));
    }

    pub fn with_ready<T>(&self, action: impl FnOnce(&mut Appender) -> Result<T>) -> Option<T> {
        lock(&self.waiting).with_ready(action)
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.alarm.take() {
            drop(alive);
            _ = thread.join();
        }
        self.with_ready(|_| Ok(()));
    }
}
