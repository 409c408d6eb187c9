//! `linefree.queens` and `linefree.dask`: counts and their books.

use std::path::PathBuf;
use std::sync::Mutex;

use linefree::queens::{self, CountOptions, MergeOptions, UnitCount};
use linefree::{Error, Progress, Result};
use pyo3::prelude::*;

use crate::convert::{json, parse, raise, report};
use crate::keywords::Keywords;
use crate::run::{Run, lock};

/// A unit, its count, and the mark of the device that counted it.
type Record = (u64, u128, Option<u32>);

#[pyfunction]
pub fn count_queens(py: Python<'_>, board: &str, options: Keywords<CountOptions>, run: &Run) -> PyResult<String> {
    run.watch_result(py, |budget| queens::count(&parse(board)?, &options.0, budget))
}

#[pyfunction]
pub fn estimate(py: Python<'_>, board: &str, options: Keywords<CountOptions>, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| queens::estimate(&parse(board)?, &options.0, budget).map(report))
}

#[pyfunction]
pub fn merge(
    py: Python<'_>,
    checkpoints: Vec<PathBuf>,
    options: Keywords<MergeOptions>,
    run: &Run,
) -> PyResult<String> {
    run.watch(py, |budget| Ok(report(queens::merge(&checkpoints, &options.0, budget)?.count)))
}

#[pyfunction]
pub fn devices(py: Python<'_>) -> String {
    json(&py.detach(queens::devices).unwrap_or_default())
}

#[pyclass(frozen)]
pub struct UnitCounter(Mutex<queens::UnitCounter>);

#[pymethods]
impl UnitCounter {
    #[new]
    fn new(py: Python<'_>, n: usize, options: Keywords<CountOptions>, run: &Run) -> PyResult<Self> {
        run.watch(py, |budget| Ok(Self(Mutex::new(queens::UnitCounter::new(n, &options.0, budget)?))))
    }

    fn count(&self, py: Python<'_>, units: Vec<u64>, run: &Run) -> PyResult<Vec<Record>> {
        let counts = run.watch(py, |budget| lock(&self.0).count(&units, budget))?;
        Ok(counts.into_iter().map(|count| (count.unit, count.boards, count.device)).collect())
    }
}

/// `None` once it is finished, which frees the checkpoint without waiting for the garbage collector.
#[pyclass(frozen)]
pub struct Ledger(Mutex<Option<queens::Ledger>>);

impl Ledger {
    fn with<T>(&self, action: impl FnOnce(&mut queens::Ledger) -> Result<T>) -> PyResult<T> {
        lock(&self.0).as_mut().ok_or_else(finished).and_then(action).map_err(raise)
    }
}

fn finished() -> Error {
    Error::Invalid("this count is finished".into())
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python<'_>, n: usize, options: Keywords<CountOptions>, run: &Run) -> PyResult<Self> {
        run.watch(py, |budget| Ok(Self(Mutex::new(Some(queens::Ledger::with_options(n, &options.0, budget)?)))))
    }

    fn split(&self) -> PyResult<u32> {
        self.with(|ledger| Ok(ledger.split().number()))
    }

    fn take(&self, most: usize) -> PyResult<Vec<u64>> {
        self.with(|ledger| Ok(std::iter::from_fn(|| ledger.next_unit()).take(most).collect()))
    }

    /// Gives the work done and the whole.
    fn record(&self, counts: Vec<Record>) -> PyResult<(u64, u64)> {
        self.with(|ledger| {
            counts.into_iter().try_for_each(|(unit, boards, mark)| ledger.enter(UnitCount::new(unit, boards, mark)))?;
            Ok(if let Progress::Work { done, total } = ledger.progress() { (done, total) } else { (0, 0) })
        })
    }

    fn revoke(&self, mark: u32) -> PyResult<()> {
        self.with(|ledger| ledger.revoke(mark))
    }

    fn close(&self) {
        lock(&self.0).take();
    }

    fn finish(&self) -> PyResult<String> {
        let ledger = lock(&self.0).take();
        ledger.ok_or_else(finished).and_then(queens::Ledger::finish).map(report).map_err(raise)
    }
}
