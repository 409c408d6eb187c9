//! Where a call keeps its work.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::AutomaticCheckpoint;
use crate::notebook::SharedNotebook;
use crate::{Budget, Error, Progress, Spending};

#[derive(Clone, Default)]
pub enum Place {
    #[default]
    Nowhere,
    File(PathBuf),
    Automatic(AutomaticCheckpoint),
    /// In the notebook of the call or the series that it is part of, under names that begin so.
    Within(SharedNotebook, String),
}

/// The solver's side of a [`Budget`]'s checkpoint.
pub trait Keeping {
    /// A file that the call's options name comes before the budget's.
    fn place(&self, named: Option<&Path>) -> Place;

    fn in_place(self, place: Place) -> Self;

    fn report_unsaved(&self, failure: &Error);

    /// What the clock of the notebook that it is within shows.
    fn time_in_checkpoint(&self) -> Duration;
}

impl Keeping for Budget {
    fn place(&self, named: Option<&Path>) -> Place {
        match (named, &self.place) {
            (Some(path), _) => Place::File(path.into()),
            (None, Place::Automatic(checkpoint)) if !checkpoint.starts_within(self.time_left()) => Place::Nowhere,
            (None, place) => place.clone(),
        }
    }

    fn in_place(mut self, place: Place) -> Self {
        self.place = place;
        self
    }

    fn report_unsaved(&self, failure: &Error) {
        let kind = if let Error::Io { source, .. } = failure { source.kind() } else { ErrorKind::Other };
        self.report(Progress::Unsaved(kind));
    }

    fn time_in_checkpoint(&self) -> Duration {
        let Place::Within(notebook, _) = &self.place else { return Duration::ZERO };
        Duration::try_from_secs_f64(notebook.lock().seconds()).unwrap_or_default()
    }
}
