//! `linefree.queens`: boards.

use linefree::queens::{self, ListOptions, Placement};
use linefree::{Result, Shape};
use pyo3::prelude::*;

use crate::convert::{parse, report};
use crate::run::Run;
use crate::stream::{Item, Stream};

#[pyfunction]
pub fn list_queens(
    py: Python<'_>,
    board: &str,
    after: Option<Vec<u32>>,
    unique: bool,
    run: Py<Run>,
) -> PyResult<Stream> {
    let mut options = ListOptions::default();
    (options.after, options.unique) = (after.map(Placement::new), unique);
    let item = |found: Result<Placement>| Ok(Item::Columns(found?.columns().into()));
    Stream::start(py, run, |budget| Ok(queens::list(&parse(board)?, &options, budget)?.map(item)))
}

#[pyfunction]
pub fn trace(py: Python<'_>, n: usize, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |_| Ok(queens::trace(n)?.map(|step| Ok(Item::Json(report(step))))))
}

#[pyfunction]
pub fn solve_queens(py: Python<'_>, board: &str, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| queens::solve(&parse(board)?, budget).map(report))
}

#[pyfunction]
pub fn most_queens(py: Python<'_>, shape: Vec<usize>, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| queens::most(&Shape::new(shape)?, budget).map(report))
}
