//! Reading a checkpoint, a line at a time. Lines are only ever appended, so a crash can tear the last one and no other.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use super::super::split::Plan;
use super::UnitCount;
use super::finished::Finished;
use super::line::{DAMAGED_HEADER, Header, Line, Seal};
use crate::{Budget, Error, Result};

const MAX_LINE: u64 = 1 << 20;
/// The budget is asked after so many lines, which take some milliseconds.
const LINES_BETWEEN_LOOKS: usize = 1 << 16;

/// The end of the lines that were accepted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct End {
    pub bytes: u64,
    lines: usize,
    pub lacks_newline: bool,
    /// The format in force there, or 0 before the header.
    pub format: u32,
}

pub(super) struct Reader<'a> {
    path: &'a Path,
    file: BufReader<&'a File>,
    bytes: Vec<u8>,
    pub end: End,
}

impl<'a> Reader<'a> {
    pub fn new(path: &'a Path, file: &'a File) -> Self {
        Self { path, file: BufReader::new(file), bytes: vec![], end: End::default() }
    }

    fn blame(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::Input { file: self.path.display().to_string(), line: Some(line), cause: cause.into() }
    }

    /// The next line that is not blank, or `None` at the end of the file or at a last line that is torn.
    fn next<T>(&mut self, parse: impl Fn(&str) -> Result<T, String>, is_torn: fn(&str) -> bool) -> Result<Option<T>> {
        loop {
            self.bytes.clear();
            let mut limited = self.file.by_ref().take(MAX_LINE);
            let length = limited.read_until(b'\n', &mut self.bytes).map_err(Error::io(self.path))? as u64;
            if length == 0 {
                return Ok(None);
            }
            let text = String::from_utf8_lossy(&self.bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            let lacks_newline = !self.bytes.ends_with(b"\n") && length < MAX_LINE;
            let parsed = match (!line.is_empty()).then(|| parse(line)).transpose() {
                Ok(parsed) => parsed,
                Err(_) if lacks_newline && is_torn(line) => return Ok(None),
                Err(cause) => return Err(self.blame(self.end.lines + 1, cause)),
            };
            self.end = End { bytes: self.end.bytes + length, lines: self.end.lines + 1, lacks_newline, ..self.end };
            if parsed.is_some() {
                return Ok(parsed);
            }
        }
    }

    /// `None` if the run ended before its first line was written.
    pub fn header(&mut self) -> Result<Option<Header>> {
        let header = self.next(Header::parse, Header::is_torn)?;
        self.end.format = header.map_or(0, |header| header.format());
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
            return Err(self.blame(self.end.lines, DAMAGED_HEADER));
        }
        let (start, seal) = (self.end, Seal::new(&header));
        let parse = |line: &str| {
            let possible = |line: &Line| !matches!(*line, Line::Record(count) if !header.admits(count));
            let cause =
                "this record is damaged or from another file; delete the line, and its unit will be counted again";
            seal.read(line).filter(possible).ok_or_else(|| cause.to_owned())
        };
        // For each mark, the last line known to revoke it. Such lines are rare, so meeting a new one starts afresh.
        let mut revoked = BTreeMap::<u32, usize>::new();
        let (mut finished, mut folded) = (Finished::new(plan.clone(), header.shard), T::default());
        while let Some(line) = self.next(parse, |_| true)? {
            let number = self.end.lines;
            if number.is_multiple_of(LINES_BETWEEN_LOOKS) && budget.exhausted() {
                return Err(Error::Stopped(format!("{} was still being read, and is unchanged", self.path.display())));
            }
            self.end.format = self.end.format.max(line.format());
            let is_void = |mark: u32| revoked.get(&mark).is_some_and(|&last| number <= last);
            match line {
                Line::Record(count) if !count.device.is_some_and(is_void) => match finished.agrees(count) {
                    None => {
                        finished.insert(count);
                        fold(&mut folded, count);
                    }
                    Some(true) => {}
                    Some(false) => {
                        let UnitCount { unit, boards, .. } = count;
                        let cause = format!("unit {unit} has the count {boards} here and another above");
                        return Err(self.blame(number, cause + "; delete both lines to count it again"));
                    }
                },
                Line::Revoked(mark) if !is_void(mark) => {
                    revoked.insert(mark, number);
                    (finished, folded, self.end) = (Finished::new(plan.clone(), header.shard), T::default(), start);
                    self.file.seek(SeekFrom::Start(start.bytes)).map_err(Error::io(self.path))?;
                }
                _ => {}
            }
        }
        Ok((finished, folded))
    }
}
