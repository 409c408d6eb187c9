//! What may not stand on a board: the rules, and the sets of cells that they forbid.
//!
//! Each rule is a file in `table`, which gives its [`Definition`]. Nothing else knows one rule from another,
//! but for its [`Equation`]: by that, `figures` tests a board with no list of copies.

mod along_lines;
mod cell_sets;
mod definition;
mod equation;
mod family;
mod figures;
mod finder;
mod forbidden;
mod formula;
mod json;
mod measured;
mod parse;
mod settings;
mod similar;
mod table;

pub use cell_sets::CellSets;
pub use definition::{Board, Definition, Naming, Nature, Spelling, Test, Words};
pub use equation::Equation;
pub(crate) use family::{difference, point_of, times};
pub(crate) use figures::Newcomer;
pub use finder::Finder;
pub use forbidden::{ForbiddenSet, ForbiddenSets};
pub use formula::{Comparison, Condition, Formula, Term};
pub use parse::namings;
pub use settings::{Copies, Directions, RuleSettings, Setting};
pub use table::Rule;
