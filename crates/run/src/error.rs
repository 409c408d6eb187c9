//! Everything that can go wrong.

use std::io;
use std::path::{Path, PathBuf};

use linefree_model::{Malformed, Violation};

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The request makes sense, but passes a stated limit of size or the budget's memory.
    #[error("{0}")]
    TooLarge(String),
    /// A file cannot be understood.
    #[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Input {
        /// The file's name.
        file: String,
        /// The line, from 1, if one is to blame.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A file cannot be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The budget ran out before there was anything to return.
    #[error("{0}")]
    Stopped(String),
    /// An OpenCL device is missing, cannot do the work, or was lost. What it had finished stands.
    #[error("{0}")]
    Device(String),
    /// A device gave another answer than the processor, so nothing that it has counted can be trusted.
    #[error("{device} gave {found} where the processor counts {expected}; none of its units is kept")]
    Mismatch {
        /// Its number and name.
        device: String,
        /// The mark on its records.
        mark: u32,
        /// Its answer.
        found: u128,
        /// The processor's.
        expected: u128,
    },
    /// The system refused a thread.
    #[error("a thread cannot be started: {0}; use fewer threads, or raise the limit on processes or on memory")]
    Thread(#[source] io::Error),
    /// A result failed the checker. `?` makes this of any [`Violation`]. Only where a solver returns it is linefree at fault.
    #[error("the checker refused a result: {0}")]
    Unsound(#[source] Violation),
}

impl Error {
    /// Blames a file as a whole.
    pub fn in_file(path: &Path, cause: impl Into<String>) -> Self {
        Self::Input { file: path.display().to_string(), line: None, cause: cause.into() }
    }

    /// The error for a number outside the range from 1 to a stated limit: 0 makes no sense, and any other is too large.
    pub fn out_of_range(number: usize, cause: String) -> Self {
        if number == 0 { Self::Invalid(cause) } else { Self::TooLarge(cause) }
    }

    /// For `map_err`, where the result is the caller's and not a solver's.
    pub fn refuted(fault: Violation) -> Self {
        match fault {
            Violation::Limit(_) => fault.into(),
            _ => Self::Invalid(format!("the result is false: {fault}")),
        }
    }

    /// For `map_err`: blames a file for a system error.
    pub fn io(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |source| Self::Io { path: path.into(), source }
    }
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        match violation {
            Violation::Limit(limit) => Self::TooLarge(format!("this is too large to check: {limit}")),
            fault => Self::Unsound(fault),
        }
    }
}

impl From<Malformed> for Error {
    fn from(malformed: Malformed) -> Self {
        if malformed.is_too_large() { Self::TooLarge(malformed.0) } else { Self::Invalid(malformed.0) }
    }
}
