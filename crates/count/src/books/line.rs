//! The lines of a count's checkpoint: one that names the work, then one for each finished unit.
//!
//! ```text
//! linefree-checkpoint format=1 problem=queens n=12 split=1 units=119 shard=1/1 crc=4dea0f9c
//! unit=2 count=16 crc=388066e4
//! ```
//!
//! Format 2 adds split 2, the mark `device=M` after the count of a unit that a device counted, and the line
//! `revoked=M`, which voids all records above it that have this mark. A file of split 1 begins in format 1, so that
//! older releases can merge it, and says `format=2` on a line of its own before it needs more.

use std::fmt;

use linefree_model::Shard;
use linefree_run::checkpoint::{MAGIC, Seal, admit, field};

use super::UnitCount;
use crate::options::countable;
use crate::split::{Split, shards};

const NEWEST_FORMAT: u32 = 2;
/// Far above any true count, and low enough that the units of a board cannot overflow their sum.
const MAX_UNIT_COUNT: u128 = 1 << 80;
pub(super) const DAMAGED_HEADER: &str = "the line that names the count is damaged";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub n: usize,
    pub split: Split,
    pub units: u64,
    pub shard: Shard,
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { n, split, units, shard }, format) = (self, self.format());
        write!(f, "{MAGIC} format={format} problem=queens n={n} split={split} units={units} shard={shard}")
    }
}

impl Header {
    pub fn format(&self) -> u32 {
        if self.split == Split::First { 1 } else { NEWEST_FORMAT }
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        admit(line, MAGIC, NEWEST_FORMAT)?;
        let split = field::<u32>(line, "split").ok_or(DAMAGED_HEADER)?.to_string();
        let split = split.parse::<Split>().map_err(|unknown| unknown.to_string())?;
        let read =
            || Some(Self { n: field(line, "n")?, split, units: field(line, "units")?, shard: field(line, "shard")? });
        let is_sealed = |header: &Self| Seal::default().write(&header.to_string()) == line;
        read().filter(|header| is_sealed(header) && countable(header.n).is_ok()).ok_or(DAMAGED_HEADER.into())
    }

    /// Whether a first line could have been cut off here.
    pub fn is_torn(line: &str) -> bool {
        (1..=NEWEST_FORMAT).map(|format| format!("{MAGIC} format={format} ")).any(|start| {
            // Records on the same line have lost their line ends, and are not to be thrown away.
            start.starts_with(line) || line.starts_with(&start) && !line.contains("unit=")
        })
    }

    pub fn admits(&self, count: UnitCount) -> bool {
        count.unit < self.units && shards::takes(self.shard, count.unit) && count.boards <= MAX_UNIT_COUNT
    }
}

/// A line after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Record(UnitCount),
    Revoked(u32),
    SecondFormat,
}

impl Line {
    pub fn format(self) -> u32 {
        if matches!(self, Self::Record(UnitCount { device: None, .. })) { 1 } else { 2 }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let hex = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8);
        let mut fields = text.split(' ').map(|field| field.split_once('='));
        match [(); 4].map(|()| fields.next().flatten()) {
            [Some(("unit", unit)), Some(("count", boards)), device @ (None | Some(("device", _))), None] => {
                let device = if let Some((_, mark)) = device { Some(hex(mark)?) } else { None };
                Some(Self::Record(UnitCount { unit: unit.parse().ok()?, boards: boards.parse().ok()?, device }))
            }
            [Some(("revoked", mark)), None, ..] => hex(mark).map(Self::Revoked),
            [Some(("format", "2")), None, ..] => Some(Self::SecondFormat),
            _ => None,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Record(UnitCount { unit, boards, device: None }) => write!(f, "unit={unit} count={boards}"),
            Self::Record(UnitCount { unit, boards, device: Some(mark) }) => {
                write!(f, "unit={unit} count={boards} device={mark:08x}")
            }
            Self::Revoked(mark) => write!(f, "revoked={mark:08x}"),
            Self::SecondFormat => f.write_str("format=2"),
        }
    }
}
