//! The lines of a checkpoint: one that names the work, then one for each finished unit.
//!
//! ```text
//! linefree-checkpoint format=1 problem=queens n=12 split=1 units=119 shard=1/1 crc=4dea0f9c
//! unit=2 count=16 crc=388066e4
//! ```
//!
//! The CRC-32 of a later line covers the first line too, which exposes one that came from another file.
//!
//! Format 2 adds split 2, the mark `device=M` after the count of a unit that a device counted, and the line
//! `revoked=M`, which voids all records above it that have this mark. A file of split 1 begins in format 1, so that
//! older releases can merge it, and says `format=2` on a line of its own before it needs more.

use std::fmt;
use std::str::FromStr;

use super::super::countable;
use super::super::split::{Split, shards};
use super::UnitCount;
use crate::Shard;

pub(super) const MAGIC: &str = "linefree-checkpoint";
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

fn field<T: FromStr>(line: &str, name: &str) -> Option<T> {
    line.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}

impl Header {
    pub fn format(&self) -> u32 {
        if self.split == Split::First { 1 } else { NEWEST_FORMAT }
    }

    pub fn line(&self) -> String {
        format!("{self} crc={:08x}", crc32fast::hash(self.to_string().as_bytes()))
    }

    pub fn parse(line: &str) -> Result<Self, String> {
        if !line.starts_with(MAGIC) {
            return Err(format!("this is not a checkpoint, whose first line starts with `{MAGIC}`"));
        }
        if let Some(format) = field::<u32>(line, "format").filter(|&format| format > NEWEST_FORMAT) {
            return Err(format!("this checkpoint has format {format}, and this release reads 1 to {NEWEST_FORMAT}"));
        }
        let split = field::<u32>(line, "split").ok_or(DAMAGED_HEADER)?.to_string();
        let split = split.parse::<Split>().map_err(|unknown| unknown.to_string())?;
        let read =
            || Some(Self { n: field(line, "n")?, split, units: field(line, "units")?, shard: field(line, "shard")? });
        read().filter(|header| header.line() == line && countable(header.n).is_ok()).ok_or(DAMAGED_HEADER.into())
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
}

/// Writes and reads the lines under one header.
#[derive(Debug)]
pub(super) struct Seal(crc32fast::Hasher);

impl Seal {
    pub fn new(header: &Header) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{header}\n").as_bytes());
        Self(hasher)
    }

    fn crc(&self, text: &str) -> u32 {
        let mut hasher = self.0.clone();
        hasher.update(text.as_bytes());
        hasher.finalize()
    }

    pub fn write(&self, line: Line) -> String {
        let text = match line {
            Line::Record(UnitCount { unit, boards, device: None }) => format!("unit={unit} count={boards}"),
            Line::Record(UnitCount { unit, boards, device: Some(mark) }) => {
                format!("unit={unit} count={boards} device={mark:08x}")
            }
            Line::Revoked(mark) => format!("revoked={mark:08x}"),
            Line::SecondFormat => "format=2".into(),
        };
        format!("{text} crc={:08x}", self.crc(&text))
    }

    pub fn read(&self, line: &str) -> Option<Line> {
        let hex = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8);
        let (text, crc) = line.rsplit_once(' ')?;
        if hex(crc.strip_prefix("crc=")?)? != self.crc(text) {
            return None;
        }
        let mut fields = text.split(' ').map(|field| field.split_once('='));
        match [(); 4].map(|()| fields.next().flatten()) {
            [Some(("unit", unit)), Some(("count", boards)), device @ (None | Some(("device", _))), None] => {
                let device = if let Some((_, mark)) = device { Some(hex(mark)?) } else { None };
                Some(Line::Record(UnitCount { unit: unit.parse().ok()?, boards: boards.parse().ok()?, device }))
            }
            [Some(("revoked", mark)), None, ..] => hex(mark).map(Line::Revoked),
            [Some(("format", "2")), None, ..] => Some(Line::SecondFormat),
            _ => None,
        }
    }
}
