//! Reading and checking users' files.
//!
//! A file is recognised by its content, never by its name. Whatever its format, it comes out as a
//! sequence of [`Document`]s.
//!
//! ```
//! use linefree::format::{ReadOptions, Source, read_queens};
//! let source = Source::new("puzzle", "letting n = 7\nletting init = [[3, 6], [0, 1]]");
//! let problem = read_queens(&source, &ReadOptions::default())?;
//! assert_eq!((problem.n, problem.queens.len()), (7, 2));
//! # Ok::<(), linefree::Error>(())
//! ```

pub use crate::check::{CheckOptions, Checked, check};
#[doc(hidden)]
pub use crate::read::read_solved;
pub use crate::read::{
    Document, Documents, Layout, Problems, Puzzle, ReadOptions, Source, Symbols, read, read_problems, read_queens,
    read_stones, read_stones_or_rules,
};
