//! What a long proof has found so far, in memory and in its checkpoint.
//!
//! ```text
//! linefree-checkpoint-of-proof format=1 work=solve shard=1/1 subject={"shape":[6,6,6], ...} crc=5be1ce07
//! cases board:54 86,x,87,?,x crc=0d6c8a41
//! fact board {"removed":54,"cells":[[0,0,1], ...]} crc=c3f09b72
//! ```
//!
//! The `cases` of one name are outlines of one tree, which add up. A `fact` is JSON, and replaces the one of its name before it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use linefree_model::Shard;
use linefree_model::cover::Outline;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::{PROOF_MAGIC, Reader, Seal, Writer, admit, field, open_locked};
use crate::{Budget, Error, Result};

const FORMAT: u32 = 1;
const MAX_LINE: u64 = 1 << 30;
/// The least and the most time between two savings. Between them it is a twentieth of the run so far.
const PAUSES: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(30));

/// What a checkpoint is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// `solve` or `replay`.
    pub work: String,
    pub shard: Shard,
    /// The problem or the results, as one line of JSON.
    pub subject: String,
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, shard, subject } = self;
        write!(f, "{PROOF_MAGIC} format={FORMAT} work={work} shard={shard} subject={subject}")
    }
}

impl Header {
    fn parse(line: &str) -> Result<Self, String> {
        admit(line, PROOF_MAGIC, FORMAT)?;
        let read = || {
            let (start, subject) = Seal::default().read(line)?.split_once(" subject=")?;
            Some(Self { work: field(start, "work")?, shard: field(start, "shard")?, subject: subject.into() })
        };
        read().ok_or_else(|| "the line that names the proof is damaged".into())
    }

    fn is_torn(line: &str) -> bool {
        let start = format!("{PROOF_MAGIC} format={FORMAT} ");
        // Records on the same line have lost their line ends, and are not to be thrown away.
        start.starts_with(line)
            || line.starts_with(&start) && line.split_once(" crc=").is_none_or(|end| end.1.len() < 8)
    }

    /// Whether a file is the checkpoint of a proof. If it cannot be read, it is not.
    pub fn begins(path: &Path) -> bool {
        let is_proof = |line: &str| Ok(line.starts_with(PROOF_MAGIC));
        File::open(path)
            .is_ok_and(|file| matches!(Reader::new(path, &file, 100).next(is_proof, |_| false), Ok(Some(true))))
    }
}

enum Record {
    Cases(String, Outline),
    Fact(String, String),
}

impl Record {
    fn parse(text: &str) -> Option<Self> {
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
    path: PathBuf,
    file: Option<Saving>,
}

struct Saving {
    writer: Writer,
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
        let refuse = |cause: String| Err(Error::in_file(path, format!("this checkpoint is of {cause}")));
        match reader.next(Header::parse, Header::is_torn)? {
            Some(Header { work, .. }) if work != header.work => {
                return refuse(format!("a {work}, not a {}", header.work));
            }
            Some(Header { subject, .. }) if subject != header.subject => return refuse("another problem".into()),
            Some(Header { shard, .. }) if shard != header.shard => {
                return refuse(format!("shard {shard}, not {}", header.shard));
            }
            _ => {}
        }
        let mut notebook = Self::records(&mut reader, header)?;
        let (writer, now) = (reader.resume(&header.to_string())?, Instant::now());
        notebook.file =
            Some(Saving { writer, cases: BTreeMap::new(), facts: BTreeSet::new(), opened: now, saved: now });
        Ok(notebook)
    }

    /// Reads a checkpoint, which a run may still be adding to.
    pub fn read(path: &Path) -> Result<(Header, Self)> {
        let file = File::open(path).map_err(Error::io(path))?;
        let mut reader = Reader::new(path, &file, MAX_LINE);
        let header = reader.next(Header::parse, Header::is_torn)?;
        let header = header.ok_or_else(|| Error::in_file(path, "this checkpoint is empty: run its shard again"))?;
        Self::records(&mut reader, &header).map(|notebook| (header, notebook))
    }

    fn records(reader: &mut Reader, header: &Header) -> Result<Self> {
        let (mut notebook, seal) =
            (Self { path: reader.path.into(), ..Self::default() }, Seal::new(&header.to_string()));
        let cause = "this record is damaged or from another file; delete the line, and its work will be done again";
        while let Some(record) =
            reader.next(|line| seal.read(line).and_then(Record::parse).ok_or(cause.into()), |_| true)?
        {
            match record {
                Record::Cases(name, outline) => notebook.add_cases(&name, outline),
                Record::Fact(name, json) => _ = notebook.facts.insert(name, json),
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
        if self.facts.get(name) != Some(&json) {
            self.facts.insert(name.into(), json);
            self.file.iter_mut().for_each(|file| _ = file.facts.insert(name.into()));
        }
    }

    /// Whether it is time to [`save`](Self::save).
    pub fn is_due(&self) -> bool {
        let pause = |file: &Saving| (file.opened.elapsed() / 20).clamp(PAUSES.0, PAUSES.1);
        self.file.as_ref().is_some_and(|file| file.saved.elapsed() >= pause(file))
    }

    /// Appends what is new to the checkpoint, if there is one.
    pub fn save(&mut self) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        for name in std::mem::take(&mut file.facts) {
            file.writer.append(&format!("fact {name} {}", self.facts[&name]))?;
        }
        for (name, earlier) in std::mem::take(&mut file.cases) {
            match self.cases[&name].since(&earlier) {
                Outline::Open => {}
                news => file.writer.append(&format!("cases {name} {news}"))?,
            }
        }
        file.saved = Instant::now();
        Ok(())
    }

    /// Saves, and gives up the checkpoint.
    pub fn close(&mut self) -> Result<()> {
        self.save()?;
        self.file.take().map_or(Ok(()), |file| file.writer.close())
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
