//! `linefree.queens`: boards.

use std::path::PathBuf;

use linefree::draw::{self, DrawOptions};
use linefree::queens::{self, GenerateOptions, ListOptions, Placement, QueensProblem, QueensSolution, RepairOptions};
use linefree::{Error, Report, Result, Shape};
use pyo3::prelude::*;

use crate::convert::{parse, raise, report, result};
use crate::draw::finish_page;
use crate::keywords::Keywords;
use crate::run::Run;
use crate::stream::{Item, Stream};

#[pyfunction]
pub fn list_queens(
    py: Python<'_>,
    board: &str,
    after: Option<Vec<u32>>,
    options: Keywords<ListOptions>,
    run: Py<Run>,
) -> PyResult<Stream> {
    let item = |found: Result<Placement>| Ok(Item::Columns(found?.columns().into()));
    Stream::start(py, run, |budget| {
        let problem: QueensProblem = parse(board)?;
        let mut options = options.0;
        options.after = after.map(|columns| Placement::of_stars(problem.per_row(), columns));
        Ok(queens::list(&problem, &options, budget)?.map(item))
    })
}

#[pyfunction]
pub fn class_size(solution: &str) -> PyResult<usize> {
    let QueensSolution { problem, columns, .. } = parse(solution).map_err(raise)?;
    Ok(problem.class_size(&columns))
}

#[pyfunction]
pub fn explain(py: Python<'_>, board: &str, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |budget| {
        Ok(queens::explain(&parse(board)?, budget)?.map(|step| Ok(Item::Json(report(step?)))))
    })
}

#[pyfunction]
pub fn generate(py: Python<'_>, n: usize, options: Keywords<GenerateOptions>, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |budget| {
        Ok(queens::generate(n, &options.0, budget)?.map(|puzzle| Ok(Item::Json(report(puzzle?)))))
    })
}

#[pyfunction]
pub fn repair(py: Python<'_>, board: &str, options: Keywords<RepairOptions>, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| queens::repair(&parse(board)?, &options.0, budget).map(report))
}

#[pyfunction]
pub fn link(board: &str) -> PyResult<String> {
    parse(board).and_then(|problem: QueensProblem| Ok(problem.link()?)).map_err(raise)
}

#[pyfunction]
pub fn puzzle_page(
    py: Python<'_>,
    board: &str,
    path: Option<PathBuf>,
    look: Keywords<DrawOptions>,
    run: &Run,
) -> PyResult<String> {
    run.watch(py, |budget| finish_page(&draw::puzzle_page(&parse(board)?, budget)?, &look.0, path))
}

#[pyfunction]
pub fn trace_page(
    py: Python<'_>,
    n: usize,
    limit: Option<u64>,
    path: Option<PathBuf>,
    look: Keywords<DrawOptions>,
) -> PyResult<String> {
    py.detach(|| finish_page(&draw::trace_page(n, limit)?.0, &look.0, path)).map_err(raise)
}

#[pyfunction]
pub fn trace(py: Python<'_>, n: usize, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |_| Ok(queens::trace(n)?.map(|step| Ok(Item::Json(report(step))))))
}

#[pyfunction]
pub fn solve_queens(py: Python<'_>, board: &str, engine: &str, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| queens::solve_with(&parse(board)?, engine.parse()?, budget).map(report))
}

#[pyfunction]
pub fn most_queens(py: Python<'_>, shape: Vec<usize>, run: &Run) -> PyResult<String> {
    run.watch_result(py, |budget| queens::most(&Shape::new(shape)?, budget))
}

#[pyfunction]
pub fn most_queens_from(py: Python<'_>, start: &str, run: &Run) -> PyResult<String> {
    run.watch_result(py, |budget| match result(start)? {
        Report::MostQueens(start) => queens::most_from(&start, budget),
        _ => Err(Error::Invalid("this is no answer for the most queens".into())),
    })
}
