//! What all checkpoints share, those of counts and those of proofs.
//!
//! A checkpoint is a line that names the work, then one line for each thing that is done. Lines are only ever appended, so a
//! crash can tear the last one and no other. Each ends in a CRC-32. That of a later line covers the first line too, which
//! exposes one that came from another file.

mod reader;
mod seal;
mod shards;
mod syncer;
mod writer;

use std::str::FromStr;

pub use reader::Reader;
pub use seal::Seal;
pub use shards::{ShardSet, files};
pub use writer::{Writer, open_locked};

/// The first word of a checkpoint.
pub const MAGIC: &str = "linefree-checkpoint";
/// Counts have the formats before this one, and proofs have this.
pub const PROOF_FORMAT: u32 = 3;

/// The value of the first word `name=value`.
pub fn field<T: FromStr>(line: &str, name: &str) -> Option<T> {
    line.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}

/// The format that a first line states, if it is a checkpoint's and this release reads it.
pub fn format(line: &str) -> Result<Option<u32>, String> {
    match field(line, "format") {
        _ if !line.starts_with(MAGIC) => {
            Err(format!("this is not a checkpoint, whose first line starts with `{MAGIC}`"))
        }
        Some(format) if format > PROOF_FORMAT => {
            Err(format!("this checkpoint has format {format}, and this release reads 1 to {PROOF_FORMAT}"))
        }
        format => Ok(format),
    }
}
