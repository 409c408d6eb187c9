//! Reading users' files.
//!
//! A file is recognised by its content, never by its name. Whatever its format, it comes out as a
//! sequence of [`Document`]s: queens boards, stone grids and stored results. A set of points is the grid on which just they hold stones.
//!
//! Start with a [`Source`], from text or [from a path](Source::from_path). [`read_queens`], [`read_stones`] and
//! [`read_crystal`] take one problem from it, [`read_problems`] many, and [`read`] whatever it holds.
//! [`read_collection`] goes on past a bad entry.
//! [`read_with_start`] takes a result or a set as a board for a search to improve.
//! A file that could be read in two ways is refused, and the error names
//! the field of [`ReadOptions`] that settles it.
//!
//! ```
//! use linefree::read::{ReadOptions, Source, read_queens};
//! let source = Source::new("puzzle", "letting n = 7\nletting init = [[3, 6], [0, 1]]");
//! let problem = read_queens(&source, &ReadOptions::default())?;
//! assert_eq!((problem.n, problem.queens.len()), (7, 2));
//! # Ok::<(), linefree::Error>(())
//! ```

pub use linefree_model::Document;
pub use linefree_read::{
    Collection, Documents, Layout, Problems, Puzzle, ReadOptions, Source, Symbols, read, read_collection, read_crystal,
    read_problems, read_queens, read_solved, read_stones, read_with_start,
};
