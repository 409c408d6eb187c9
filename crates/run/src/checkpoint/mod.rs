//! What all checkpoints share, those of counts and those of proofs.
//!
//! A checkpoint is a line that names the work, then one line for each thing that is done. Lines are only ever appended, so a
//! crash can tear the last one and no other. Each ends in a CRC-32. That of a later line covers the first line too, which
//! exposes one that came from another file.

mod appender;
mod automatic;
mod place;
mod reader;
mod seal;
mod shards;
mod syncer;
mod writer;

use std::str::FromStr;

pub use appender::open_locked;
pub use automatic::AutomaticCheckpoint;
pub use place::{Keeping, Place};
pub use reader::Reader;
pub use seal::Seal;
pub use shards::{ShardSet, files};
pub use writer::Writer;

/// The first word of the checkpoint of the join's count, and of a notebook, which serves all other work.
/// Each has its own formats.
pub const MAGIC: &str = "linefree-checkpoint";
pub const PROOF_MAGIC: &str = "linefree-checkpoint-of-proof";

/// The value of the first word `name=value`.
pub fn field<T: FromStr>(line: &str, name: &str) -> Option<T> {
    line.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
}

/// Refuses a first line that does not start with `magic`, or has a later format than `newest`.
pub fn admit(line: &str, magic: &str, newest: u32) -> Result<(), String> {
    Err(match (line.starts_with(PROOF_MAGIC), magic == PROOF_MAGIC, field::<u32>(line, "format")) {
        _ if !line.starts_with(MAGIC) => format!("this is not a checkpoint, whose first line starts with `{MAGIC}`"),
        (true, false, _) if field::<String>(line, "work").is_some_and(|work| work != "solve" && work != "replay") => {
            "this checkpoint is of other work than the join's count of one empty board".into()
        }
        (true, false, _) => "this is the checkpoint of a proof, not of a count".into(),
        (false, true, _) => {
            "this is the checkpoint of the join's count of one empty board, and of no other work".into()
        }
        (.., Some(format)) if format > newest => {
            format!("this checkpoint has format {format}, and this release reads 1 to {newest}")
        }
        _ => return Ok(()),
    })
}
