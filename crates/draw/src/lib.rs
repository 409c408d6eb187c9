//! Pictures of boards and results, as SVG, PNG, PDF, TikZ or a self-contained HTML page.
//!
//! A result becomes a scene, scenes a figure of panels, and that is laid out on paper or as a page. Nothing is solved here.
//! Most users want the `linefree` crate, which has all this in `linefree::draw`.

mod board;
mod bound;
mod canvas;
mod crystal;
mod directions;
mod drawing;
mod figure;
mod font;
mod marks;
mod options;
mod page;
mod panel;
mod paper;
mod play;
mod puzzle;
mod queens;
mod render;
mod result_page;
mod scene;
mod stones;
mod subject;
mod trace;

pub use drawing::Drawing;
pub use options::{DrawOptions, Excerpt, PictureFormat, PicturePart, Style};
pub use play::page_of_explanation;
pub use trace::{MAX_PAGE_STEPS, TracePage};

/// The most boards on one sheet. A longer list is cut there, with a note.
pub const MAX_BOARDS: usize = 200;
/// The most cells in one picture. A larger board shows only its first corner, with a note.
const MAX_CELLS: usize = 4_000_000;
const MAX_SIDE: usize = 2000;
const MAX_LAYERS: usize = 1024;
