//! The checkpoint of a long command: the one that the user named, or else one that starts by itself.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use linefree::{AutomaticCheckpoint, Error, Series};

use crate::exit::{Exit, Failure, Outcome};
use crate::options::RunOptions;
use crate::output::remark;
use crate::session::Session;

/// The words of the command, after the program's name.
static WORDS: Mutex<Vec<String>> = Mutex::new(vec![]);

pub fn remember(arguments: &[OsString]) {
    let words = arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned());
    *WORDS.lock().unwrap_or_else(PoisonError::into_inner) = words.collect();
}

fn words() -> Vec<String> {
    WORDS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// For the verbs whose options in the library have no checkpoint.
#[derive(Args)]
pub struct CheckpointFlag {
    /// Keep the work in this file, and go on from what it holds already
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

pub struct Keeping<'a> {
    run: &'a RunOptions,
    named: Option<&'a Path>,
    default_limit: Option<Duration>,
    is_series: bool,
    is_shard: bool,
}

impl<'a> Keeping<'a> {
    pub fn new(run: &'a RunOptions, named: &'a Option<PathBuf>) -> Self {
        Self { run, named: named.as_deref(), default_limit: None, is_series: false, is_shard: false }
    }

    pub fn with_default_limit(self, default_limit: Option<Duration>) -> Self {
        Self { default_limit, ..self }
    }

    /// For a range, or a file of several boards.
    pub fn with_series(self, is_series: bool) -> Self {
        Self { is_series, ..self }
    }

    /// The checkpoint of a finished shard stays, since it is what `merge` takes.
    pub fn with_shard(self, is_shard: bool) -> Self {
        Self { is_shard, ..self }
    }

    /// Runs `work` in a session whose budget has the checkpoint. An automatic one is removed only once the answer is printed.
    pub fn run(self, work: impl FnOnce(&Session) -> Outcome) -> Outcome {
        let mut session = Session::start(self.run, self.default_limit);
        let automatic = self.named.is_none().then(|| automatic(&session)).transpose()?;
        if let Some(path) = self.named {
            session.budget = session.budget.clone().with_checkpoint(path);
        } else if let Some(automatic) = &automatic {
            session.budget = session.budget.clone().with_automatic_checkpoint(automatic.clone());
        }
        let series = self.is_series.then(|| Series::open(&session.budget)).transpose()?;
        series.iter().for_each(|series| session.budget = series.budget().clone());
        let outcome = work(&session);
        drop(series);
        session.clear_bar();

        let is_stopped = match outcome {
            Ok(exit) => session.has_work_left().unwrap_or(exit == Exit::Stopped),
            Err(ref failure) => matches!(failure, Failure::Library(Error::Stopped(_))),
        };
        let is_complete = outcome.is_ok() && !is_stopped;
        let exit = outcome.unwrap_or_else(Failure::explain);
        match (automatic, self.named) {
            (Some(automatic), _) if is_complete && self.is_shard => automatic
                .path()
                .iter()
                .for_each(|path| remark(format_args!("note: {} stays, for `merge`", path.display()))),
            (Some(automatic), _) if is_complete => automatic.remove(),
            (Some(automatic), _) => automatic.path().iter().for_each(|path| remark(how_to_go_on(Some(path)))),
            (None, Some(path)) if is_stopped && session.has_failed_to_save() => {
                return Err(Error::in_file(path, "not all of this run's work could be saved").into());
            }
            (None, _) if is_stopped => session.remark(how_to_go_on(None)),
            (None, _) => {}
        }
        Ok(exit)
    }
}

fn automatic(session: &Session) -> Outcome<AutomaticCheckpoint> {
    let label: Vec<String> = words().into_iter().take_while(|word| !word.starts_with('-')).collect();
    let warn = session.warner();
    let announce = move |path: &Path| warn(&format!("note: the work is kept in {}, for --checkpoint", path.display()));
    Ok(AutomaticCheckpoint::new(&label.join(" "), announce)?)
}

/// The same command, with the checkpoint if it lacked one.
fn how_to_go_on(added: Option<&Path>) -> String {
    let mut words = words();
    let input = if words.iter().any(|word| word == "-") { ", with the same input" } else { "" };
    let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let flag = added.into_iter().flat_map(|path| ["--checkpoint".into(), path.display().to_string()]);
    words.splice(end_of_options..end_of_options, flag);
    let quoted = shlex::try_join(words.iter().map(String::as_str)).expect("no argument holds a NUL");
    format!("to go on{input}: linefree {quoted}")
}
