//! The keywords that follow from the library's declarations of its options.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use linefree::check::CheckOptions;
use linefree::draw::DrawOptions;
use linefree::read::ReadOptions;
use linefree::replay::ReplayOptions;
use linefree::{queens, stones};
use linefree_run::options::{Flag, Kind, Options};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// The options `O` as a mapping of keywords has set them. `None` leaves an option at its default.
pub struct Keywords<O>(pub O);

impl<'py, O: Options> FromPyObject<'_, 'py> for Keywords<O> {
    type Error = PyErr;

    fn extract(mapping: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (mut options, flags) = (O::default(), O::flags());
        for (keyword, value) in mapping.cast::<PyDict>()?.iter() {
            let keyword: String = keyword.extract()?;
            let Some(flag) = flags.iter().find(|flag| flag.keyword == keyword) else {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'")));
            };
            for word in words(flag, &value)? {
                let refuse = |cause| PyValueError::new_err(format!("{keyword}: {cause}"));
                (flag.set)(&mut options, &word).map_err(refuse)?;
            }
        }
        Ok(Self(options))
    }
}

/// A value as it would stand on the command line.
fn words<O>(flag: &Flag<O>, value: &Bound<'_, PyAny>) -> PyResult<Vec<OsString>> {
    let word = |value: &Bound<'_, PyAny>| match flag.kind {
        Kind::Switch => Ok(value.extract::<bool>()?.to_string().into()),
        Kind::Number => Ok(value.extract::<i128>()?.to_string().into()),
        Kind::Path => value.extract::<PathBuf>().map(OsString::from),
        Kind::Choice(_) | Kind::Text => value.extract::<String>().map(OsString::from),
    };
    let is_text = value.is_instance_of::<PyString>();
    if value.is_none() {
        Ok(vec![])
    } else if flag.commas && is_text {
        Ok(value.extract::<String>()?.split(',').filter(|part| !part.is_empty()).map(OsString::from).collect())
    } else if flag.repeats && !is_text {
        value.try_iter()?.map(|item| word(&item?)).collect()
    } else {
        Ok(vec![word(value)?])
    }
}

/// What `help()` says of a keyword.
#[derive(IntoPyObject)]
pub struct Keyword {
    name: String,
    help: String,
    default: Literal,
    choices: Vec<&'static str>,
}

#[derive(IntoPyObject)]
enum Literal {
    Switch(bool),
    Number(Option<i128>),
    Text(Option<String>),
}

fn keywords<O: Options>() -> Vec<Keyword> {
    let keyword = |flag: Flag<O>| {
        let otherwise = flag.otherwise.map(|words| format!(" The default is {words}.")).unwrap_or_default();
        let help = format!("{}.{otherwise}", flag.help);
        let default = match (flag.kind, flag.default) {
            (Kind::Switch, _) => Literal::Switch(false),
            (Kind::Number, word) => Literal::Number(word.and_then(|word| word.parse().ok())),
            (_, word) => Literal::Text(word),
        };
        let choices = if let Kind::Choice(choices) = flag.kind { choices.concat() } else { vec![] };
        Keyword { name: flag.keyword, help, default, choices }
    };
    O::flags().into_iter().map(keyword).collect()
}

/// The keywords of each struct of options.
#[pyfunction]
pub fn declared() -> HashMap<&'static str, Vec<Keyword>> {
    HashMap::from([
        ("check", keywords::<CheckOptions>()),
        ("draw", keywords::<DrawOptions>()),
        ("read", keywords::<ReadOptions>()),
        ("replay", keywords::<ReplayOptions>()),
        ("queens.count", keywords::<queens::CountOptions>()),
        ("queens.generate", keywords::<queens::GenerateOptions>()),
        ("queens.list", keywords::<queens::ListOptions>()),
        ("queens.merge", keywords::<queens::MergeOptions>()),
        ("queens.repair", keywords::<queens::RepairOptions>()),
        ("stones.cell", keywords::<stones::CellOptions>()),
        ("stones.list", keywords::<stones::ListOptions>()),
        ("stones.solve", keywords::<stones::SolveOptions>()),
    ])
}
