//! The table of rules, from which come [`Rule`], its JSON, the parser and the help.
//!
//! A new rule is a module here that implements [`Definition`], and a line in the table.

mod any_square;
mod flats;
mod formula;
mod isosceles;
mod line;
mod progression;
mod rectangle;
mod right_isosceles;
mod row;
mod sets;
mod shape;
mod square;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cell_sets::CellSets;
use super::definition::{Definition, MAX_EXTENT, MAX_STONES, Naming, Spelling};
use super::formula::Formula;
use super::settings::{Copies, Directions};
use crate::{Cell, Malformed};

/// A line of the table, for the parser.
pub(super) struct Entry {
    pub naming: fn() -> Naming,
    pub parse: fn(&Spelling) -> Result<Option<Rule>, Malformed>,
}

/// Each line is a variant of `Rule`, and the struct with the same fields that defines it.
macro_rules! table {
    ($($(#[$doc:meta])* $variant:ident $({ $($field:ident: $type:ty),* })? => $file:ident::$definition:ident,)*) => {
        /// Something that may not stand on a board.
        ///
        /// ```
        /// # use linefree_model::rules::{Directions, Rule};
        /// assert_eq!("progression:3".parse(), Ok(Rule::Progression { k: 3, directions: Directions::Any }));
        /// assert!("shape:O".parse::<Rule>().unwrap_err().0.contains("2 to 256 stones"));
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[serde(tag = "rule", rename_all = "kebab-case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant explains its fields")]
        pub enum Rule {
            $($(#[$doc])* $variant $({ $($field: $type),* })?,)*
        }

        #[derive(Deserialize)]
        #[serde(remote = "Rule", tag = "rule", rename_all = "kebab-case", deny_unknown_fields)]
        pub(super) enum RuleKeys {
            $($variant $({ $($field: $type),* })?,)*
        }

        impl Rule {
            /// It holds a copy of the fields, so a field that can be large is shared.
            pub fn definition(&self) -> Arc<dyn Definition> {
                match self.clone() {
                    $(Self::$variant { $($($field),*)? } => Arc::new($file::$definition { $($($field),*)? }),)*
                }
            }
        }

        pub(super) static TABLE: &[Entry] = &[$(Entry {
            naming: $file::$definition::naming,
            parse: |spelling| {
                let parsed = $file::$definition::parse(spelling)?;
                Ok(parsed.map(|$file::$definition { $($($field),*)? }| Rule::$variant { $($($field),*)? }))
            },
        }),*];
    };
}

table! {
    /// `k` adjacent stones on a line that has one of the `directions`.
    Row { k: usize, directions: Directions } => row::Row,
    /// `k` equally spaced stones on a line that has one of the `directions`.
    Progression { k: usize, directions: Directions } => progression::Progression,
    /// `k` stones, however spaced, on a line that has one of the `directions`.
    Line { k: usize, directions: Directions } => line::Line,
    /// The corners of a square whose sides run along two axes.
    Square => square::UprightSquare,
    /// The corners of a square at any angle.
    AnySquare => any_square::AnySquare,
    /// The corners of a rectangle whose sides run along two axes.
    Rectangle => rectangle::Rectangle,
    /// The corners of a right isosceles triangle at any angle.
    RightIsosceles => right_isosceles::RightIsosceles,
    /// Three stones of which one is equally far from the other two, also on a line.
    Isosceles => isosceles::Isosceles,
    /// `k` stones on a circle or a line.
    Circle { k: usize } => flats::Circle,
    /// `k` stones in a plane.
    Plane { k: usize } => flats::Plane,
    /// `k` stones on a sphere or in a plane.
    Sphere { k: usize } => flats::Sphere,
    /// Different stones, in any order, of which the `test` holds.
    Formula { test: Arc<Formula> } => formula::GivenFormula,
    /// These `copies` of the shape that is drawn on the `cells`. If it has fewer axes than the board, they are its last.
    Shape { cells: Vec<Cell>, copies: Copies } => shape::DrawnShape,
    /// Each of these `sets` of the board's cells, just where it is.
    Sets { sets: CellSets } => sets::GivenSets,
}

impl Rule {
    /// The most stones of a shape, and the largest `k`.
    pub const MAX_STONES: usize = MAX_STONES;
    /// The longest side of a shape, and the longest step of a direction.
    pub const MAX_EXTENT: usize = MAX_EXTENT;
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.definition().words().rule)
    }
}
