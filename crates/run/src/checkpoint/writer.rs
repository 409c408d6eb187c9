//! Where the lines of a checkpoint go: to the file that the user named, or to an automatic one, once it is there.

use std::path::PathBuf;

use super::appender::Appender;
use super::automatic::Deferred;
use super::reader::Reader;
use super::seal::Seal;
use crate::{Budget, Result};

#[derive(Debug)]
pub struct Writer {
    seal: Seal,
    target: Target,
}

#[derive(Debug)]
enum Target {
    Named(Appender),
    /// Nobody asked for it, so its failures are reported and end nothing.
    Automatic(Deferred),
}

impl Reader<'_> {
    /// Goes on from the end of what was read, and drops a torn line after it. `header` is the first line without its CRC.
    pub fn resume(self, header: &str) -> Result<Writer> {
        let mut file = Appender::new(self.path, self.file.get_ref(), self.end.bytes)?;
        if self.end.lacks_newline {
            file.write("")?;
        }
        if !self.end.has_header {
            file.write(&Seal::default().write(header))?;
        }
        Ok(Writer { seal: Seal::new(header), target: Target::Named(file) })
    }
}

impl Writer {
    pub(super) fn automatic(header: &str, file: Deferred) -> Self {
        file.write(Seal::default().write(header));
        Self { seal: Seal::new(header), target: Target::Automatic(file) }
    }

    pub fn append(&mut self, text: &str) -> Result<()> {
        let line = self.seal.write(text);
        match &mut self.target {
            Target::Named(file) => file.write(&line)?,
            Target::Automatic(file) => file.write(line),
        }
        Ok(())
    }

    /// The file, unless it is not there yet, or lines are still waiting for it.
    pub fn ready_path(&self) -> Option<PathBuf> {
        match &self.target {
            Target::Named(file) => Some(file.path.clone()),
            Target::Automatic(file) => file.with_ready(|file| Ok(file.path.clone())),
        }
    }

    pub fn length(&self) -> u64 {
        match &self.target {
            Target::Named(file) => file.length,
            Target::Automatic(file) => file.with_ready(|file| Ok(file.length)).unwrap_or(0),
        }
    }

    /// Writes the file anew, with a first line of the same work. A crash leaves the old file or the new.
    pub fn replace(&mut self, header: &str, records: impl Iterator<Item = String>, budget: &Budget) -> Result<()> {
        let seal = Seal::new(header);
        let lines = std::iter::once(Seal::default().write(header)).chain(records.map(|record| seal.write(&record)));
        let is_replaced = match &mut self.target {
            Target::Named(file) => file.replace(lines, budget)?,
            Target::Automatic(file) => file.with_ready(|file| file.replace(lines, budget)) == Some(true),
        };
        if is_replaced {
            self.seal = seal;
        }
        Ok(())
    }

    pub fn close(self) -> Result<()> {
        match self.target {
            Target::Named(file) => file.close(),
            Target::Automatic(_) => Ok(()),
        }
    }
}
