//! All that a rule has to say about itself. Nothing has a default, so a new rule cannot inherit what is false of it.

use std::fmt;

use super::equation::Equation;
use super::finder::Finder;
use super::settings::{RuleSettings, Setting};
use crate::holes::Holes;
use crate::{Cell, Malformed, Shape, Violation};

pub(super) const MAX_STONES: usize = 256;
pub(super) const MAX_EXTENT: usize = 1000;

/// A rule. It is a struct with the fields of its variant of [`Rule`](super::Rule).
pub trait Definition: fmt::Debug + Send + Sync {
    /// How users write it.
    fn naming() -> Naming
    where
        Self: Sized;

    /// Reads a text that has its name. `None` if that is none of its forms.
    fn parse(spelling: &Spelling) -> Result<Option<Self>, Malformed>
    where
        Self: Sized;

    /// What it is called in messages and titles.
    fn words(&self) -> Words;

    /// Refuses what makes no sense on any board, or passes a limit.
    fn validate(&self) -> Result<(), Malformed>;

    /// Refuses a valid rule that makes no sense on this board.
    fn validate_on(&self, shape: &Shape, torus: bool) -> Result<(), Malformed>;

    /// What the checker and the solvers may assume of it.
    fn nature(&self) -> Nature;

    /// Its equation, if it has one. Boards can then be found and checked with no list of its copies.
    fn equation(&self) -> Option<Equation>;

    /// Looks for stones that break it. The error is for a test that would pass a limit.
    fn test(&self, board: &Board) -> Result<Test, Violation>;

    /// Gives the finder every copy of what it forbids, or [declines](Finder::decline).
    fn list_copies(&self, finder: &mut Finder) -> Result<(), Malformed>;
}

/// A rule's part in the parser, its errors and the help.
#[derive(Clone, Copy, Debug)]
pub struct Naming {
    /// What stands before the colon.
    pub name: &'static str,
    /// The ways to write it, such as `row:K`.
    pub forms: &'static [&'static str],
    /// The setting that applies to it.
    pub takes: Option<Setting>,
}

/// A rule as a user wrote it.
#[derive(Clone, Copy, Debug)]
pub struct Spelling<'a> {
    /// All of it.
    pub text: &'a str,
    /// What stands before the colon, in lower case.
    pub name: &'a str,
    /// What stands after it.
    pub argument: Option<&'a str>,
    /// What was given beside it.
    pub settings: &'a RuleSettings,
}

impl Spelling<'_> {
    /// The argument as a number of stones.
    pub(super) fn k(&self) -> Result<usize, Malformed> {
        self.k_from(2)
    }

    /// The same for a rule that takes at least so many.
    pub(super) fn k_from(&self, least: usize) -> Result<usize, Malformed> {
        let example = least.max(3);
        let Self { text, name, .. } = self;
        let k = self.argument.and_then(|digits| digits.parse().ok());
        k.ok_or_else(|| {
            Malformed::new(format!(
                "`{name}` takes {least} to {MAX_STONES} stones, as in {name}:{example}, not `{text}`"
            ))
        })
    }
}

/// A rule in a sentence.
#[derive(Clone, Debug)]
pub struct Words {
    /// What follows "the rule".
    pub rule: String,
    /// What follows "avoiding".
    pub avoided: String,
    /// What it asks of a board, for a reader who does not know its name, as in "no three stones on a line".
    pub demand: String,
}

impl Words {
    /// What a `demand` calls the axes. On a board that is not flat, they are called the axes.
    pub const AXES: &str = "the rows and columns";

    /// The same name in both places.
    pub fn plain(name: impl Into<String>, demand: impl Into<String>) -> Self {
        let rule = name.into();
        Self { avoided: rule.clone(), rule, demand: demand.into() }
    }
}

/// The properties of a rule on which methods and proofs depend.
#[derive(Clone, Copy, Debug)]
pub struct Nature {
    /// Its copies have one size, whatever the board. Then a valid crystal gives a valid board.
    pub has_fixed_size: bool,
    /// A shifted copy is forbidden too, so a box needs the same wherever it lies.
    pub is_shiftable: bool,
    /// A turned or mirrored copy is forbidden too, so a box needs the same however it lies.
    pub is_turnable: bool,
}

impl Nature {
    /// Of a figure that is forbidden in every size and place, however it is turned.
    pub(super) const GROWING_FIGURE: Self = Self { has_fixed_size: false, is_shiftable: true, is_turnable: true };
}

/// A board that is being tested.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    /// The box.
    pub shape: &'a Shape,
    /// Whether opposite faces are joined.
    pub torus: bool,
    pub(crate) holes: &'a Holes,
}

impl Board<'_> {
    /// Whether a stone stands on the cell at this position in reading order.
    pub fn has_stone(&self, position: usize) -> bool {
        !self.holes.contains(position)
    }

    /// The positions of the stones, which rise.
    pub fn stones(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.shape.volume().unwrap_or(0)).filter(|&position| self.has_stone(position))
    }
}

/// What a rule says of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// The board obeys it unless one of the copies that it lists stands there.
    ByCopies,
    /// The board obeys it.
    Passed,
    /// These stones break it.
    Broken(Vec<Cell>),
}

/// Refuses a board with fewer axes than a rule needs.
pub(super) fn ensure_axes(rule: &dyn Definition, needed: usize, shape: &Shape) -> Result<(), Malformed> {
    if needed <= shape.dimensions() {
        return Ok(());
    }
    let board = match *shape.sides() {
        [n] => format!("`{n}` is a single row: write {n}x{n}"),
        _ => format!("a board of {shape} has {}", shape.dimensions()),
    };
    Err(Malformed::new(format!("the rule {} needs {needed} dimensions, and {board}", rule.words().rule)))
}
