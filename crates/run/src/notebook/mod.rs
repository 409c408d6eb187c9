//! What a long call has found so far, in memory and in its checkpoint.
//!
//! ```text
//! linefree-checkpoint-of-proof format=2 work=solve shard=1/1 subject={"shape":[6,6,6], ...} crc=5be1ce07
//! cases board:54 86,x,87,?,x crc=0d6c8a41
//! fact board {"removed":54,"cells":[[0,0,1], ...]} crc=c3f09b72
//! ```
//!
//! The `cases` of one name are outlines of one tree, which add up. A `fact` is JSON, and replaces the one of its name before it.
//! Format 2 adds the states of engines, as facts. A file of format 1 gains the line `format=2` before it is added to.
//!
//! Engines see the notebook through their [`Notes`]. A state that is too large for a line is a [`Snapshot`].

mod header;
mod notes;
mod parts;
mod series;
mod snapshot;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use linefree_model::cover::Outline;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use header::Header;
pub use notes::{Notes, fingerprint};
pub use parts::Parts;
pub use series::Series;
pub use snapshot::{Ending, Loader, Resumable, Saver, Snapshot, remove_snapshots};

use crate::checkpoint::{Place, Reader, Seal, Writer, open_locked};
use crate::{Budget, Error, Result};
use header::{FirstLine, NEWEST_FORMAT};

const MAX_LINE: u64 = 1 << 30;
const FORMAT_LINE: &str = "format=2";
/// A file is written anew once the facts that were replaced make half of it, and at least this much.
const STALE_BYTES: u64 = 1 << 22;

/// The time between two savings, in a run of this age.
fn pause(age: Duration) -> Duration {
    (age / 20).clamp(Duration::from_millis(500), Duration::from_secs(30))
}

enum Record {
    Cases(String, Outline),
    Fact(String, String),
    SecondFormat,
}

impl Record {
    fn parse(text: &str) -> Option<Self> {
        if text == FORMAT_LINE {
            return Some(Self::SecondFormat);
        }
        let (kind, rest) = text.split_once(' ')?;
        match (kind, rest.split_once(' ')?) {
            ("cases", (name, outline)) => Some(Self::Cases(name.into(), outline.parse().ok()?)),
            ("fact", (name, json)) => Some(Self::Fact(name.into(), json.into())),
            _ => None,
        }
    }
}

/// The default is empty and has no checkpoint. Names have no spaces.
#[derive(Default)]
pub struct Notebook {
    cases: BTreeMap<String, Outline>,
    facts: BTreeMap<String, String>,
    /// The bytes of the facts in the file that later ones have replaced.
    stale: u64,
    /// Whether the file says so far that it has an older format.
    is_old: bool,
    /// The fact that counts seconds, what it held when it was started, and when that was.
    clock: Option<(String, f64, Instant)>,
    path: PathBuf,
    file: Option<Saving>,
}

struct Saving {
    writer: Writer,
    first_line: String,
    budget: Budget,
    /// The trees that have changed since the last saving, as they were then.
    cases: BTreeMap<String, Outline>,
    facts: BTreeSet<String>,
    opened: Instant,
    saved: Instant,
}

impl Notebook {
    /// Creates or resumes a checkpoint, and locks it against other processes.
    pub fn open(path: &Path, header: &Header, budget: &Budget) -> Result<Self> {
        let file = open_locked(path, budget)?;
        let mut reader = Reader::new(path, &file, MAX_LINE);
        let first = reader.next(FirstLine::parse, FirstLine::is_torn)?.unwrap_or_else(|| FirstLine::newest(header));
        if let Some(cause) = first.header.difference(header) {
            return Err(Error::in_file(path, format!("this checkpoint is of {cause}")));
        }
        let notebook = Self::records(&mut reader, &first)?;
        Ok(notebook.saving(reader.resume(&first.to_string())?, header, budget))
    }

    /// The notebook of a call that keeps its work in this place.
    pub fn in_place(place: Place, header: &Header, budget: &Budget) -> Result<SharedNotebook> {
        Ok(match place {
            Place::Nowhere => SharedNotebook::default(),
            Place::File(path) => Self::open(&path, header, budget)?.into(),
            Place::Automatic(checkpoint) => {
                let writer = checkpoint.writer(&FirstLine::newest(header).to_string(), budget);
                Self::default().saving(writer, header, budget).into()
            }
            Place::Within(notebook, _) => notebook,
        })
    }

    fn saving(self, writer: Writer, header: &Header, budget: &Budget) -> Self {
        let (first_line, budget, now) = (FirstLine::newest(header).to_string(), budget.clone(), Instant::now());
        let (cases, facts) = Default::default();
        Self { file: Some(Saving { writer, first_line, budget, cases, facts, opened: now, saved: now }), ..self }
    }

    /// Reads a checkpoint, which a run may still be adding to.
    pub fn read(path: &Path) -> Result<(Header, Self)> {
        let file = File::open(path).map_err(Error::io(path))?;
        let mut reader = Reader::new(path, &file, MAX_LINE);
        let first = reader.next(FirstLine::parse, FirstLine::is_torn)?;
        let first = first.ok_or_else(|| Error::in_file(path, "this checkpoint is empty: run its shard again"))?;
        Self::records(&mut reader, &first).map(|notebook| (first.header, notebook))
    }

