//! Pictures.

use std::path::PathBuf;

use linefree::draw::{self, DrawOptions, MAX_BOARDS};
use linefree::read::Document;
use linefree::{Error, Result};
use pyo3::prelude::*;

use crate::convert::raise;
use crate::files::{Input, Reading};
use crate::keywords::Keywords;
use crate::run::Run;

/// Restyles a page, and saves it if there is a path.
pub fn finish_page(page: &str, look: &DrawOptions, path: Option<PathBuf>) -> Result<String> {
    let page = look.restyle(page);
    if let Some(path) = path {
        linefree::write_file_within(path, &linefree::Budget::default(), |file| file.write_all(page.as_bytes()))?;
    }
    Ok(page)
}

fn documents(input: Input, reading: Reading) -> Result<Vec<Document>> {
    linefree::read::read(&input.source()?, &reading.options()?)?.take(MAX_BOARDS + 1).collect()
}

#[pyclass(frozen)]
pub struct Drawing(draw::Drawing);

#[pymethods]
impl Drawing {
    #[new]
    fn new(py: Python<'_>, input: Input, look: Keywords<DrawOptions>, reading: Reading, run: &Run) -> PyResult<Self> {
        run.watch(py, |budget| draw::of_file(&documents(input, reading)?, &look.0, budget)).map(Self)
    }

    /// Results that this process has computed, whose searches need no replay.
    #[staticmethod]
    fn of_results(py: Python<'_>, input: Input, look: Keywords<DrawOptions>, reading: Reading) -> PyResult<Self> {
        let draw = || {
            let results = documents(input, reading)?.into_iter().map(|document| match document {
                Document::Report(result) => Ok(result),
                _ => Err(Error::Invalid("this is a board, and no result".into())),
            });
            draw::Drawing::of_reports(&results.collect::<Result<Vec<_>>>()?, &look.0)
        };
        py.detach(draw).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn of_problem(
        py: Python<'_>,
        input: Input,
        look: Keywords<DrawOptions>,
        reading: Reading,
        name: &str,
    ) -> PyResult<Self> {
        let draw = || {
            let read = linefree::read::read_problems(&input.source()?, name.parse()?, &reading.options()?)?;
            draw::Drawing::of_problem(&read.problems[0], &look.0)
        };
        py.detach(draw).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn of_trace(py: Python<'_>, n: usize, limit: Option<u64>, look: Keywords<DrawOptions>) -> PyResult<Self> {
        py.detach(|| draw::trace_tree(n, limit, &look.0)).map(|(tree, _)| Self(tree)).map_err(raise)
    }

    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.svg())
    }

    fn html(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.html())
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.png()).map_err(raise)
    }

    fn pdf(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.pdf()).map_err(raise)
    }

    fn tikz(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.tikz()).map_err(raise)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save_as(path)).map_err(raise)
    }
}
