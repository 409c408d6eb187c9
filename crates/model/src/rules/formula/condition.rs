//! A formula on one board: comparisons of whole numbers that are made from the coordinates of its stones.

use std::cmp::Ordering;

use crate::Shape;

/// Something that is true or false of some stones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// The term compares so with 0.
    Compare(Term, Comparison),
    /// The term is a multiple of this side of a torus.
    Congruent(Term, i64),
    /// Each of these holds.
    All(Vec<Condition>),
    /// At least one of these holds.
    Any(Vec<Condition>),
    /// This does not hold.
    Not(Box<Condition>),
}

/// How one number stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say all")]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A whole number that depends on where the stones stand.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    /// This number.
    Constant(i64),
    /// From 0 to one less than the side, also on a torus.
    Coordinate {
        /// `a` is 0.
        stone: usize,
        /// In the order of the board's sides.
        axis: usize,
    },
    /// These added up. A difference has a product with -1.
    Sum(Vec<Term>),
    /// These multiplied.
    Product(Vec<Term>),
    /// What is left after dividing by this positive number. It is never negative.
    Remainder(Box<Term>, i64),
}

impl Comparison {
    /// Whether a value compares so with 0.
    #[inline]
    pub fn accepts(self, value: i64) -> bool {
        match value.cmp(&0) {
            Ordering::Less => matches!(self, Self::Unequal | Self::Less | Self::AtMost),
            Ordering::Equal => matches!(self, Self::Equal | Self::AtMost | Self::AtLeast),
            Ordering::Greater => matches!(self, Self::Unequal | Self::Greater | Self::AtLeast),
        }
    }
}

impl Condition {
    /// Whether it holds of stones with these coordinates, `a` first.
    pub fn holds(&self, stones: &[&[i64]]) -> bool {
        match self {
            Self::Compare(term, comparison) => comparison.accepts(term.value(stones)),
            Self::Congruent(term, side) => term.value(stones) % side == 0,
            Self::All(parts) => parts.iter().all(|part| part.holds(stones)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(stones)),
            Self::Not(inner) => !inner.holds(stones),
        }
    }

    /// Its numbers and operations.
    pub fn size(&self) -> usize {
        match self {
            Self::Compare(term, _) | Self::Congruent(term, _) => 1 + term.size(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::size).sum(),
            Self::Not(inner) => inner.size(),
        }
    }
}

impl Term {
    /// No term of a [lowered](super::Formula::lowered) formula has a larger [`magnitude`](Self::magnitude).
    pub const MAX_MAGNITUDE: u64 = 1 << 62;

    /// Its value for stones with these coordinates, `a` first.
    pub fn value(&self, stones: &[&[i64]]) -> i64 {
        match self {
            Self::Constant(number) => *number,
            Self::Coordinate { stone, axis } => stones[*stone][*axis],
            Self::Sum(terms) => terms.iter().map(|term| term.value(stones)).sum(),
            Self::Product(terms) => terms.iter().map(|term| term.value(stones)).product(),
            Self::Remainder(term, divisor) => term.value(stones).rem_euclid(*divisor),
        }
    }

    /// A bound on its absolute value on this board. It also bounds the sum or product of any of its own operands,
    /// and the coefficients of the term when it is multiplied out.
    pub fn magnitude(&self, shape: &Shape) -> u64 {
        let of = |term: &Self| term.magnitude(shape);
        match self {
            Self::Constant(number) => number.unsigned_abs().max(1),
            Self::Coordinate { axis, .. } => (shape.sides()[*axis] as u64 - 1).max(1),
            Self::Sum(terms) => terms.iter().map(of).fold(0, u64::saturating_add),
            Self::Product(terms) => terms.iter().map(of).fold(1, u64::saturating_mul),
            Self::Remainder(_, divisor) => divisor.unsigned_abs(),
        }
    }

    /// Its numbers and operations.
    pub fn size(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Coordinate { .. } => 1,
            Self::Sum(terms) | Self::Product(terms) => 1 + terms.iter().map(Self::size).sum::<usize>(),
            Self::Remainder(term, _) => 1 + term.size(),
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Coordinate { .. } => false,
            Self::Sum(terms) | Self::Product(terms) => terms.iter().all(Self::is_constant),
            Self::Remainder(term, _) => term.is_constant(),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let mut terms = if let Self::Sum(terms) = self { terms } else { vec![self] };
        terms.push(other);
        Self::Sum(terms)
    }

    pub(super) fn times(self, other: Self) -> Self {
        let mut terms = if let Self::Product(terms) = self { terms } else { vec![self] };
        terms.push(other);
        Self::Product(terms)
    }

    pub(super) fn negated(self) -> Self {
        self.times(Self::Constant(-1))
    }
}
