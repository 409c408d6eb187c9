//! Errors and JSON, on their way across.

use linefree::{Error, Report};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pyo3::import_exception!(linefree._run, Stopped);
pyo3::import_exception!(linefree._run, DeviceError);
pyo3::import_exception!(linefree._run, TooLarge);

pub fn raise(error: Error) -> PyErr {
    match error {
        // With its number, Python picks the subclass, such as FileNotFoundError.
        Error::Io { path, source } => {
            PyOSError::new_err((source.raw_os_error(), source.to_string(), path.into_os_string()))
        }
        Error::TooLarge(cause) => TooLarge::new_err(cause),
        Error::Stopped(cause) => Stopped::new_err(cause),
        Error::Device(cause) => DeviceError::new_err(cause),
        Error::Mismatch { mark, .. } => DeviceError::new_err((error.to_string(), mark)),
        Error::Unsound(_) | Error::Thread(_) => PyRuntimeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

pub fn parse<T: DeserializeOwned>(json: &str) -> linefree::Result<T> {
    serde_json::from_str(json).map_err(|cause| Error::Invalid(format!("this is no board: {cause}")))
}

pub fn result(json: &str) -> linefree::Result<Report> {
    Report::from_json(json).map_err(|cause| Error::Invalid(cause.to_string()))
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the model's types have string keys")
}

pub fn report(result: impl Into<Report>) -> String {
    result.into().to_json()
}
