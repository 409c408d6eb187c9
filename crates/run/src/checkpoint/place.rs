//! Where a call keeps its work.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::AutomaticCheckpoint;
use crate::notebook::SharedNotebook;
use crate::{Budget, Error, Progress, Spending};

#[derive(Clone, Default)]
pub enum Place {
    #[default]
    Nowhere,
    File(PathBuf),
    Automatic(AutomaticCheckpoint),
    /// In the notebook of the call or the series that it is part of.
    Within(SharedNotebook),
}

/// The solver's side of a [`Budget`]'s checkpoint.
pub trait Keeping {
    /// A file that the call's options name comes before the budget's.
    fn place(&self, named: Option<&Path>) -> Place;

    fn in_place(self, place: Place) -> Self;

    fn report_unsaved(&self, failure: &Error);
}

impl Keeping for Budget {
    fn place(&self, named: Option<&Path>) -> Place {
        named.map_or_else(|| self.place.clone(), |path| Place::File(path.into()))
    }

    fn in_place(mut self, place: Place) -> Self {
        self.place = place;
        self
    }

    fn report_unsaved(&self, failure: &Error) {
        let kind = if let Error::Io { source, .. } = failure { source.kind() } else { ErrorKind::Other };
        self.report(Progress::Unsaved(kind));
    }
}
