//! Long calls. The work runs on another thread without the GIL. The caller's thread wakes often to
//! answer Ctrl-C and to call the progress callback, so that their exceptions reach the caller.

use std::ffi::{CStr, CString};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use linefree::{AutomaticCheckpoint, Budget, Cancel, Error, Progress, Report};
use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;

use crate::convert::raise;

const WAKE: Duration = Duration::from_millis(50);
const UNLOCKED: &CStr = c"this file system has no locks, so let no other process use the same checkpoint";

/// The limits of one call. Its clock starts when it is made.
#[pyclass(frozen)]
pub struct Run {
    pub budget: Budget,
    pub cancel: Cancel,
    news: Arc<News>,
    callback: Option<Py<PyAny>>,
    automatic: Option<AutomaticCheckpoint>,
}

/// What the caller's thread has not yet passed on.
#[derive(Default)]
struct News {
    latest: Mutex<Option<Progress>>,
    unlocked: AtomicBool,
    unsaved: Mutex<Option<ErrorKind>>,
    /// What the call gave, or had in hand when it was stopped, as JSON.
    result: Mutex<Option<String>>,
}

#[pymethods]
impl Run {
    /// `keeping` has a label for the work, and the checkpoint that the caller named, without which it is an automatic one.
    #[new]
    fn new(
        time_limit: Option<f64>,
        threads: Option<i64>,
        seed: u64,
        memory: Option<usize>,
        callback: Option<Py<PyAny>>,
        keeping: Option<(String, Option<PathBuf>)>,
    ) -> PyResult<Self> {
        let (cancel, news) = (Cancel::default(), Arc::<News>::default());
        let mut budget = Budget::default().with_cancel(cancel.clone()).with_seed(seed);
        if let Some(seconds) = time_limit {
            let refuse = |_| PyValueError::new_err(format!("time_limit is a number of seconds, not {seconds}"));
            budget = budget.with_time_limit(Duration::try_from_secs_f64(seconds).map_err(refuse)?);
        }
        if let Some(threads) = threads {
            if !(1..=Budget::MAX_THREADS as i64).contains(&threads) {
                return Err(PyValueError::new_err(format!(
                    "threads runs from 1 to {}, not {threads}",
                    Budget::MAX_THREADS
                )));
            }
            budget = budget.with_threads(threads as usize);
        }
        if let Some(bytes) = memory {
            budget = budget.with_memory(bytes);
        }
        let mut automatic = None;
        match keeping {
            Some((_, Some(path))) => budget = budget.with_checkpoint(path),
            Some((label, None)) => {
                let announce =
                    |path: &Path| _ = writeln!(io::stderr(), "linefree: the work is kept in {}", path.display());
                let checkpoint = automatic.insert(AutomaticCheckpoint::new(&label, announce).map_err(raise)?);
                budget = budget.with_automatic_checkpoint(checkpoint.clone());
            }
            None => {}
        }
        let (heard, held) = (news.clone(), news.clone());
        let budget = budget.with_unproved(move |answer| *lock(&held.result) = Some(answer.to_json()));
        let budget = budget.with_progress(move |progress| match progress {
            Progress::Unlocked => heard.unlocked.store(true, Ordering::Relaxed),
            Progress::Unsaved(cause) => *lock(&heard.unsaved) = Some(cause),
            _ => *lock(&heard.latest) = Some(progress),
        });
        Ok(Self { budget, cancel, news, callback, automatic })
    }

    fn cancel(&self) {
        self.cancel.cancel();
    }

    fn automatic_checkpoint(&self) -> Option<PathBuf> {
        self.automatic.as_ref()?.path()
    }

    fn remove_automatic_checkpoint(&self) {
        self.automatic.iter().for_each(AutomaticCheckpoint::remove);
    }

    fn last_result(&self) -> Option<String> {
        lock(&self.news.result).clone()
    }
}

impl Run {
    /// Like [`watch`](Self::watch), for work that has a result even when it is stopped. That outlasts an exception.
    pub fn watch_result<T: Into<Report>>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> linefree::Result<T> + Send,
    ) -> PyResult<String> {
        self.watch(py, |budget| {
            let result = work(budget)?.into().to_json();
            *lock(&self.news.result) = Some(result.clone());
            Ok(result)
        })
    }

    pub fn watch<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> linefree::Result<T> + Send,
    ) -> PyResult<T> {
        let finish = || {
            thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                let worker = thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(work(&self.budget))));
                worker.map_err(|refusal| raise(Error::Thread(refusal)))?;
                self.receive(&receiver).inspect_err(|_| self.cancel.cancel())
            })
        };
        let outcome = py.detach(finish)?.expect("a panic of the worker has left the scope");
        self.tell()?;
        outcome.map_err(raise)
    }

    /// Waits, without the GIL, for the next message or for the sender to go.
    pub fn receive<T>(&self, receiver: &mpsc::Receiver<T>) -> PyResult<Option<T>> {
        loop {
            let message = receiver.recv_timeout(WAKE);
            if let Err(RecvTimeoutError::Timeout) = message {
                Python::attach(|py| py.check_signals())?;
                self.tell()?;
            } else {
                return Ok(message.ok());
            }
        }
    }

    fn tell(&self) -> PyResult<()> {
        if self.news.unlocked.swap(false, Ordering::Relaxed) {
            Python::attach(|py| PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), UNLOCKED, 2))?;
        }
        let unsaved = lock(&self.news.unsaved).take();
        if let Some(cause) = unsaved {
            let warning = CString::new(format!("the checkpoint cannot be saved ({cause}); the work goes on"))?;
            Python::attach(|py| PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &warning, 2))?;
        }
        let news = lock(&self.news.latest).take();
        let (Some(callback), Some(news)) = (&self.callback, news) else { return Ok(()) };
        let arguments = match news {
            Progress::Work { done, total } => ("work", done, total),
            Progress::Bounds { best, bound } => ("bounds", best, bound),
            _ => return Ok(()),
        };
        Python::attach(|py| callback.call1(py, arguments).map(drop))
    }
}

/// For work that takes no budget and changes nothing. After Ctrl-C it is left to end on its own thread.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> linefree::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work()))).map_err(|refusal| raise(Error::Thread(refusal)))?;
    let run = Run::new(None, None, 0, None, None, None)?;
    py.detach(move || run.receive(&receiver))?.expect("the worker has panicked").map_err(raise)
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The seconds of a time such as `10m`.
#[pyfunction]
pub fn seconds(text: &str) -> PyResult<f64> {
    let refuse = |advice| PyValueError::new_err(format!("time_limit is {text:?}; {advice}"));
    Ok(linefree_run::quantity::duration(text).map_err(refuse)?.as_secs_f64())
}
