//! Buffered standard output for long lists and large boards.
//!
//! Nothing here is generic, so it is compiled with this crate and is fast though the command is not optimised.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use linefree_model::Report;

pub struct Printer(BufWriter<Stdout>);

impl Printer {
    pub fn stdout() -> Self {
        Self(BufWriter::with_capacity(1 << 16, io::stdout()))
    }

    pub fn line(&mut self, text: &dyn Display) -> io::Result<()> {
        writeln!(self.0, "{text}")
    }

    pub fn json(&mut self, report: &Report) -> io::Result<()> {
        serde_json::to_writer(&mut self.0, report)?;
        self.0.write_all(b"\n")
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.0
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
