//! Reading a checkpoint, a line at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crate::{Error, Result};

/// The end of the lines that were accepted.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    pub bytes: u64,
    pub lines: usize,
    pub lacks_newline: bool,
    /// Whether there is more than blank lines before it.
    pub has_header: bool,
}

pub struct Reader<'a> {
    pub path: &'a Path,
    pub(super) file: BufReader<&'a File>,
    bytes: Vec<u8>,
    longest: u64,
    pub end: End,
}

impl<'a> Reader<'a> {
    /// No true line has more than `longest` bytes.
    pub fn new(path: &'a Path, file: &'a File, longest: u64) -> Self {
        Self { path, file: BufReader::new(file), bytes: vec![], longest, end: End::default() }
    }

    pub fn blame(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::Input { file: self.path.display().to_string(), line: Some(line), cause: cause.into() }
    }

    /// The next line that is not blank, or `None` at the end of the file or at a last line that is torn.
    pub fn next<T>(
        &mut self,
        parse: impl Fn(&str) -> Result<T, String>,
        is_torn: fn(&str) -> bool,
    ) -> Result<Option<T>> {
        loop {
            self.bytes.clear();
            let mut limited = self.file.by_ref().take(self.longest);
            let length = limited.read_until(b'\n', &mut self.bytes).map_err(Error::io(self.path))? as u64;
            if length == 0 {
                return Ok(None);
            }
            let text = String::from_utf8_lossy(&self.bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            let lacks_newline = !self.bytes.ends_with(b"\n") && length < self.longest;
            let parsed = match (!line.is_empty()).then(|| parse(line)).transpose() {
                Ok(parsed) => parsed,
                Err(_) if lacks_newline && is_torn(line) => return Ok(None),
                Err(cause) => return Err(self.blame(self.end.lines + 1, cause)),
            };
            let has_header = self.end.has_header || parsed.is_some();
            self.end = End { bytes: self.end.bytes + length, lines: self.end.lines + 1, lacks_newline, has_header };
            if parsed.is_some() {
                return Ok(parsed);
            }
        }
    }

    /// Goes back to an earlier end.
    pub fn rewind(&mut self, end: End) -> Result<()> {
        self.end = end;
        self.file.seek(SeekFrom::Start(end.bytes)).map(drop).map_err(Error::io(self.path))
    }
}