    fn records(reader: &mut Reader, first: &FirstLine) -> Result<Self> {
        let mut notebook = Self { path: reader.path.into(), is_old: first.format < NEWEST_FORMAT, ..Self::default() };
        let seal = Seal::new(&first.to_string());
        let cause = "this record is damaged or from another file; delete the line, and its work will be done again";
        while let Some(record) =
            reader.next(|line| seal.read(line).and_then(Record::parse).ok_or(cause.into()), |_| true)?
        {
            match record {
                Record::Cases(name, outline) => notebook.add_cases(&name, outline),
                Record::Fact(name, json) => {
                    notebook.stale += notebook.facts.insert(name, json).map_or(0, |replaced| replaced.len() as u64)
                }
                Record::SecondFormat => notebook.is_old = false,
            }
        }
        Ok(notebook)
    }

    /// The error for a record that is whole, but cannot be right.
    pub fn blame(&self, name: &str, cause: impl fmt::Display) -> Error {
        Error::in_file(&self.path, format!("the record `{name}` does not fit this problem: {cause}"))
    }

    pub fn cases(&self, name: &str) -> &Outline {
        self.cases.get(name).unwrap_or(&Outline::Open)
    }

    pub fn add_cases(&mut self, name: &str, outline: Outline) {
        let known = self.cases.entry(name.into()).or_default();
        if let Some(file) = &mut self.file {
            file.cases.entry(name.into()).or_insert_with(|| known.clone());
        }
        known.add(outline);
    }

    pub fn fact<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let json = self.facts.get(name);
        json.map(|json| serde_json::from_str(json).map_err(|cause| self.blame(name, cause))).transpose()
    }

    pub fn set_fact(&mut self, name: &str, value: &impl Serialize) {
        let json = serde_json::to_string(value).expect("facts have string keys");
        if self.facts.get(name) == Some(&json) {
            return;
        }
        let replaced = self.facts.insert(name.into(), json).map_or(0, |replaced| replaced.len() as u64);
        if let Some(file) = &mut self.file
            && file.facts.insert(name.into())
        {
            self.stale += replaced;
        }
    }

    /// Whether some name begins so.
    pub fn has_names_under(&self, prefix: &str) -> bool {
        let from = (Bound::Included(prefix), Bound::Unbounded);
        let firsts = [
            self.facts.range::<str, _>(from).next().map(|fact| fact.0),
            self.cases.range::<str, _>(from).next().map(|tree| tree.0),
        ];
        firsts.into_iter().flatten().any(|name| name.starts_with(prefix))
    }

    /// Until [`stop_clock`](Self::stop_clock), each saving adds the seconds that have passed to this fact. Gives what it has.
    pub fn start_clock(&mut self, name: &str) -> Result<f64> {
        let before = self.fact(name)?.unwrap_or(0.0);
        self.clock = Some((name.into(), before, Instant::now()));
        Ok(before)
    }

    /// The seconds on the clock, those of earlier runs included.
    pub fn seconds(&self) -> f64 {
        self.clock.as_ref().map_or(0.0, |(_, before, since)| before + since.elapsed().as_secs_f64())
    }

    pub fn stop_clock(&mut self) -> f64 {
        let seconds = self.note_clock();
        self.clock = None;
        seconds
    }

    fn note_clock(&mut self) -> f64 {
        let seconds = self.seconds();
        self.clock.clone().inspect(|(name, ..)| self.set_fact(name, &seconds));
        seconds
    }

    pub fn has_checkpoint(&self) -> bool {
        self.file.is_some()
    }

    /// The checkpoint, if it is on the disk and takes lines. An automatic one does not at first.
    pub fn file(&self) -> Option<PathBuf> {
        self.file.as_ref()?.writer.ready_path()
    }

    /// Whether it is time to [`save`](Self::save).
    pub fn is_due(&self) -> bool {
        let has_waited = |file: &Saving| file.saved.elapsed() >= pause(file.opened.elapsed());
        self.file.as_ref().is_some_and(has_waited) && self.file().is_some()
    }

    /// Appends what is new to the checkpoint, if there is one. What it fails to write stays for the next time.
    pub fn save(&mut self) -> Result<()> {
        self.note_clock();
        let Some(file) = self.file.as_mut().filter(|file| file.writer.ready_path().is_some()) else { return Ok(()) };
        file.saved = Instant::now();
        if self.is_old && !(file.facts.is_empty() && file.cases.is_empty()) {
            file.writer.append(FORMAT_LINE)?;
            self.is_old = false;
        }
        while let Some(name) = file.facts.first() {
            file.writer.append(&format!("fact {name} {}", self.facts[name]))?;
            file.facts.pop_first();
        }
        while let Some((name, earlier)) = file.cases.first_key_value() {
            match self.cases[name].since(earlier) {
                Outline::Open => {}
                news => file.writer.append(&format!("cases {name} {news}"))?,
            }
            file.cases.pop_first();
        }
        if self.stale > STALE_BYTES.max(file.writer.length() / 2) {
            self.stale = 0;
            let facts = self.facts.iter().map(|(name, json)| format!("fact {name} {json}"));
            let cases = self.cases.iter().map(|(name, outline)| format!("cases {name} {outline}"));
            file.writer.replace(&file.first_line, facts.chain(cases), &file.budget)?;
        }
        Ok(())
    }

    /// Saves, and gives up the checkpoint.
    pub fn close(&mut self) -> Result<()> {
        let saved = self.save();
        saved.and(self.file.take().map_or(Ok(()), |file| file.writer.close()))
    }
}

/// A notebook that several searches write in.
#[derive(Clone, Default)]
pub struct SharedNotebook(Arc<Mutex<Notebook>>);

impl From<Notebook> for SharedNotebook {
    fn from(notebook: Notebook) -> Self {
        Self(Arc::new(Mutex::new(notebook)))
    }
}

impl SharedNotebook {
    pub fn lock(&self) -> MutexGuard<'_, Notebook> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The name of the tree that proves `bound` for a board.
pub fn tree_name(board: &str, bound: u64) -> String {
    format!("{board}:{bound}")
}
