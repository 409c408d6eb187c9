//! Standard output for answers, standard error for remarks. Neither panics when its reader has gone.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use linefree::Report;
use linefree_run::printer::Printer;

use crate::ticker;

/// Buffered standard output that is also flushed on a timer, so that a slow list arrives as it is found.
pub struct Output(Arc<Mutex<Printer>>);

impl Output {
    pub fn new() -> Self {
        let buffer = Arc::new(Mutex::new(Printer::stdout()));
        let watched = Arc::downgrade(&buffer);
        ticker::every(ticker::TICK, move || {
            let Some(buffer) = watched.upgrade() else { return false };
            if Self(buffer).lock().flush().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
                // The next line may be hours away, and nobody is left to read it.
                std::process::exit(0);
            }
            true
        });
        Self(buffer)
    }

    fn lock(&self) -> MutexGuard<'_, Printer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn line(&self, text: impl Display) -> io::Result<()> {
        self.lock().line(&text)
    }

    pub fn json(&self, report: &Report) -> io::Result<()> {
        self.lock().json(report)
    }

    /// Prints the result of a search or a count at once. If that fails, as on a full disk, standard error gets it.
    pub fn result(&self, report: &Report, text: Option<&dyn Display>) -> io::Result<()> {
        let printed = text.map_or_else(|| self.json(report), |text| self.line(text)).and_then(|()| self.flush());
        if printed.as_ref().is_err_and(|failure| failure.kind() != io::ErrorKind::BrokenPipe) {
            text.map_or_else(|| remark(report.to_json()), remark);
        }
        printed
    }

    /// Call it last: a full disk shows only here.
    pub fn flush(&self) -> io::Result<()> {
        self.lock().flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
