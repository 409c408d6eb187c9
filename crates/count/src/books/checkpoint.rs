//! Reading and writing the checkpoint of a count.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use linefree_run::checkpoint::{Reader, Seal, Writer};
use linefree_run::{AutomaticCheckpoint, Budget, Error, Result};

use super::UnitCount;
use super::finished::Finished;
use super::line::{DAMAGED_HEADER, Header, Line};
use crate::split::Plan;

const MAX_LINE: u64 = 1 << 20;
/// The budget is asked after so many lines, which take some milliseconds.
const LINES_BETWEEN_LOOKS: usize = 1 << 16;

pub(super) struct CountReader<'a> {
    lines: Reader<'a>,
    /// The format in force so far, or 0 before the header.
    format: u32,
}

impl<'a> CountReader<'a> {
    pub fn new(path: &'a Path, file: &'a File) -> Self {
        Self { lines: Reader::new(path, file, MAX_LINE), format: 0 }
    }

    /// Goes on from what was read.
    pub fn resume(self, header: &Header) -> Result<CountWriter> {
        Ok(CountWriter { format: self.format.max(header.format()), lines: self.lines.resume(&header.to_string())? })
    }

    /// `None` if the run ended before its first line was written.
    pub fn header(&mut self) -> Result<Option<Header>> {
        let header = self.lines.next(Header::parse, Header::is_torn)?;
        self.format = header.map_or(0, |header| header.format());
        Ok(header)
    }

    /// Reads on from the header, and folds the units that stand into a `T`.
    pub fn records<T: Default>(
        &mut self,
        header: Header,
        plan: &Arc<Plan>,
        budget: &Budget,
        mut fold: impl FnMut(&mut T, UnitCount),
    ) -> Result<(Finished, T)> {
        if header.units != plan.units() {
            return Err(self.lines.blame(self.lines.end.lines, DAMAGED_HEADER));
        }
        let (start, seal) = (self.lines.end, Seal::new(&header.to_string()));
        let parse = |line: &str| {
            let possible = |line: &Line| !matches!(*line, Line::Record(count) if !header.admits(count));
            let cause =
                "this record is damaged or from another file; delete the line, and its unit will be counted again";
            seal.read(line).and_then(Line::parse).filter(possible).ok_or_else(|| cause.to_owned())
        };
        // For each mark, the last line known to revoke it. Such lines are rare, so after meeting new ones it starts afresh.
        let mut revoked = BTreeMap::<u32, usize>::new();
        let (mut finished, mut folded) = (Finished::new(plan.clone(), header.shard), T::default());
        let mut again = false;
        loop {
            let Some(line) = self.lines.next(parse, |_| true)? else {
                if !std::mem::take(&mut again) {
                    return Ok((finished, folded));
                }
                (finished, folded) = (Finished::new(plan.clone(), header.shard), T::default());
                self.lines.rewind(start)?;
                continue;
            };
            let number = self.lines.end.lines;
            if number.is_multiple_of(LINES_BETWEEN_LOOKS) && budget.exhausted() {
                return Err(Error::Stopped(format!(
                    "{} was still being read, and is unchanged",
                    self.lines.path.display()
                )));
            }
            self.format = self.format.max(line.format());
            let is_void = |mark: u32| revoked.get(&mark).is_some_and(|&last| number <= last);
            match line {
                Line::Record(count) if !again && !count.device.is_some_and(is_void) => match finished.agrees(count) {
                    None => {
                        finished.insert(count);
                        fold(&mut folded, count);
                    }
                    Some(true) => {}
                    Some(false) => {
                        let UnitCount { unit, boards, .. } = count;
                        let cause = format!("unit {unit} has the count {boards} here and another above");
                        return Err(self.lines.blame(number, cause + "; delete both lines to count it again"));
                    }
                },
                Line::Revoked(mark) if !is_void(mark) => {
                    revoked.insert(mark, number);
                    again = true;
                }
                _ => {}
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct CountWriter {
    pub lines: Writer,
    format: u32,
}

impl CountWriter {
    pub fn automatic(checkpoint: &AutomaticCheckpoint, header: &Header, budget: &Budget) -> Self {
        Self { lines: checkpoint.writer(&header.to_string(), budget), format: header.format() }
    }

    pub fn append(&mut self, line: Line) -> Result<()> {
        if line.format() > self.format {
            self.lines.append(&Line::SecondFormat.to_string())?;
            self.format = line.format();
        }
        self.lines.append(&line.to_string())
    }
}
