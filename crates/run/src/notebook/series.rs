//! One checkpoint for several calls.

use super::Notes;
use crate::{Budget, Result};

/// Several calls with one checkpoint, such as those for the terms of a sequence.
///
/// Give the calls [`budget`](Self::budget). When the program runs again, those that had ended return at once, and the one
/// that was stopped goes on. They are known by their problems, so a later run may add terms.
pub struct Series {
    notes: Notes,
    budget: Budget,
}

impl Series {
    /// Creates or resumes the budget's checkpoint, if it has one.
    pub fn open(budget: &Budget) -> Result<Self> {
        let (notes, budget) = Notes::open("series", &(), None, budget)?;
        Ok(Self { notes, budget })
    }

    /// The budget for each call.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }
}

impl Drop for Series {
    fn drop(&mut self) {
        self.notes.close(false);
    }
}
