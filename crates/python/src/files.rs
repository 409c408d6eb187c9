//! Reading, checking, exporting and printing.

use std::path::PathBuf;

use linefree::check::{CheckOptions, inspect};
use linefree::queens::MostProblem;
use linefree::read::{ReadOptions, Source};
use linefree::replay::ReplayOptions;
use linefree::zero_one::{Export, ModelFormat, Subject};
use linefree::{Result, Shape};
use pyo3::prelude::*;

use crate::convert::{json, parse, raise, result};
use crate::keywords::Keywords;
use crate::run::{Run, abandonable};

/// Text, or a file. The order matters: a `str` would pass for a path too.
#[derive(FromPyObject)]
pub enum Input {
    Text(String),
    File(PathBuf),
}

impl Input {
    pub fn source(self) -> Result<Source> {
        match self {
            Self::Text(text) if is_address(&text) => Source::of_address(&text),
            Self::Text(text) => Ok(Source::new("the text", text)),
            Self::File(path) => Source::from_path(path),
        }
    }
}

#[pyfunction]
pub fn is_address(text: &str) -> bool {
    Source::is_address(text) && !text.contains('\n')
}

/// The keywords for reading, and the rules of a stone grid.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    options: Keywords<ReadOptions>,
    k: Option<usize>,
    /// A list of rules, as JSON.
    avoid: String,
    symmetry: Option<String>,
}

impl Reading {
    pub fn options(self) -> Result<ReadOptions> {
        let mut options = self.options.0;
        options.k = self.k;
        options.avoid = parse(&self.avoid)?;
        options.symmetry = self.symmetry.map(|name| name.parse()).transpose()?;
        Ok(options)
    }
}

/// The problems as a list in JSON, and the remarks on their reading.
#[pyfunction]
pub fn read_boards(py: Python<'_>, name: String, input: Input, reading: Reading) -> PyResult<(String, Vec<String>)> {
    let read = move || {
        let read = linefree::read::read_problems(&input.source()?, name.parse()?, &reading.options()?)?;
        Ok((json(&read.problems), read.remarks))
    };
    abandonable(py, read)
}

/// The same for queens, with the words of its error in place of each entry that cannot be read.
#[pyfunction]
pub fn read_collection(py: Python<'_>, input: Input, reading: Reading) -> PyResult<(String, Vec<String>)> {
    let read = move || {
        let read = linefree::read::read_collection(&input.source()?, &reading.options()?)?;
        let entries: Vec<_> = read.entries.into_iter().map(|entry| entry.map_err(|error| error.to_string())).collect();
        Ok((json(&entries), read.remarks))
    };
    abandonable(py, read)
}

/// The same for stones to solve, with the result to start from.
#[pyfunction]
pub fn read_with_start(
    py: Python<'_>,
    input: Input,
    reading: Reading,
) -> PyResult<(String, Vec<String>, Option<String>)> {
    let read = move || {
        let read = linefree::read::read_with_start(&input.source()?, &reading.options()?)?;
        Ok((json(&read.problems), read.remarks, read.start.as_ref().map(json)))
    };
    abandonable(py, read)
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    input: Input,
    model: Option<Input>,
    options: Keywords<CheckOptions>,
    reading: Reading,
    run: &Run,
) -> PyResult<String> {
    run.watch(py, |budget| {
        let mut options = options.0.with_read(reading.options()?);
        options.model = model.map(Input::source).transpose()?;
        Ok(json(&inspect(&input.source()?, &options)?.settle(&ReplayOptions::default(), budget)?))
    })
}

#[pyfunction]
pub fn export(
    py: Python<'_>,
    puzzle: &str,
    board: &str,
    limit: Option<usize>,
    format: Option<&str>,
    path: PathBuf,
    run: &Run,
) -> PyResult<()> {
    run.watch(py, |budget| {
        let subject = match puzzle {
            "queens" => Subject::queens(parse(board)?),
            "most" => Subject::most(MostProblem::new(parse::<Shape>(board)?)?, limit),
            _ => Subject::stones(parse(board)?, limit),
        };
        let export = Export::new(subject, format.map_or_else(|| ModelFormat::from_path(&path), str::parse)?)?;
        linefree::write_file_within(&path, budget, |out| export.write(out))
    })
}

/// A result as the command prints it. With `more`, a board's crystal comes with its table of offsets.
#[pyfunction]
pub fn in_words(py: Python<'_>, stored: &str, more: bool) -> PyResult<String> {
    py.detach(|| result(stored).map(|report| if more { format!("{report:#}") } else { report.to_string() }))
        .map_err(raise)
}
