//! Formulas, with which users state a rule of their own.
//!
//! `syntax` reads the text into an expression. For one board, `lowering` takes its points apart into coordinates, which
//! leaves a [`Condition`] on whole numbers alone.

mod condition;
mod lowering;
mod swaps;
mod syntax;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use condition::{Comparison, Condition, Term};
pub(super) use swaps::are_interchangeable;
pub(super) use syntax::STONES;

use crate::{Malformed, Shape};
use syntax::Expression;

/// A test of two to five different stones, which are named `a`, `b`, `c`, `d` and `e`. In JSON it is its text.
///
/// ```
/// # use linefree_model::rules::Formula;
/// let right_angle: Formula = "dot(a - b, c - b) == 0".parse()?;
/// assert_eq!(right_angle.stones(), 3);
/// assert!("a + == b".parse::<Formula>().unwrap_err().0.starts_with("formula, column 5"));
/// # Ok::<(), linefree_model::Malformed>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Formula {
    text: String,
    expression: Expression,
    stones: usize,
}

impl Formula {
    /// The most characters.
    pub const MAX_LENGTH: usize = 2000;
    /// The most brackets that may be open at once.
    pub const MAX_NESTING: usize = 32;
    /// The most numbers and operations, once points are taken apart and determinants are multiplied out.
    pub const MAX_OPERATIONS: usize = 50_000;

    /// How many stones it speaks of.
    pub fn stones(&self) -> usize {
        self.stones
    }

    /// The same test on the coordinates of a board. It refuses a formula that makes no sense there, or in which any
    /// term could pass [`Term::MAX_MAGNITUDE`].
    pub fn lowered(&self, shape: &Shape, torus: bool) -> Result<Condition, Malformed> {
        lowering::lower(&self.expression, shape, torus).map_err(|fault| fault.in_text(&self.text))
    }
}

impl FromStr for Formula {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        // On one line, a mark can be set under the place of a fault.
        let text = text.trim().replace(char::is_whitespace, " ");
        let (expression, stones) = syntax::parse(&text).map_err(|fault| fault.in_text(&text))?;
        Ok(Self { text, expression, stones })
    }
}

impl TryFrom<String> for Formula {
    type Error = Malformed;

    fn try_from(text: String) -> Result<Self, Malformed> {
        text.parse()
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.text
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What is wrong with a formula, and at which of its characters.
struct Fault {
    place: usize,
    words: String,
    is_limit: bool,
}

impl Fault {
    fn new(place: usize, words: impl Into<String>) -> Self {
        Self { place, words: words.into(), is_limit: false }
    }

    fn limit(place: usize, words: impl Into<String>) -> Self {
        Self { is_limit: true, ..Self::new(place, words) }
    }

    /// With the text around the place, and a mark under it.
    fn in_text(self, text: &str) -> Malformed {
        const AROUND: usize = 50;
        let Self { place, words, is_limit } = self;
        let hidden = place.saturating_sub(AROUND);
        let printable = |letter: char| if letter.is_control() { '?' } else { letter };
        let shown: String = text.chars().skip(hidden).take(2 * AROUND).map(printable).collect();
        let (column, indent) = (place + 1, " ".repeat(place - hidden));
        Malformed::out_of_range(is_limit, format!("formula, column {column}: {words}\n    {shown}\n    {indent}^"))
    }
}
