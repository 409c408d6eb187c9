//! How a command ends.

use std::io;

use linefree::{Error, Malformed};

use crate::output::remark;

pub type Outcome<T = Exit> = Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    False = 1,
    BadInput = 2,
    Stopped = 3,
}

#[derive(Debug)]
pub enum Failure {
    Library(Error),
    Output(io::Error),
}

/// Refuses the arguments, with exit code 2.
pub fn refuse<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(Error::Invalid(cause.into()).into())
}

/// Refuses the first option that was given although it does not apply `context`, as in "to a range".
pub fn refuse_options(options: &[(&str, bool)], context: &str) -> Outcome<()> {
    match options.iter().find(|(_, given)| *given) {
        Some((name, _)) => refuse(format!("{name} does not apply {context}")),
        None => Ok(()),
    }
}

impl Failure {
    pub fn explain(self) -> Exit {
        let (message, exit) = match self {
            // The reader has what it wanted, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Answered,
            Self::Output(error) => (format!("error: standard output: {error}"), Exit::BadInput),
            Self::Library(error @ Error::Stopped(_)) => (format!("stopped: {error}"), Exit::Stopped),
            // Users' results go through `check`, so this one is our own.
            Self::Library(error @ Error::Unsound(_)) => {
                (format!("error: {error}; this is a fault in linefree"), Exit::False)
            }
            Self::Library(error) => (format!("error: {error}"), Exit::BadInput),
        };
        remark(message);
        exit
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<Malformed> for Failure {
    fn from(malformed: Malformed) -> Self {
        Self::Library(malformed.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
