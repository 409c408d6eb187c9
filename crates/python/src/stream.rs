//! Lazy iterators. The search lives on a thread of its own, so that Ctrl-C can interrupt `next()` and a
//! later `next()` still resumes it. It works only on request, and never further ahead than it has been read.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, TryLockError};
use std::thread;

use linefree::{Budget, Error, Result};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::convert::raise;
use crate::run::Run;

/// Asking for many items at once spreads the cost of waking the thread.
const MAX_AHEAD: usize = 256;

#[derive(IntoPyObject)]
pub enum Item {
    Columns(Vec<u32>),
    Json(String),
}

struct Line {
    requests: Sender<usize>,
    items: Receiver<Option<Result<Item>>>,
    asked: usize,
    read: usize,
    ended: bool,
}

#[pyclass(frozen)]
pub struct Stream {
    run: Py<Run>,
    line: Mutex<Line>,
}

impl Stream {
    /// Calls `open` at once, so that bad arguments fail where they are given.
    pub fn start<Items>(
        py: Python<'_>,
        run: Py<Run>,
        open: impl FnOnce(&Budget) -> Result<Items> + Send,
    ) -> PyResult<Self>
    where
        Items: Iterator<Item = Result<Item>> + Send + 'static,
    {
        let mut source = run.get().watch(py, open)?.fuse();
        let ((requests, requested), (sender, items)) = (mpsc::channel(), mpsc::channel());
        let serve =
            move || requested.iter().flat_map(|wanted| 0..wanted).try_for_each(|_| sender.send(source.next()).ok());
        thread::Builder::new().spawn(serve).map_err(|refusal| raise(Error::Thread(refusal)))?;
        Ok(Self { run, line: Mutex::new(Line { requests, items, asked: 0, read: 0, ended: false }) })
    }

    fn advance(&self) -> PyResult<Option<Item>> {
        let mut line = match self.line.try_lock() {
            Ok(line) if !line.ended => line,
            Err(TryLockError::WouldBlock) => return Err(PyValueError::new_err("the iterator is already executing")),
            _ => return Ok(None),
        };
        if line.asked == line.read {
            let wanted = (line.read / 4).clamp(1, MAX_AHEAD);
            line.asked += wanted;
            let _ = line.requests.send(wanted);
        }
        let item =
            self.run.get().receive(&line.items)?.ok_or_else(|| PyRuntimeError::new_err("the search has crashed"))?;
        (line.read, line.ended) = (line.read + 1, !matches!(item, Some(Ok(_))));
        item.transpose().map_err(raise)
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Item>> {
        py.detach(|| self.advance())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.run.get().cancel.cancel();
    }
}
