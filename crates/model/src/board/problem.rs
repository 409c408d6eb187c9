//! A box full of stones, the rules that its board must obey, and whatever was decided beforehand.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::frame::Frame;
use super::symmetry::BoardSymmetry;
use crate::holes::Holes;
use crate::rules::{Directions, Rule};
use crate::{Cell, Direction, Malformed, Orbits, Shape};

/// What a problem forbids, as it was spelled. Results and model files keep the spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// So many stones in a row, along an axis or a diagonal. In JSON it is `k`.
    InARow(usize),
    /// All that any of these rules forbids. In JSON it is `avoid`.
    Listed(Vec<Rule>),
}

/// Remove the fewest stones from a box so that no k stand in a row, or so that nothing is left that other rules forbid.
///
/// ```
/// # use linefree_model::rules::Rule;
/// # use linefree_model::stones::{BoardSymmetry, StonesProblem};
/// let rows = StonesProblem::new("13x17".parse()?, 5)?.with_torus(true);
/// assert_eq!(rows.to_string(), "13x17 torus, k = 5");
/// let squares = StonesProblem::avoiding("9x9".parse()?, [Rule::Square])?.with_symmetry(BoardSymmetry::Mirror);
/// assert_eq!(squares.to_string(), "9x9, avoiding square, with symmetry mirror");
/// # Ok::<(), linefree_model::Malformed>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "StonesKeys<'static>")]
#[non_exhaustive]
pub struct StonesProblem {
    /// The box.
    pub shape: Shape,
    /// What may not stand on it.
    pub rules: Rules,
    /// If given, only boards with this symmetry count.
    pub symmetry: Option<BoardSymmetry>,
    /// Whether opposite faces are joined.
    pub torus: bool,
    /// Cells that hold no stone to begin with. They do not count as removed.
    pub empty: Vec<Cell>,
    /// Cells whose stone must stay.
    pub fixed: Vec<Cell>,
}

impl StonesProblem {
    /// The length of a row where none is given.
    pub const DEFAULT_K: usize = 5;
    /// The most cells of a board that is solved, so that every number of stones fits in 64 bits.
    pub const MAX_CELLS: usize = Frame::MAX_CELLS;
    /// The most cells of a board that is checked cell by cell. A larger one needs a [`Pattern`](super::Pattern).
    pub const MAX_LISTED_CELLS: usize = Holes::MAX_CELLS;
    /// The most rules of one problem.
    pub const MAX_RULES: usize = 1000;
    /// The most cells of a board that must have a symmetry.
    pub const MAX_SYMMETRIC_CELLS: usize = 1 << 22;

    /// The full box, on which no `k` stones may stand in a row.
    pub fn new(shape: Shape, k: usize) -> Result<Self, Malformed> {
        let problem = Self::full(shape, Rules::InARow(k));
        problem.validate().map(|()| problem)
    }

    /// The full box, on which nothing may stand that the rules forbid.
    pub fn avoiding(shape: Shape, rules: impl Into<Vec<Rule>>) -> Result<Self, Malformed> {
        let problem = Self::full(shape, Rules::Listed(rules.into()));
        problem.validate().map(|()| problem)
    }

    /// A full board. Nothing is validated.
    pub fn full(shape: Shape, rules: Rules) -> Self {
        Self { shape, rules, symmetry: None, torus: false, empty: vec![], fixed: vec![] }
    }

