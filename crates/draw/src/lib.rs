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
mod handout;
mod marks;
mod nesting;
mod options;
mod page;
mod panel;
mod paper;
mod play;
mod pointing;
mod puzzle;
mod queens;
mod regions;
mod render;
mod result_page;
mod scene;
mod search_tree;
mod step;
mod stones;
mod subject;
mod trace;

pub use drawing::{Drawing, MAX_BOARDS};
pub use options::{DrawOptions, Excerpt, Paper, PictureFormat, PicturePart, Style};
pub use play::page_of_explanation;
#[doc(hidden)]
pub use render::text_in_tex;
pub use search_tree::MAX_TREE_NODES;
pub use trace::{MAX_PAGE_STEPS, TracePage};
