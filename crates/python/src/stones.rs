//! `linefree.stones`

use std::path::PathBuf;

use linefree::read::{ReadOptions, read_crystal};
use linefree::stones::{self, CellOptions, ListOptions, SolveOptions, StonesAnswer, StonesProblem};
use linefree::{Error, Report, Result, Shape, avoid};
use pyo3::prelude::*;

use crate::convert::{json, parse, raise, report, result};
use crate::files::Input;
use crate::keywords::Keywords;
use crate::run::{Run, abandonable};
use crate::stream::{Item, Stream};

const MAX_ARRAY_CELLS: usize = 1 << 30;
const MAX_CELLS_OF_POINTS: usize = 1 << 24;

#[pyfunction]
pub fn parse_shape(text: &str) -> PyResult<Vec<usize>> {
    text.parse::<Shape>().map(|shape| shape.sides().into()).map_err(|cause| raise(cause.into()))
}

/// Rules as JSON, from their names.
#[pyfunction]
pub fn parse_rules(names: Vec<String>, directions: Option<&str>, copies: Option<&str>) -> PyResult<String> {
    let rules = || {
        let (directions, copies) = (directions.map(str::parse).transpose()?, copies.map(str::parse).transpose()?);
        Ok(json(&avoid::parse_rules(&names, directions.as_ref(), copies)?))
    };
    rules().map_err(raise)
}

pub fn solve_options(options: Keywords<SolveOptions>, start: Option<&str>) -> Result<SolveOptions> {
    let mut options = options.0;
    options.start = start.map(result).transpose()?;
    Ok(options)
}

#[pyfunction]
pub fn solve_stones(
    py: Python<'_>,
    board: &str,
    options: Keywords<SolveOptions>,
    start: Option<&str>,
    cell: Option<Input>,
    run: &Run,
) -> PyResult<String> {
    run.watch_result(py, |budget| {
        let mut options = solve_options(options, start)?;
        options.cell = cell.map(|cell| read_crystal(&cell.source()?, &ReadOptions::default())).transpose()?;
        stones::solve(&parse(board)?, &options, budget)
    })
}

#[pyfunction]
pub fn check_proof_request(board: &str, path: PathBuf) -> PyResult<()> {
    parse(board).and_then(|problem| stones::check_proof_request(&problem, path)).map_err(raise)
}

/// Gives the bound that the file proves.
#[pyfunction]
pub fn write_proof(py: Python<'_>, answer: &str, path: PathBuf, run: &Run) -> PyResult<u64> {
    let written = run.watch(py, |budget| stones::write_proof_within(stones_of(&result(answer)?)?, path, budget));
    Ok(written?.1)
}

#[pyfunction]
pub fn write_set(py: Python<'_>, answer: &str, path: PathBuf, run: &Run) -> PyResult<()> {
    run.watch(py, |budget| stones::write_set_within(stones_of(&result(answer)?)?, path, budget))
}

fn stones_of(report: &Report) -> Result<&StonesAnswer> {
    report.stones_answer().ok_or_else(|| Error::Invalid("this result has no board of stones".into()))
}

/// As JSON, each offset into an answer's upright crystal with the stones that it removes.
#[pyfunction]
pub fn offsets(answer: &str) -> PyResult<String> {
    let table = || {
        let report = result(answer)?;
        let answer = stones_of(&report)?;
        Ok(json(&answer.crystal().map(|pattern| pattern.upright().crystal.offsets(&answer.problem.shape)).transpose()?))
    };
    table().map_err(raise)
}

#[pyfunction]
pub fn list_stones(py: Python<'_>, board: &str, options: Keywords<ListOptions>, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |budget| {
        let boards = stones::optima(&parse(board)?, &options.0, budget)?;
        Ok(boards.map(|found| Ok(Item::Json(report(found?)))))
    })
}

#[pyfunction]
pub fn count_optima(py: Python<'_>, board: &str, options: Keywords<ListOptions>, run: &Run) -> PyResult<String> {
    run.watch_result(py, |budget| stones::count_optima(&parse(board)?, &options.0, budget))
}

#[pyfunction]
pub fn count_stones(py: Python<'_>, board: &str, by_size: bool, run: &Run) -> PyResult<String> {
    let count = if by_size { stones::count_by_size } else { stones::count };
    run.watch_result(py, |budget| count(&parse(board)?, budget))
}

#[pyfunction]
pub fn solve_cell(
    py: Python<'_>,
    dims: usize,
    k: usize,
    avoid: &str,
    options: Keywords<CellOptions>,
    run: &Run,
) -> PyResult<String> {
    let mut options = options.0.with_dimensions(dims).with_k(k);
    options.avoid = parse(avoid).map_err(raise)?;
    run.watch_result(py, |budget| stones::cell(&options, budget))
}

#[pyfunction]
pub fn list_cells(py: Python<'_>, period: Vec<usize>, k: usize, avoid: &str, run: Py<Run>) -> PyResult<Stream> {
    Stream::start(py, run, |budget| {
        let mut options = CellOptions::new(period.len(), k).with_period(Shape::new(period)?);
        options.avoid = parse(avoid)?;
        Ok(stones::cells(&options, budget)?.map(|found| Ok(Item::Json(report(found?)))))
    })
}

#[pyfunction]
pub fn model_size(py: Python<'_>, board: String) -> PyResult<String> {
    abandonable(py, move || stones::info(&parse(&board)?).map(report))
}

/// As JSON, the stones that stay.
#[pyfunction]
pub fn points(py: Python<'_>, answer: &str) -> PyResult<String> {
    let listed = || {
        let report = result(answer)?;
        let answer = stones_of(&report)?;
        let shape = &answer.problem.shape;
        if shape.volume().is_none_or(|cells| cells > MAX_CELLS_OF_POINTS) {
            return Err(Error::TooLarge(format!(
                "points are listed on up to 2^24 cells, and a board of {shape} has more"
            )));
        }
        let points = answer.points().map_err(|fault| Error::Invalid(fault.to_string()))?;
        Ok(json(&points.collect::<Vec<_>>()))
    };
    py.detach(listed).map_err(raise)
}

/// A byte for each cell of an answer's board in reading order, 1 where a stone stands.
#[pyfunction]
pub fn standing(py: Python<'_>, answer: &str) -> PyResult<Vec<u8>> {
    let bytes = || {
        let report = result(answer)?;
        let answer = stones_of(&report)?;
        let StonesProblem { shape, empty, .. } = &answer.problem;
        let removed = answer.board().map_err(|fault| Error::Invalid(fault.to_string()))?;
        if let Some(cell) = empty.iter().find(|cell| !shape.contains(cell)) {
            return Err(Error::Invalid(format!("cell {cell:#} is outside a board of {shape}")));
        }
        if shape.volume().is_none_or(|cells| cells > MAX_ARRAY_CELLS) {
            return Err(Error::TooLarge(format!("an array has up to 2^30 cells, and a board of {shape} has more")));
        }
        let mut bytes: Vec<u8> = shape.cells().map(|cell| u8::from(!removed.contains(&cell))).collect();
        empty.iter().for_each(|cell| bytes[shape.index(cell)] = 0);
        Ok(bytes)
    };
    py.detach(bytes).map_err(raise)
}
