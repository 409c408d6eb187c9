//! The finished units of a count that is one of a series, or part of a replay, and so has no file of its own.

use linefree_run::notebook::Notes;
use linefree_run::{Budget, Result};

use super::UnitCount;
use super::finished::Finished;
use super::line::Line;

const UNITS: &str = "units";

#[derive(Debug)]
pub(super) struct NotedUnits {
    notes: Notes,
    /// Each unit with its count, and the mark of its device.
    units: Vec<(u64, u128, Option<u32>)>,
}

impl NotedUnits {
    /// Enters what the notes have in books that are empty.
    pub fn open(finished: &mut Finished, budget: &Budget) -> Result<Self> {
        let header = finished.header();
        let subject = (header.n, "join", header.split.number(), header.shard.to_string());
        let (notes, _) = Notes::open("count", &subject, None, budget)?;
        let noted = Self { units: notes.fact(UNITS)?.unwrap_or_default(), notes };
        for count in noted.units.iter().map(|&(unit, boards, device)| UnitCount { unit, boards, device }) {
            if !header.admits(count) || finished.holds(count.unit) {
                return Err(noted.notes.blame(UNITS, format!("unit {} is repeated, or no part of it", count.unit)));
            }
            finished.insert(count);
        }
        Ok(noted)
    }

    pub fn append(&mut self, line: Line) {
        match line {
            Line::Record(UnitCount { unit, boards, device }) => self.units.push((unit, boards, device)),
            Line::Revoked(mark) => self.units.retain(|&(_, _, device)| device != Some(mark)),
            Line::SecondFormat => {}
        }
        if self.notes.are_due() || matches!(line, Line::Revoked(_)) {
            self.notes.set_fact(UNITS, &self.units);
            self.notes.save();
        }
    }
}

impl Drop for NotedUnits {
    fn drop(&mut self) {
        self.notes.set_fact(UNITS, &self.units);
        self.notes.close(false);
    }
}
