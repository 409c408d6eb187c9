//! Which stones of a formula may swap their parts, as `a` and `c` may in `a + c == 2 * b`.
//!
//! Each term is multiplied out, which gives equal polynomials the same form. A swap that leaves this form as it is
//! leaves the formula as it is. The converse may fail, which only costs time.

use std::collections::BTreeMap;

use super::condition::{Comparison, Condition, Term};

/// The most products of two monomials in multiplying out one condition.
const MAX_PRODUCTS: usize = 1 << 16;

/// The coefficient of each product of sorted factors, which are coordinates and remainders. None is 0.
type Polynomial = BTreeMap<Vec<Term>, i64>;

/// Whether the condition is sure to hold just as before when these two stones are swapped.
pub(in crate::rules) fn are_interchangeable(condition: &Condition, first: usize, second: usize) -> bool {
    let swapped = condition.swapped(first, second).multiplied_out();
    swapped.is_some() && swapped == condition.multiplied_out()
}

impl Condition {
    /// The same test, with each term a sum of products of coordinates, remainders and one last constant, all in a
    /// fixed order. `None` if that would be too long.
    pub fn multiplied_out(&self) -> Option<Self> {
        Normaliser { products: 0 }.condition(self)
    }

    /// The test in which these two stones have swapped their parts.
    pub fn swapped(&self, first: usize, second: usize) -> Self {
        let parts = |parts: &[Self]| parts.iter().map(|part| part.swapped(first, second)).collect();
        match self {
            Self::Compare(term, comparison) => Self::Compare(swapped(term, first, second), *comparison),
            Self::Congruent(term, side) => Self::Congruent(swapped(term, first, second), *side),
            Self::All(all) => Self::All(parts(all)),
            Self::Any(any) => Self::Any(parts(any)),
            Self::Not(inner) => Self::Not(inner.swapped(first, second).into()),
        }
    }
}

fn swapped(term: &Term, first: usize, second: usize) -> Term {
    let operands = |terms: &[Term]| terms.iter().map(|term| swapped(term, first, second)).collect();
    match *term {
        Term::Coordinate { stone, axis } if stone == first || stone == second => {
            Term::Coordinate { stone: first + second - stone, axis }
        }
        Term::Constant(_) | Term::Coordinate { .. } => term.clone(),
        Term::Sum(ref terms) => Term::Sum(operands(terms)),
        Term::Product(ref terms) => Term::Product(operands(terms)),
        Term::Remainder(ref term, divisor) => Term::Remainder(swapped(term, first, second).into(), divisor),
    }
}

struct Normaliser {
    products: usize,
}

impl Normaliser {
    fn condition(&mut self, condition: &Condition) -> Option<Condition> {
        Some(match condition {
            Condition::Compare(term, comparison @ (Comparison::Equal | Comparison::Unequal)) => {
                Condition::Compare(written(unsigned(self.polynomial(term)?)), *comparison)
            }
            Condition::Compare(term, comparison) => Condition::Compare(written(self.polynomial(term)?), *comparison),
            Condition::Congruent(term, side) => {
                let polynomial = self.polynomial(term)?;
                let reduced = |sign: i64| {
                    let monomials =
                        polynomial.iter().map(|(factors, by)| (factors.clone(), (sign * by).rem_euclid(*side)));
                    written(monomials.filter(|monomial| monomial.1 != 0).collect())
                };
                Condition::Congruent(reduced(1).min(reduced(-1)), *side)
            }
            Condition::All(parts) => Condition::All(self.sorted(parts)?),
            Condition::Any(parts) => Condition::Any(self.sorted(parts)?),
            Condition::Not(inner) => Condition::Not(self.condition(inner)?.into()),
        })
    }

    fn sorted(&mut self, parts: &[Condition]) -> Option<Vec<Condition>> {
        let mut parts = parts.iter().map(|part| self.condition(part)).collect::<Option<Vec<_>>>()?;
        parts.sort();
        Some(parts)
    }

    /// The magnitude of a term bounds its coefficients, so they cannot overflow.
    fn polynomial(&mut self, term: &Term) -> Option<Polynomial> {
        let mut polynomial = match *term {
            Term::Constant(number) => Polynomial::from([(vec![], number)]),
            Term::Coordinate { .. } => Polynomial::from([(vec![term.clone()], 1)]),
            Term::Remainder(ref term, divisor) => {
                Polynomial::from([(vec![Term::Remainder(written(self.polynomial(term)?).into(), divisor)], 1)])
            }
            Term::Sum(ref terms) => {
                let mut sum = Polynomial::new();
                for term in terms {
                    self.polynomial(term)?.into_iter().for_each(|(factors, by)| *sum.entry(factors).or_default() += by);
                }
                sum
            }
            Term::Product(ref terms) => {
                terms.iter().try_fold(Polynomial::from([(vec![], 1)]), |product, term| self.times(&product, term))?
            }
        };
        polynomial.retain(|_, by| *by != 0);
        Some(polynomial)
    }

    fn times(&mut self, left: &Polynomial, right: &Term) -> Option<Polynomial> {
        let (right, mut product) = (self.polynomial(right)?, Polynomial::new());
        for ((left, left_by), (right, right_by)) in itertools::iproduct!(left, &right) {
            self.products += 1 + left.iter().chain(right).map(Term::size).sum::<usize>() / 8;
            if self.products > MAX_PRODUCTS {
                return None;
            }
            *product.entry(itertools::merge(left, right).cloned().collect()).or_default() += left_by * right_by;
        }
        Some(product)
    }
}

/// The polynomial or its negative, whichever has a positive first coefficient.
fn unsigned(mut polynomial: Polynomial) -> Polynomial {
    let sign = polynomial.values().next().map_or(1, |by| by.signum());
    polynomial.values_mut().for_each(|by| *by *= sign);
    polynomial
}

fn written(polynomial: Polynomial) -> Term {
    Term::Sum(polynomial.into_iter().map(|(factors, by)| Term::Product(factors).times(Term::Constant(by))).collect())
}
