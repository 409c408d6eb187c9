//! Pictures.

use std::path::PathBuf;

use linefree::Result;
use linefree::draw::{self, DrawOptions, MAX_BOARDS};
use pyo3::prelude::*;

use crate::convert::raise;
use crate::files::{Input, Reading};
use crate::keywords::Keywords;

/// Restyles a page, and saves it if there is a path.
pub fn finish_page(page: &str, look: &DrawOptions, path: Option<PathBuf>) -> Result<String> {
    let page = look.restyle(page);
    if let Some(path) = path {
        linefree::write_file_within(path, &linefree::Budget::default(), |file| file.write_all(page.as_bytes()))?;
    }
    Ok(page)
}

#[pyclass(frozen)]
pub struct Drawing(draw::Drawing);

#[pymethods]
impl Drawing {
    #[new]
    fn new(py: Python<'_>, input: Input, look: Keywords<DrawOptions>, reading: Reading) -> PyResult<Self> {
        let draw = || {
            let source = input.source()?;
            let documents =
                linefree::read::read(&source, &reading.options()?)?.take(MAX_BOARDS + 1).collect::<Result<Vec<_>>>()?;
            draw::Drawing::of_documents(&documents, &look.0)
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
