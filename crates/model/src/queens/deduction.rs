//! The steps by which a person solves a puzzle.
//!
//! A square is *free* while it is not blocked, attacked or excluded by an earlier step.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Placement, QueensProblem, Square};
use crate::violation::ensure;
use crate::{Malformed, Violation};

/// A row, a column or a region, counted from 0. Each holds the same number of queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// A row, from the top.
    Row(u32),
    /// A column, from the left.
    Column(u32),
    /// A region, as an index into its [labels](super::Regions::labels).
    Region(u32),
}

impl Unit {
    /// The row, the column and any region of a square.
    pub fn through(square: Square, problem: &QueensProblem) -> impl Iterator<Item = Self> + use<> {
        let region = problem.regions.as_ref().and_then(|regions| regions.of(square, problem.n));
        let region = region.map(|region| Self::Region(region as u32));
        [Self::Row(square.row), Self::Column(square.column)].into_iter().chain(region)
    }

    /// Its place among the rows, then the columns, then the regions of a board of side `n`.
    pub fn index(self, n: usize) -> usize {
        match self {
            Self::Row(row) => row as usize,
            Self::Column(column) => n + column as usize,
            Self::Region(region) => 2 * n + region as usize,
        }
    }

    /// The inverse of [`index`](Self::index).
    pub fn at(index: usize, n: usize) -> Self {
        [Self::Row, Self::Column, Self::Region][index / n]((index % n) as u32)
    }

    /// Its kind and its own name, as `row` and `3`. It has to be on the board.
    pub fn words(self, problem: &QueensProblem) -> (&'static str, String) {
        match self {
            Self::Row(row) => ("row", (row + 1).to_string()),
            Self::Column(column) => ("column", (column + 1).to_string()),
            Self::Region(region) => {
                let label = problem.regions.iter().flat_map(|regions| regions.labels[region as usize].chars());
                ("region", label.take(40).map(|letter| if letter.is_control() { ' ' } else { letter }).collect())
            }
        }
    }

    /// Its name in a sentence, as `region A`.
    pub fn name(self, problem: &QueensProblem) -> String {
        let (kind, name) = self.words(problem);
        format!("{kind} {name}")
    }
}

/// How hard a step is. A puzzle's grade is that of its hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// [`Technique::OnlySquare`] and [`Technique::Confined`].
    Easy,
    /// [`Technique::WouldEmpty`].
    Medium,
    /// [`Technique::Case`].
    Hard,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Level {
    type Err = Malformed;

    fn from_str(name: &str) -> Result<Self, Malformed> {
        let mut levels = [Self::Easy, Self::Medium, Self::Hard].into_iter();
        let level = levels.find(|level| level.to_string().eq_ignore_ascii_case(name));
        level.ok_or_else(|| Malformed::new(format!("the levels are easy, medium and hard, not `{name}`")))
    }
}

/// The kind of a [`Deduction`], whose fields are named here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// The one of `units` cannot be filled without the squares in `places`.
    OnlySquare,
    /// `units` have free squares only `within` others, and need all the queens that those lack.
    Confined,
    /// A queen on any square of `excludes` would leave the one of `units` too little room.
    WouldEmpty,
    /// With a queen on the one square of `excludes`, `steps` end in a contradiction.
    Case,
    /// A contradiction: the one of `units` has too little room.
    NoRoom,
    /// A contradiction: `units` have free squares only `within` others, and need more queens than those lack.
    Crowded,
    /// There is no solution, since given queens clash, by a theorem, or by a complete search.
    NoSolution,
    /// A complete search has found the squares of `places`, where no case was short enough to write down.
    Search,
    /// The given queen in `excludes`, or the block in `places`, is a mistake. The givens that agree with the one of
    /// `solutions` leave none with it, as any `steps` show.
    WrongMove,
    /// No step is left, and there are two `solutions`.
    Several,
    /// The board was full from the start.
    Full,
}

impl Technique {
    /// Its level. Those that only state how the board stands are easy.
    pub fn level(self) -> Level {
        match self {
            Self::WouldEmpty => Level::Medium,
            Self::Case | Self::Search => Level::Hard,
            _ => Level::Easy,
        }
    }

    /// Whether it shows that the board has no solution from here.
    #[inline]
    pub fn is_contradiction(self) -> bool {
        matches!(self, Self::NoRoom | Self::Crowded)
    }
}

/// One step, as the checker takes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deduction {
    /// Its kind.
    pub technique: Technique,
    /// The squares that get a queen.
    #[serde(default)]
    pub places: Vec<Square>,
    /// The squares that are ruled out, with those that the new queens attack.
    #[serde(default)]
    pub excludes: Vec<Square>,
    /// What it is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
    /// What those are confined to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<Unit>,
    /// What would follow from an assumption.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Deduction>,
    /// Boards that it cites.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub solutions: Vec<Placement>,
}

impl Deduction {
    /// A step about these units that has concluded nothing yet.
    pub fn new(technique: Technique, units: Vec<Unit>) -> Self {
        let (places, excludes, within, steps, solutions) = Default::default();
        Self { technique, places, excludes, units, within, steps, solutions }
    }

    /// Verifies that it cites nothing that the check of its technique would not look at.
    pub(super) fn check_keys(&self) -> Result<(), Violation> {
        use Technique::{Case, Confined, Crowded, Several, WrongMove};
        let only_with = |key: &str, is_empty: bool, techniques: [Technique; 2]| {
            ensure(is_empty || techniques.contains(&self.technique), || format!("this technique has no `{key}`"))
        };
        only_with("within", self.within.is_empty(), [Confined, Crowded])?;
        only_with("steps", self.steps.is_empty(), [Case, WrongMove])?;
        only_with("solutions", self.solutions.is_empty(), [Several, WrongMove])
    }
}

/// What the earlier steps of an explanation have settled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Known {
    /// The squares that got a queen.
    pub placed: Vec<Square>,
    /// The squares that were ruled out.
    pub excluded: Vec<Square>,
}

impl Known {
    /// Adds what a step concludes. Taking back a mistake settles nothing.
    pub fn add(&mut self, step: &Deduction) {
        if step.technique != Technique::WrongMove {
            self.placed.extend(&step.places);
            self.excluded.extend(&step.excludes);
        }
    }
}
