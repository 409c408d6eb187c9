//! The first line of a notebook's checkpoint, which says what it is of.

use std::fmt;
use std::fs::File;
use std::path::Path;

use linefree_model::Shard;

use crate::checkpoint::{PROOF_MAGIC, Reader, Seal, admit, field};

pub(super) const NEWEST_FORMAT: u32 = 2;

/// What a checkpoint is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The kind of call, such as `solve`, `count` or `replay`.
    pub work: String,
    pub shard: Shard,
    /// The problem or the results, as one line of JSON.
    pub subject: String,
}

pub(super) struct FirstLine {
    pub format: u32,
    pub header: Header,
}

impl fmt::Display for FirstLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, header: Header { work, shard, subject } } = self;
        write!(f, "{PROOF_MAGIC} format={format} work={work} shard={shard} subject={subject}")
    }
}

impl FirstLine {
    pub fn newest(header: &Header) -> Self {
        Self { format: NEWEST_FORMAT, header: header.clone() }
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        admit(line, PROOF_MAGIC, NEWEST_FORMAT)?;
        let read = || {
            let (start, subject) = Seal::default().read(line)?.split_once(" subject=")?;
            let header = Header { work: field(start, "work")?, shard: field(start, "shard")?, subject: subject.into() };
            Some(Self { format: field(start, "format")?, header })
        };
        read().ok_or_else(|| "the line that names the proof is damaged".into())
    }

    pub fn is_torn(line: &str) -> bool {
        // Records on the same line have lost their line ends, and are not to be thrown away.
        let lacks_seal = line.split_once(" crc=").is_none_or(|end| end.1.len() < 8);
        let mut starts = (1..=NEWEST_FORMAT).map(|format| format!("{PROOF_MAGIC} format={format} "));
        starts.any(|start| start.starts_with(line) || line.starts_with(&start) && lacks_seal)
    }
}

impl Header {
    /// Whether a file is the checkpoint of a proof. If it cannot be read, it is not.
    pub fn begins(path: &Path) -> bool {
        let is_proof = |line: &str| Ok(line.starts_with(PROOF_MAGIC));
        File::open(path)
            .is_ok_and(|file| matches!(Reader::new(path, &file, 100).next(is_proof, |_| false), Ok(Some(true))))
    }

    /// What this is of, where that is not what is wanted.
    pub(super) fn difference(&self, wanted: &Self) -> Option<String> {
        if self.work != wanted.work {
            Some(format!("a {}, not a {}", self.work, wanted.work))
        } else if self.subject != wanted.subject {
            Some("another problem".into())
        } else {
            (self.shard != wanted.shard).then(|| format!("shard {}, not {}", self.shard, wanted.shard))
        }
    }
}
