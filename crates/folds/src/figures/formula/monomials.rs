//! A single comparison, as a polynomial in the coordinates of the stones.

use linefree_model::Shape;
use linefree_model::rules::{Comparison, Condition, Term};

use super::MAX_STONES;

/// The power of each coordinate of one stone.
pub type Powers = [u16; Shape::MAX_DIMENSIONS];

pub struct Monomial {
    pub coefficient: i64,
    pub powers: [Powers; MAX_STONES],
}

/// What is asked of a polynomial's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Compares(Comparison),
    MultipleOf(i64),
}

impl Test {
    #[inline]
    pub fn accepts(self, whole_number: f64) -> bool {
        match self {
            Self::Compares(Comparison::Equal) => whole_number == 0.0,
            Self::Compares(comparison) => comparison.accepts(whole_number as i64),
            Self::MultipleOf(modulus) => whole_number as i64 % modulus == 0,
        }
    }
}

/// `None` unless the condition tests one polynomial, or asks for one remainder of it.
pub fn monomials(condition: &Condition) -> Option<(Vec<Monomial>, Test)> {
    match condition.multiplied_out()? {
        Condition::Congruent(sum, modulus) => Some((of_sum(&sum)?, Test::MultipleOf(modulus))),
        Condition::Compare(sum, comparison) => match of_sum(&sum) {
            Some(monomials) => Some((monomials, Test::Compares(comparison))),
            None => of_remainder(&sum).filter(|_| comparison == Comparison::Equal),
        },
        Condition::All(_) | Condition::Any(_) | Condition::Not(_) => None,
    }
}

/// Each product's factors, and its coefficient.
fn products(sum: &Term) -> Option<Vec<(&[Term], i64)>> {
    let Term::Sum(products) = sum else { return None };
    let mut split = vec![];
    for product in products {
        let Term::Product(operands) = product else { return None };
        let [factors @ .., Term::Constant(coefficient)] = &operands[..] else { return None };
        split.push((factors, *coefficient));
    }
    Some(split)
}

fn of_sum(sum: &Term) -> Option<Vec<Monomial>> {
    let monomial = |(factors, coefficient): (&[Term], i64)| {
        let mut powers = [Powers::default(); MAX_STONES];
        for factor in factors {
            let Term::Coordinate { stone, axis } = *factor else { return None };
            powers[stone][axis] += 1;
        }
        Some(Monomial { coefficient, powers })
    };
    products(sum)?.into_iter().map(monomial).collect()
}

/// `p % m == r` says that p - r is a multiple of m.
fn of_remainder(sum: &Term) -> Option<(Vec<Monomial>, Test)> {
    let (inner, modulus, remainder) = match products(sum)?[..] {
        [([Term::Remainder(inner, modulus)], _)] => (inner, *modulus, 0),
        [([], remainder), ([Term::Remainder(inner, modulus)], -1)] => (inner, *modulus, remainder),
        _ => return None,
    };
    let mut monomials = of_sum(inner).filter(|_| (0..modulus).contains(&remainder))?;
    monomials.push(Monomial { coefficient: -remainder, powers: Default::default() });
    Some((monomials, Test::MultipleOf(modulus)))
}