    /// With opposite faces joined, or not.
    pub fn with_torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }

    /// With only those boards counting that have this symmetry. Then k in a row is spelled as a rule.
    pub fn with_symmetry(self, symmetry: BoardSymmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self.spelled_with_rules() }
    }

    /// With no stone on these cells to begin with.
    pub fn with_empty(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { empty: cells.into_iter().collect(), ..self }
    }

    /// With stones that must stay on these cells.
    pub fn with_fixed(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { fixed: cells.into_iter().collect(), ..self }
    }

    /// The length of a row, if all that the problem asks is no k in a row, however that is spelled.
    pub fn row_length(&self) -> Option<usize> {
        let [Rule::Row { k, directions: Directions::Queen }] = self.listed_rules()[..] else { return None };
        self.symmetry.is_none().then_some(k)
    }

    /// The length of a row, if the problem is written with `k` and not with a list of rules.
    pub fn spelled_k(&self) -> Option<usize> {
        match self.rules {
            Rules::InARow(k) if self.symmetry.is_none() => Some(k),
            Rules::InARow(_) | Rules::Listed(_) => None,
        }
    }

    /// The rules, of which k in a row is one.
    pub fn listed_rules(&self) -> Cow<'_, [Rule]> {
        match &self.rules {
            Rules::InARow(k) => Cow::Owned(vec![Rule::Row { k: *k, directions: Directions::Queen }]),
            Rules::Listed(rules) => Cow::Borrowed(rules),
        }
    }

    /// The same problem, written with a list of rules.
    pub fn spelled_with_rules(self) -> Self {
        Self { rules: Rules::Listed(self.listed_rules().into()), ..self }
    }

    /// The same problem, written with `k` if it can be.
    pub(crate) fn spelled_with_k(self) -> Self {
        Self { rules: self.row_length().map_or(self.rules, Rules::InARow), ..self }
    }

    /// Refuses a problem that makes no sense, or passes a limit.
    pub fn validate(&self) -> Result<(), Malformed> {
        match self.spelled_k() {
            Some(k @ ..2) => {
                return Err(Malformed::new(format!("k is the length of a row and must be at least 2, not {k}")));
            }
            Some(_) => {}
            None => self.validate_rules()?,
        }
        self.frame().validate()
    }

    /// Limits come first, since the checker does not call a result false that is too large to judge.
    fn validate_rules(&self) -> Result<(), Malformed> {
        let (shape, rules) = (&self.shape, self.listed_rules());
        if !(1..=Self::MAX_RULES).contains(&rules.len()) {
            let words = format!("a problem has 1 to {} rules, not {}", Self::MAX_RULES, rules.len());
            return Err(Malformed::out_of_range(!rules.is_empty(), words));
        }
        let most = Self::MAX_SYMMETRIC_CELLS;
        if self.symmetry.is_some() && shape.volume().is_none_or(|volume| volume > most) {
            let words = format!("a board of {shape} is too large for a symmetry: the limit is {most} cells");
            return Err(Malformed::too_large(words));
        }
        let fault = |rule: &Rule| {
            let rule = rule.definition();
            rule.validate().and_then(|()| rule.validate_on(shape, self.torus)).err()
        };
        if let Some(fault) = rules.iter().filter_map(fault).find_or_first(Malformed::is_too_large) {
            return Err(fault);
        }
        let is_square = matches!(shape.sides(), [.., rows, columns] if rows == columns);
        if self.symmetry == Some(BoardSymmetry::QuarterTurn) && !is_square {
            let words = format!("a quarter-turn needs as many rows as columns, which {shape} does not have");
            return Err(Malformed::new(words));
        }
        Ok(())
    }

    pub(crate) fn frame(&self) -> Frame<'_> {
        Frame { shape: &self.shape, torus: self.torus, empty: &self.empty, fixed: &self.fixed }
    }

    /// The directions along which a row fits. There are none unless the problem has a [`row_length`](Self::row_length).
    pub fn directions(&self) -> Vec<Direction> {
        let Some(k) = self.row_length() else { return vec![] };
        let fits = |(&step, &side): (&i8, &usize)| step == 0 || self.torus || side >= k;
        let mut directions = Direction::all(self.shape.dimensions());
        directions.retain(|direction| direction.steps().iter().zip(self.shape.sides()).all(fits));
        directions
    }

    /// The stones left by a board that removes so many, unless they are too many for a number.
    pub fn kept(&self, removed: u64) -> Option<u128> {
        let cells = self.shape.sides().iter().try_fold(1_u128, |cells, &side| cells.checked_mul(side as u128))?;
        // A file may name an empty cell twice.
        let is_tidy = self.empty.is_sorted_by(|a, b| a < b);
        let empty = if is_tidy { self.empty.len() } else { self.empty.iter().unique().count() };
        cells.checked_sub(empty as u128 + u128::from(removed))
    }

    /// The cells that the symmetry makes alike. The problem must be valid.
    pub fn ties(&self) -> Option<Orbits> {
        let generators = self.symmetry?.generators(&self.shape);
        let permutations = generators.iter().filter_map(|mirror| mirror.images(&self.shape)).collect_vec();
        Some(Orbits::new(self.shape.volume()?, &permutations))
    }
}

impl StonesProblem {
    /// Its rules as a headline names them, as in `k = 5` or `avoiding square`.
    pub fn rules_in_short(&self) -> String {
        const NAMED: usize = 4;
        if let Some(k) = self.spelled_k() {
            return format!("k = {k}");
        }
        let rules = self.listed_rules();
        let named = rules.iter().take(NAMED).map(|rule| rule.definition().words().avoided);
        let more = rules.get(NAMED).map(|_| format!("{} more rules", rules.len() - NAMED));
        let symmetry = self.symmetry.map(|symmetry| format!(", with symmetry {symmetry}")).unwrap_or_default();
        format!("avoiding {}{symmetry}", named.chain(more).join(" and "))
    }
}

/// The board and its rules, as in `13x17, k = 5` or `9x9 torus, avoiding square`.
impl fmt::Display for StonesProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}, {}", self.shape, if self.torus { " torus" } else { "" }, self.rules_in_short())
    }
}

/// A problem as it is stored. Checkpoints compare the text, so the keys keep their order.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a stones problem")]
pub(crate) struct StonesKeys<'a> {
    pub shape: Cow<'a, Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoid: Option<Cow<'a, [Rule]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<BoardSymmetry>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub torus: bool,
    #[serde(default, skip_serializing_if = "<[Cell]>::is_empty")]
    pub empty: Cow<'a, [Cell]>,
    #[serde(default, skip_serializing_if = "<[Cell]>::is_empty")]
    pub fixed: Cow<'a, [Cell]>,
}

impl Serialize for StonesProblem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let k = self.spelled_k();
        let keys = StonesKeys {
            shape: Cow::Borrowed(&self.shape),
            k,
            avoid: k.is_none().then(|| self.listed_rules()),
            symmetry: self.symmetry,
            torus: self.torus,
            empty: Cow::Borrowed(&self.empty),
            fixed: Cow::Borrowed(&self.fixed),
        };
        keys.serialize(serializer)
    }
}

impl TryFrom<StonesKeys<'_>> for StonesProblem {
    type Error = &'static str;

    fn try_from(keys: StonesKeys) -> Result<Self, &'static str> {
        let StonesKeys { shape, k, avoid, symmetry, torus, empty, fixed } = keys;
        let rules = match (k, avoid) {
            (Some(_), None) if symmetry.is_some() => return Err("a `symmetry` goes with `avoid`, and not with `k`"),
            (Some(k), None) => Rules::InARow(k),
            (None, Some(rules)) => Rules::Listed(rules.into()),
            _ => return Err("a stones problem has either `k` or `avoid`"),
        };
        Ok(Self { shape: shape.into_owned(), rules, symmetry, torus, empty: empty.into(), fixed: fixed.into() })
    }
}
