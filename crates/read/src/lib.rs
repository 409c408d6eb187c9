//! Reading users' files. Most users want the `linefree` crate, which has the calls in `linefree::read`.
//!
//! Results in JSON or as text (`printed`), codes (`coded`), ASP facts and MiniZinc's messages have readers of their own. Every other file is
//! parted into records (`text`). A record's rows are read by the one layout that fits them (`layout`), and its named values are added to that
//! board (`named`).

#![allow(missing_docs, reason = "what users see is documented, and the rest is for our other crates")]

mod coded;
mod context;
mod documents;
mod entry;
mod facts;
pub mod json;
mod keys;
mod layout;
mod named;
mod options;
mod point_set;
mod printed;
mod problems;
mod region_puzzle;
mod rules;
mod signs;
mod source;
mod stream;
mod symbols;
mod text;
mod titles;

pub use coded::pace::read_solution as read_hitting_set;
pub use context::add_distinct;
pub use documents::{Documents, read};
pub use entry::{Drawn, Entry};
pub use options::{Layout, Puzzle, ReadOptions};
pub use point_set::MAX_SET_CELLS;
pub use problems::{
    Collection, Problems, read_collection, read_crystal, read_problems, read_queens, read_solved, read_stones,
    read_with_start,
};
pub use rules::parse_rules;
pub use source::{Source, is_digits, quote};
pub use symbols::Symbols;
