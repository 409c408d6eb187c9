//! A box full of stones, and the rules that its board must obey.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::rule::{Directions, Rule};
use crate::board::validate_givens;
use crate::certificate::Frame;
use crate::geometry::Mirror;
use crate::stones::StonesProblem;
use crate::{Cell, Malformed, Orbits, Shape, Violation};

/// A symmetry that a board must have. Rows and columns are its last two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BoardSymmetry {
    /// Left and right swapped.
    Mirror,
    /// Rows and columns both reversed.
    HalfTurn,
    /// Rows turned into columns, of which there must be as many.
    QuarterTurn,
    /// Every rotation and reflection of the box.
    All,
}

impl BoardSymmetry {
    /// Mirrors from which all of its group can be composed.
    pub(super) fn generators(self, shape: &Shape) -> Vec<Mirror> {
        let (sides, last) = (shape.sides(), shape.dimensions() - 1);
        let swapped = |(a, b): (usize, usize), reversed: u32| {
            let mut sources = (0..=last).collect_vec();
            sources.swap(a, b);
            Mirror::new(&sources, reversed)
        };
        match self {
            Self::Mirror => vec![swapped((0, 0), 1 << last)],
            Self::HalfTurn => vec![swapped((0, 0), 3 << last >> 1)],
            Self::QuarterTurn => vec![swapped((last - 1, last), 1 << last)],
            Self::All => {
                // Each axis is swapped with the next as long, and the last of them is reversed.
                let twin = |axis: usize| (axis + 1..=last).find(|&other| sides[other] == sides[axis]);
                let generator = |axis| twin(axis).map_or(swapped((0, 0), 1 << axis), |twin| swapped((axis, twin), 0));
                (0..=last).map(generator).collect()
            }
        }
    }
}

impl fmt::Display for BoardSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mirror => "mirror",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::All => "all",
        })
    }
}

impl FromStr for BoardSymmetry {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let all = [Self::Mirror, Self::HalfTurn, Self::QuarterTurn, Self::All];
        let named = all.into_iter().find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| Malformed(format!("a symmetry is mirror, half-turn, quarter-turn or all, not `{text}`")))
    }
}

/// Remove the fewest stones from a box so that nothing is left that the rules forbid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AvoidProblem {
    /// The box.
    pub shape: Shape,
    /// The rules.
    pub avoid: Vec<Rule>,
    /// If given, only boards with this symmetry count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<BoardSymmetry>,
    /// Whether opposite faces are joined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub torus: bool,
    /// Cells that hold no stone to begin with. They do not count as removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub empty: Vec<Cell>,
    /// Cells whose stone must stay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<Cell>,
}

impl AvoidProblem {
    /// The most rules of one problem.
    pub const MAX_RULES: usize = 1000;
    /// The most cells of a board that must have a symmetry.
    pub const MAX_SYMMETRIC_CELLS: usize = 1 << 22;

    /// The full box.
    pub fn new(shape: Shape, avoid: impl Into<Vec<Rule>>) -> Result<Self, Malformed> {
        let problem = Self { shape, avoid: avoid.into(), symmetry: None, torus: false, empty: vec![], fixed: vec![] };
        problem.validate().map(|()| problem)
    }

    /// Refuses a problem that makes no sense.
    pub fn validate(&self) -> Result<(), Malformed> {
        let shape = &self.shape;
        self.validate_size()?;
        if self.avoid.is_empty() {
            return Err(self.bad_number_of_rules());
        }
        self.avoid.iter().try_for_each(|rule| rule.validate_on(shape))?;
        let is_square = matches!(shape.sides(), [.., rows, columns] if rows == columns);
        if self.symmetry == Some(BoardSymmetry::QuarterTurn) && !is_square {
            return Err(Malformed(format!(
                "a quarter-turn needs as many rows as columns, which {shape} does not have"
            )));
        }
        validate_givens(self.frame())
    }

    fn validate_size(&self) -> Result<(), Malformed> {
        let (shape, most) = (&self.shape, Self::MAX_SYMMETRIC_CELLS);
        if self.avoid.len() > Self::MAX_RULES {
            Err(self.bad_number_of_rules())
        } else if self.symmetry.is_some() && shape.volume().is_none_or(|volume| volume > most) {
            Err(Malformed(format!("a board of {shape} is too large for a symmetry: the limit is {most} cells")))
        } else {
            self.avoid.iter().filter(|rule| rule.is_too_large()).try_for_each(Rule::validate)
        }
    }

    fn bad_number_of_rules(&self) -> Malformed {
        Malformed(format!("a problem has 1 to {} rules, not {}", Self::MAX_RULES, self.avoid.len()))
    }

    /// [`validate`](Self::validate) for the checker, to which a problem that is too large is not thereby false.
    pub(crate) fn admit(&self) -> Result<(), Violation> {
        self.validate_size().map_err(Violation::limit)?;
        Ok(self.validate()?)
    }

    /// The same problem, if all that it asks is no k in a row.
    #[doc(hidden)]
    pub fn as_stones(&self) -> Option<StonesProblem> {
        let (&[Rule::Row { k, directions: Directions::Queen }], None) = (&self.avoid[..], self.symmetry) else {
            return None;
        };
        let Self { shape, torus, empty, fixed, .. } = self.clone();
        Some(StonesProblem { shape, k, torus, empty, fixed })
    }

    /// The cells that the symmetry makes alike. The problem must be valid.
    #[doc(hidden)]
    pub fn ties(&self) -> Option<Orbits> {
        let generators = self.symmetry?.generators(&self.shape);
        let permutations = generators.iter().filter_map(|mirror| mirror.images(&self.shape)).collect_vec();
        Some(Orbits::new(self.shape.volume()?, &permutations))
    }

    pub(super) fn frame(&self) -> Frame<'_> {
        Frame { shape: &self.shape, torus: self.torus, empty: &self.empty, fixed: &self.fixed }
    }
}

impl From<StonesProblem> for AvoidProblem {
    fn from(StonesProblem { shape, k, torus, empty, fixed }: StonesProblem) -> Self {
        Self { shape, avoid: vec![Rule::Row { k, directions: Directions::Queen }], symmetry: None, torus, empty, fixed }
    }
}

/// The board and its rules, as in `9x9 torus, avoiding square`.
impl fmt::Display for AvoidProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 4;
        let name = |rule: &Rule| match rule {
            Rule::Sets { sets } => format!("{} given sets", sets.len()),
            rule => rule.to_string(),
        };
        let more = self.avoid.get(NAMED).map(|_| format!("{} more rules", self.avoid.len() - NAMED));
        let rules = self.avoid.iter().take(NAMED).map(name).chain(more).join(" and ");
        write!(f, "{}{}, avoiding {rules}", self.shape, if self.torus { " torus" } else { "" })?;
        self.symmetry.map_or(Ok(()), |symmetry| write!(f, ", with symmetry {symmetry}"))
    }
}
