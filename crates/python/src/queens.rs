//! `linefree.queens`: boards.

use std::path::PathBuf;

use linefree::queens::{self, GenerateOptions, ListOptions, Placement, QueensProblem};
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
    let item = |found: Result<Placement>| Ok(Item::Columns(found?.columns().into()));
    Stream::start(py, run, |budget| {
        let (problem, mut options): (QueensProblem, _) = (parse(board)?, ListOptions::default());
        (options.after, options.unique) =
            (after.map(|columns| Placement::of_stars(problem.per_row(), columns)), unique);
        Ok(queens::list(&problem, &options, budget)?.map(item))
    })
}

#[pyfunction]
pub fn explain(py: Python<'_>, board: &str, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |budget| {
        Ok(queens::explain(&parse(board)?, budget)?.map(|step| Ok(Item::Json(report(step?)))))
    })
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    n: usize,
    regions: bool,
    stars: Option<usize>,
    level: Option<&str>,
    count: usize,
    run: Py<Run>,
) -> PyResult<Stream> {
    Stream::start(py, run, |budget| {
        let mut options = GenerateOptions::default();
        (options.regions, options.stars, options.count) = (regions, stars, count);
        options.level = level.map(str::parse).transpose()?;
        Ok(queens::generate(n, &options, budget)?.map(|puzzle| Ok(Item::Json(report(puzzle?)))))
    })
}

#[pyfunction]
pub fn puzzle_page(py: Python<'_>, board: &str, path: Option<PathBuf>, run: &Run) -> PyResult<String> {
    run.watch(py, |budget| {
        let page = linefree::draw::puzzle_page(&parse(board)?, budget)?;
        path.map_or(Ok(()), |path| linefree::write_file(&path, |file| file.write_all(page.as_bytes())))?;
        Ok(page)
    })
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
