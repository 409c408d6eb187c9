//! `linefree.replay` and the proofs of `linefree.dask`: their books, and the errands that workers run.

use std::path::PathBuf;
use std::sync::Mutex;

use linefree::replay::{self, ReplayOptions, SharedSolve};
use linefree::stones::SolveOptions;
use linefree::{Error, Progress, Result};
use pyo3::prelude::*;

use crate::convert::{json, parse, raise, result};
use crate::files::Input;
use crate::keywords::Keywords;
use crate::run::{Run, lock};
use crate::stones::solve_options;

#[pyfunction]
pub fn check_by_replay(py: Python<'_>, input: Input, options: Keywords<ReplayOptions>, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| Ok(json(&replay::check(&input.source()?, &options.0, budget)?)))
}

#[pyfunction]
pub fn merge_replay(py: Python<'_>, checkpoints: Vec<PathBuf>, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| Ok(json(&replay::merge(&checkpoints, budget)?)))
}

#[pyclass(frozen)]
#[derive(Default)]
pub struct Worker(Mutex<replay::Worker>);

#[pymethods]
impl Worker {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn run(&self, py: Python<'_>, errand: &str, run: &Run) -> PyResult<String> {
        run.watch(py, |budget| Ok(json(&lock(&self.0).run(&parse(errand)?, budget)?)))
    }
}

enum Books {
    Replay(Box<replay::Ledger>),
    Solve(Box<SharedSolve>),
}

/// `None` once it is finished, which frees the checkpoint without waiting for the garbage collector.
#[pyclass(frozen)]
pub struct ProofLedger(Mutex<Option<Books>>);

impl ProofLedger {
    fn with<T: Send>(&self, py: Python<'_>, action: impl FnOnce(&mut Books) -> Result<T> + Send) -> PyResult<T> {
        let finished = || Error::Invalid("this proof is finished".into());
        py.detach(|| lock(&self.0).as_mut().ok_or_else(finished).and_then(action)).map_err(raise)
    }
}

#[pymethods]
impl ProofLedger {
    #[staticmethod]
    fn of_replay(py: Python<'_>, input: Input, options: Keywords<ReplayOptions>, run: &Run) -> PyResult<Self> {
        let ledger = run.watch(py, |budget| replay::Ledger::open(&input.source()?, &options.0, budget))?;
        Ok(Self(Mutex::new(Some(Books::Replay(ledger.into())))))
    }

    #[staticmethod]
    fn of_solve(
        py: Python<'_>,
        board: &str,
        options: Keywords<SolveOptions>,
        start: Option<&str>,
        run: &Run,
    ) -> PyResult<Self> {
        let solve =
            run.watch(py, |budget| SharedSolve::open(&parse(board)?, &solve_options(options, start)?, budget))?;
        Ok(Self(Mutex::new(Some(Books::Solve(solve.into())))))
    }

    fn take(&self, py: Python<'_>, workers: usize) -> PyResult<Option<String>> {
        self.with(py, |books| {
            let errand = match books {
                Books::Replay(ledger) => ledger.take(workers),
                Books::Solve(solve) => solve.take(workers)?,
            };
            Ok(errand.as_ref().map(json))
        })
    }

    fn record(&self, py: Python<'_>, errand: &str, outcome: &str) -> PyResult<()> {
        self.with(py, |books| match books {
            Books::Replay(ledger) => ledger.record(&parse(errand)?, parse(outcome)?),
            Books::Solve(solve) => solve.record(&parse(errand)?, parse(outcome)?),
        })
    }

    fn offer(&self, py: Python<'_>, answer: &str) -> PyResult<()> {
        self.with(py, |books| if let Books::Solve(solve) = books { solve.offer(&result(answer)?) } else { Ok(()) })
    }

    /// The best answer of a search so far.
    fn best(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.with(py, |books| match books {
            Books::Replay(_) => Ok(None),
            Books::Solve(solve) => Ok(solve.answer()?.as_ref().map(json)),
        })
    }

    /// Whether errands may still help.
    fn has_work(&self, py: Python<'_>) -> PyResult<bool> {
        self.with(py, |books| {
            Ok(match books {
                Books::Replay(ledger) => !ledger.is_refuted(),
                Books::Solve(solve) => solve.has_tree(),
            })
        })
    }

    /// The work done and the whole, or the best board and the bound.
    fn progress(&self, py: Python<'_>) -> PyResult<(u64, u64)> {
        self.with(py, |books| {
            let progress = match books {
                Books::Replay(ledger) => ledger.progress(),
                Books::Solve(solve) => solve.progress(),
            };
            Ok(match progress {
                Progress::Work { done: first, total: second } | Progress::Bounds { best: first, bound: second } => {
                    (first, second)
                }
                _ => (0, 0),
            })
        })
    }

    /// Closes the checkpoint. The first time, it gives the verdict, or the answer if there is a board.
    fn finish(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let finish = || match lock(&self.0).take() {
            Some(Books::Replay(ledger)) => Ok(Some(json(&ledger.finish()?))),
            Some(Books::Solve(solve)) => Ok(solve.finish()?.as_ref().map(json)),
            None => Ok(None),
        };
        py.detach(finish).map_err(raise)
    }
}
