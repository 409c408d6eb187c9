//! Pictures of boards and results, as SVG, PNG or a self-contained HTML page.
//!
//! Whatever is drawn goes through the checker first. A false claim is drawn as the attack or the
//! row that refutes it.
//!
//! ```
//! use linefree::draw::{DrawOptions, Drawing};
//! use linefree::queens::{QueensProblem, QueensSolution, solutions};
//!
//! let problem = QueensProblem::new(6)?;
//! let boards: Vec<_> = solutions(6)?.map(|board| QueensSolution::new(problem.clone(), board).into()).collect();
//! let sheet = Drawing::of_reports(&boards, &DrawOptions::default())?;
//! assert!(sheet.svg().contains("6 queens: 4 boards"));
//! assert!(sheet.png()?.starts_with(b"\x89PNG"));
//! # Ok::<(), linefree::Error>(())
//! ```

mod board;
mod canvas;
mod drawing;
mod font;
mod marks;
mod overlay;
mod page;
mod play;
mod puzzle;
mod queens;
mod scene;
mod setting;
mod stones;
mod subject;
mod trace;

use std::path::Path;

pub use drawing::Drawing;
pub use play::puzzle_page;
pub(crate) use scene::sentence;
pub use trace::{MAX_PAGE_STEPS, trace_page};

use crate::{Error, Result};

/// The most boards on one sheet. A longer list is cut there, with a note.
pub const MAX_BOARDS: usize = 200;
/// The most cells in one picture. A larger board shows only its first corner, with a note.
const MAX_CELLS: usize = 4_000_000;
const MAX_SIDE: usize = 2000;
const MAX_LAYERS: usize = 1024;

/// What a picture holds besides the board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// A name for the picture, such as that of its source file. It goes into the title of an SVG or a page.
    pub name: Option<String>,
    /// Leave out the caption and the key, as for a figure that gets its caption from a paper.
    pub hide_caption: bool,
    /// Leave out the windows and boxes of the lower bound.
    pub hide_bound: bool,
    /// Leave out the outlines of the crystal cell.
    pub hide_crystal: bool,
}

/// The kinds of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Vector graphics, with the lettering as text.
    Svg,
    /// Pixels, with lettering that needs no font.
    Png,
    /// A page that needs no network.
    Html,
}

impl PictureFormat {
    /// The format that the ending of a file's name stands for.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::Invalid(format!("{}: a picture's name ends in .svg, .png or .html", path.display()))),
        }
    }
}
