//! Long calls. The work runs on another thread without the GIL. The caller's thread wakes often to
//! answer Ctrl-C and to call the progress callback, so that their exceptions reach the caller.

use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use linefree::{Budget, Cancel, Error, Progress};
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
}

/// What the caller's thread has not yet passed on.
#[derive(Default)]
struct News {
    latest: Mutex<Option<Progress>>,
    unlocked: AtomicBool,
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        time_limit: Option<f64>,
        threads: Option<i64>,
        seed: u64,
        memory: Option<usize>,
        callback: Option<Py<PyAny>>,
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
        let heard = news.clone();
        let budget = budget.with_progress(move |progress| match progress {
            Progress::Unlocked => heard.unlocked.store(true, Ordering::Relaxed),
            _ => *lock(&heard.latest) = Some(progress),
        });
        Ok(Self { budget, cancel, news, callback })
    }

    fn cancel(&self) {
        self.cancel.cancel();
    }
}

impl Run {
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

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
